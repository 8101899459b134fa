//! Logging in, characters, and what a client says of itself.

mod character;
mod key_exchange;
mod login;
mod new_character;
mod report;
mod session;

pub use self::character::*;
pub use self::key_exchange::*;
pub use self::login::*;
pub use self::new_character::*;
pub use self::report::*;
pub use self::session::*;
