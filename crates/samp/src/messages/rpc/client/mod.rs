//! The RPCs that a client sends.

mod interface;
mod session;
mod world;

pub use self::interface::*;
pub use self::session::*;
pub use self::world::*;
