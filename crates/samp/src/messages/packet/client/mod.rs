//! The packets that a client sends.

mod connection;
mod sync;

pub use self::connection::*;
pub use self::sync::*;
pub use super::link::*;
