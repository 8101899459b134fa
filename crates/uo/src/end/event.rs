//! What the ends report.

use gamewire_core::end::{CloseReason, Malformed};

use super::Frame;
use crate::notice::WebsocketUpgrade;
use crate::packet::LoginDenied;
use crate::query::ShardStatus;
use crate::{ClientPacket, Opening, ServerPacket, ShardQuery};

/// What has happened at a [`ServerEnd`](super::ServerEnd).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ServerEvent {
    /// The client has asked for a WebSocket with this request, which the end grants.
    Upgraded(WebsocketUpgrade),
    /// The client's seed. It is given once the bytes after it have shown the cipher, or at once if it is
    /// `ffffffff`, after which a Kingdom Reborn client waits for the server's key.
    Opening(Opening),
    /// What the client has sent in place of a login. See [`answer`](super::ServerEnd::answer).
    Query(ShardQuery),
    /// A packet. The two logins are among them, and the application answers those as it sees fit.
    Packet(ClientPacket),
    /// What an end [with frames](super::ServerEnd::with_frames) gives for all bytes after the seed.
    Frame(Frame<ClientPacket>),
    /// A packet that does not decode, or the bytes at which the stream broke or was cut.
    Malformed(Malformed),
    /// One or more of WebSocket's own pings have come. The end answers the last.
    Pinged,
    /// The connection is over.
    Closed(CloseReason),
}

/// What has happened at a [`ClientEnd`](super::ClientEnd).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ClientEvent {
    /// The server has granted the WebSocket with this answer, so packets can be sent.
    Upgraded(WebsocketUpgrade),
    /// The answer to a [query](super::ClientEnd::send_query) for the shard's status.
    Status(ShardStatus),
    /// A packet.
    Packet(ServerPacket),
    /// What an end [with frames](super::ClientEnd::with_frames) gives for all of the server's bytes.
    Frame(Frame<ServerPacket>),
    /// A packet that does not decode, or the bytes at which the stream broke or was cut.
    Malformed(Malformed),
    /// One or more of WebSocket's own pings have come. The end answers the last.
    Pinged,
    /// The server has denied the login. `Closed` follows.
    Refused(LoginDenied),
    /// The connection is over.
    Closed(CloseReason),
}

/// An event that both ends have, at the one that receives packets `P`.
pub(super) enum Common<P> {
    Upgraded(WebsocketUpgrade),
    Packet(P),
    Frame(Frame<P>),
    Malformed(Malformed),
    Pinged,
    Closed(CloseReason),
}

impl Common<ClientPacket> {
    pub(super) fn at_server(self) -> ServerEvent {
        match self {
            Self::Upgraded(request) => ServerEvent::Upgraded(request),
            Self::Packet(packet) => ServerEvent::Packet(packet),
            Self::Frame(frame) => ServerEvent::Frame(frame),
            Self::Malformed(malformed) => ServerEvent::Malformed(malformed),
            Self::Pinged => ServerEvent::Pinged,
            Self::Closed(reason) => ServerEvent::Closed(reason),
        }
    }
}

impl Common<ServerPacket> {
    pub(super) fn at_client(self) -> ClientEvent {
        match self {
            Self::Upgraded(answer) => ClientEvent::Upgraded(answer),
            Self::Packet(packet) => ClientEvent::Packet(packet),
            Self::Frame(frame) => ClientEvent::Frame(frame),
            Self::Malformed(malformed) => ClientEvent::Malformed(malformed),
            Self::Pinged => ClientEvent::Pinged,
            Self::Closed(reason) => ClientEvent::Closed(reason),
        }
    }
}
