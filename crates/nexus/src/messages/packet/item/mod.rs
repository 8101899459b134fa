//! Items, and the ways that they change hands.

mod inventory;
mod loot;
mod trade;
mod vendors;

pub use self::inventory::*;
pub use self::loot::*;
pub use self::trade::*;
pub use self::vendors::*;
