//! The client's end.

use std::time::{Duration, Instant};

use gamewire_core::end::parts::{after, earliest};
use gamewire_core::{Direction, Edition, Message, Result};

use super::envelopes::Service;
use super::link::{Arrival, Expected, Link};
use super::{ClientEvent, CloseReason, StreamEnd, Wrapping};
use crate::packet::{ClientHelloAuth, Ping, ServerAuthAccepted, ServerHello, WorldHello};
use crate::{Packet, limits};

/// A ping's index counts up to this, and starts again.
const PING_INDICES: u8 = 20;

/// A client's end of one login connection or one world connection.
///
/// It waits for the server's greeting, and answers that with the hello that it was given. The first
/// [poll](StreamEnd::poll_transmit) starts the time for logging in.
#[derive(Clone, Debug)]
pub struct ClientEnd {
    link: Link,
    step: Step,
    ping_interval: Duration,
    next_ping: Option<Instant>,
    ping_index: u8,
}

#[derive(Clone, Debug)]
enum Step {
    /// It has the answer to the server's greeting.
    Greeting(Packet),
    AwaitingVerdict,
    /// `Connected` is the next event.
    Accepted,
    Playing,
}

impl ClientEnd {
    /// The end that logs in with `hello`. The server's
    /// [`RealmHandoff`](crate::packet::RealmHandoff) comes as a message after `Connected`.
    ///
    /// # Errors
    ///
    /// If `hello` does not encode.
    pub fn login(hello: ClientHelloAuth) -> Result<Self> {
        Self::new(Service::Login, hello.into())
    }

    /// The end that enters a world server with `hello`, which has the account and the key of the
    /// hand-off.
    ///
    /// # Errors
    ///
    /// If `hello` does not encode.
    pub fn world(hello: WorldHello) -> Result<Self> {
        Self::new(Service::World, hello.into())
    }

    fn new(service: Service, hello: Packet) -> Result<Self> {
        hello.encode(Direction::ToServer)?;
        Ok(Self {
            link: Link::new(service, Direction::ToServer, limits::FRAME_BYTES),
            step: Step::Greeting(hello),
            ping_interval: limits::PING_INTERVAL,
            next_ping: None,
            ping_index: 0,
        })
    }

    /// The same end, which gives the messages of this edition in place of edition 2.
    #[must_use]
    pub fn with_edition(mut self, edition: Edition) -> Self {
        self.link.edition = edition;
        self
    }

    /// The same end, with this in place of [`limits::LOGIN_TIMEOUT`].
    #[must_use]
    pub fn with_login_timeout(mut self, timeout: Duration) -> Self {
        self.link.timers.login = timeout;
        self
    }

    /// The same end, with this in place of [`limits::IDLE_TIMEOUT`].
    #[must_use]
    pub fn with_idle_timeout(mut self, timeout: Duration) -> Self {
        self.link.timers.idle = timeout;
        self
    }

    /// The same end, with this in place of [`limits::PING_INTERVAL`]. Less than a second counts as
    /// one.
    #[must_use]
    pub fn with_ping_interval(mut self, interval: Duration) -> Self {
        self.ping_interval = interval.max(Duration::from_secs(1));
        self
    }

    /// Whether the handshake is done and neither side has begun to close.
    pub fn is_connected(&self) -> bool {
        self.link.is_connected()
    }

    /// As [`send`](StreamEnd::send), in another wrapping than the message's usual one.
    ///
    /// # Errors
    ///
    /// As for `send`. Before `Connected`, only a bare message may go.
    pub fn send_with(
        &mut self,
        packet: &Packet,
        wrapping: Wrapping,
        out: &mut Vec<u8>,
    ) -> Result<()> {
        self.link.send(packet, wrapping, out)
    }

    fn follow(&mut self, packet: Packet) -> ClientEvent {
        match (&self.step, packet) {
            (Step::Greeting(hello), packet @ Packet::ServerHello(_)) => {
                self.link.queue_or_break(hello);
                if let Packet::WorldHello(hello) = hello {
                    self.link.envelopes.switch_key(&hello.session_key);
                    self.connect();
                } else {
                    self.step = Step::AwaitingVerdict;
                }
                ClientEvent::Packet(packet)
            }
            (Step::AwaitingVerdict, Packet::ServerAuthDenied(reason)) => {
                self.link.close(CloseReason::Refused);
                ClientEvent::Refused(reason)
            }
            (Step::AwaitingVerdict, packet) if packet.id() == ServerAuthAccepted::ID => {
                self.connect();
                ClientEvent::Packet(packet)
            }
            (_, packet) => ClientEvent::Packet(packet),
        }
    }

    fn connect(&mut self) {
        self.link.connect();
        self.step = Step::Accepted;
    }

    fn ping_if_due(&mut self, now: Instant) {
        let next = after(now, self.ping_interval);
        if *self.next_ping.get_or_insert(next) <= now {
            self.link.queue_or_break(&Ping { index: self.ping_index }.into());
            (self.next_ping, self.ping_index) = (Some(next), (self.ping_index + 1) % PING_INDICES);
        }
    }
}

impl StreamEnd for ClientEnd {
    type Event = ClientEvent;
    type Outgoing = Packet;

    fn receive(&mut self, bytes: &[u8]) {
        self.link.receive(bytes);
    }

    fn receive_end(&mut self) {
        self.link.receive_end();
    }

    fn next_event(&mut self) -> Option<ClientEvent> {
        let expected = match self.step {
            Step::Greeting(_) => Expected::Only(ServerHello::ID),
            Step::Accepted => {
                self.step = Step::Playing;
                return Some(ClientEvent::Connected);
            }
            Step::AwaitingVerdict | Step::Playing => Expected::Anything,
        };
        Some(match self.link.read(expected)? {
            Arrival::Packet(packet, _) => self.follow(packet),
            Arrival::Malformed(malformed) => ClientEvent::Malformed(malformed),
            Arrival::Closed(reason) => ClientEvent::Closed(reason),
        })
    }

    fn send(&mut self, packet: &Packet, out: &mut Vec<u8>) -> Result<()> {
        self.send_with(packet, self.link.envelopes.usual_wrapping(packet.id()), out)
    }

    fn poll_transmit(&mut self, now: Instant, out: &mut Vec<u8>) {
        self.link.run_timers(now);
        if self.link.is_connected() {
            self.ping_if_due(now);
        }
        self.link.hand_over_due(out);
    }

    fn poll_timeout(&self) -> Option<Instant> {
        earliest([self.link.deadline(), self.next_ping.filter(|_| self.link.is_connected())])
    }

    fn close(&mut self) {
        self.link.close(CloseReason::Local);
    }

    fn is_closed(&self) -> bool {
        self.link.is_closed()
    }
}
