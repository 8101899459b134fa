//! The messages that open a connection and keep it alive.

use std::net::Ipv4Addr;

use gamewire_core::codec::form::Reversed;
use gamewire_core::message;

use crate::field::{PvpType, SessionKey, WideText};
use crate::layers::cipher::{BUILD, PROTOCOL_VERSION};

/// Asks the other end for a sign of life.
#[message(Lsb0)]
pub struct Ping {
    /// Counts from 0 to 19.
    pub index: u8,
}

/// Answers a [`Ping`].
#[message(Lsb0)]
pub struct PingAnswer {
    /// The ping's index.
    pub index: u8,
}

/// A server's first message. The client uses only `build`, `protocol_version` and `realm_id`.
#[message(Lsb0, fill)]
pub struct ServerHello {
    /// The client build that the server speaks to.
    #[wire(default = BUILD)]
    pub build: u32,
    /// The realm.
    pub realm_id: u32,
    /// The group of realms that it belongs to.
    pub realm_group_id: u32,
    /// The kind of that group.
    pub realm_group_enum: u32,
    /// When the server started.
    #[wire(volatile)]
    pub startup_time: u64,
    /// The port that it listens on.
    pub listen_port: u16,
    /// 3 for a login server and 11 for a world server, or 0 from some emulators.
    #[wire(bits = 5)]
    pub connection_type: u8,
    /// A hash of the build's messages.
    #[wire(default = PROTOCOL_VERSION)]
    pub protocol_version: u32,
    /// The server's process.
    #[wire(volatile)]
    pub process_id: u32,
    /// When that process was made.
    #[wire(volatile)]
    pub process_creation_time: u64,
    /// Not known.
    pub unknown_10: u32,
}

/// Sends the client on from the login server to a world server.
#[message(Lsb0, fill)]
#[doc(alias = "ServerRealmInfo")]
pub struct RealmHandoff {
    /// The world server's address.
    #[wire(with = Reversed, personal = Address)]
    pub address: Ipv4Addr,
    /// The world server's port.
    pub port: u16,
    /// The key that the client has to show there.
    #[wire(secret, volatile)]
    pub session_key: SessionKey,
    /// The player's account.
    #[wire(personal = Account)]
    pub account_id: u32,
    /// The realm's name.
    #[wire(personal = Name)]
    pub realm_name: WideText,
    /// The realm's flags.
    pub realm_flags: u32,
    /// Whether players may fight each other there.
    #[wire(bits = 2)]
    pub pvp_type: PvpType,
    /// A row of the client's text table, shown as a note.
    #[wire(bits = 21)]
    pub note_text_id: u32,
}

/// The client's first message to a world server. Every later envelope, in both directions, is under
/// the key that is made from `session_key`.
#[message(Lsb0)]
#[doc(alias = "ClientHelloRealm")]
pub struct WorldHello {
    /// The player's account.
    #[wire(personal = Account)]
    pub account_id: u32,
    /// The key from [`RealmHandoff`].
    #[wire(secret, volatile)]
    pub session_key: SessionKey,
    /// The client sends 0.
    pub unknown_2: u64,
    /// The name that the player logged in with.
    #[wire(secret, personal = Account)]
    pub account_name: WideText,
    /// The client sends 3.
    #[wire(default = 3)]
    pub unknown_4: u32,
}
