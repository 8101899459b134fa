//! The packets that most of what a UO server sends is made of, for the newest clients.

mod decoder;
mod encoder;

pub use self::decoder::decode;
pub use self::encoder::encode;

/// The names of the packets that [`decode`] and [`encode`] know.
pub const NAMES: [&str; 10] = [
    "remove_object",
    "move_ack",
    "equip",
    "container_contents",
    "mobile_moving",
    "hits",
    "unicode_message",
    "cliloc_message",
    "tooltip",
    "tooltip_revision",
];
