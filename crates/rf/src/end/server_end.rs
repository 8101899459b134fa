use std::net::SocketAddr;
use std::time::{Duration, Instant};

use gamewire_core::Direction;
use gamewire_core::end::parts::{Events, PeerEnd, earliest};
use gamewire_core::end::{CloseReason, Config, Endpoint, Malformed, SendError};

use super::admission::{Admission, PROBE_NUMBER};
use super::link::{Link, Report};
use super::{Join, Reliability, ServerEvent, wire};
use crate::field::{DenyReason, LeaveReason};
use crate::layers::datagram::Opened;
use crate::packet::{EndGame, JoinAccept, JoinDeny};
use crate::reliable::ReliableDisconnect;
use crate::{Packet, Reliable};

/// A server's end of the connection with one client. A [`Server`](super::Server) has one for each.
///
/// It reports [`Join`](ServerEvent::Join) when it is given the client's request. Until
/// [`Connected`](ServerEvent::Connected) it takes no packet to send, and reports none.
#[derive(Clone, Debug)]
pub struct ServerEnd {
    link: Link,
    step: Step,
    /// Those of the handshake, and malformed datagrams. They go before the link's.
    events: Events<ServerEvent>,
}

#[derive(Clone, Debug)]
enum Step {
    AwaitingRequest,
    AwaitingVerdict,
    Accepted(Admission),
    /// The handshake is broken off, and this last datagram says so.
    TurningAway(Vec<u8>, CloseReason),
    Proved,
}

impl ServerEnd {
    /// An end that waits for the `join_request` of the client at this address.
    pub fn new(now: Instant, client_address: SocketAddr, config: &Config) -> Self {
        let link = Link::new(now, client_address, Direction::ToClient, PROBE_NUMBER + 1, config);
        Self { link, step: Step::AwaitingRequest, events: Events::default() }
    }

    /// Lets the client in, as the player that `accept` names.
    ///
    /// # Errors
    ///
    /// If no [`Join`](ServerEvent::Join) waits for its answer, or `accept` does not encode or fit a
    /// datagram.
    pub fn accept(&mut self, accept: &JoinAccept) -> Result<(), SendError> {
        let verdict = self.verdict(accept.clone().into())?;
        self.link.player_id = accept.player_id;
        self.step = Step::Accepted(Admission::new(verdict, self.link.clock.origin()));
        Ok(())
    }

    /// Turns the client away.
    ///
    /// # Errors
    ///
    /// If no [`Join`](ServerEvent::Join) waits for its answer.
    pub fn refuse(&mut self, reason: DenyReason) -> Result<(), SendError> {
        self.step = Step::TurningAway(self.verdict(deny(reason))?, CloseReason::Refused);
        Ok(())
    }

    /// Queues a packet on its [usual](Reliability::usual) channel.
    ///
    /// # Errors
    ///
    /// As for [`send_with`](Self::send_with).
    pub fn send(&mut self, packet: &Packet) -> Result<(), SendError> {
        self.send_with(packet, Reliability::usual(packet))
    }

    /// Queues a packet on this channel.
    ///
    /// # Errors
    ///
    /// If the client is not connected, the channel is full, or the packet does not encode or has
    /// over [`BATCH_BYTES`](crate::limits::BATCH_BYTES).
    pub fn send_with(&mut self, packet: &Packet, channel: Reliability) -> Result<(), SendError> {
        self.link.send(packet, channel)
    }

    /// Delivers what is queued, and then tells the client that it is kicked. `Closed` follows within
    /// [`CLOSE_TIMEOUT`](crate::limits::CLOSE_TIMEOUT). A handshake is broken off at once.
    pub fn close(&mut self) {
        self.close_with(LeaveReason::KICKED);
    }

    /// Closes as [`close`](Self::close) does, with this reason in the `left_game`.
    pub fn close_with(&mut self, reason: LeaveReason) {
        self.say_farewell(&self.link.left_game(reason));
    }

    /// Closes as [`close`](Self::close) does, but tells the client that the server shuts down.
    pub fn end_game(&mut self) {
        self.say_farewell(&EndGame::default().into());
    }

    /// Whether the handshake is done and neither side has begun to close.
    pub fn is_connected(&self) -> bool {
        self.link.life.is_open()
    }

    /// The smoothed time to the client and back, once it has been measured.
    pub fn round_trip(&self) -> Option<Duration> {
        self.link.round_trip()
    }

    fn verdict(&self, packet: Packet) -> Result<Vec<u8>, SendError> {
        if !matches!(self.step, Step::AwaitingVerdict) || !self.link.life.is_in_handshake() {
            return Err(SendError::NotConnected);
        }
        Ok(wire::unreliable(&packet.into(), self.link.outgoing)?)
    }

