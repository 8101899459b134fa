use gamewire_core::__private::Secret;
use gamewire_core::Result;
use gamewire_core::end::parts::{Place, Reorder};

use super::outgoing::check_message_length;
use crate::field::PacketType;
use crate::prudp::Header;
use crate::{PrudpPacket, limits};

/// Puts the peer's reliable packets in order, and joins the pieces of its messages.
#[derive(Clone, Debug)]
pub(super) struct Inbox {
    /// Boxed, since an inflated payload can have far more capacity than length.
    early: Reorder<(Header, Box<[u8]>)>,
    early_bytes: usize,
    /// The pieces so far of the next message.
    joined: Secret<Vec<u8>>,
}

/// What has had its turn.
pub(super) enum Arrival {
    /// A frame, or a lobby's message.
    Whole(Vec<u8>),
    /// The payload of a `connect`.
    Connect(Vec<u8>),
}

impl Inbox {
    /// An empty one, whose first packet has the number `first`.
    pub(super) fn new(first: u16) -> Self {
        Self { early: Reorder::new(first), early_bytes: 0, joined: Secret(Vec::new()) }
    }

    /// Whether a packet that is missing comes before this number.
    pub(super) fn has_gap_before(&self, number: u16) -> bool {
        matches!(self.early.place(number), Place::Ahead(1..limits::RECEIVE_WINDOW))
    }

    /// Takes a packet, and tells whether to acknowledge it: not if there is no room for it.
    pub(super) fn insert(&mut self, packet: PrudpPacket) -> bool {
        let PrudpPacket { header, payload, .. } = packet;
        let fits = self.early_bytes + payload.len() <= limits::EARLY_BYTES;
        match self.early.place(header.sequence) {
            Place::Repeated => return true,
            Place::Ahead(0) => {}
            Place::Ahead(1..limits::RECEIVE_WINDOW) if fits => {}
            Place::Ahead(_) => return false,
        }
        self.early_bytes += payload.len();
        self.early.insert(header.sequence, (header, payload.as_slice().into()));
        true
    }

    /// The next arrival in order. A message that is too long is an error.
    pub(super) fn pop(&mut self) -> Result<Option<Arrival>> {
        while let Some((header, payload)) = self.early.pop() {
            self.early_bytes -= payload.len();
            let joined = &mut self.joined.0;
            match header.packet_type {
                PacketType::CONNECT => return Ok(Some(Arrival::Connect(payload.into()))),
                PacketType::DATA => {
                    check_message_length(joined.len() + payload.len())?;
                    joined.extend_from_slice(&payload);
                    if header.fragment == Some(0) && !joined.is_empty() {
                        return Ok(Some(Arrival::Whole(std::mem::take(joined))));
                    }
                }
                // A reliable ping only uses up its number.
                _ => {}
            }
        }
        Ok(None)
    }

    /// Gives back the memory of a burst.
    pub(super) fn trim(&mut self) {
        self.early.trim();
    }
}
