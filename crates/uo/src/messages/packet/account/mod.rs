//! Logging in, characters, and what a client says of itself.

mod character;
mod key_exchange;
mod login;

pub use self::character::*;
pub use self::key_exchange::*;
pub use self::login::*;
