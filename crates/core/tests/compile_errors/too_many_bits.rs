use gamewire_core::{Direction, Message, message};

#[message(Lsb0)]
struct Chat {
    #[wire(bits = 12)]
    channel: u8,
}

fn main() {
    let _ = Chat::default().encode(Direction::ToServer);
}
