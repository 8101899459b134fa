//! The packets with which a server admits a client, or turns it away.

use std::net::Ipv4Addr;

use gamewire_core::codec::form::NetworkOrder;
use gamewire_core::message;

use crate::field::ChallengeText;

/// Challenges the client to prove that it is the game.
#[message(Msb0, trailing)]
#[doc(alias = "ID_AUTH_KEY")]
pub struct AuthKey {
    /// Hex digits, whose answer the client looks up or works out.
    #[wire(volatile)]
    pub key: ChallengeText,
}

/// Lets the client in.
#[message(Msb0, trailing)]
#[doc(alias = "ID_CONNECTION_REQUEST_ACCEPTED")]
pub struct ConnectionRequestAccepted {
    /// The client's address, as the server sees it.
    #[wire(with = NetworkOrder, volatile, personal = Address)]
    pub address: Ipv4Addr,
    /// The port that the client sends from.
    #[wire(volatile)]
    pub port: u16,
    /// RakNet's slot. The player's final id comes with `init_game`.
    pub player_id: u16,
    /// What `client_join` has to answer.
    #[wire(volatile)]
    pub challenge: u32,
}

/// Turns away a client whose password is wrong or missing.
#[message(Msb0, trailing)]
#[doc(alias = "ID_INVALID_PASSWORD")]
pub struct InvalidPassword {}

/// Turns a client away because the server is full.
#[message(Msb0, trailing)]
#[doc(alias = "ID_NO_FREE_INCOMING_CONNECTIONS")]
pub struct NoFreeIncomingConnections {}

/// Seeds RakNet's shared random numbers. It travels inside a timestamp; open.mp does not send it.
#[message(Msb0, trailing)]
#[doc(alias = "ID_SET_RANDOM_NUMBER_SEED")]
pub struct SetRandomNumberSeed {
    /// The seed in use.
    #[wire(volatile)]
    pub seed: u32,
    /// The one that follows it.
    #[wire(volatile)]
    pub next_seed: u32,
}
