//! What both ends do alike: all but the steps of the handshake.

mod clock;
mod inbox;
mod outbox;
mod receiver;
mod sender;

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use gamewire_core::__private::Secret;
use gamewire_core::end::parts::{Backlog, after, earliest};
use gamewire_core::end::{CloseReason, Config, Malformed, SendError};
use gamewire_core::{Context, Direction, Message};

use self::clock::Clock;
use self::inbox::Inbox;
use self::outbox::Outbox;
use self::receiver::Receiver;
pub(super) use self::sender::FIRST_RESEND_WAIT;
use self::sender::Sender;
use super::{Reliability, wire};
use crate::batch::{self, Piece};
use crate::field::{LeaveReason, NOBODY};
use crate::layers::channel;
use crate::limits::{CLOSE_TIME, HANDSHAKE_TIME, TIMEOUT};
use crate::packet::{EndGame, JoinAccept, JoinDeny, LeftGame};
use crate::reliable::ReliableHeartbeat;
use crate::{Packet, Reliable, Signature};

/// The game's four heartbeats to a time-out would let an idle connection die on a lossy path.
const HEARTBEATS_PER_TIMEOUT: u32 = 16;
const SHORTEST_HEARTBEAT_WAIT: Duration = Duration::from_millis(10);
const TRIM_PERIOD: Duration = Duration::from_secs(5);

/// Both channels of one connection, and its life from the handshake's deadline to `Closed`.
#[derive(Debug)]
pub(super) struct Link {
    pub(super) address: SocketAddr,
    pub(super) incoming: Context,
    pub(super) outgoing: Context,
    pub(super) clock: Clock,
    /// The client's, once it is accepted.
    pub(super) player_id: u8,
    phase: Phase,
    sender: Sender,
    receiver: Receiver,
    reliable: Outbox,
    unreliable: Outbox,
    inbox: Inbox,
    encoded: Secret<Vec<u8>>,
    is_drained: bool,
    timeout: Duration,
    last_polled: Instant,
    /// The last traffic of each direction on the reliable channel. The game counts no other.
    last_heard: Instant,
    last_spoken: Instant,
    last_trimmed: Instant,
}

#[derive(Debug)]
enum Phase {
    /// Nothing is sent or delivered. Data that comes early is held, and acknowledged later.
    Handshake {
        until: Instant,
    },
    Open,
    /// This side's farewell is queued. The next poll tells the time, and sets the deadline.
    Closing {
        until: Option<Instant>,
    },
    /// The peer's farewell has come, and only acknowledgements are left to send.
    Parting(CloseReason),
    /// It holds the reason until that is reported.
    Closed(Option<CloseReason>),
}

/// The events that both ends have.
pub(super) enum Report {
    Packet(Packet),
    Signature(Signature),
    Malformed(Malformed),
    Drained,
    Closed(CloseReason),
}

impl Link {
    /// A link whose data travels `outgoing`, and is numbered from `first`.
    pub(super) fn new(
        now: Instant,
        address: SocketAddr,
        outgoing: Direction,
        first: u16,
        config: &Config,
    ) -> Self {
        let timeout = config.timeout.unwrap_or(TIMEOUT);
        Self {
            address,
            incoming: config.context(outgoing.reversed()),
            outgoing: config.context(outgoing),
            clock: Clock::new(now, address, &config.key),
            player_id: NOBODY,
            phase: Phase::Handshake { until: after(now, timeout.min(HANDSHAKE_TIME)) },
            sender: Sender::new(first),
            receiver: Receiver::new(),
            reliable: Outbox(Backlog::new(config.backlog_bytes)),
            unreliable: Outbox(Backlog::new(config.backlog_bytes)),
            inbox: Inbox::new(),
            encoded: Secret::default(),
            is_drained: false,
            timeout,
            last_polled: now,
            last_heard: now,
            last_spoken: now,
            last_trimmed: now,
        }
    }

    pub(super) fn is_in_handshake(&self) -> bool {
        matches!(self.phase, Phase::Handshake { .. })
    }

    pub(super) fn is_open(&self) -> bool {
        matches!(self.phase, Phase::Open)
    }

    pub(super) fn is_closed(&self) -> bool {
        matches!(self.phase, Phase::Closed(_))
    }

    pub(super) fn round_trip(&self) -> Option<Duration> {
        self.sender.round_trip.get()
    }

