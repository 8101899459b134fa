//! Records that are no packet: they say what the packets travel in, or how they were read.

use gamewire_core::codec::{Charset, Extent, Format, Nul, TextFormat};
use gamewire_core::{Bytes, Text, enumeration, message};

use crate::websocket::Opcode;

enumeration! {
    #![binrw]

    /// Which of a client's two connections this is.
    pub struct Phase(u8) {
        /// That to the login server.
        LOGIN = 0,
        /// That to the game server.
        GAME = 1,
    }
}

/// Says that the client's bytes after the seed are enciphered, or that they change to the game's cipher
/// after a relay. It has no bytes of its own.
#[message(manual, name = "cipher")]
pub struct Enciphered {
    /// Whose cipher it is.
    pub phase: Phase,
    /// The client version that keys the login cipher. Its patch may differ from the client's.
    ///
    /// The game's cipher has none from 2.0.4 on. Blowfish has 2.0.0.0, and 2.0.3.0 under Twofish,
    /// whatever the client. A shard's own keys have none, or else name an unusual
    /// [stepping](crate::cipher::Stepping): `login-keys:a`, `login-keys:b` or `login-keys:classicuo`.
    pub version: Option<String>,
}

/// Says that a compressed stream starts as one to an older client does. It has no bytes of its own.
#[message(manual)]
pub struct AssumedVersion {
    /// A version whose layouts suit it.
    pub version: String,
}

/// Bytes under the cipher that Kingdom Reborn's key exchange has set up, which no observer can undo.
#[message(big)]
pub struct EncipheredData {
    /// As many as arrived together.
    pub data: Bytes,
}

/// Bytes after an [`AdminLogin`](crate::query::AdminLogin): the remote console's own packets, whose
/// layouts are not covered.
#[message(big)]
pub struct ConsoleData {
    /// As many as arrived together. They may hold any account's password.
    #[wire(secret)]
    pub data: Bytes,
}

/// The HTTP request for a WebSocket, or its answer.
#[message(big)]
pub struct WebsocketUpgrade {
    /// The first line and the headers, which may hold cookies.
    #[wire(secret, volatile)]
    pub head: Text<HttpHead>,
}

/// The layout of a [`WebsocketUpgrade`]'s text.
#[derive(Debug)]
pub enum HttpHead {}

impl TextFormat for HttpHead {
    const FORMAT: Format = Format::new(Extent::End, Nul::None, Charset::Latin1);
}

/// A WebSocket frame that carries none of the game: a control frame, or one of text.
#[message(big)]
pub struct WebsocketControl {
    /// What it is for.
    pub opcode: Opcode,
    /// Its payload, unmasked.
    pub data: Bytes,
}