    fn say_farewell(&mut self, farewell: &Packet) {
        match &mut self.step {
            Step::Proved => self.link.close(farewell),
            Step::TurningAway(..) => {}
            Step::AwaitingRequest | Step::AwaitingVerdict => {
                self.link.life.finish(CloseReason::Local)
            }
            // The client may take itself to be connected already.
            Step::Accepted(admission) => {
                let mut disconnect = Vec::new();
                wire::write(ReliableDisconnect::default(), &mut disconnect);
                if admission.spend(&disconnect) {
                    self.step = Step::TurningAway(disconnect, CloseReason::Local);
                } else {
                    self.link.life.finish(CloseReason::Local);
                }
            }
        }
    }

    fn read(&mut self, now: Instant, datagram: &[u8]) -> Result<(), Malformed> {
        match wire::open(datagram, self.link.incoming)? {
            Opened::Unreliable(packets) => match Join::read(packets, self.link.incoming)? {
                Some(join) => self.read_join(join),
                None => self.link.receive_unreliable(packets),
            },
            Opened::Reliable(message, packets) => self.read_reliable(now, &message, packets),
            Opened::Tracker(_) => {}
        }
        Ok(())
    }

    fn read_join(&mut self, join: Join) {
        match &mut self.step {
            Step::AwaitingRequest => {
                self.events.push(ServerEvent::Join(join));
                self.step = Step::AwaitingVerdict;
            }
            Step::Accepted(admission) => admission.repeat_verdict(),
            // The request may be forged, so it cannot replace the connection. A client that gets no
            // answer, as during a close, asks again.
            Step::Proved => {
                self.send(&deny(DenyReason::SAME_ADDRESS)).ok();
            }
            Step::AwaitingVerdict | Step::TurningAway(..) => {}
        }
    }

    fn read_reliable(&mut self, now: Instant, message: &Reliable, packets: &[u8]) {
        match &mut self.step {
            Step::Proved => self.link.receive_reliable(now, message, packets),
            // Only data is passed on. If a disconnect freed the place, a forger would get fresh
            // attempts and a fresh allowance as fast as it could ask.
            Step::Accepted(admission) if admission.is_confirmed() && message.data().is_some() => {
                self.link.receive_reliable(now, message, packets);
            }
            Step::Accepted(admission) => {
                if let Some(proof) = admission.receive(now, message) {
                    self.step = Step::Proved;
                    self.events.push(ServerEvent::Connected);
                    self.link.open(now, proof.round_trip);
                }
            }
            Step::AwaitingRequest | Step::AwaitingVerdict | Step::TurningAway(..) => {}
        }
    }
}

pub(super) fn deny(reason: DenyReason) -> Packet {
    JoinDeny { reason, ..JoinDeny::default() }.into()
}

impl Endpoint for ServerEnd {
    type Event = ServerEvent;

    fn receive(&mut self, now: Instant, from: SocketAddr, datagram: &[u8]) {
        if from == self.link.address
            && !self.link.life.is_closed()
            && let Err(malformed) = self.read(now, datagram)
            && self.events.admits(datagram.len())
        {
            self.events.push(ServerEvent::Malformed(malformed));
        }
    }

    fn next_event(&mut self) -> Option<ServerEvent> {
        self.events.pop().or_else(|| self.link.next_report().map(Report::for_server))
    }

    fn poll_transmit(&mut self, now: Instant, datagram: &mut Vec<u8>) -> Option<SocketAddr> {
        if self.link.advance(now) {
            self.events.trim();
        }
        let has_written = match &mut self.step {
            _ if self.link.life.is_closed() => false,
            Step::AwaitingRequest | Step::AwaitingVerdict => false,
            Step::Accepted(admission) => admission.poll_transmit(now, datagram),
            Step::TurningAway(last, reason) => {
                datagram.clone_from(last);
                self.link.life.finish(reason.clone());
                true
            }
            Step::Proved => self.link.poll_transmit(now, datagram),
        };
        has_written.then_some(self.link.address)
    }

    fn poll_timeout(&self) -> Option<Instant> {
        if self.has_event() { Some(self.link.last_polled()) } else { self.next_timer() }
    }
}

#[doc(hidden)]
impl PeerEnd for ServerEnd {
    fn is_half_open(&self) -> bool {
        !matches!(self.step, Step::Proved)
    }

    fn has_event(&self) -> bool {
        !self.events.is_empty() || self.link.has_report()
    }

    fn next_timer(&self) -> Option<Instant> {
        let probe = match &self.step {
            Step::Accepted(admission) if self.link.life.is_in_handshake() => admission.next_timer(),
            _ => None,
        };
        earliest([probe, self.link.next_timer()])
    }

    fn is_closed(&self) -> bool {
        self.link.life.is_closed()
    }
}