    /// Ends the handshake, which may have measured the round trip.
    pub(super) fn open(&mut self, now: Instant, round_trip: Option<Duration>) {
        (self.phase, self.last_heard, self.last_spoken) = (Phase::Open, now, now);
        if let Some(sample) = round_trip {
            self.sender.round_trip.add(sample);
        }
        self.deliver_in_order();
    }

    /// Queues a farewell after all else, if the link is open.
    pub(super) fn close(&mut self, farewell: &Packet) {
        if self.is_open() && self.encode(farewell).is_ok() {
            self.reliable.0.push((), &self.encoded.0);
            self.phase = Phase::Closing { until: None };
        }
    }

    /// The farewell of, or for, this link's player.
    pub(super) fn left_game(&self, reason: LeaveReason) -> Packet {
        LeftGame { player_id: self.player_id, reason, ..LeftGame::default() }.into()
    }

    /// Ends the connection with nothing more sent.
    pub(super) fn finish(&mut self, reason: CloseReason) {
        if !self.is_closed() {
            self.phase = Phase::Closed(Some(reason));
        }
    }

    pub(super) fn send(
        &mut self,
        packet: &Packet,
        reliability: Reliability,
    ) -> Result<(), SendError> {
        if !self.is_open() {
            return Err(SendError::NotConnected);
        }
        self.encode(packet)?;
        match reliability {
            Reliability::Reliable => self.reliable.push(&self.encoded.0),
            Reliability::Unreliable => self.unreliable.push(&self.encoded.0),
        }
    }

    fn encode(&mut self, packet: &Packet) -> gamewire_core::Result<()> {
        self.encoded.0.clear();
        packet.encode_into(self.outgoing, &mut self.encoded.0)?;
        wire::check_batch_length(self.encoded.0.len()).map_err(|error| error.within(packet))
    }

    /// Takes the packets of the unreliable channel.
    pub(super) fn receive_unreliable(&mut self, packets: &[u8]) {
        if !self.is_listening() || !self.inbox.has_room() {
            return;
        }
        for piece in batch::split(packets) {
            // A repeated request to join draws a second verdict, which can come this late.
            if !wire::has_type(piece, JoinAccept::ID) && !wire::has_type(piece, JoinDeny::ID) {
                self.deliver(piece);
            }
        }
    }

    /// Takes a message of the reliable channel, and the packets that it carries.
    pub(super) fn receive_reliable(&mut self, now: Instant, message: &Reliable, packets: &[u8]) {
        if !self.is_listening() && !self.is_in_handshake() {
            return;
        }
        self.last_heard = now;
        match message {
            Reliable::ReliableAck(ack) => self.sender.acknowledge(now, &self.clock, ack),
            Reliable::ReliableDisconnect(_) => self.part(),
            _ if message.data().is_some() && self.inbox.has_room() => {
                self.receiver.receive(message, packets);
                self.deliver_in_order();
            }
            _ => {}
        }
    }

    fn is_listening(&self) -> bool {
        matches!(self.phase, Phase::Open | Phase::Closing { .. })
    }

    fn deliver_in_order(&mut self) {
        while self.is_listening()
            && let Some(packets) = self.receiver.next_batch()
        {
            batch::split(&packets).for_each(|piece| self.deliver(piece));
        }
    }

    fn deliver(&mut self, piece: Piece<'_>) {
        self.inbox.push(piece);
        if self.is_farewell(piece) {
            self.part();
        }
    }

    /// A client can speak only for itself, whereas a server also tells who else has left.
    fn is_farewell(&self, piece: Piece<'_>) -> bool {
        if !wire::has_type(piece, LeftGame::ID) && !wire::has_type(piece, EndGame::ID) {
            return false;
        }
        match (self.incoming.direction(), Packet::decode(piece.bytes(), self.incoming)) {
            (Direction::ToServer, Ok(Packet::LeftGame(_))) => true,
            (Direction::ToClient, Ok(Packet::LeftGame(left))) => left.player_id == self.player_id,
            (Direction::ToClient, Ok(Packet::EndGame(_))) => true,
            _ => false,
        }
    }

    /// Takes note that the peer is gone.
    fn part(&mut self) {
        match self.phase {
            Phase::Handshake { .. } => self.finish(CloseReason::Remote),
            Phase::Open => self.phase = Phase::Parting(CloseReason::Remote),
            Phase::Closing { .. } => self.phase = Phase::Parting(CloseReason::Local),
            Phase::Parting(_) | Phase::Closed(_) => {}
        }
    }

