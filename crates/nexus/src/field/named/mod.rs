//! Enumerations and flags. The tables are NexusForever's, and are incomplete.
//!
//! A type is as wide as its widest use. Most fields hold it in fewer bits.

mod abilities;
mod account;
mod cast_result;
mod chat;
mod combat;
mod generic_error;
mod group;
mod guild;
mod item;
mod movement;
mod player;
mod property;
mod spell_effect_type;
mod unit;

pub use self::abilities::*;
pub use self::account::*;
pub use self::cast_result::*;
pub use self::chat::*;
pub use self::combat::*;
pub use self::generic_error::*;
pub use self::group::*;
pub use self::guild::*;
pub use self::item::*;
pub use self::movement::*;
pub use self::player::*;
pub use self::property::*;
pub use self::spell_effect_type::*;
pub use self::unit::*;
