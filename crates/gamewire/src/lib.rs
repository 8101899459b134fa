//! Five legacy game protocols, from a capture file to typed messages and back to bytes.
//!
//! This crate finds each flow's protocol and server by itself, and reads and writes the JSON Lines
//! records of the `gamewire` command. A program that needs one protocol and no captures can depend
//! on that protocol's crate alone.
//!
//! ```
//! # #[cfg(feature = "samp")] {
//! use gamewire::{Codec, Direction, Edition, paste};
//!
//! let codec = Codec::new("samp", Direction::ToServer)?.with_layer("packet")?.with_edition(Edition::V2);
//! let mut money = None;
//! codec.decode(&paste::parse_hex("cd e8 03 00 00 00 00 00 00")?, |finding| {
//!     money = finding.get::<gamewire::samp::packet::client::StatsUpdate>().map(|it| it.money);
//! });
//! assert_eq!(money, Some(1000));
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | to | see |
//! | --- | --- |
//! | read captures, logs or stored records | [`Dissector`] |
//! | decode or encode the bytes of one layer | [`Codec`] |
//! | pick findings and their fields, with Wireshark's syntax | [`filter`] |
//! | join names to ids and positions, and draw tracks | [`players`] |
//! | work out an unknown message, and declare it in a text | [`bits`], [`layouts`] |
//! | compare two conversations | [`diff`] |
//! | write and read records | [`json`] |
//! | hide who played, for a bug report | [`anonymise`] |
//! | read hex as people paste it | [`paste`] |
//! | list protocols, options and messages | [`GAMES`], [`schema`] |
//!
//! Each protocol is a feature and a module of its name. All five are on by default.

#![warn(clippy::expect_used, clippy::panic, clippy::unwrap_used)]

pub mod anonymise;
pub mod bits;
mod codec;
mod copy;
mod decimal;
pub mod diff;
mod dissect;
mod engine;
pub mod filter;
mod finding;
mod findings;
mod game;
mod games;
pub mod json;
pub mod layouts;
pub mod limits;
mod lines;
mod owned;
pub mod paste;
pub mod players;
pub mod schema;

pub use gamewire_capture as capture;
pub use gamewire_core::{
    self, Content, Context, Direction, Edition, Error, ErrorKind, Message, Observer, Result, Role,
};
#[cfg(feature = "gro")]
pub use gamewire_gro as gro;
#[cfg(feature = "nexus")]
pub use gamewire_nexus as nexus;
#[cfg(feature = "rf")]
pub use gamewire_rf as rf;
#[cfg(feature = "samp")]
pub use gamewire_samp as samp;
#[cfg(feature = "uo")]
pub use gamewire_uo as uo;

pub use self::codec::Codec;
pub use self::dissect::{
    Dissector, FlowSummary, InputError, Interest, Listener, PortTraffic, SkippedFrames, Summary,
};
pub use self::finding::{Finding, Origin, Source};
pub use self::findings::Findings;
pub use self::game::{Game, LayerInfo, OptionInfo, UsageError};
pub use self::games::GAMES;
pub use self::owned::OwnedFinding;

/// Runs the README's example as a test.
#[cfg(all(doctest, feature = "samp"))]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Readme;
