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
//! | what a list of shards sends in place of a login | [`ShardQuery`], [`query`] |
//! | a game server's compression | [`huffman`] |
//! | an id and a length in front of each packet | [`frame`] |
//! | a packet | [`ClientPacket`], [`ServerPacket`], [`packet`], [`field`] |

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
    Event, Message, Observer, Result, Role, Text, Version,
};

pub use self::connection::Connection;
pub use self::end::{ClientEnd, ServerEnd};
pub use self::field::version;
pub use self::layers::{cipher, frame, huffman, websocket};
pub use self::messages::opening::{Opening, Seed};
pub use self::messages::{notice, packet, query};
pub use self::packet::{ClientPacket, ServerPacket};
pub use self::protocol::{Item, PORT, Uo};
pub use self::query::ShardQuery;
