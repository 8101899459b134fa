use std::net::SocketAddr;
use std::time::{Duration, Instant};

use gamewire_core::__private::Secret;
use gamewire_core::{Direction, Result};

use super::link::Link;
use super::stamp::check_payload;
use super::{
    ClientEvent, CloseReason, Config, Endpoint, Outgoing, Reliability, SendError, Service,
};
use crate::PrudpPacket;
use crate::field::{PacketFlags, PacketType};
use crate::prudp::Header;

/// The number of a server's first reliable packet.
const SERVERS_FIRST: u16 = 1;

/// A client's side of one connection.
#[derive(Clone, Debug)]
pub struct ClientEnd {
    link: Link<ClientEvent>,
    /// The payload of the `connect`, until the server has answered the `syn`.
    unsent_payload: Option<Secret<Vec<u8>>>,
}

impl ClientEnd {
    /// Starts to connect to a match or a login server.
    ///
    /// Its signature comes from the key of `config` and from `now`, so that a server tells it from
    /// an earlier connection of the same address.
    pub fn connect(now: Instant, server: SocketAddr, service: Service, config: &Config) -> Self {
        let secret = config.key.derive((server, now));
        let (signature, session_id) = (secret as u32, (secret >> u32::BITS) as u8);
        let mut link = Link::new(now, server, Direction::ToServer, service, signature, config);
        link.outbox.stamp = link.outbox.stamp.with_session(session_id);
        let mut end = Self { link, unsent_payload: Some(Secret(Vec::new())) };
        end.push_step(end.link.outbox.stamp.syn(PacketFlags::NEED_ACK, 0), &[]);
        end
    }

    /// The same with a payload in the `connect`, which for a lobby is an encoded
    /// [`ConnectRequest`](crate::lobby::ConnectRequest).
    ///
    /// # Errors
    ///
    /// If the payload is longer than [one piece](crate::fragment::USUAL_PIECE_BYTES).
    pub fn connect_with(
        now: Instant,
        server: SocketAddr,
        service: Service,
        payload: &[u8],
        config: &Config,
    ) -> Result<Self> {
        check_payload(payload)?;
        let unsent_payload = Some(Secret(payload.to_vec()));
        Ok(Self { unsent_payload, ..Self::connect(now, server, service, config) })
    }

    /// Sends a message reliably: a `&DoMessage` in a match, or an `&Rmc` to a lobby.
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

    /// Sends a NAT probe, or the answer to one, once and as it is. It needs no handshake.
    ///
    /// # Errors
    ///
    /// If the end is closing or full, or the packet does not encode or has more than
    /// [one piece](crate::fragment::USUAL_PIECE_BYTES).
    pub fn send_probe(&mut self, probe: &PrudpPacket) -> Result<(), SendError> {
        self.link.send_probe(probe)
    }

    /// Delivers what is queued and disconnects, within
    /// [`CLOSE_TIMEOUT`](crate::limits::CLOSE_TIMEOUT). `Closed` tells when that is over.
    pub fn close(&mut self) {
        if !self.link.is_opening() {
            self.link.close();
        } else if self.unsent_payload.is_some() {
            self.link.part(CloseReason::Local);
        } else {
            self.link.abort(CloseReason::Local);
        }
    }

    /// Whether the handshake is done and neither side has begun to close.
    pub fn is_connected(&self) -> bool {
        self.link.is_open()
    }

    /// The smoothed round-trip time, once one is measured.
    pub fn round_trip(&self) -> Option<Duration> {
        self.link.outbox.round_trip.get()
    }

    fn shake_hands(&mut self, packet: PrudpPacket) {
        let header = packet.header;
        match (header.packet_type, header.is_ack()) {
            (PacketType::SYN, true) if self.link.take_ack(&header) => {
                self.link.outbox.stamp = self.link.outbox.stamp.towards(&header);
                let payload = self.unsent_payload.take().map(|it| it.0).unwrap_or_default();
                self.push_step(self.link.outbox.stamp.reliable(PacketType::CONNECT), &payload);
            }
            (PacketType::CONNECT, true) if self.link.take_ack(&header) => {
                self.link.open(SERVERS_FIRST, ClientEvent::Connected(packet.payload));
            }
            (PacketType::DISCONNECT, false) => {
                self.link.take_disconnect(&header, CloseReason::Refused);
            }
            _ => {}
        }
    }

    fn push_step(&mut self, header: Header, payload: &[u8]) {
        if let Err(error) = self.link.outbox.push_reliable(header, payload) {
            self.link.part(CloseReason::Broken(error));
        }
    }
}

impl Endpoint for ClientEnd {
    type Event = ClientEvent;

    fn receive(&mut self, now: Instant, from: SocketAddr, datagram: &[u8]) {
        let Some(mut packets) = self.link.packets(now, from, datagram) else { return };
        while let Some(packet) = self.link.next_packet(&mut packets) {
            if self.link.is_opening() {
                self.shake_hands(packet);
            } else {
                self.link.take(packet, &[]);
            }
        }
    }

    fn next_event(&mut self) -> Option<ClientEvent> {
        self.link.events.pop()
    }

    fn poll_transmit(&mut self, now: Instant, datagram: &mut Vec<u8>) -> Option<SocketAddr> {
        self.link.poll_transmit(now, datagram)
    }

    fn poll_timeout(&self) -> Option<Instant> {
        self.link.poll_timeout()
    }
}
