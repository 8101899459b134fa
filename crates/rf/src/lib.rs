//! Red Faction (PC, 2001): the game's protocol, the tracker's, and what Pure, Dash and Alpine Faction
//! add.
//!
//! ```
//! use gamewire_rf::packet::GameInfo;
//! use gamewire_rf::{Datagram, Direction, Packet};
//!
//! let query = Datagram::decode(&[0, 0, 0, 0], Direction::ToServer)?;
//! assert!(matches!(query.packets(), [Packet::GameInfoRequest(_)]));
//!
//! let info = GameInfo { name: "Mine".into(), max_players: 8, ..Default::default() };
//! let reply = Datagram::unreliable(info).encode(Direction::ToClient)?;
//! assert_eq!(reply, b"\x00\x01\x0c\x00\x89Mine\0\x00\x00\x08\0\0\x00");
//! # Ok::<(), gamewire_rf::Error>(())
//! ```
//!
//! Each layer works alone, in both directions:
//!
//! | layer | see |
//! | --- | --- |
//! | both directions of a flow | [`Connection`] |
//! | a UDP payload of any channel | [`Datagram`] |
//! | sequence numbers and acknowledgements | [`Reliable`], [`reliable`] |
//! | the list of servers | [`Tracker`], [`tracker`] |
//! | packets back to back | [`Batch`], [`batch`], [`Signature`] |
//! | a type, a size and a body | [`Packet`], [`packet`], [`extension`] |

#![warn(clippy::expect_used, clippy::panic, clippy::unwrap_used)]

pub mod batch;
mod connection;
mod datagram;
pub mod extension;
pub mod field;
mod framing;
mod layers;
pub mod limits;
pub mod packet;
mod protocol;
mod recognition;
pub mod reliable;
pub mod signature;
pub mod tracker;

pub use gamewire_core::{
    self, ByteArray, Bytes, Content, Context, Direction, Error, ErrorKind, Event, Message,
    Observer, Result, Role, Text, Vec3,
};

pub use self::batch::Batch;
pub use self::connection::Connection;
pub use self::datagram::Datagram;
pub use self::packet::Packet;
pub use self::protocol::{Item, PORT, Rf};
pub use self::reliable::Reliable;
pub use self::signature::Signature;
pub use self::tracker::Tracker;
