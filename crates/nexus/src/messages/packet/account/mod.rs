//! From the login to the choice of a character.

mod characters;
mod holdings;
mod login;
mod realms;

pub use self::characters::*;
pub use self::holdings::*;
pub use self::login::*;
pub use self::realms::*;
