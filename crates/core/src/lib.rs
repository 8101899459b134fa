//! The codec core of gamewire: what the protocol crates are declared with, and the types and traits
//! that they share.
//!
//! A message is declared once, as a struct whose fields are in wire order. From that come decoding,
//! byte-exact encoding, error paths, field spans, records and a generator for property tests.
//!
//! ```
//! use gamewire_core::{Direction, Message, Vec3, message};
//!
//! /// Moves a unit through positions at given times.
//! #[message(Lsb0)]
//! pub struct Route {
//!     #[wire(count = u10)]
//!     pub times: Vec<u32>,
//!     #[wire(same_count_as = times)]
//!     pub positions: Vec<Vec3>,
//!     pub blend: bool,
//! }
//!
//! let route = Route { times: vec![250], positions: vec![Vec3::new(1.0, 2.0, 3.0)], blend: true };
//! let bytes = route.encode(Direction::ToClient)?;
//! assert_eq!(Route::decode(&bytes, Direction::ToClient)?, route);
//!
//! let error = Route::decode(&bytes[..12], Direction::ToClient).unwrap_err();
//! assert_eq!(error.to_string(), "route.positions at bit 42: needs 96 bits, 54 left");
//! # Ok::<(), gamewire_core::Error>(())
//! ```
//!
//! | to | see |
//! | --- | --- |
//! | decode and encode a message | [`Message`], [`Context`], [`Edition`], [`Error`] |
//! | follow a connection | [`Observer`], [`Event`] |
//! | be one end of a connection | [`end`] |
//! | declare a message | [`message`](macro@message), [`enumeration!`], [`flags!`], [`scaled!`], [`text_formats!`] |
//! | write a field type of your own | [`codec`] |
//! | print or store any message | [`inspect`], [`trace`], [`record`] |
//! | add a protocol | [`protocol`] |
//!
//! The feature `proptest` adds `strategy`.
//!
//! # serde
//!
//! The feature `serde` gives every message `Serialize` and `Deserialize`. A message is a map of its
//! fields, and what any release wrote, every later one loads.
//!
//! | formats | work |
//! | --- | --- |
//! | JSON, CBOR, MessagePack, and others that describe themselves | yes |
//! | postcard, bincode, and others that need a schema to be read | no |
//!
//! For a compact form, store what [`Message::encode`] gives.

#![warn(clippy::expect_used, clippy::panic, clippy::unwrap_used)]

// The macros name this crate, and are used in it too.
extern crate self as gamewire_core;

mod bits;
mod bytes;
pub mod codec;
mod context;
mod edition;
pub mod end;
mod error;
mod generate;
pub mod inspect;
#[doc(hidden)]
pub mod layout;
mod message;
pub mod protocol;
pub mod record;
mod spare;
pub mod trace;
mod types;
#[cfg(feature = "zlib")]
pub mod zlib;

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;

pub use binrw;
pub use bitvec;
pub use gamewire_derive::message;

pub use crate::bits::BitMessage;
pub use crate::context::{Context, Direction, Version};
pub use crate::edition::Edition;
pub use crate::error::{Error, ErrorKind, Result};
#[cfg(feature = "proptest")]
pub use crate::generate::strategy;
pub use crate::message::Message;
pub use crate::protocol::{Content, Event, Observer, Role};
pub use crate::types::{Bits, ByteArray, Bytes, CodePage, Fill, Quat, Text, Vec2, Vec3};
