//! What both ends do alike: all but the steps of the handshake.

mod batching;
mod clock;
mod inbox;
mod life;
mod receiver;
mod sender;

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use gamewire_core::__private::Secret;
use gamewire_core::end::parts::{Backlog, after, earliest};
use gamewire_core::end::{CloseReason, Config, Malformed, SendError};
use gamewire_core::{Context, Direction, Message};

use self::batching::take_batch;
use self::clock::Clock;
use self::inbox::Inbox;
use self::life::Life;
use self::receiver::Receiver;
pub(super) use self::sender::FIRST_RESEND_WAIT;
use self::sender::Sender;
use super::{Reliability, wire};
use crate::batch::{self, Piece};
use crate::field::{LeaveReason, NOBODY};
use crate::layers::channel;
use crate::limits::TIMEOUT;
use crate::packet::{EndGame, JoinAccept, JoinDeny, LeftGame};
use crate::reliable::ReliableHeartbeat;
use crate::{Packet, Reliable, Signature};

/// The game's four heartbeats to a time-out would let an idle connection die on a lossy path.
const HEARTBEATS_PER_TIMEOUT: u32 = 16;
const SHORTEST_HEARTBEAT_WAIT: Duration = Duration::from_millis(10);
const TRIM_PERIOD: Duration = Duration::from_secs(5);

/// Both channels of one connection.
///
/// Until it is opened it sends and delivers nothing. Data that comes early is held, and is
/// acknowledged only then.
#[derive(Clone, Debug)]
pub(super) struct Link {
    pub(super) address: SocketAddr,
    pub(super) incoming: Context,
    pub(super) outgoing: Context,
    pub(super) clock: Clock,
    /// The client's, once it is accepted.
    pub(super) player_id: u8,
    pub(super) life: Life,
    sender: Sender,
    receiver: Receiver,
    reliable: Backlog<()>,
    unreliable: Backlog<()>,
    inbox: Inbox,
    /// The packet that is being queued. It is kept, so that sending allocates nothing for it.
    encoded: Secret<Vec<u8>>,
    is_drained: bool,
    heartbeat_wait: Duration,
    last_polled: Instant,
    /// The last traffic of each direction on the reliable channel. The game counts no other.
    last_heard: Instant,
    last_spoken: Instant,
    last_trimmed: Instant,
}

