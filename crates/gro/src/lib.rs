//! Ghost Recon Online (the PC build of March 2012): the commands that a match's entities send each
//! other, every layer that carries them, and the calls to the login server and the lobby.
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
//! | a server or a client: the handshake, resends and order | [`Server`], [`ClientEnd`], [`end`] |
//! | both directions of a UDP flow | [`Connection`] |
//! | the packets of a datagram: checksum, RC4 and zlib | [`prudp`] |
//! | a frame in several packets | [`fragment`] |
//! | a size and a checksum around each DO message | [`frame`] |
//! | the messages of duplicated objects (DO), and bundles of them | [`DoMessage`], [`do_message`] |
//! | a broadcast message (BM) in a remote call | [`Broadcast`], [`broadcast`] |
//! | an entity's commands in a BM's parameter | [`BitBuffer`], [`bit_buffer`] |
//! | one command | [`Command`], [`command`] |
//! | where a command runs | [`routing`] |
//! | a call to a login server or a lobby | [`Rmc`], [`rmc`] |
//!
//! # Edition 2
//!
//! Some messages hold another in a field of bytes. A [`Connection`] that is told
//! [`with_edition(Edition::V2)`](Connection::with_edition) reports the inner message after its holder,
//! which stays as it is in edition 1. These methods go between the two, and need no edition:
//!
//! | holder | inner message | read | write |
//! | --- | --- | --- | --- |
//! | [`BmMessage`] | [`BroadcastBody`] | [`body`](BmMessage::body) | [`with_body`](BmMessage::with_body) |
//! | [`NetObjectCreate`] | [`Entity`] | [`entity`](body::NetObjectCreate::entity) | [`with_entity`](body::NetObjectCreate::with_entity) |
//! | [`DoRmcCall`] | [`DoArguments`] | [`typed_arguments`](do_message::DoRmcCall::typed_arguments) | [`with_typed_arguments`](do_message::DoRmcCall::with_typed_arguments) |
//! | [`DoUpdate`] | [`Dataset`] | [`typed_data`](do_message::DoUpdate::typed_data) | [`with_typed_data`](do_message::DoUpdate::with_typed_data) |
//! | [`DoCreateDuplica`], [`DoCreateAndPromoteDuplica`] | several of those | [`datasets`](do_message::DoCreateDuplica::datasets) | [`with_datasets`](do_message::DoCreateDuplica::with_datasets) |
//! | [`PrudpPacket`] | [`Handshake`] | [`handshake`](PrudpPacket::handshake) | [`lobby_connect`](PrudpPacket::lobby_connect) |
//! | [`PrudpPacket`] | [`Rmc`], or a piece of one | [`lobby_piece`](PrudpPacket::lobby_piece) | [`lobby_data`](PrudpPacket::lobby_data) |
//! | [`RmcRequest`] | [`LobbyRequest`] | [`typed_arguments`](rmc::RmcRequest::typed_arguments) | [`with_typed_arguments`](rmc::RmcRequest::with_typed_arguments) |
//! | [`RmcResponse`] | [`LobbyResponse`] | [`typed_data`](rmc::RmcResponse::typed_data) | [`with_typed_data`](rmc::RmcResponse::with_typed_data) |
//!
//! Reading gives `None` where no layout is known, and an error where the bytes do not fit theirs. A
//! connection makes a warning of that error, since the holder itself is sound.
//!
//! [`DoCreateAndPromoteDuplica`]: do_message::DoCreateAndPromoteDuplica
//! [`DoCreateDuplica`]: do_message::DoCreateDuplica
//! [`DoRmcCall`]: do_message::DoRmcCall
//! [`DoUpdate`]: do_message::DoUpdate
//! [`NetObjectCreate`]: body::NetObjectCreate
//! [`RmcRequest`]: rmc::RmcRequest
//! [`RmcResponse`]: rmc::RmcResponse

#![warn(clippy::expect_used, clippy::panic, clippy::unwrap_used)]

mod connection;
pub mod end;
pub mod field;
mod layers;
pub mod limits;
mod messages;
mod protocol;

pub use gamewire_core::{
    self, BitMessage, Bytes, Content, Context, Direction, Edition, Error, ErrorKind, Event,
    Message, Observer, Result, Role, Text, Vec3, message,
};

pub use self::arguments::DoArguments;
pub use self::bit_buffer::BitBuffer;
pub use self::body::BroadcastBody;
pub use self::broadcast::{BmMessage, Broadcast};
pub use self::command::Command;
pub use self::connection::Connection;
pub use self::dataset::Dataset;
pub use self::do_message::DoMessage;
pub use self::end::{ClientEnd, Server, ServerEnd};
pub use self::entity::Entity;
pub use self::layers::{bit_buffer, fragment, frame, prudp};
pub use self::lobby::{Handshake, LobbyRequest, LobbyResponse};
pub use self::messages::{
    arguments, body, broadcast, command, dataset, do_message, entity, lobby, rmc, routing,
};
pub use self::protocol::{Gro, Item, PORT};
pub use self::prudp::PrudpPacket;
pub use self::rmc::Rmc;
