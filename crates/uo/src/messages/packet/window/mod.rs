//! Dialogs, and the other windows that a server fills.

mod gump;
mod tooltip;

pub use self::gump::*;
pub use self::tooltip::*;
