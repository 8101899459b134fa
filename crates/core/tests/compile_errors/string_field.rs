use gamewire_core::{Direction, Message, message};

#[message(little)]
struct Chat {
    text: String,
}

fn main() {
    let _ = Chat::default().encode(Direction::ToServer);
}
