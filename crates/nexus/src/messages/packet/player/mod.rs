//! The player's own character.

mod abilities;
mod progress;
mod quests;
mod settings;
mod state;
mod world;

pub use self::abilities::*;
pub use self::progress::*;
pub use self::quests::*;
pub use self::settings::*;
pub use self::state::*;
pub use self::world::*;
