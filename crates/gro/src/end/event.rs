//! What the ends report.

use std::fmt;

use gamewire_core::Bytes;
use gamewire_core::inspect::MASK;

use super::{CloseReason, Malformed};
use crate::{DoMessage, PrudpPacket, Rmc};

/// What a [`Server`](super::Server) or a [`ServerEnd`](super::ServerEnd) reports.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ServerEvent {
    /// A client has proved its address and asks to connect. Answer with `accept`, `accept_with` or
    /// `refuse`, now or within the time-out.
    Join(Join),
    /// The client is accepted, and messages may be sent.
    Connected,
    /// A match's message. A bundle comes as it is; [`DoMessage::commands`] looks inside.
    Message(DoMessage),
    /// A lobby's message.
    Rmc(Rmc),
    /// A NAT probe, also from a stranger. Its address may be forged. Reply with `answer`.
    Probe(PrudpPacket),
    /// A packet or a message could not be read, also from a stranger.
    Malformed(Malformed),
    /// There is room again after [`SendError::Full`](super::SendError::Full).
    Drained,
    /// The connection is over. This is its last event.
    Closed(CloseReason),
}

/// What a [`ClientEnd`](super::ClientEnd) reports.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ClientEvent {
    /// The server has accepted, with this payload, and messages may be sent. A lobby's payload is a
    /// [`ConnectResponse`](crate::lobby::ConnectResponse); the others have none.
    Connected(Bytes),
    /// A match's server has [connected back](super::ServerEnd::connect_back), with this payload. The
    /// end has answered it.
    ConnectedBack(Bytes),
    /// A match's message. A bundle comes as it is; [`DoMessage::commands`] looks inside.
    Message(DoMessage),
    /// A lobby's message.
    Rmc(Rmc),
    /// A NAT probe from the server's address.
    Probe(PrudpPacket),
    /// A packet or a message could not be read.
    Malformed(Malformed),
    /// There is room again after [`SendError::Full`](super::SendError::Full).
    Drained,
    /// The connection is over. This is its last event. PRUDP gives no reason for a refusal.
    Closed(CloseReason),
}

/// A client's `connect`.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Join {
    /// To a lobby it is a [`ConnectRequest`](crate::lobby::ConnectRequest), and to a login server it
    /// is empty. `Debug` leaves it out, as it holds a ticket.
    pub payload: Bytes,
}

impl fmt::Debug for Join {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let payload = format_args!("{MASK} ({} bytes)", self.payload.len());
        f.debug_struct("Join").field("payload", &payload).finish()
    }
}

/// What can happen at either end.
pub(super) enum Report {
    /// The payload of a `connect` after the handshake.
    Connect(Bytes),
    Message(DoMessage),
    Rmc(Rmc),
    Probe(PrudpPacket),
    Malformed(Malformed),
    Drained,
    Closed(CloseReason),
}

/// The events of one end.
pub(super) trait Event: Sized {
    /// The event, if this end's application is told.
    fn of(report: Report) -> Option<Self>;
}

impl Event for ServerEvent {
    fn of(report: Report) -> Option<Self> {
        Some(match report {
            Report::Connect(_) => return None,
            Report::Message(message) => Self::Message(message),
            Report::Rmc(message) => Self::Rmc(message),
            Report::Probe(packet) => Self::Probe(packet),
            Report::Malformed(malformed) => Self::Malformed(malformed),
            Report::Drained => Self::Drained,
            Report::Closed(reason) => Self::Closed(reason),
        })
    }
}

impl Event for ClientEvent {
    fn of(report: Report) -> Option<Self> {
        Some(match report {
            Report::Connect(payload) => Self::ConnectedBack(payload),
            Report::Message(message) => Self::Message(message),
            Report::Rmc(message) => Self::Rmc(message),
            Report::Probe(packet) => Self::Probe(packet),
            Report::Malformed(malformed) => Self::Malformed(malformed),
            Report::Drained => Self::Drained,
            Report::Closed(reason) => Self::Closed(reason),
        })
    }
}
