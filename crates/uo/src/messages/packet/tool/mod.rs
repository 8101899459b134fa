//! Programs beside the game: assistants, map tools and the editing client.

mod assistant;
mod editor;
mod live_map;
mod monitor;

pub use self::assistant::*;
pub use self::editor::*;
pub use self::live_map::*;
pub use self::monitor::*;
