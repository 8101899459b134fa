//! All that a client's and a server's end do alike, which is all but the handshake.

mod receiving;

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use gamewire_core::end::parts::{Events, after, earliest};
use gamewire_core::{Context, Direction, Result};

use super::event::{Event, Report};
use super::inbox::Inbox;
use super::outbox::Outbox;
use super::pings::Pings;
use super::stamp::{self, Stamp};
use super::{CloseReason, Config, Outgoing, Reliability, SendError, Service};
use crate::field::{MethodId, PacketFlags, PacketType};
use crate::fragment::{self, USUAL_PIECE_BYTES};
use crate::prudp::Header;
use crate::{DoMessage, PrudpPacket, limits};

/// How often the last packet of a connection is sent, since nobody stays to resend it.
const PARTING_COPIES: usize = 3;

/// One side of a connection, which reports events of the type `E`.
#[derive(Clone, Debug)]
pub(super) struct Link<E> {
    pub(super) outbox: Outbox,
    pub(super) events: Events<E>,
    pub(super) service: Service,
    address: SocketAddr,
    sending: Context,
    receiving: Context,
    timeout: Duration,
    state: State,
    inbox: Inbox,
    pings: Pings,
    /// The latest time that the end was given.
    now: Instant,
    /// When the peer was last heard. It stands still during the handshake, which so has a limit.
    heard_at: Instant,
}

#[derive(Clone, Debug, PartialEq)]
enum State {
    Opening,
    Open,
    /// What is queued goes first, and then a `disconnect`. The next poll sets the deadline.
    Closing {
        deadline: Option<Instant>,
        has_disconnected: bool,
    },
    /// Only the last acks are left to send.
    Parting(CloseReason),
    Closed,
}

impl<E: Event> Link<E> {
    /// A link whose packets travel in this direction.
    pub(super) fn new(
        now: Instant,
        address: SocketAddr,
        direction: Direction,
        service: Service,
        signature: u32,
        config: &Config,
    ) -> Self {
        let timeout = config.timeout.unwrap_or(limits::TIMEOUT);
        // A client's `syn` has the number 0, so its `connect` has 1, as a server's first packet does.
        let first = u16::from(direction == Direction::ToClient);
        let stamp = Stamp::new(service, direction, signature);
        Self {
            outbox: Outbox::new(stamp, first, config.backlog_bytes),
            events: Events::default(),
            service,
            address,
            sending: config.context(direction),
            receiving: config.context(direction.reversed()),
            timeout,
            state: State::Opening,
            inbox: Inbox::new(0),
            pings: Pings::new(now, timeout),
            now,
            heard_at: now,
        }
    }

    pub(super) fn is_opening(&self) -> bool {
        self.state == State::Opening
    }

    pub(super) fn is_open(&self) -> bool {
        self.state == State::Open
    }

    pub(super) fn is_closed(&self) -> bool {
        self.state == State::Closed
    }

    fn is_over(&self) -> bool {
        matches!(self.state, State::Parting(_) | State::Closed)
    }

    /// Ends the handshake. The peer's next reliable packet has the number `first`.
    pub(super) fn open(&mut self, first: u16, event: E) {
        (self.state, self.heard_at, self.inbox) = (State::Open, self.now, Inbox::new(first));
        self.events.push(event);
    }

    pub(super) fn send(
        &mut self,
        message: Outgoing<'_>,
        reliability: Reliability,
    ) -> Result<(), SendError> {
        if !self.is_open() {
            return Err(SendError::NotConnected);
        }
        let bytes = message.encode(self.service, self.sending)?;
        if reliability == Reliability::Unreliable && bytes.len() <= USUAL_PIECE_BYTES {
            return self.outbox.push_unreliable(&bytes);
        }
        self.outbox.check_reliable_room()?;
        let mut header = self.outbox.stamp.reliable(PacketType::DATA);
        if matches!(message, Outgoing::Message(it) if calls(it, MethodId::SYNC_REQUEST)) {
            // This marks an emulator's answer; see `has_borrowed_number`.
            header.flags = PacketFlags::RELIABLE | PacketFlags::NEED_ACK;
        }
        for piece in fragment::cut(&bytes, 0, USUAL_PIECE_BYTES)? {
            let header = Header { fragment: Some(piece.fragment), ..header };
            self.outbox.push_reliable(header, piece.bytes)?;
        }
        Ok(())
    }

