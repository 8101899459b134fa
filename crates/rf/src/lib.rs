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
//! | a server or a client that takes part | [`Server`], [`ClientEnd`], [`end`] |
//! | both directions of a flow | [`Connection`] |
//! | a UDP payload of any channel | [`Datagram`] |
//! | sequence numbers and acknowledgements | [`Reliable`], [`reliable`] |
//! | the list of servers | [`Tracker`], [`tracker`] |
//! | packets back to back | [`Batch`], [`batch`], [`Signature`] |
//! | a type, a size and a body | [`Packet`], [`packet`], [`extension`] |

#![warn(clippy::expect_used, clippy::panic, clippy::unwrap_used)]

mod connection;
pub mod end;
pub mod field;
mod layers;
pub mod limits;
mod messages;
mod protocol;

pub use gamewire_core::{
    self, ByteArray, Bytes, CodePage, Content, Context, Direction, Edition, Error, ErrorKind,
    Event, Message, Observer, Result, Role, Text, Vec3,
};

pub use self::batch::Batch;
pub use self::connection::Connection;
pub use self::end::{ClientEnd, Server, ServerEnd};
pub use self::layers::datagram::Datagram;
pub use self::layers::{batch, reliable};
pub use self::messages::{extension, packet, signature, tracker};
pub use self::packet::Packet;
pub use self::protocol::{Item, PORT, Rf};
pub use self::reliable::Reliable;
pub use self::signature::Signature;
pub use self::tracker::Tracker;