    pub(super) fn has_report(&self) -> bool {
        !self.inbox.is_empty() || self.is_drained || matches!(self.phase, Phase::Closed(Some(_)))
    }

    pub(super) fn next_report(&mut self) -> Option<Report> {
        if let Some(report) = self.inbox.pop(self.incoming) {
            return Some(report);
        }
        if std::mem::take(&mut self.is_drained) {
            return Some(Report::Drained);
        }
        let Phase::Closed(reason) = &mut self.phase else { return None };
        reason.take().map(Report::Closed)
    }

    /// Runs the timers, and tells whether it was time to give back unused memory.
    pub(super) fn advance(&mut self, now: Instant) -> bool {
        self.last_polled = now;
        if let Phase::Closing { until } = &mut self.phase {
            until.get_or_insert(after(now, self.timeout.min(CLOSE_TIME)));
        }
        if self.deadline().is_some_and(|deadline| deadline <= now) {
            let is_closing = matches!(self.phase, Phase::Closing { .. });
            self.finish(if is_closing { CloseReason::Local } else { CloseReason::TimedOut });
        }
        let is_trim_due = after(self.last_trimmed, TRIM_PERIOD) <= now;
        if is_trim_due {
            self.last_trimmed = now;
            self.sender.trim();
            self.receiver.trim();
            self.reliable.0.trim();
            self.unreliable.0.trim();
            self.inbox.trim();
            self.encoded = Secret::default();
        }
        is_trim_due
    }

    /// Writes the next datagram, and tells whether there was one.
    pub(super) fn poll_transmit(&mut self, now: Instant, datagram: &mut Vec<u8>) -> bool {
        if self.is_in_handshake() || self.is_closed() {
            return false;
        }
        if let Some(ack) = self.receiver.next_ack() {
            wire::write(ack, datagram);
            self.last_spoken = now;
            return true;
        }
        if let Phase::Parting(reason) = &self.phase {
            self.finish(reason.clone());
            return false;
        }
        let has_written = self.poll_unreliable(datagram) || self.poll_reliable(now, datagram);
        if self.is_open() {
            self.is_drained |= self.reliable.0.take_drained() | self.unreliable.0.take_drained();
        } else if !has_written && self.sender.unanswered_since().is_none() {
            self.finish(CloseReason::Local);
        }
        has_written
    }

    fn poll_unreliable(&mut self, datagram: &mut Vec<u8>) -> bool {
        if self.unreliable.0.is_empty() {
            return false;
        }
        datagram.clear();
        datagram.push(channel::UNRELIABLE);
        self.unreliable.take_batch(datagram);
        true
    }

    fn poll_reliable(&mut self, now: Instant, datagram: &mut Vec<u8>) -> bool {
        if !self.sender.poll_transmit(now, &self.clock, &mut self.reliable, datagram) {
            if now < self.next_heartbeat() {
                return false;
            }
            let mut heartbeat = ReliableHeartbeat::default();
            heartbeat.header.send_time = self.clock.read(now);
            wire::write(heartbeat, datagram);
        }
        self.last_spoken = now;
        true
    }

    /// A time that has come already.
    pub(super) fn last_polled(&self) -> Instant {
        self.last_polled
    }

    pub(super) fn next_timer(&self) -> Option<Instant> {
        match self.phase {
            Phase::Handshake { until } => Some(until),
            Phase::Closing { until: None } | Phase::Parting(_) => Some(self.last_polled),
            Phase::Open | Phase::Closing { .. } => {
                earliest([self.deadline(), self.sender.next_resend(), Some(self.next_heartbeat())])
            }
            Phase::Closed(_) => None,
        }
    }

    /// When the connection ends if nothing more comes.
    fn deadline(&self) -> Option<Instant> {
        match self.phase {
            Phase::Handshake { until } => Some(until),
            Phase::Open => earliest([Some(self.last_heard), self.sender.unanswered_since()])
                .map(|since| after(since, self.timeout)),
            Phase::Closing { until } => until,
            Phase::Parting(_) | Phase::Closed(_) => None,
        }
    }

    /// The peer's own time-out is not known, so a long one on this side slows nothing down.
    fn next_heartbeat(&self) -> Instant {
        let wait = self.timeout.min(TIMEOUT) / HEARTBEATS_PER_TIMEOUT;
        after(self.last_spoken, wait.max(SHORTEST_HEARTBEAT_WAIT))
    }
}
