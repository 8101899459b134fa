//! The packets with which a client connects, and its remote console.

use std::net::Ipv4Addr;

use gamewire_core::codec::form::NetworkOrder;
use gamewire_core::message;

use crate::field::{AnswerText, FinalText, Text32};

/// The client's first packet.
#[message(Msb0, trailing)]
#[doc(alias = "ID_CONNECTION_REQUEST")]
pub struct ConnectionRequest {
    /// The server's password, in the clear.
    #[wire(tail, secret)]
    pub password: Option<FinalText>,
}

/// Answers the server's challenge.
#[message(Msb0, trailing)]
#[doc(alias = "ID_AUTH_KEY")]
pub struct AuthKey {
    /// 40 hex digits, or `NPC` from a server's own script.
    #[wire(volatile)]
    pub key: AnswerText,
}

/// Confirms that the client is connected.
#[message(Msb0, trailing)]
#[doc(alias = "ID_NEW_INCOMING_CONNECTION")]
pub struct NewIncomingConnection {
    /// The server's address, as the client sees it.
    #[wire(with = NetworkOrder, volatile, personal = Address)]
    pub address: Ipv4Addr,
    /// The port that the client dialled.
    #[wire(volatile)]
    pub port: u16,
}

/// What the player typed after `/rcon`.
#[message(Msb0, trailing)]
#[doc(alias = "ID_RCON_COMMAND")]
pub struct RconCommand {
    /// The line, which for `login` holds the password.
    #[wire(secret)]
    pub command: Text32,
}
