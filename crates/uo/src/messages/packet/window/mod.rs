//! Dialogs, and the other windows that a server fills.

mod board;
mod book;
mod chat;
mod dialog;
mod gump;
mod mahjong;
mod map;
mod tooltip;

pub use self::board::*;
pub use self::book::*;
pub use self::chat::*;
pub use self::dialog::*;
pub use self::gump::*;
pub use self::mahjong::*;
pub use self::map::*;
pub use self::tooltip::*;
