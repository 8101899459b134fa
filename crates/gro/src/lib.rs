//! Ghost Recon Online (the PC build of March 2012): the commands that a match's entities send each
//! other, and every layer that carries them.
//!
//! ```
//! use gamewire_gro::command::UpdateHealth;
//! use gamewire_gro::field::Target;
//! use gamewire_gro::{BitBuffer, BmMessage, Direction, Message};
//!
//! let pawn = 2;
//! let buffer = BitBuffer::new(pawn, UpdateHealth { target: Target::MASTER, health: 80.0 });
//!
//! let bytes = BmMessage::entity_command(&buffer)?.encode(Direction::ToClient)?;
//! assert_eq!(bytes[4..7], [0x0a, 0x00, 0x96]);
//! assert_eq!(BmMessage::decode(&bytes, Direction::ToClient)?.commands()?, Some(buffer));
//! # Ok::<(), gamewire_gro::Error>(())
//! ```
//!
//! Each layer works alone, in both directions. No layout depends on the direction.
//!
//! | layer | see |
//! | --- | --- |
//! | both directions of a UDP flow | [`Connection`] |
//! | the packets of a datagram: checksum, RC4 and zlib | [`prudp`] |
//! | a frame in several packets | [`fragment`] |
//! | a size and a checksum around each DO message | [`frame`] |
//! | the messages of duplicated objects (DO), and bundles of them | [`DoMessage`], [`do_message`] |
//! | a broadcast message (BM) in a remote call | [`Broadcast`], [`broadcast`] |
//! | an entity's commands in a BM's parameter | [`BitBuffer`], [`bit_buffer`] |
//! | one command | [`Command`], [`command`] |
//! | where a command runs | [`routing`] |

#![warn(clippy::expect_used, clippy::panic, clippy::unwrap_used)]

mod connection;
pub mod field;
mod layers;
pub mod limits;
mod messages;
mod protocol;

pub use gamewire_core::{
    self, BitMessage, Bytes, Content, Context, Direction, Edition, Error, ErrorKind, Event,
    Message, Observer, Result, Role, Text, Vec3, message,
};

pub use self::bit_buffer::BitBuffer;
pub use self::broadcast::{BmMessage, Broadcast};
pub use self::command::Command;
pub use self::connection::Connection;
pub use self::do_message::DoMessage;
pub use self::layers::{bit_buffer, fragment, frame, prudp};
pub use self::messages::{broadcast, command, do_message, routing};
pub use self::protocol::{Gro, Item, PORT};
pub use self::prudp::PrudpPacket;
