//! Ultima Online: the classic client's protocol, from the seed to the game's packets.
//!
//! ```
//! use gamewire_uo::field::Facing;
//! use gamewire_uo::packet::MoveRequest;
//! use gamewire_uo::{ClientPacket, Direction, Message};
//!
//! let step = MoveRequest { direction: Facing::EAST, sequence: 1, ..Default::default() };
//!
//! let bytes = ClientPacket::from(step.clone()).encode(Direction::ToServer)?;
//! assert_eq!(bytes, [0x02, 2, 1, 0, 0, 0, 0]);
//! assert_eq!(ClientPacket::decode(&bytes, Direction::ToServer)?, ClientPacket::MoveRequest(step));
//! # Ok::<(), gamewire_uo::Error>(())
//! ```
//!
//! Some lengths and layouts depend on the client's [`version`]. Each layer works alone, in both
//! directions:
//!
//! | layer | see |
//! | --- | --- |
//! | both directions of a connection, from outside | [`Connection`], [`notice`] |
//! | one end of a connection, for a client, a server or a proxy | [`end`] |
//! | a bridge for browsers | [`websocket`] |
//! | the seed, and the stock client's ciphers | [`Opening`], [`cipher`] |
//! | a game server's compression | [`huffman`] |
//! | an id and a length in front of each packet | [`frame`] |
//! | a packet | [`ClientPacket`], [`ServerPacket`], [`packet`], [`field`] |

#![warn(clippy::expect_used, clippy::panic, clippy::unwrap_used)]

pub mod cipher;
mod connection;
pub mod end;
mod evidence;
pub mod field;
pub mod frame;
pub mod huffman;
mod inbox;
mod known_version;
mod layers;
pub mod limits;
pub mod notice;
mod opening;
pub mod packet;
mod progress;
mod protocol;
mod recognition;
mod relay_keys;
pub mod version;
pub mod websocket;

pub use gamewire_core::{
    self, ByteArray, Bytes, CodePage, Content, Context, Direction, Error, ErrorKind, Event,
    Message, Observer, Result, Role, Text, Version,
};

pub use self::connection::Connection;
pub use self::end::{ClientEnd, ServerEnd};
pub use self::opening::{Opening, Seed};
pub use self::packet::{ClientPacket, ServerPacket};
pub use self::protocol::{Item, Uo};
