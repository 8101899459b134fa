//! What the ends report.

use std::fmt;

use super::{CloseReason, Malformed};
use crate::packet::{client, server};
use crate::query::ClientQuery;
use crate::{ClientPacket, ClientRpc, ServerPacket, ServerRpc};

/// What a [`Server`](super::Server) or a [`ServerEnd`](super::ServerEnd) reports.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ServerEvent {
    /// A server browser or a remote console asks. [`answer`](super::Server::answer) it, or not. A
    /// `query_ping` is answered unasked.
    Query(ClientQuery),
    /// A client asks to join. `challenge`, `accept` or `refuse` it, now or within the time-out.
    Join(client::ConnectionRequest),
    /// The client answers the challenge. `accept` or `refuse` it.
    AuthKey(client::AuthKey),
    /// The handshake is done, and `client_join` comes next.
    Connected,
    /// A packet of the game. Those that keep the connection going are not reported.
    Packet(ClientPacket),
    /// An RPC.
    Rpc(ClientRpc),
    /// Bytes that could not be read, or a message that came before the client was accepted.
    Malformed(Malformed),
    /// There is room again after [`SendError::Full`](super::SendError::Full).
    Drained,
    /// The connection is over. This also comes for one that never got as far as `Join`.
    Closed(CloseReason),
}

/// What a [`ClientEnd`](super::ClientEnd) reports.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "a box could not be matched on, and would allocate")]
pub enum ClientEvent {
    /// The server challenges the client. [`answer`](super::ClientEnd::answer) it.
    AuthKey(server::AuthKey),
    /// The handshake is done. The server expects a `client_join` that answers this `challenge`.
    Connected(server::ConnectionRequestAccepted),
    /// The server does not let the client in. `Closed` follows.
    Refused(Refusal),
    /// A packet of the game. Those that keep the connection going are not reported.
    Packet(ServerPacket),
    /// An RPC.
    Rpc(ServerRpc),
    /// Bytes that could not be read.
    Malformed(Malformed),
    /// There is room again after [`SendError::Full`](super::SendError::Full).
    Drained,
    /// The connection is over.
    Closed(CloseReason),
}

/// What a server has told a client that it does not let in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Refusal {
    /// The password is wrong or missing.
    InvalidPassword,
    /// There is no free slot.
    Full,
    /// The client's address is banned.
    Banned,
    /// The server has a connection with this address and port already.
    AlreadyConnected,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::InvalidPassword => "the password is wrong",
            Self::Full => "the server is full",
            Self::Banned => "the address is banned",
            Self::AlreadyConnected => "the address and port are connected already",
        })
    }
}

/// The events that a link reports by itself, on either side.
pub(super) trait LinkEvent {
    const DRAINED: Self;

    fn malformed(malformed: Malformed) -> Self;

    fn closed(reason: CloseReason) -> Self;
}

impl LinkEvent for ServerEvent {
    const DRAINED: Self = Self::Drained;

    fn malformed(malformed: Malformed) -> Self {
        Self::Malformed(malformed)
    }

    fn closed(reason: CloseReason) -> Self {
        Self::Closed(reason)
    }
}

impl LinkEvent for ClientEvent {
    const DRAINED: Self = Self::Drained;

    fn malformed(malformed: Malformed) -> Self {
        Self::Malformed(malformed)
    }

    fn closed(reason: CloseReason) -> Self {
        Self::Closed(reason)
    }
}
