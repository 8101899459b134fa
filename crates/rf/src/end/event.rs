//! What the ends report.

use gamewire_core::end::{CloseReason, Malformed};

use super::Join;
use super::link::Report;
use crate::field::DenyReason;
use crate::packet::JoinAccept;
use crate::{Packet, Signature, Tracker};

/// What a [`Server`](super::Server) or a [`ServerEnd`](super::ServerEnd) reports.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ServerEvent {
    /// A server browser's `game_info_request` or `pf_players_request`, to be given an
    /// [`answer`](super::Server::answer). Only a `Server` reports it, and always as a stranger's.
    Query(Packet),
    /// A message of the tracker's channel, from whoever sent it. Only a `Server` reports it, and
    /// always as a stranger's.
    Tracker(Tracker),
    /// A client asks to join, and waits for `accept` or `refuse`. Its address may be forged.
    Join(Join),
    /// An accepted client has opened the reliable channel and proved its address. The game now
    /// waits for [`Players`](crate::packet::Players).
    Connected,
    /// A packet from a connected client, on either channel. A `player_id` in it is the client's
    /// own claim.
    Packet(Packet),
    /// What stood after the last `Packet`. That of a request to join is in its [`Join`].
    Signature(Signature),
    /// A datagram or a packet that could not be read.
    Malformed(Malformed),
    /// There is room again, after [`SendError::Full`](super::SendError::Full).
    Drained,
    /// The connection is over. It is the last event of each, even of one that never connected.
    Closed(CloseReason),
}

/// What a [`ClientEnd`](super::ClientEnd) reports.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ClientEvent {
    /// The server lets the client in, and names its level and the player's id.
    Accepted(JoinAccept),
    /// The server turns the client away. `Closed` follows.
    Refused(DenyReason),
    /// The reliable channel is open, and packets can be sent.
    Connected,
    /// A packet from the server, on either channel.
    Packet(Packet),
    /// What stood after the last `Packet`.
    Signature(Signature),
    /// A datagram or a packet that could not be read.
    Malformed(Malformed),
    /// There is room again, after [`SendError::Full`](super::SendError::Full).
    Drained,
    /// The connection is over. It is the last event.
    Closed(CloseReason),
}

impl Report {
    pub(super) fn for_server(self) -> ServerEvent {
        match self {
            Self::Packet(packet) => ServerEvent::Packet(packet),
            Self::Signature(signature) => ServerEvent::Signature(signature),
            Self::Malformed(malformed) => ServerEvent::Malformed(malformed),
            Self::Drained => ServerEvent::Drained,
            Self::Closed(reason) => ServerEvent::Closed(reason),
        }
    }

    pub(super) fn for_client(self) -> ClientEvent {
        match self {
            Self::Packet(packet) => ClientEvent::Packet(packet),
            Self::Signature(signature) => ClientEvent::Signature(signature),
            Self::Malformed(malformed) => ClientEvent::Malformed(malformed),
            Self::Drained => ClientEvent::Drained,
            Self::Closed(reason) => ClientEvent::Closed(reason),
        }
    }
}
