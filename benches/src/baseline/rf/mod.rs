//! The packets that most of a Red Faction match is made of.

mod decoder;
mod encoder;

pub use self::decoder::decode;
pub use self::encoder::encode;

/// The names of the packets that [`decode`] and [`encode`] know.
pub const NAMES: [&str; 5] = ["obj_update", "weapon_fire", "chat_line", "item_apply", "reload"];
