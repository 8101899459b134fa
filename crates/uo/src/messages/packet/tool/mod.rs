//! Programs beside the game: assistants, map tools and the editing client.

mod monitor;

pub use self::monitor::*;
