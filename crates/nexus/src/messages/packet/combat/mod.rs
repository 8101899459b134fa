//! Spells and fights.

mod casting;
mod death;
mod duels;
mod effects;
mod hits;
mod log;

pub use self::casting::*;
pub use self::death::*;
pub use self::duels::*;
pub use self::effects::*;
pub use self::hits::*;
pub use self::log::*;
