use std::time::{Duration, Instant};

use gamewire_core::Result;
use gamewire_core::end::SendError;
use gamewire_core::end::parts::{Backlog, RoundTrip, Unacked};

use super::stamp::Stamp;
use crate::field::PacketType;
use crate::limits;
use crate::prudp::Header;

/// The emulators run a resent call again, so a resend had better be late than needless.
const SOONEST_RESEND: Duration = Duration::from_millis(600);
const LATEST_RESEND: Duration = Duration::from_secs(3);

/// The datagrams that one end has yet to send, or to get acknowledged.
#[derive(Clone, Debug)]
pub(super) struct Outbox {
    pub(super) stamp: Stamp,
    pub(super) round_trip: RoundTrip,
    /// The end's own that are sent once: acks, pings and a parting `disconnect`.
    control: Backlog<()>,
    /// The application's that are sent once.
    unreliable: Backlog<()>,
    /// Those that wait for the window, each with the type and the number of its ack, if it gets one.
    ordered: Backlog<Option<(PacketType, u16)>>,
    unacked: Unacked<(PacketType, Vec<u8>)>,
    /// Since when the oldest unacknowledged packet has been the oldest.
    stalled_since: Option<Instant>,
    next_reliable: u16,
    next_unreliable: u16,
}

impl Outbox {
    /// An empty one, whose first reliable packet gets the number `first`.
    pub(super) fn new(stamp: Stamp, first: u16, backlog_bytes: usize) -> Self {
        Self {
            stamp,
            round_trip: RoundTrip::default(),
            control: Backlog::new(limits::ACK_BYTES),
            unreliable: Backlog::new(backlog_bytes),
            ordered: Backlog::new(backlog_bytes),
            unacked: Unacked::default(),
            stalled_since: None,
            next_reliable: first,
            next_unreliable: 1,
        }
    }

    pub(super) fn has_control_room(&mut self) -> bool {
        self.control.check_room().is_ok()
    }

    /// Sends a packet once, ahead of all data. With no room, it is as good as lost.
    pub(super) fn push_control(&mut self, header: Header, payload: &[u8]) {
        if self.has_control_room()
            && let Ok(datagram) = self.stamp.datagram(header, payload)
        {
            self.control.push((), &datagram);
        }
    }

    /// Sends data once, under the next unreliable number.
    pub(super) fn push_unreliable(&mut self, payload: &[u8]) -> Result<(), SendError> {
        let sequence = self.next_unreliable;
        let header = Header { sequence, ..self.stamp.unreliable(PacketType::DATA) };
        self.push_datagram(&self.stamp.datagram(header, payload)?)?;
        self.next_unreliable = sequence.wrapping_add(1);
        Ok(())
    }

    /// Sends a datagram once.
    pub(super) fn push_datagram(&mut self, datagram: &[u8]) -> Result<(), SendError> {
        self.unreliable.check_room()?;
        self.unreliable.push((), datagram);
        Ok(())
    }

    /// Asks for room for the reliable packets of one message.
    pub(super) fn check_reliable_room(&mut self) -> Result<(), SendError> {
        self.ordered.check_room()
    }

    /// Sends a packet under the next reliable number, until it is acknowledged.
    pub(super) fn push_reliable(&mut self, header: Header, payload: &[u8]) -> Result<()> {
        let sequence = self.next_reliable;
        let datagram = self.stamp.datagram(Header { sequence, ..header }, payload)?;
        self.ordered.push(Some((header.packet_type, sequence)), &datagram);
        self.next_reliable = sequence.wrapping_add(1);
        Ok(())
    }

    /// Sends an empty packet once, in its turn among the reliable ones.
    pub(super) fn push_in_turn(&mut self, header: Header) -> Result<()> {
        self.ordered.push(None, &self.stamp.datagram(header, &[])?);
        Ok(())
    }

    /// Takes an ack, and tells whether a packet has waited for it.
    pub(super) fn acknowledge(&mut self, now: Instant, ack: &Header) -> bool {
        let answered = (ack.packet_type, ack.sequence);
        let position = self.unacked.iter_mut().position(|it| (it.content.0, it.number) == answered);
        let Some(sent) = position.and_then(|_| self.unacked.acknowledge(ack.sequence)) else {
            return false;
        };
        // The ack of a `connect` has also waited for the application's verdict.
        if sent.count == 1 && ack.packet_type != PacketType::CONNECT {
            self.round_trip.add(now.duration_since(sent.at));
        }
        if position == Some(0) {
            self.stalled_since = (!self.unacked.is_empty()).then_some(now);
        }
        true
    }

    /// Puts the next datagram that is due into `out`, and tells whether there was one.
    pub(super) fn poll(&mut self, now: Instant, out: &mut Vec<u8>) -> bool {
        pop(&mut self.control, out)
            || self.resend(now, out)
            || self.send_in_window(now, out)
            || pop(&mut self.unreliable, out)
    }

    pub(super) fn resend_at(&self) -> Option<Instant> {
        self.unacked.waiting_since().map(|since| since + self.resend_wait())
    }

    pub(super) fn stalled_since(&self) -> Option<Instant> {
        self.stalled_since
    }

    /// Whether all that the application gave is sent, and acknowledged if it is reliable.
    pub(super) fn is_delivered(&self) -> bool {
        self.ordered.is_empty() && self.unacked.is_empty() && self.unreliable.is_empty()
    }

    /// Whether something was refused, and there is room for it now. It says so once.
    pub(super) fn take_drained(&mut self) -> bool {
        self.ordered.take_drained() | self.unreliable.take_drained()
    }

    /// Drops all but the end's own packets that are sent once.
    pub(super) fn abandon(&mut self) {
        self.unreliable.clear();
        self.ordered.clear();
        (self.unacked, self.stalled_since) = (Unacked::default(), None);
    }

    /// Gives back the memory of a burst.
    pub(super) fn trim(&mut self) {
        self.control.trim();
        self.unreliable.trim();
        self.ordered.trim();
        self.unacked.trim();
    }

    fn resend_wait(&self) -> Duration {
        self.round_trip.patience().unwrap_or_default().clamp(SOONEST_RESEND, LATEST_RESEND)
    }

    fn resend(&mut self, now: Instant, out: &mut Vec<u8>) -> bool {
        let wait = self.resend_wait();
        let Some(sent) = self.unacked.iter_mut().find(|sent| sent.at + wait <= now) else {
            return false;
        };
        sent.resend(now);
        out.clone_from(&sent.content.1);
        true
    }

    fn send_in_window(&mut self, now: Instant, out: &mut Vec<u8>) -> bool {
        if let Some((&Some((packet_type, number)), datagram)) = self.ordered.front() {
            if self.unacked.span_to(number) >= limits::SEND_WINDOW {
                return false;
            }
            self.unacked.push(number, now, (packet_type, datagram.to_vec()));
            self.stalled_since.get_or_insert(now);
        }
        pop(&mut self.ordered, out)
    }
}

fn pop<N>(backlog: &mut Backlog<N>, out: &mut Vec<u8>) -> bool {
    backlog.pop().map(|(_, datagram)| datagram.clone_into(out)).is_some()
}
