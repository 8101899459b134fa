//! The units in view.

mod companions;
mod creation;
mod interaction;
mod model;
mod state;

pub use self::companions::*;
pub use self::creation::*;
pub use self::interaction::*;
pub use self::model::*;
pub use self::state::*;
