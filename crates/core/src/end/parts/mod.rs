//! The pieces that the games build their ends from. They are no part of the stable API.

mod addresses;
mod backlog;
mod events;
mod peers;
mod reorder;
mod strangers;
mod time;
mod unacked;

pub use self::backlog::Backlog;
pub use self::events::Events;
pub use self::peers::{NoRoom, PeerEnd, Peers};
pub use self::reorder::{Place, Reorder};
pub use self::strangers::Strangers;
pub use self::time::{RoundTrip, after, earliest};
pub use self::unacked::{Sent, Unacked};
