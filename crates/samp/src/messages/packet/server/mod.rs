//! The packets that a server sends.

mod connection;
mod sync;

pub use self::connection::*;
pub use self::sync::*;
pub use super::link::*;
