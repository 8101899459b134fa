use std::net::SocketAddr;
use std::time::{Duration, Instant};

use gamewire_core::__private::Secret;
use gamewire_core::end::parts::{Events, after, earliest};
use gamewire_core::end::{CloseReason, Config, Endpoint, Malformed, SendError};
use gamewire_core::{Direction, Result};

use super::link::{FIRST_RESEND_WAIT, Link, Report};
use super::{ClientEvent, Join, Reliability, wire};
use crate::field::LeaveReason;
use crate::layers::datagram::Opened;
use crate::packet::{JoinAccept, JoinDeny};
use crate::reliable::{
    CONFIRM_SEQUENCE, CONNECT_SEQUENCE, ReliableConnectConfirm, ReliableConnectRequest,
};
use crate::{Packet, Reliable, batch};

/// A client's end of the connection with a server.
///
/// Until [`Connected`](ClientEvent::Connected) it takes no packet to send, and reports none.
#[derive(Clone, Debug)]
pub struct ClientEnd {
    link: Link,
    step: Step,
    /// When the step's datagram was last sent, if it has been.
    asked_at: Option<Instant>,
    /// Those of the handshake, and malformed datagrams. They go before the link's.
    events: Events<ClientEvent>,
}

/// What the client repeats until the server answers, while the handshake lasts.
#[derive(Clone, Debug)]
enum Step {
    /// The datagram of its `join_request`.
    Join(Secret<Vec<u8>>),
    Request,
    Confirm,
}

impl ClientEnd {
    /// An end that asks to join the server at this address. `join` is a
    /// [`JoinRequest`](crate::packet::JoinRequest), or a [`Join`] with a signature.
    ///
    /// # Errors
    ///
    /// If `join` does not encode or fit a datagram.
    pub fn connect(
        now: Instant,
        server_address: SocketAddr,
        join: impl Into<Join>,
        config: &Config,
    ) -> Result<Self> {
        let link = Link::new(now, server_address, Direction::ToServer, 0, config);
        let step = Step::Join(Secret(join.into().into_datagram(link.outgoing)?));
        Ok(Self { link, step, asked_at: None, events: Events::default() })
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
    /// If the end is not connected, the channel is full, or the packet does not encode or has over
    /// [`BATCH_BYTES`](crate::limits::BATCH_BYTES).
    pub fn send_with(&mut self, packet: &Packet, channel: Reliability) -> Result<(), SendError> {
        self.link.send(packet, channel)
    }

    /// Delivers what is queued, and then tells the server that the player quits. `Closed` follows
    /// within [`CLOSE_TIMEOUT`](crate::limits::CLOSE_TIMEOUT). A handshake is given up with nothing said.
    pub fn close(&mut self) {
        self.close_with(LeaveReason::QUIT);
    }

    /// Closes as [`close`](Self::close) does, with this reason in the `left_game`.
    pub fn close_with(&mut self, reason: LeaveReason) {
        if self.link.life.is_in_handshake() {
            self.link.life.finish(CloseReason::Local);
        } else {
            self.link.close(&self.link.left_game(reason));
        }
    }

    /// Whether the handshake is done and neither side has begun to close.
    pub fn is_connected(&self) -> bool {
        self.link.life.is_open()
    }

    /// The smoothed time to the server and back, once a reliable packet has been acknowledged.
    pub fn round_trip(&self) -> Option<Duration> {
        self.link.round_trip()
    }

    fn read(&mut self, now: Instant, datagram: &[u8]) -> Result<(), Malformed> {
        match (wire::open(datagram, self.link.incoming)?, &self.step) {
            (Opened::Unreliable(packets), Step::Join(_)) => self.read_verdict(packets)?,
            (Opened::Unreliable(packets), _) => self.link.receive_unreliable(packets),
            (Opened::Reliable(..), Step::Join(_)) | (Opened::Tracker(_), _) => {}
            (Opened::Reliable(message, packets), _) => {
                if self.link.life.is_in_handshake() {
                    self.follow_handshake(now, &message);
                }
                self.link.receive_reliable(now, &message, packets);
            }
        }
        Ok(())
    }

    fn read_verdict(&mut self, packets: &[u8]) -> Result<(), Malformed> {
        let verdict = batch::split(packets)
            .find(|it| wire::has_type(*it, JoinAccept::ID) || wire::has_type(*it, JoinDeny::ID));
        match verdict.map(|it| wire::decode(it.bytes(), self.link.incoming)).transpose()? {
            Some(Packet::JoinAccept(accept)) => {
                self.link.player_id = accept.player_id;
                self.events.push(ClientEvent::Accepted(accept));
                (self.step, self.asked_at) = (Step::Request, None);
            }
            Some(Packet::JoinDeny(deny)) => {
                self.events.push(ClientEvent::Refused(deny.reason));
                self.link.life.finish(CloseReason::Refused);
            }
            _ => {}
        }
        Ok(())
    }

    fn follow_handshake(&mut self, now: Instant, message: &Reliable) {
        let acked = match message {
            Reliable::ReliableAck(ack) => wire::acked_number(ack),
            _ => None,
        };
        match self.step {
            Step::Request if acked == Some(CONNECT_SEQUENCE) => {
                (self.step, self.asked_at) = (Step::Confirm, None);
            }
            // Data shows as well that the confirmation has arrived, and the game does not
            // acknowledge one twice.
            Step::Confirm if acked == Some(CONFIRM_SEQUENCE) || message.data().is_some() => {
                self.events.push(ClientEvent::Connected);
                self.link.open(now, None);
            }
            _ => {}
        }
    }

    /// Writes the step's datagram if that is due, and tells whether it was.
    fn poll_handshake(&mut self, now: Instant, datagram: &mut Vec<u8>) -> bool {
        if self.next_repeat().is_none_or(|due| now < due) {
            return false;
        }
        self.asked_at = Some(now);
        match &self.step {
            Step::Join(request) => datagram.clone_from(&request.0),
            Step::Request => wire::write(ReliableConnectRequest::default(), datagram),
            Step::Confirm => wire::write(ReliableConnectConfirm::default(), datagram),
        }
        true
    }

    fn next_repeat(&self) -> Option<Instant> {
        let due = self.asked_at.map_or(self.link.last_polled(), |at| after(at, FIRST_RESEND_WAIT));
        self.link.life.is_in_handshake().then_some(due)
    }
}

impl Endpoint for ClientEnd {
    type Event = ClientEvent;

    fn receive(&mut self, now: Instant, from: SocketAddr, datagram: &[u8]) {
        if from == self.link.address
            && !self.link.life.is_closed()
            && let Err(malformed) = self.read(now, datagram)
            && self.events.admits(datagram.len())
        {
            self.events.push(ClientEvent::Malformed(malformed));
        }
    }

    fn next_event(&mut self) -> Option<ClientEvent> {
        self.events.pop().or_else(|| self.link.next_report().map(Report::for_client))
    }

    fn poll_transmit(&mut self, now: Instant, datagram: &mut Vec<u8>) -> Option<SocketAddr> {
        if self.link.advance(now) {
            self.events.trim();
        }
        let has_written =
            self.poll_handshake(now, datagram) || self.link.poll_transmit(now, datagram);
        has_written.then_some(self.link.address)
    }

    fn poll_timeout(&self) -> Option<Instant> {
        if !self.events.is_empty() || self.link.has_report() {
            return Some(self.link.last_polled());
        }
        earliest([self.next_repeat(), self.link.next_timer()])
    }
}
