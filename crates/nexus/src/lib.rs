//! WildStar (build 16042): the messages from login to play, and the transport that carries them.
//!
//! ```
//! use gamewire_nexus::command::SetPosition;
//! use gamewire_nexus::packet::UnitMovement;
//! use gamewire_nexus::{Direction, Message, Packet, Vec3};
//!
//! let step = SetPosition { position: Vec3::new(10.0, 0.5, -3.0), blend: true };
//! let movement = UnitMovement { unit_id: 7, commands: vec![step.into()], ..Default::default() };
//!
//! let bytes = Packet::from(movement.clone()).encode(Direction::ToClient)?;
//! assert_eq!(bytes[..2], [0x38, 0x06]);
//! assert_eq!(Packet::decode(&bytes, Direction::ToClient)?, Packet::UnitMovement(movement));
//! # Ok::<(), gamewire_nexus::Error>(())
//! ```
//!
//! All but the greetings and movement is of [`Edition::V2`], which decoding has to ask for:
//!
//! ```
//! use gamewire_nexus::field::ChatChannelType;
//! use gamewire_nexus::packet::{ChatChannel, ClientChat};
//! use gamewire_nexus::{Context, Direction, Edition, Message, Packet};
//!
//! let context = Context::new(Direction::ToServer).with_edition(Edition::V2);
//! let channel = ChatChannel { channel_type: ChatChannelType::SAY, channel_id: 0 };
//! let line = ClientChat { channel, text: "Hello".into(), ..Default::default() };
//!
//! let bytes = Packet::from(line).encode(context)?;
//! let Packet::ClientChat(chat) = Packet::decode(&bytes, context)? else { panic!("it is chat") };
//! assert_eq!(chat.text.as_str(), "Hello");
//! # Ok::<(), gamewire_nexus::Error>(())
//! ```
//!
//! Each layer works alone, in both directions:
//!
//! | layer | see |
//! | --- | --- |
//! | one side of a TCP connection, to write a server or a client | [`ServerEnd`], [`ClientEnd`], [`end`] |
//! | both directions of a TCP connection, to watch it | [`Connection`] |
//! | a length in front of each message | [`frame`] |
//! | envelopes and other wrappers | [`Wrapper`], [`Cipher`] |
//! | an opcode and its body | [`Packet`], [`packet`], [`command`] |
//! | the community's text logs | [`awps`] |

#![warn(clippy::expect_used, clippy::panic, clippy::unwrap_used)]

mod connection;
pub mod end;
pub mod field;
mod layers;
pub mod limits;
mod messages;
mod protocol;

pub use gamewire_core::{
    self, Content, Context, Direction, Edition, Error, ErrorKind, Event, Message, Observer, Result,
    Role, Vec3,
};

pub use self::command::Command;
pub use self::connection::Connection;
pub use self::end::{ClientEnd, ServerEnd};
pub use self::layers::cipher::Cipher;
pub use self::layers::{frame, wrapper};
pub use self::messages::opcodes::opcode_name;
pub use self::messages::{command, packet};
pub use self::packet::Packet;
pub use self::protocol::awps;
pub use self::protocol::{Item, LOGIN_PORT, Nexus, PORT};
pub use self::wrapper::Wrapper;