    pub(super) fn send_probe(&mut self, probe: &PrudpPacket) -> Result<(), SendError> {
        if !self.is_opening() && !self.is_open() {
            return Err(SendError::NotConnected);
        }
        self.outbox.push_datagram(&stamp::write(probe, self.service.access_key())?)
    }

    /// Starts to close a connection that is open.
    pub(super) fn close(&mut self) {
        if self.is_open() {
            self.state = State::Closing { deadline: None, has_disconnected: false };
        }
    }

    /// Ends the connection at once, and tells the peer without waiting for an ack.
    pub(super) fn abort(&mut self, reason: CloseReason) {
        self.part_with(self.outbox.stamp.unreliable(PacketType::DISCONNECT), reason);
    }

    /// Ends the connection at once, and tells the peer nothing.
    pub(super) fn part(&mut self, reason: CloseReason) {
        self.state = match self.state {
            State::Parting(_) | State::Closed => return,
            State::Closing { .. } => State::Parting(CloseReason::Local),
            State::Opening | State::Open => State::Parting(reason),
        };
        self.outbox.abandon();
        self.inbox = Inbox::new(0);
    }

    fn part_with(&mut self, last: Header, reason: CloseReason) {
        for _ in 0..PARTING_COPIES {
            self.outbox.push_control(last, &[]);
        }
        self.part(reason);
    }

    pub(super) fn poll_transmit(&mut self, now: Instant, out: &mut Vec<u8>) -> Option<SocketAddr> {
        self.now = now;
        self.run_timers();
        if self.outbox.poll(now, out)
            || (self.disconnect_when_delivered() && self.outbox.poll(now, out))
        {
            return Some(self.address);
        }
        if let State::Parting(reason) = &self.state {
            self.report(Report::Closed(reason.clone()));
            self.state = State::Closed;
        } else if self.outbox.take_drained() && !matches!(self.state, State::Closing { .. }) {
            self.report(Report::Drained);
        }
        None
    }

    pub(super) fn poll_timeout(&self) -> Option<Instant> {
        if self.events.is_empty() { self.next_timer() } else { Some(self.now) }
    }

    pub(super) fn next_timer(&self) -> Option<Instant> {
        let of_state = match self.state {
            State::Opening => None,
            State::Open => Some(self.pings.due_at()),
            State::Closing { deadline, .. } => deadline.or(Some(self.now)),
            State::Parting(_) => Some(self.now),
            State::Closed => return None,
        };
        earliest([of_state, self.outbox.resend_at(), Some(self.times_out_at())])
    }

    /// No count of resends ends a connection: under heavy loss, some packet would use up any small one.
    fn times_out_at(&self) -> Instant {
        let since = self.outbox.stalled_since().map_or(self.heard_at, |it| it.min(self.heard_at));
        after(since, self.timeout)
    }

    fn run_timers(&mut self) {
        let now = self.now;
        if now >= self.times_out_at() {
            self.part(CloseReason::TimedOut);
        } else if let State::Closing { deadline, .. } = &mut self.state {
            if now >= *deadline.get_or_insert(now + limits::CLOSE_TIMEOUT) {
                self.abort(CloseReason::Local);
            }
        } else if self.is_open()
            && let Some(sequence) = self.pings.take_due(now)
        {
            let header = self.outbox.stamp.unreliable(PacketType::PING);
            let flags = header.flags | PacketFlags::NEED_ACK;
            self.outbox.push_control(Header { flags, sequence, ..header }, &[]);
            self.outbox.trim();
            self.inbox.trim();
            self.events.trim();
        }
    }

    /// Takes the next step of closing, and tells whether that has queued the `disconnect`. It waits
    /// for every ack, since some peers act on packets in whatever order they come.
    fn disconnect_when_delivered(&mut self) -> bool {
        let State::Closing { has_disconnected, .. } = &mut self.state else { return false };
        if !self.outbox.is_delivered() {
            return false;
        }
        if std::mem::replace(has_disconnected, true) {
            self.part(CloseReason::Local);
            return false;
        }
        self.outbox.push_reliable(self.outbox.stamp.reliable(PacketType::DISCONNECT), &[]).is_ok()
    }

    fn report(&mut self, report: Report) {
        if let Some(event) = E::of(report) {
            self.events.push(event);
        }
    }
}

fn calls(message: &DoMessage, method: MethodId) -> bool {
    matches!(message, DoMessage::DoRmcCall(call) if call.method_id == method)
}
