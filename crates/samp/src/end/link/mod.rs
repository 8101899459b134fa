//! What both ends do alike once datagrams flow: reliability, pings, time-outs and closing.

mod pace;
mod pings;
mod polling;
mod reading;
mod receiver;
mod sender;

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use gamewire_core::__private::Secret;
use gamewire_core::end::parts::{Events, after};
use gamewire_core::protocol::Item as _;
use gamewire_core::{Context, Direction, Error, Message, Result};

use self::pings::Pings;
pub(super) use self::reading::check_length;
use self::receiver::Receiver;
use self::sender::Sender;
use super::event::LinkEvent;
use super::sendable::sealed::Sendable;
use super::{CloseReason, Config, Delivery, Malformed, SendError};
use crate::datagram::Datagram;
use crate::packet::client::ReceivedStaticData;
use crate::{Body, ClientVersion, Item, limits};

const CHANNELS: usize = 32;
const KEEP_ALIVE_INTERVAL: Duration = Duration::from_secs(5);

/// One side of a connection, which reports events of the type `E`.
#[derive(Clone, Debug)]
pub(super) struct Link<E> {
    pub(super) peer: SocketAddr,
    events: Events<E>,
    outgoing: Context,
    incoming: Context,
    sender: Sender,
    receiver: Receiver,
    pings: Pings,
    state: State,
    timeout: Duration,
    /// When the handshake, and after it the first pong, have to have come.
    deadline: Option<Instant>,
    next_keep_alive: Option<Instant>,
    now: Instant,
    /// Kept from one datagram to the next, to spare allocations.
    acks: Datagram,
    scratch: Secret<Vec<u8>>,
}

#[derive(Clone, Debug, PartialEq)]
enum State {
    Handshake,
    Connected,
    /// This side closes, once all is acknowledged.
    Closing {
        owes_notification: bool,
        until: Option<Instant>,
    },
    /// It is over but for the last acknowledgements.
    Ending(CloseReason),
    Closed,
}

impl<E: LinkEvent> Link<E> {
    /// The link of the end that sends in this direction.
    pub(super) fn new(
        now: Instant,
        peer: SocketAddr,
        direction: Direction,
        config: &Config,
    ) -> Self {
        let timeout = config.timeout.unwrap_or(limits::TIMEOUT);
        Self {
            peer,
            events: Events::default(),
            outgoing: config.context(direction),
            incoming: config.context(direction.reversed()),
            sender: Sender::new(now, direction, config.backlog_bytes),
            receiver: Receiver::new(direction.reversed()),
            pings: Pings::new(now, config.key.derive(("clock", peer)) as u32),
            state: State::Handshake,
            timeout,
            deadline: Some(after(now, timeout)),
            next_keep_alive: None,
            now,
            acks: Datagram::default(),
            scratch: Secret::default(),
        }
    }

    pub(super) fn context(&self, direction: Direction) -> Context {
        if direction == self.outgoing.direction() { self.outgoing } else { self.incoming }
    }

    pub(super) fn set_version(&mut self, version: ClientVersion) {
        self.outgoing = self.outgoing.with_version(version);
        self.incoming = self.incoming.with_version(version);
    }

    pub(super) fn round_trip(&self) -> Option<Duration> {
        self.pings.round_trip().get()
    }

    pub(super) fn is_in_handshake(&self) -> bool {
        self.state == State::Handshake
    }

    pub(super) fn is_connected(&self) -> bool {
        self.state == State::Connected
    }

    pub(super) fn is_closed(&self) -> bool {
        self.state == State::Closed
    }

    /// Gives the next step of the handshake its full time.
    pub(super) fn restart_deadline(&mut self) {
        self.deadline = Some(after(self.now, self.timeout));
    }

    /// Ends the handshake as RakNet does.
    pub(super) fn connect(&mut self) {
        self.state = State::Connected;
        self.restart_deadline();
        self.pings.begin(self.now);
        self.next_keep_alive = Some(self.now + KEEP_ALIVE_INTERVAL);
        self.send_own(&[ReceivedStaticData::ID], Delivery::RELIABLE);
    }

    /// Closes once what is queued has been acknowledged. A peer that was refused is told no more.
    pub(super) fn close(&mut self, owes_notification: bool) {
        if matches!(self.state, State::Handshake | State::Connected) {
            self.state = State::Closing { owes_notification, until: None };
        }
    }

    /// Closes at once, but for the acknowledgements that are due.
    pub(super) fn end(&mut self, reason: CloseReason) {
        match self.state {
            State::Handshake | State::Connected => self.state = State::Ending(reason),
            State::Closing { .. } => self.state = State::Ending(CloseReason::Local),
            State::Ending(_) | State::Closed => {}
        }
    }

    pub(super) fn report(&mut self, event: E) {
        self.events.push(event);
    }

    pub(super) fn report_malformed(&mut self, error: Error, bytes: &[u8]) {
        self.report(E::malformed(Malformed::new(error, bytes)));
    }

    pub(super) fn report_premature(&mut self, message: &Item, body: &Body<'_>) {
        let error = Error::invalid("came before the client was accepted");
        self.report_malformed(error.at(0).in_message(message.name()), body.bytes());
    }

    pub(super) fn has_event(&self) -> bool {
        !self.events.is_empty()
    }

    pub(super) fn next_event(&mut self) -> Option<E> {
        self.events.pop()
    }

    /// Queues one of the application's messages.
    pub(super) fn send(
        &mut self,
        message: &dyn Sendable,
        delivery: Option<Delivery>,
    ) -> Result<(), SendError> {
        if !self.is_connected() {
            return Err(SendError::NotConnected);
        }
        let body = message.body(&self.outgoing, &mut self.scratch.0)?;
        let usual = || Delivery::usual(self.outgoing.direction(), body.bytes());
        self.sender.queue(&body, delivery.unwrap_or_else(usual))
    }

    /// Queues a message of the handshake.
    pub(super) fn send_handshake(&mut self, message: &dyn Sendable) -> Result<()> {
        let body = message.body(&self.outgoing, &mut self.scratch.0)?;
        self.sender.queue_urgent(&body, Delivery::RELIABLE)
    }

    fn send_unreliable(&mut self, id: u8, fields: &impl Message) {
        let mut bytes = std::mem::take(&mut self.scratch.0);
        [id][..].clone_into(&mut bytes);
        if fields.encode_into(self.outgoing, &mut bytes).is_ok() {
            self.send_own(&bytes, Delivery::UNRELIABLE);
        }
        self.scratch.0 = bytes;
    }

    fn send_own(&mut self, bytes: &[u8], delivery: Delivery) {
        if let Err(error) = self.sender.queue_urgent(&Body::new(bytes, usize::MAX), delivery) {
            self.end(CloseReason::Broken(error));
        }
    }
}
