use gamewire_core::Context;
use gamewire_core::end::parts::Backlog;

use super::Report;
use crate::batch::Piece;
use crate::end::wire;
use crate::limits::WAITING_PACKET_BYTES;

/// The packets that the application has yet to take.
///
/// They wait as bytes. One datagram can complete a whole window of packets of three bytes each,
/// which would take megabytes once decoded.
#[derive(Clone, Debug)]
pub(super) struct Inbox(Backlog<Kind>);

#[derive(Clone, Copy, Debug)]
enum Kind {
    Packet,
    Signature,
}

impl Inbox {
    pub(super) fn new() -> Self {
        Self(Backlog::new(WAITING_PACKET_BYTES))
    }

    pub(super) fn has_room(&mut self) -> bool {
        self.0.check_room().is_ok()
    }

    pub(super) fn push(&mut self, piece: Piece<'_>) {
        match piece {
            Piece::Packet(bytes) => self.0.push(Kind::Packet, bytes),
            Piece::Signature(bytes) => self.0.push(Kind::Signature, bytes),
        }
    }

    pub(super) fn pop(&mut self, context: Context) -> Option<Report> {
        let decoded = match self.0.pop()? {
            (Kind::Packet, bytes) => wire::decode(bytes, context).map(Report::Packet),
            (Kind::Signature, bytes) => wire::decode(bytes, context).map(Report::Signature),
        };
        Some(decoded.unwrap_or_else(Report::Malformed))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn trim(&mut self) {
        self.0.trim();
    }
}
