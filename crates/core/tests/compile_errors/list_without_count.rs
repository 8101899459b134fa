use gamewire_core::{Direction, Message, message};

#[message(Lsb0)]
struct Chat {
    receivers: Vec<u16>,
}

fn main() {
    let _ = Chat::default().encode(Direction::ToServer);
}
