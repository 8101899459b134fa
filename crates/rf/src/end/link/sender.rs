use std::time::{Duration, Instant};

use gamewire_core::end::parts::{Backlog, RoundTrip, Unacked, after};

use super::batching::take_batch;
use super::clock::Clock;
use crate::end::wire;
use crate::limits::SEND_WINDOW;
use crate::reliable::ReliableAck;

/// The game's wait before a resend while it knows no round trip, and its bounds once it does.
pub(in crate::end) const FIRST_RESEND_WAIT: Duration = Duration::from_millis(750);
const SHORTEST_RESEND_WAIT: Duration = Duration::from_millis(333);
const LONGEST_RESEND_WAIT: Duration = Duration::from_secs(3);

/// The sending half of the reliable channel.
///
/// The game's receiver does not see across the wrap of the numbers: it refuses 0 until it has 65535,
/// and from then on acknowledges nothing up to 65535 again. So 65535 waits until all before it is
/// acknowledged, and 0 follows it at once, since the answer to that may have to stand for both.
#[derive(Clone, Debug)]
pub(super) struct Sender {
    pub(super) round_trip: RoundTrip,
    next: u16,
    unacked: Unacked<Flight>,
    /// When the oldest of `unacked` was first sent.
    oldest_since: Option<Instant>,
}

#[derive(Clone)]
struct Flight {
    first_sent: Instant,
    packets: Vec<u8>,
}

impl Sender {
    pub(super) fn new(first: u16) -> Self {
        let (round_trip, unacked) = Default::default();
        Self { round_trip, next: first, unacked, oldest_since: None }
    }

    /// Takes an acknowledgement, if it echoes a time at which its datagram was under way. Any other
    /// is forged, or is left over from the handshake or an earlier connection.
    pub(super) fn acknowledge(&mut self, now: Instant, clock: &Clock, ack: &ReliableAck) {
        let Some(number) = wire::acked_number(ack) else { return };
        let Some(sent) = self.unacked.iter_mut().find(|sent| sent.number == number) else { return };
        let first_sent = sent.content.first_sent;
        let since_first = |time: u32| time.wrapping_sub(clock.read(first_sent));
        let echoed = since_first(ack.header.send_time);
        if echoed > since_first(clock.read(sent.at)) {
            return;
        }
        let answered_send = after(first_sent, Duration::from_millis(echoed.into()));
        self.round_trip.add(now.duration_since(answered_send));
        self.unacked.acknowledge(number);
        // The peer took this only after 65535, and may never acknowledge that again.
        if number < SEND_WINDOW {
            self.unacked.acknowledge(u16::MAX);
        }
        self.oldest_since = self.unacked.iter_mut().next().map(|sent| sent.content.first_sent);
    }

    /// Writes a resend or else new data, and tells whether there was any.
    pub(super) fn poll_transmit(
        &mut self,
        now: Instant,
        clock: &Clock,
        waiting: &mut Backlog<()>,
        datagram: &mut Vec<u8>,
    ) -> bool {
        let wait = self.resend_wait();
        if let Some(sent) = self.unacked.iter_mut().find(|sent| after(sent.at, wait) <= now) {
            sent.resend(now);
            wire::write_data(sent.number, clock.read(now), &sent.content.packets, datagram);
            return true;
        }
        let is_due = match self.next {
            // 65535 is under way, so this goes even with no packets in it.
            0 if !self.unacked.is_empty() => true,
            _ if waiting.is_empty() => false,
            u16::MAX => self.unacked.is_empty(),
            next => self.unacked.span_to(next) < SEND_WINDOW,
        };
        if is_due {
            let mut packets = Vec::new();
            take_batch(waiting, &mut packets);
            wire::write_data(self.next, clock.read(now), &packets, datagram);
            self.unacked.push(self.next, now, Flight { first_sent: now, packets });
            self.oldest_since.get_or_insert(now);
            self.next = self.next.wrapping_add(1);
        }
        is_due
    }

    pub(super) fn next_resend(&self) -> Option<Instant> {
        self.unacked.waiting_since().map(|sent| after(sent, self.resend_wait()))
    }

    /// When the oldest unacknowledged datagram was first sent.
    pub(super) fn unanswered_since(&self) -> Option<Instant> {
        self.oldest_since
    }

    pub(super) fn trim(&mut self) {
        self.unacked.trim();
    }

    fn resend_wait(&self) -> Duration {
        let wait = self.round_trip.patience().unwrap_or(FIRST_RESEND_WAIT);
        wait.clamp(SHORTEST_RESEND_WAIT, LONGEST_RESEND_WAIT)
    }
}
