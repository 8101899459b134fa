//! What players have to do with each other.

mod channels;
mod chat;
mod friends;
mod group_roster;
mod group_rules;
mod guilds;
mod lookup;
mod mail;
mod story;

pub use self::channels::*;
pub use self::chat::*;
pub use self::friends::*;
pub use self::group_roster::*;
pub use self::group_rules::*;
pub use self::guilds::*;
pub use self::lookup::*;
pub use self::mail::*;
pub use self::story::*;
