//! What the ends report, and how the application answers.

use std::fmt;

use gamewire_core::__private::Secret;

use super::{CloseReason, Malformed};
use crate::Packet;
use crate::field::SessionKey;
use crate::packet::{ClientHelloAuth, ServerAuthAccepted, ServerAuthDenied, WorldHello};

/// What a [`ServerEnd`](super::ServerEnd) reports.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ServerEvent {
    /// The client asks to be let in. Its further messages wait for
    /// [`accept`](super::ServerEnd::accept) or [`refuse`](super::ServerEnd::refuse).
    Join(Join),
    /// The client is in, and any message may be sent.
    Connected,
    /// A message, out of its wrappers. Only the opcodes of pings, 0 to 2, come before `Connected`.
    /// The end answers a ping by itself.
    Packet(Packet),
    /// A frame or a deciphered message that could not be read. Before `Connected`, `Closed` follows.
    Malformed(Malformed),
    /// The last event.
    Closed(CloseReason),
}

/// What a [`ClientEnd`](super::ClientEnd) reports.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ClientEvent {
    /// Any message may be sent. It follows a login server's `server_auth_accepted`, and a world
    /// server's `server_hello`: that server confirms nothing, and closes if the key is wrong.
    Connected,
    /// A message, out of its envelope, from `server_hello` on. The end answers a ping by itself.
    Packet(Packet),
    /// A frame or a deciphered message that could not be read. Before `Connected`, `Closed` follows.
    Malformed(Malformed),
    /// The login server has said no. `Closed` follows.
    Refused(ServerAuthDenied),
    /// The last event.
    Closed(CloseReason),
}

/// Who a client says that it is. Nothing in it has been checked.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Join {
    /// On a login connection. Check `build` and `game_token`.
    Login(Box<ClientHelloAuth>),
    /// On a world connection. Look up the key that was handed to `account_id`.
    World(Box<WorldHello>),
}

/// What a server lets a client in with: the answer to the [`Join`] of the same name.
#[derive(Clone)]
#[non_exhaustive]
pub enum Grant {
    /// It is sent to the client. Send a [`RealmHandoff`](crate::packet::RealmHandoff) after it.
    Login(ServerAuthAccepted),
    /// The key that the login server has handed to this account. The end compares it with the one
    /// that the client has shown, and then puts it in force.
    World(SessionKey),
}

impl fmt::Debug for Grant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Login(accepted) => f.debug_tuple("Login").field(accepted).finish(),
            Self::World(key) => f.debug_tuple("World").field(&Secret(key)).finish(),
        }
    }
}
