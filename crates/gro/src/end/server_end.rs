use std::net::SocketAddr;
use std::time::{Duration, Instant};

use gamewire_core::__private::Secret;
use gamewire_core::end::parts::PeerEnd;
use gamewire_core::{Direction, Error};

use super::link::Link;
use super::stamp::{Stamp, check_payload};
use super::{
    CloseReason, Config, Endpoint, Join, Outgoing, Reliability, SendError, ServerEvent, Service,
};
use crate::PrudpPacket;
use crate::field::{Handle, PacketFlags, PacketType};
use crate::prudp::Header;

/// A server's side of one connection. A [`Server`](super::Server) has one for each client.
#[derive(Clone, Debug)]
pub struct ServerEnd {
    link: Link<ServerEvent>,
    /// The header of the client's `connect`, once that has come.
    connect: Option<Secret<Header>>,
    /// The payload of its ack, once the client is accepted. A repeated `connect` gets it again.
    acceptance: Option<Secret<Box<[u8]>>>,
}

impl ServerEnd {
    /// An end that waits for this client's `syn`.
    pub fn new(now: Instant, client: SocketAddr, service: Service, config: &Config) -> Self {
        Self::signed(now, client, service, config.key.derive((client, now)) as u32, config)
    }

    /// One whose client has to sign with this.
    pub(super) fn signed(
        now: Instant,
        client: SocketAddr,
        service: Service,
        signature: u32,
        config: &Config,
    ) -> Self {
        let link = Link::new(now, client, Direction::ToClient, service, signature, config);
        Self { link, connect: None, acceptance: None }
    }

    /// Lets in the client of a [`Join`](ServerEvent::Join).
    ///
    /// # Errors
    ///
    /// If no client waits for an answer.
    pub fn accept(&mut self) -> Result<(), SendError> {
        self.accept_with(&[])
    }

    /// The same with a payload in the ack, which for a lobby is an encoded
    /// [`ConnectResponse`](crate::lobby::ConnectResponse).
    ///
    /// # Errors
    ///
    /// If no client waits for an answer, or the payload is longer than
    /// [one piece](crate::fragment::USUAL_PIECE_BYTES).
    pub fn accept_with(&mut self, payload: &[u8]) -> Result<(), SendError> {
        let connect = self.unanswered_connect().ok_or(SendError::NotConnected)?;
        check_payload(payload)?;
        self.link.outbox.push_control(self.link.outbox.stamp.ack(&connect), payload);
        self.link.open(connect.sequence.wrapping_add(1), ServerEvent::Connected);
        self.acceptance = Some(Secret(payload.into()));
        Ok(())
    }

    /// Turns away the client of a [`Join`](ServerEvent::Join), with a `disconnect`. PRUDP has no
    /// place for a reason.
    ///
    /// # Errors
    ///
    /// If no client waits for an answer.
    pub fn refuse(&mut self) -> Result<(), SendError> {
        self.unanswered_connect().ok_or(SendError::NotConnected)?;
        self.link.abort(CloseReason::Refused);
        Ok(())
    }

    /// Sends a `syn` and a `connect` of the server's own, which name the client's station and
    /// [the server's](Handle::SERVER_STATION). The emulators do so between a
    /// [`DoJoinRequest`](crate::do_message::DoJoinRequest) and their answer to it.
    ///
    /// # Errors
    ///
    /// If the end is not connected, is full or is a lobby's.
    pub fn connect_back(&mut self, station: Handle) -> Result<(), SendError> {
        let (Some(Secret(connect)), true) = (&self.connect, self.link.is_open()) else {
            return Err(SendError::NotConnected);
        };
        if self.link.service != Service::Match {
            return Err(Error::invalid("a lobby has no stations").into());
        }
        let outbox = &mut self.link.outbox;
        outbox.check_reliable_room()?;
        // The emulators' `syn` is an ack, and announces the client's own signature.
        let announced = connect.connection_signature.unwrap_or_default();
        outbox.push_in_turn(outbox.stamp.syn(PacketFlags::ACK, announced))?;
        let size = 2 * size_of::<Handle>() as u32;
        let payload = [size, Handle::SERVER_STATION.0, station.0].map(u32::to_le_bytes);
        outbox.push_reliable(outbox.stamp.reliable(PacketType::CONNECT), payload.as_flattened())?;
        Ok(())
    }

