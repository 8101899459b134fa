//! What the two ends have in common: all but their handshakes.

use std::time::Instant;

use gamewire_core::__private::Secret;
use gamewire_core::{Context, Direction, Edition, Error, Message, Result};

use super::envelopes::{Envelopes, Service, opcode_of, out_of_place};
use super::inbox::Inbox;
use super::timers::Timers;
use super::wrapping::is_transport;
use super::{CloseReason, Malformed, Wrapping};
use crate::packet::{ClientHelloAuth, PingAnswer, ServerAuthDenied};
use crate::{Packet, frame, limits, opcode_name};

#[derive(Clone, Debug)]
pub(super) struct Link {
    pub(super) inbox: Inbox,
    pub(super) envelopes: Envelopes,
    pub(super) timers: Timers,
    pub(super) edition: Edition,
    /// The end's own frames, which go out before the application's next.
    due: Secret<Vec<u8>>,
    has_stream_ended: bool,
    phase: Phase,
}

#[derive(Clone, Debug)]
enum Phase {
    Joining,
    Connected,
    /// It has the reason until that is reported.
    Closed(Option<CloseReason>),
}

/// What an end is ready to read, besides pings.
#[derive(Clone, Copy)]
pub(super) enum Expected {
    /// This opcode; any other breaks the connection.
    Only(u16),
    /// Messages wait, unopened.
    Nothing,
    Anything,
}

pub(super) enum Arrival {
    Packet(Packet, Wrapping),
    Malformed(Malformed),
    Closed(CloseReason),
}

impl Link {
    pub(super) fn new(service: Service, outgoing: Direction, frame_limit: usize) -> Self {
        Self {
            inbox: Inbox::new(frame_limit),
            envelopes: Envelopes::new(service, outgoing),
            timers: Timers::new(),
            edition: Edition::V2,
            due: Secret(Vec::new()),
            has_stream_ended: false,
            phase: Phase::Joining,
        }
    }

    pub(super) fn is_connected(&self) -> bool {
        matches!(self.phase, Phase::Connected)
    }

    pub(super) fn is_closed(&self) -> bool {
        matches!(self.phase, Phase::Closed(_))
    }

    pub(super) fn connect(&mut self) {
        self.phase = Phase::Connected;
        self.timers.hear();
    }

    /// The first reason stands.
    pub(super) fn close(&mut self, reason: CloseReason) {
        if !self.is_closed() {
            self.phase = Phase::Closed(Some(reason));
            self.inbox.clear();
        }
    }

    pub(super) fn receive(&mut self, bytes: &[u8]) {
        if bytes.is_empty() || self.has_stream_ended || self.is_closed() {
            return;
        }
        self.timers.hear();
        if let Err(error) = self.inbox.push(bytes) {
            self.close(CloseReason::Broken(error));
        }
    }

    pub(super) fn receive_end(&mut self) {
        self.has_stream_ended = true;
    }

    /// Reads one frame at most, since the next may be under another key.
    pub(super) fn read(&mut self, expected: Expected) -> Option<Arrival> {
        if let Phase::Closed(reason) = &mut self.phase {
            return reason.take().map(Arrival::Closed);
        }
        let is_holding = matches!(expected, Expected::Nothing);
        match self.inbox.peek() {
            Err(error) => Some(self.give_up(error.clone(), CloseReason::Broken(error))),
            Ok(Some(message)) if !is_holding || is_transport(opcode_of(message)) => {
                Some(self.read_frame(message.len(), expected))
            }
            Ok(_) if !self.has_stream_ended => {
                self.inbox.trim();
                None
            }
            Ok(None) if !self.inbox.unread().is_empty() => {
                Some(self.give_up(frame::cut_short(self.inbox.unread()), CloseReason::Cut))
            }
            Ok(_) => {
                self.close(CloseReason::Remote);
                self.read(expected)
            }
        }
    }

    /// Appends a message of the application to `out`.
    pub(super) fn send(
        &mut self,
        packet: &Packet,
        wrapping: Wrapping,
        out: &mut Vec<u8>,
    ) -> Result<()> {
        let refusal = match self.phase {
            Phase::Closed(_) => "the connection is closed",
            // An envelope could cross the peer's switch of key.
            Phase::Joining if wrapping != Wrapping::Bare => "no envelope may go before `Connected`",
            Phase::Joining | Phase::Connected => {
                self.hand_over_due(out);
                return self.envelopes.seal(packet, wrapping, out);
            }
        };
        Err(Error::invalid(refusal).in_message(packet.name()))
    }

    /// Queues a message of the end's own, under the key that is in force now.
    pub(super) fn queue(&mut self, packet: &Packet) -> Result<()> {
        self.envelopes.seal(packet, self.envelopes.usual_wrapping(packet.id()), &mut self.due.0)
    }

    /// Queues a message of the end's own that is known to encode.
    pub(super) fn queue_or_break(&mut self, packet: &Packet) {
        if let Err(error) = self.queue(packet) {
            self.close(CloseReason::Broken(error));
        }
    }

    pub(super) fn run_timers(&mut self, now: Instant) {
        self.timers.poll(now);
        if self.deadline().is_some_and(|deadline| deadline <= now) {
            self.close(CloseReason::TimedOut);
        }
    }

    pub(super) fn deadline(&self) -> Option<Instant> {
        match self.phase {
            Phase::Joining => self.timers.login_deadline(),
            Phase::Connected => self.timers.idle_deadline(),
            Phase::Closed(_) => None,
        }
    }

    pub(super) fn hand_over_due(&mut self, out: &mut Vec<u8>) {
        out.append(&mut self.due.0);
    }

    fn read_frame(&mut self, length: usize, expected: Expected) -> Arrival {
        match self.decode(length, expected) {
            Ok((packet, wrapping)) => {
                if let Packet::Ping(ping) = &packet
                    && self.due.0.len() < limits::UNSENT_BYTES
                {
                    self.queue_or_break(&PingAnswer { index: ping.index }.into());
                }
                Arrival::Packet(packet, wrapping)
            }
            Err(malformed) => {
                if !self.is_connected() {
                    self.close(CloseReason::Broken(malformed.error.clone()));
                }
                Arrival::Malformed(malformed)
            }
        }
    }

    fn decode(
        &mut self,
        length: usize,
        expected: Expected,
    ) -> Result<(Packet, Wrapping), Malformed> {
        let is_joining = !self.is_connected();
        let (message, wrapping) = self.envelopes.open(self.inbox.take(length))?;
        let opcode = opcode_of(message);
        // Refusing by the opcode spares decoding whatever a stranger sends.
        if let Expected::Only(hello) = expected
            && opcode != hello
            && !is_transport(opcode)
        {
            return Err(out_of_place(message, opcode_name(hello).unwrap_or_default()));
        }
        // `Join` and `Refused` hold these, whichever edition the application has chosen.
        let edition = match opcode {
            ClientHelloAuth::ID | ServerAuthDenied::ID if is_joining => Edition::V2,
            _ => self.edition,
        };
        let context = Context::new(self.envelopes.incoming()).with_edition(edition);
        match Packet::decode(message, context) {
            Ok(packet) => Ok((packet, wrapping)),
            Err(error) => Err(Malformed::new(error, message)),
        }
    }

    /// Closes, and reports all that is unread: no further frame can be told apart in it.
    fn give_up(&mut self, error: Error, reason: CloseReason) -> Arrival {
        let malformed = Malformed::new(error, self.inbox.unread());
        self.close(reason);
        Arrival::Malformed(malformed)
    }
}
