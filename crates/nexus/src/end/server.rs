//! The server's end.

use std::time::{Duration, Instant};

use gamewire_core::__private::Secret;
use gamewire_core::{Direction, Edition, Error, Result};

use super::envelopes::Service;
use super::link::{Arrival, Expected, Link};
use super::{CloseReason, Grant, Join, ServerEvent, StreamEnd, Wrapping};
use crate::field::SessionKey;
use crate::packet::{ClientHelloAuth, ServerAuthDenied, ServerHello, WorldHello};
use crate::{Packet, limits};

/// A server's end of one login connection or one world connection.
///
/// The server speaks first, so [poll](StreamEnd::poll_transmit) as soon as the socket is accepted.
/// That also starts the time for logging in.
#[derive(Clone, Debug)]
pub struct ServerEnd {
    link: Link,
    step: Step,
    last_wrapping: Wrapping,
}

#[derive(Clone, Debug)]
enum Step {
    /// It waits for the hello with this opcode.
    Greeting(u16),
    CheckingLogin,
    /// It has the key that the client has shown.
    CheckingWorld(Secret<SessionKey>),
    /// `Connected` is the next event.
    Accepted,
    Playing,
    Refused,
}

impl ServerEnd {
    /// The end of a login server, which greets with `hello`.
    ///
    /// # Errors
    ///
    /// If `hello` does not encode.
    pub fn login(hello: ServerHello) -> Result<Self> {
        Self::new(Service::Login, hello, ClientHelloAuth::ID)
    }

    /// The end of a world server, which greets with `hello`.
    ///
    /// # Errors
    ///
    /// If `hello` does not encode.
    pub fn world(hello: ServerHello) -> Result<Self> {
        Self::new(Service::World, hello, WorldHello::ID)
    }

    fn new(service: Service, hello: ServerHello, answer: u16) -> Result<Self> {
        let mut link = Link::new(service, Direction::ToClient, limits::CLIENT_FRAME_BYTES);
        link.queue(&hello.into())?;
        Ok(Self { link, step: Step::Greeting(answer), last_wrapping: Wrapping::Bare })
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

    /// The same end, with this in place of [`limits::CLIENT_FRAME_BYTES`]. More than
    /// [`limits::FRAME_BYTES`] counts as that.
    #[must_use]
    pub fn with_frame_limit(mut self, bytes: usize) -> Self {
        self.link.inbox.set_frame_limit(bytes);
        self
    }

    /// Lets in the client whose [`Join`] waits. The next events are `Connected`, and the messages
    /// that have come meanwhile.
    ///
    /// # Errors
    ///
    /// If no `Join` of the grant's kind waits, as after a time-out; nothing has changed then. Or if
    /// the client has shown another key, which refuses it.
    pub fn accept(&mut self, grant: Grant) -> Result<()> {
        match (self.open_step()?, grant) {
            (Step::CheckingLogin, Grant::Login(accepted)) => self.link.queue(&accepted.into())?,
            (Step::CheckingWorld(shown), Grant::World(key)) if is_same_key(&shown.0, &key) => {
                self.link.envelopes.switch_key(&key);
            }
            (Step::CheckingWorld(_), Grant::World(_)) => {
                self.link.close(CloseReason::Refused);
                return Err(Error::invalid("the client has shown another session key"));
            }
            _ => return Err(Error::invalid("no `Join` of this kind waits for an answer")),
        }
        self.link.connect();
        self.step = Step::Accepted;
        Ok(())
    }

    /// Turns away the client whose [`Join`] waits. The connection ends in `Closed(Refused)`.
    ///
    /// A login server sends `reason`, and gives the client the rest of its time for logging in to
    /// read that and hang up. A world server has no such message, and closes at once.
    ///
    /// # Errors
    ///
    /// If no `Join` waits, as after a time-out.
    pub fn refuse(&mut self, reason: ServerAuthDenied) -> Result<()> {
        match self.open_step()? {
            Step::CheckingLogin => self.link.queue(&reason.into())?,
            Step::CheckingWorld(_) => self.link.close(CloseReason::Refused),
            _ => return Err(Error::invalid("no `Join` waits for an answer")),
        }
        self.step = Step::Refused;
        Ok(())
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

    /// How the client wrapped the last message that was reported. A proxy passes it on so.
    pub fn last_wrapping(&self) -> Wrapping {
        self.last_wrapping
    }

    fn open_step(&self) -> Result<&Step> {
        if self.link.is_closed() {
            return Err(Error::invalid("the connection is closed"));
        }
        Ok(&self.step)
    }

    fn follow(&mut self, packet: Packet) -> ServerEvent {
        let join = match (&self.step, packet) {
            (Step::Greeting(_), Packet::ClientHelloAuth(hello)) => {
                self.step = Step::CheckingLogin;
                Join::Login(hello)
            }
            (Step::Greeting(_), Packet::WorldHello(hello)) => {
                self.step = Step::CheckingWorld(Secret(hello.session_key));
                Join::World(Box::new(hello))
            }
            (_, packet) => return ServerEvent::Packet(packet),
        };
        ServerEvent::Join(join)
    }
}

impl StreamEnd for ServerEnd {
    type Event = ServerEvent;
    type Outgoing = Packet;

    fn receive(&mut self, bytes: &[u8]) {
        self.link.receive(bytes);
    }

    fn receive_end(&mut self) {
        self.link.receive_end();
    }

    fn next_event(&mut self) -> Option<ServerEvent> {
        let expected = match self.step {
            Step::Greeting(hello) => Expected::Only(hello),
            Step::CheckingLogin | Step::CheckingWorld(_) | Step::Refused => Expected::Nothing,
            Step::Accepted => {
                self.step = Step::Playing;
                return Some(ServerEvent::Connected);
            }
            Step::Playing => Expected::Anything,
        };
        Some(match self.link.read(expected)? {
            Arrival::Packet(packet, wrapping) => {
                self.last_wrapping = wrapping;
                self.follow(packet)
            }
            Arrival::Malformed(malformed) => ServerEvent::Malformed(malformed),
            Arrival::Closed(_) if matches!(self.step, Step::Refused) => {
                ServerEvent::Closed(CloseReason::Refused)
            }
            Arrival::Closed(reason) => ServerEvent::Closed(reason),
        })
    }

    fn send(&mut self, packet: &Packet, out: &mut Vec<u8>) -> Result<()> {
        self.send_with(packet, self.link.envelopes.usual_wrapping(packet.id()), out)
    }

    fn poll_transmit(&mut self, now: Instant, out: &mut Vec<u8>) {
        self.link.run_timers(now);
        self.link.hand_over_due(out);
    }

    fn poll_timeout(&self) -> Option<Instant> {
        self.link.deadline()
    }

    fn close(&mut self) {
        self.link.close(CloseReason::Local);
    }

    fn is_closed(&self) -> bool {
        self.link.is_closed()
    }
}

/// Compares whole numbers, so that the time taken does not tell how many bytes of a guess are right.
fn is_same_key(one: &SessionKey, other: &SessionKey) -> bool {
    u128::from_ne_bytes(one.0) ^ u128::from_ne_bytes(other.0) == 0
}
