//! San Andreas Multiplayer 0.3.7 and 0.3.DL, and open.mp's network for them: from the UDP payload
//! to the last field.
//!
//! ```
//! use gamewire_samp::datagram::{Framer, Reliability};
//! use gamewire_samp::rpc::client::Chat;
//! use gamewire_samp::{ClientRpc, Connection, Direction, Item, Obfuscation, Observer};
//!
//! let chat = ClientRpc::from(Chat { text: "hello".into(), ..Default::default() });
//!
//! let body = chat.to_body(Direction::ToServer)?;
//! let datagrams = Framer::default().datagrams(&body, Reliability::RELIABLE, 0)?;
//! let payload = Obfuscation::Client { server_port: 7777 }.hide(&datagrams[0]);
//!
//! let found = Connection::new(7777).receive(Direction::ToServer, &payload);
//! assert_eq!(found, [Ok(Item::ClientRpc(chat))]);
//! # Ok::<(), gamewire_samp::Error>(())
//! ```
//!
//! Each layer works alone, in both directions:
//!
//! | layer | see |
//! | --- | --- |
//! | all that a client and a server send each other | [`Connection`] |
//! | a server, or one end of a connection | [`end`] |
//! | server browsers and remote consoles | [`query`] |
//! | a client's scrambling, and open.mp's mask | [`Obfuscation`] |
//! | the handshake | [`offline`] |
//! | acknowledgements, frames, splitting and joining | [`datagram`] |
//! | what one frame carries | [`Body`], [`wrapper`] |
//! | connection and sync packets | [`ClientPacket`], [`ServerPacket`], [`packet`] |
//! | remote procedure calls | [`ClientRpc`], [`ServerRpc`], [`rpc`] |

#![warn(clippy::expect_used, clippy::panic, clippy::unwrap_used)]

mod connection;
pub mod end;
pub mod field;
mod layers;
pub mod limits;
mod messages;
mod protocol;

pub use gamewire_core::{
    self, Bits, ByteArray, Bytes, CodePage, Content, Context, Direction, Edition, Error, ErrorKind,
    Event, Message, Observer, Quat, Result, Role, Text, Vec2, Vec3,
};

pub use self::connection::Connection;
pub use self::end::{ClientEnd, Server, ServerEnd};
pub use self::field::encoding::code_page;
pub use self::field::version::ClientVersion;
pub use self::layers::body::Body;
pub use self::layers::{datagram, obfuscation, wrapper};
pub use self::messages::{offline, packet, query, rpc};
pub use self::obfuscation::Obfuscation;
pub use self::packet::{ClientPacket, ServerPacket};
pub use self::protocol::{Item, PORT, Samp};
pub use self::rpc::{ClientRpc, ServerRpc};