    /// Sends a message reliably: a `&DoMessage` in a match, or an `&Rmc` from a lobby.
    ///
    /// # Errors
    ///
    /// If the end is not connected or is full, or the message is the other service's, does not
    /// encode or is [too long](crate::limits::MESSAGE_BYTES).
    pub fn send<'a>(&mut self, message: impl Into<Outgoing<'a>>) -> Result<(), SendError> {
        self.send_with(message, Reliability::Reliable)
    }

    /// Sends a message with this reliability.
    ///
    /// # Errors
    ///
    /// As [`send`](Self::send).
    pub fn send_with<'a>(
        &mut self,
        message: impl Into<Outgoing<'a>>,
        reliability: Reliability,
    ) -> Result<(), SendError> {
        self.link.send(message.into(), reliability)
    }

    /// Answers a [`Probe`](ServerEvent::Probe) with this packet, once and as it is.
    ///
    /// # Errors
    ///
    /// If the end is closing or full, or the packet does not encode or has more than
    /// [one piece](crate::fragment::USUAL_PIECE_BYTES).
    pub fn answer(&mut self, reply: &PrudpPacket) -> Result<(), SendError> {
        self.link.send_probe(reply)
    }

    /// Delivers what is queued and disconnects, within
    /// [`CLOSE_TIMEOUT`](crate::limits::CLOSE_TIMEOUT). `Closed` tells when that is over.
    pub fn close(&mut self) {
        if !self.link.is_opening() {
            self.link.close();
        } else if self.connect.is_none() {
            self.link.part(CloseReason::Local);
        } else {
            self.link.abort(CloseReason::Local);
        }
    }

    /// The smoothed round-trip time, once one is measured.
    pub fn round_trip(&self) -> Option<Duration> {
        self.link.outbox.round_trip.get()
    }

    /// Whether the handshake is done and neither side has begun to close.
    pub fn is_connected(&self) -> bool {
        self.link.is_open()
    }

    /// Ends the connection if this `connect`, which has proved its address, is that of another. The
    /// client has started anew then, and would else have to wait for the time-out.
    pub(super) fn give_way_to(&mut self, other: &Header) {
        let identity = |it: &Header| (it.signature, it.connection_signature, it.session_id);
        if self.connect.as_ref().is_some_and(|own| identity(&own.0) != identity(other)) {
            self.link.part(CloseReason::Remote);
        }
    }

    fn unanswered_connect(&self) -> Option<Header> {
        self.connect.as_ref().filter(|_| self.link.is_opening()).map(|connect| connect.0)
    }

    fn take(&mut self, packet: PrudpPacket) {
        let header = packet.header;
        let Some(Secret(connect)) = &self.connect else { return self.shake_hands(packet) };
        if header.session_id != connect.session_id && !header.is_ack() {
            // It is a straggler of an earlier connection, which can have had the same signature.
            return;
        }
        match (&self.acceptance, header.packet_type) {
            (Some(acceptance), PacketType::CONNECT) => self.link.take(packet, &acceptance.0),
            (Some(_), _) => self.link.take(packet, &[]),
            (None, PacketType::DISCONNECT) => {
                self.link.take_disconnect(&header, CloseReason::Remote);
            }
            (None, _) => {}
        }
    }

    fn shake_hands(&mut self, packet: PrudpPacket) {
        let (header, outbox) = (packet.header, &mut self.link.outbox);
        let stamp = Stamp::of_server(self.link.service, outbox.stamp.own_signature, &header);
        match (header.packet_type, header.is_ack()) {
            (PacketType::SYN, false) => outbox.push_control(stamp.ack(&header), &[]),
            (PacketType::CONNECT, false) => {
                (outbox.stamp, self.connect) = (stamp, Some(Secret(header)));
                self.link.events.push(ServerEvent::Join(Join { payload: packet.payload }));
            }
            _ => {}
        }
    }
}

impl Endpoint for ServerEnd {
    type Event = ServerEvent;

    fn receive(&mut self, now: Instant, from: SocketAddr, datagram: &[u8]) {
        let Some(mut packets) = self.link.packets(now, from, datagram) else { return };
        while let Some(packet) = self.link.next_packet(&mut packets) {
            self.take(packet);
        }
    }

    fn next_event(&mut self) -> Option<ServerEvent> {
        self.link.events.pop()
    }

    fn poll_transmit(&mut self, now: Instant, datagram: &mut Vec<u8>) -> Option<SocketAddr> {
        self.link.poll_transmit(now, datagram)
    }

    fn poll_timeout(&self) -> Option<Instant> {
        self.link.poll_timeout()
    }
}

#[doc(hidden)]
impl PeerEnd for ServerEnd {
    fn is_half_open(&self) -> bool {
        self.acceptance.is_none()
    }

    fn has_event(&self) -> bool {
        !self.link.events.is_empty()
    }

    fn next_timer(&self) -> Option<Instant> {
        self.link.next_timer()
    }

    fn is_closed(&self) -> bool {
        self.link.is_closed()
    }
}
