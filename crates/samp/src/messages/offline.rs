//! The messages that fill a UDP payload with no [datagram](crate::datagram) around them.
//!
//! Their ids are also first bytes of datagrams, so ask `matches` before decoding one.
//!
//! ```
//! use gamewire_samp::offline::ServerOffline;
//!
//! assert!(ServerOffline::matches(&[0x1a, 0x06, 0xfb]));
//! assert!(!ServerOffline::matches(&[0x1a, 0x25, 0xc3, 0x80, 0x17]));
//! ```

use gamewire_core::codec::form::Constant;
use gamewire_core::{Bytes, Direction, message};

use crate::datagram::Datagram;

const OMP_MAGIC: u32 = u32::from_le_bytes(*b"pmo\0");

/// An offline message from a client, without its [obfuscation](crate::Obfuscation).
#[message(Msb0, id_bits = 8, id_name = id, id_type = u8)]
pub enum ClientOffline {
    Ping(Ping) = 7,
    PingOpenConnections(PingOpenConnections) = 8,
    OpenConnectionRequest(OpenConnectionRequest) = 24,
}

/// An offline message from a server.
#[message(Msb0, id_bits = 8, id_name = id, id_type = u8)]
pub enum ServerOffline {
    OpenConnectionReply(OpenConnectionReply) = 25,
    OpenConnectionCookie(OpenConnectionCookie) = 26,
    ConnectionAttemptFailed(ConnectionAttemptFailed) = 29,
    NoFreeIncomingConnections(NoFreeIncomingConnections) = 31,
    ConnectionBanned(ConnectionBanned) = 36,
    Pong(Pong) = 39,
    OmpKey(OmpKey) = 94,
}

impl ClientOffline {
    /// Whether plain bytes from a client are one of these messages, and not a datagram.
    pub fn matches(plain: &[u8]) -> bool {
        is_offline(plain, Direction::ToServer, false)
    }
}

impl ServerOffline {
    /// Whether plain bytes from a server are one of these messages, and not a datagram.
    pub fn matches(plain: &[u8]) -> bool {
        is_omp_key(plain) || is_offline(plain, Direction::ToClient, false)
    }
}

/// Whether `plain` is an offline message of those that can be obfuscated: all but [`OmpKey`].
#[inline]
pub(crate) fn is_offline(plain: &[u8], direction: Direction, is_unconnected: bool) -> bool {
    match (direction, plain) {
        // No datagram with a frame is this short, so these cannot be mistaken for one.
        (Direction::ToServer, [24, _, _])
        | (Direction::ToClient, [26, _, _] | [25 | 29 | 31 | 36, _]) => true,
        (Direction::ToServer, [7 | 8, _, _, _, _])
        | (Direction::ToClient, [39, _, _, _, _, ..]) => {
            is_unconnected || !Datagram::is_well_framed(plain)
        }
        _ => false,
    }
}

#[inline]
pub(crate) fn is_omp_key(payload: &[u8]) -> bool {
    matches!(payload, [94, rest @ ..] if rest.len() == 12 && rest[..4] == OMP_MAGIC.to_le_bytes())
}

/// Asks for a connection. A client sends it once to get a cookie, and again with the answer.
#[message(Msb0)]
#[doc(alias = "ID_OPEN_CONNECTION_REQUEST")]
pub struct OpenConnectionRequest {
    /// Anything at first; then the server's cookie XOR 0x6969, or XOR 0x6D70 from the open.mp mod.
    #[wire(volatile)]
    pub cookie: u16,
}

/// Answers a request whose cookie is wrong, so that a forged address gets no further.
#[message(Msb0)]
#[doc(alias = "ID_OPEN_CONNECTION_COOKIE")]
pub struct OpenConnectionCookie {
    /// What the next request has to answer.
    #[wire(volatile)]
    pub cookie: u16,
}

/// Accepts a request. Datagrams follow.
#[message(Msb0)]
#[doc(alias = "ID_OPEN_CONNECTION_REPLY")]
pub struct OpenConnectionReply {
    /// Servers write 0.
    #[wire(hidden)]
    pub padding: u8,
}

/// Refuses a request from an address and port that are connected already.
#[message(Msb0)]
#[doc(alias = "ID_CONNECTION_ATTEMPT_FAILED")]
pub struct ConnectionAttemptFailed {
    /// Servers write 0.
    #[wire(hidden)]
    pub padding: u8,
}

/// Refuses a request because the server is full.
#[message(Msb0)]
#[doc(alias = "ID_NO_FREE_INCOMING_CONNECTIONS")]
pub struct NoFreeIncomingConnections {
    /// Servers write 0.
    #[wire(hidden)]
    pub padding: u8,
}

/// Refuses a request from an address that is banned.
#[message(Msb0)]
#[doc(alias = "ID_CONNECTION_BANNED")]
pub struct ConnectionBanned {
    /// Servers write 0.
    #[wire(hidden)]
    pub padding: u8,
}

/// Tells a client with the open.mp mod the mask of all that follows.
///
/// It is never [masked](crate::Obfuscation::OmpMask) itself.
#[message(Msb0)]
pub struct OmpKey {
    /// Tells this message from a datagram.
    #[wire(default = OMP_MAGIC, with = Constant(OMP_MAGIC))]
    pub magic: u32,
    /// The mask.
    #[wire(secret, volatile)]
    pub key: u32,
    /// The version that open.mp announces: 0x104 so far.
    #[wire(default = 0x104)]
    pub version: u32,
}

/// RakNet's own ping. Server browsers use `query_ping` instead.
#[message(Msb0)]
#[doc(alias = "ID_PING")]
pub struct Ping {
    /// Milliseconds on the sender's clock.
    #[wire(volatile)]
    pub time: u32,
}

/// A [`Ping`] that only a server with a free slot answers.
#[message(Msb0)]
#[doc(alias = "ID_PING_OPEN_CONNECTIONS")]
pub struct PingOpenConnections {
    /// Milliseconds on the sender's clock.
    #[wire(volatile)]
    pub time: u32,
}

/// Answers a [`Ping`].
#[message(Msb0)]
#[doc(alias = "ID_PONG")]
pub struct Pong {
    /// The time that the ping held.
    #[wire(volatile)]
    pub time: u32,
    /// Whatever the server adds about itself.
    pub data: Bytes,
}
