//! From a datagram to acks and events.

use std::net::SocketAddr;
use std::time::Instant;

use gamewire_core::codec::Scope;
use gamewire_core::{Context, Direction, Message};

use super::{Link, calls};
use crate::end::event::{Event, Report};
use crate::end::inbox::Arrival;
use crate::end::service::is_probe;
use crate::end::{CloseReason, Malformed, Service};
use crate::field::{MethodId, PacketFlags, PacketType};
use crate::prudp::{Header, Packets};
use crate::{DoMessage, PrudpPacket, Rmc, frame};

/// What the emulators take off the signature in their ack of a `disconnect`. Why is not known.
const DISCONNECT_ACK_OFFSET: u32 = 0x1_0000;

impl<E: Event> Link<E> {
    /// The packets of a datagram, if it is from the peer.
    pub(in crate::end) fn packets<'a>(
        &mut self,
        now: Instant,
        from: SocketAddr,
        datagram: &'a [u8],
    ) -> Option<Packets<'a>> {
        self.now = now;
        (from == self.address).then(|| self.service.packets(datagram))
    }

    /// The next packet that is a `syn` or has the connection's signature. Probes and malformed
    /// packets become events on the way.
    pub(in crate::end) fn next_packet(&mut self, packets: &mut Packets<'_>) -> Option<PrudpPacket> {
        while !self.is_over() {
            // Whoever forges the address cannot have anything inflated.
            while packets.skip_if(|header| !is_probe(header) && !self.is_ours(header)) {}
            let (bytes, packet) = packets.next(Scope::new(&Context::ANY))?;
            let plain_length = packet.as_ref().map_or(0, |packet| packet.payload.len());
            if !self.events.admits(bytes.len().max(plain_length)) {
                break;
            }
            match packet {
                Ok(probe) if is_probe(&probe.header) => self.report(Report::Probe(probe)),
                Ok(packet) => return Some(packet),
                Err(error) => self.report(Report::Malformed(Malformed::new(error, bytes))),
            }
        }
        None
    }

    fn is_ours(&self, header: &Header) -> bool {
        let offset = self.outbox.stamp.own_signature.wrapping_sub(header.signature);
        self.service.carries(header)
            && match header.packet_type {
                PacketType::SYN => self.is_opening(),
                PacketType::DISCONNECT if header.is_ack() => {
                    matches!(offset, 0 | DISCONNECT_ACK_OFFSET)
                }
                _ => offset == 0,
            }
    }

    /// Takes an ack, and tells whether a reliable packet has waited for it.
    pub(in crate::end) fn take_ack(&mut self, ack: &Header) -> bool {
        if ack.packet_type == PacketType::PING
            && let Some(sample) = self.pings.acknowledge(self.now, ack.sequence)
        {
            self.outbox.round_trip.add(sample);
        }
        self.outbox.acknowledge(self.now, ack)
    }

    /// Takes a packet after the handshake. If it needs an ack, that gets this payload.
    pub(in crate::end) fn take(&mut self, packet: PrudpPacket, ack_payload: &[u8]) {
        let header = packet.header;
        self.heard_at = self.now;
        if header.is_ack() {
            self.take_ack(&header);
            return;
        }
        let needs_ack = header.flags.contains(PacketFlags::NEED_ACK);
        if needs_ack && !self.outbox.has_control_room() {
            return;
        }
        let is_ordered =
            header.flags.contains(PacketFlags::RELIABLE) && !self.has_borrowed_number(&packet);
        if header.packet_type == PacketType::DISCONNECT {
            // It comes again, by when the messages before it may be there.
            if !(is_ordered && self.inbox.has_gap_before(header.sequence)) {
                self.take_disconnect(&header, CloseReason::Remote);
            }
            return;
        }
        if is_ordered {
            if !self.inbox.insert(packet) {
                return;
            }
        } else if let Some(piece) = packet.data_piece() {
            self.report(self.decode(piece.bytes));
        }
        if needs_ack {
            self.outbox.push_control(self.outbox.stamp.ack(&header), ack_payload);
        }
        self.deliver_in_order();
    }

    pub(in crate::end) fn take_disconnect(&mut self, header: &Header, reason: CloseReason) {
        if header.flags.contains(PacketFlags::NEED_ACK) {
            self.part_with(self.outbox.stamp.ack(header), reason);
        } else {
            self.part(reason);
        }
    }

    /// Whether it is an emulator's answer to a `sync_request`, which has the request's number and
    /// flags. In the server's order it would be held back, or push out the number's true owner.
    ///
    /// The flags tell it from an answer with a number of its own: a match's packets state their
    /// size, and our `sync_request` alone does not.
    fn has_borrowed_number(&self, packet: &PrudpPacket) -> bool {
        let is_sync_response = |bytes| matches!(self.decode(bytes), Report::Message(it) if calls(&it, MethodId::SYNC_RESPONSE));
        (self.service, self.receiving.direction()) == (Service::Match, Direction::ToClient)
            && !packet.header.flags.contains(PacketFlags::HAS_SIZE)
            && is_sync_response(&packet.payload)
    }

    fn deliver_in_order(&mut self) {
        while let Some(arrival) = self.inbox.pop().transpose() {
            match arrival {
                Ok(Arrival::Whole(bytes)) => self.report(self.decode(&bytes)),
                Ok(Arrival::Connect(payload)) => self.report(Report::Connect(payload.into())),
                Err(error) => return self.abort(CloseReason::Broken(error)),
            }
        }
    }

    fn decode(&self, whole: &[u8]) -> Report {
        let malformed = |error, bytes| Report::Malformed(Malformed::new(error, bytes));
        if let Service::Lobby(_) = self.service {
            let message = Rmc::decode(whole, self.receiving);
            return message.map_or_else(|error| malformed(error, whole), Report::Rmc);
        }
        match frame::open(whole) {
            Ok(bytes) => DoMessage::decode(bytes, self.receiving)
                .map_or_else(|error| malformed(error, bytes), Report::Message),
            Err(error) => malformed(error, whole),
        }
    }
}
