//! The world, and what happens in it.

mod ability;
mod appearance;
mod combat;
mod effect;
mod followers;
mod house;
mod house_editing;
mod item;
mod mobile;
mod movement;
mod party;
mod skills;
mod speech;
mod status;
mod steps;
mod trade;
mod world;

pub use self::ability::*;
pub use self::appearance::*;
pub use self::combat::*;
pub use self::effect::*;
pub use self::followers::*;
pub use self::house::*;
pub use self::house_editing::*;
pub use self::item::*;
pub use self::mobile::*;
pub use self::movement::*;
pub use self::party::*;
pub use self::skills::*;
pub use self::speech::*;
pub use self::status::*;
pub use self::steps::*;
pub use self::trade::*;
pub use self::world::*;