/// The events that both ends have.
#[expect(clippy::large_enum_variant, reason = "most are packets, and none is stored")]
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
        // A longer time-out on this side does not make the peer wait any longer.
        let heartbeat_wait = timeout.min(TIMEOUT) / HEARTBEATS_PER_TIMEOUT;
        Self {
            address,
            incoming: config.context(outgoing.reversed()),
            outgoing: config.context(outgoing),
            clock: Clock::new(now, address, &config.key),
            player_id: NOBODY,
            life: Life::new(now, timeout),
            sender: Sender::new(first),
            receiver: Receiver::new(),
            reliable: Backlog::new(config.backlog_bytes),
            unreliable: Backlog::new(config.backlog_bytes),
            inbox: Inbox::new(),
            encoded: Secret::default(),
            is_drained: false,
            heartbeat_wait: heartbeat_wait.max(SHORTEST_HEARTBEAT_WAIT),
            last_polled: now,
            last_heard: now,
            last_spoken: now,
            last_trimmed: now,
        }
    }

    pub(super) fn round_trip(&self) -> Option<Duration> {
        self.sender.round_trip.get()
    }

    /// Ends the handshake, which may have measured the round trip.
    pub(super) fn open(&mut self, now: Instant, round_trip: Option<Duration>) {
        self.life.open();
        (self.last_heard, self.last_spoken) = (now, now);
        if let Some(sample) = round_trip {
            self.sender.round_trip.add(sample);
        }
        self.deliver_in_order();
    }

    /// Queues a farewell after all else, if the link is open.
    pub(super) fn close(&mut self, farewell: &Packet) {
        if self.life.is_open() && self.encode(farewell).is_ok() {
            self.reliable.push((), &self.encoded.0);
            self.life.begin_closing();
        }
    }

    /// The farewell of, or for, this link's player.
    pub(super) fn left_game(&self, reason: LeaveReason) -> Packet {
        LeftGame { player_id: self.player_id, reason, ..LeftGame::default() }.into()
    }

    pub(super) fn send(
        &mut self,
        packet: &Packet,
        reliability: Reliability,
    ) -> Result<(), SendError> {
        if !self.life.is_open() {
            return Err(SendError::NotConnected);
        }
        self.encode(packet)?;
        let backlog = match reliability {
            Reliability::Reliable => &mut self.reliable,
            Reliability::Unreliable => &mut self.unreliable,
        };
        backlog.check_room()?;
        backlog.push((), &self.encoded.0);
        Ok(())
    }

    fn encode(&mut self, packet: &Packet) -> gamewire_core::Result<()> {
        self.encoded.0.clear();
        packet.encode_into(self.outgoing, &mut self.encoded.0)?;
        wire::check_batch_length(self.encoded.0.len()).map_err(|error| error.within(packet))
    }

    /// Takes the packets of the unreliable channel.
    pub(super) fn receive_unreliable(&mut self, packets: &[u8]) {
        if !self.life.is_flowing() || !self.inbox.has_room() {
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
        if !self.life.is_flowing() && !self.life.is_in_handshake() {
            return;
        }
        self.last_heard = now;
        match message {
            Reliable::ReliableAck(ack) => self.sender.acknowledge(now, &self.clock, ack),
            Reliable::ReliableDisconnect(_) => self.life.part(),
            _ if message.data().is_some() && self.inbox.has_room() => {
                self.receiver.receive(message, packets);
                self.deliver_in_order();
            }
            _ => {}
        }
    }

    fn deliver_in_order(&mut self) {
        while self.life.is_flowing()
            && let Some(packets) = self.receiver.next_batch()
        {
            batch::split(&packets).for_each(|piece| self.deliver(piece));
        }
    }

    fn deliver(&mut self, piece: Piece<'_>) {
        self.inbox.push(piece);
        if self.is_farewell(piece) {
            self.life.part();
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

    pub(super) fn has_report(&self) -> bool {
        !self.inbox.is_empty() || self.is_drained || self.life.has_reason()
    }

    pub(super) fn next_report(&mut self) -> Option<Report> {
        if let Some(report) = self.inbox.pop(self.incoming) {
            return Some(report);
        }
        if std::mem::take(&mut self.is_drained) {
            return Some(Report::Drained);
        }
        self.life.take_reason().map(Report::Closed)
    }

    /// Runs the timers, and tells whether it was time to give back unused memory.
    pub(super) fn advance(&mut self, now: Instant) -> bool {
        self.last_polled = now;
        self.life.advance(now, self.waiting_since());
        let is_trim_due = after(self.last_trimmed, TRIM_PERIOD) <= now;
        if is_trim_due {
            self.last_trimmed = now;
            self.sender.trim();
            self.receiver.trim();
            self.reliable.trim();
            self.unreliable.trim();
            self.inbox.trim();
            self.encoded = Secret::default();
        }
        is_trim_due
    }

    /// Writes the next datagram, and tells whether there was one.
    pub(super) fn poll_transmit(&mut self, now: Instant, datagram: &mut Vec<u8>) -> bool {
        if self.life.is_in_handshake() || self.life.is_closed() {
            return false;
        }
        if let Some(ack) = self.receiver.next_ack() {
            wire::write(ack, datagram);
            self.last_spoken = now;
            return true;
        }
        self.life.settle();
        if self.life.is_closed() {
            return false;
        }
        let has_written = self.poll_unreliable(datagram) || self.poll_reliable(now, datagram);
        if self.life.is_open() {
            self.is_drained |= self.reliable.take_drained() | self.unreliable.take_drained();
        } else if !has_written && self.sender.unanswered_since().is_none() {
            self.life.finish(CloseReason::Local);
        }
        has_written
    }

    fn poll_unreliable(&mut self, datagram: &mut Vec<u8>) -> bool {
        if self.unreliable.is_empty() {
            return false;
        }
        datagram.clear();
        datagram.push(channel::UNRELIABLE);
        take_batch(&mut self.unreliable, datagram);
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
        let deadline = self.life.deadline(self.waiting_since());
        if !self.life.is_flowing() {
            return deadline;
        }
        earliest([deadline, self.sender.next_resend(), Some(self.next_heartbeat())])
    }

    /// Since when the peer has been silent, or has owed an acknowledgement. Heartbeats alone do not
    /// keep a peer that takes nothing.
    fn waiting_since(&self) -> Instant {
        self.sender.unanswered_since().map_or(self.last_heard, |since| since.min(self.last_heard))
    }

    fn next_heartbeat(&self) -> Instant {
        after(self.last_spoken, self.heartbeat_wait)
    }
}
