//! The world, and what happens in it.

mod combat;
mod effect;
mod item;
mod mobile;
mod movement;
mod party;
mod speech;
mod status;
mod trade;
mod world;

pub use self::combat::*;
pub use self::effect::*;
pub use self::item::*;
pub use self::mobile::*;
pub use self::movement::*;
pub use self::party::*;
pub use self::speech::*;
pub use self::status::*;
pub use self::trade::*;
pub use self::world::*;
