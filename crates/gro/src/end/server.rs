use std::net::SocketAddr;
use std::time::{Duration, Instant};

use gamewire_core::Context;
use gamewire_core::codec::Scope;
use gamewire_core::end::parts::{NoRoom, Peers};

use super::service::is_probe;
use super::stamp::{self, Stamp};
use super::{
    Config, Endpoint, Malformed, Outgoing, Peer, Reliability, SendError, ServerEnd, ServerEvent,
    Service,
};
use crate::PrudpPacket;
use crate::field::{Handle, PacketType};
use crate::prudp::Header;

/// The signature for an address changes this often, and the one before is still taken.
const EPOCH_SECONDS: u64 = 60;

/// All the connections of one socket.
///
/// It keeps nothing for a `syn`: the signature in the answer is a keyed hash of the address. A
/// connection starts with the `connect` that has that signature.
#[derive(Debug)]
pub struct Server {
    peers: Peers<ServerEnd>,
    service: Service,
    /// When the first epoch began.
    start: Option<Instant>,
}

impl Server {
    /// The server of a match.
    pub fn new(config: Config) -> Self {
        Self::for_service(Service::Match, config)
    }

    /// The server of a match, or a lobby or a login server.
    pub fn for_service(service: Service, config: Config) -> Self {
        Self { peers: Peers::new(config), service, start: None }
    }

    /// Lets in the client of a [`Join`](ServerEvent::Join).
    ///
    /// # Errors
    ///
    /// As [`ServerEnd::accept`].
    pub fn accept(&mut self, peer: Peer) -> Result<(), SendError> {
        self.change(peer, ServerEnd::accept)
    }

    /// The same with a payload in the ack, which for a lobby is an encoded
    /// [`ConnectResponse`](crate::lobby::ConnectResponse).
    ///
    /// # Errors
    ///
    /// As [`ServerEnd::accept_with`].
    pub fn accept_with(&mut self, peer: Peer, payload: &[u8]) -> Result<(), SendError> {
        self.change(peer, |end| end.accept_with(payload))
    }

    /// Turns away the client of a [`Join`](ServerEvent::Join).
    ///
    /// # Errors
    ///
    /// As [`ServerEnd::refuse`].
    pub fn refuse(&mut self, peer: Peer) -> Result<(), SendError> {
        self.change(peer, ServerEnd::refuse)
    }

    /// Sends the `syn` and the `connect` that go before the answer to a
    /// [`DoJoinRequest`](crate::do_message::DoJoinRequest), and name the client's station.
    ///
    /// # Errors
    ///
    /// As [`ServerEnd::connect_back`].
    pub fn connect_back(&mut self, peer: Peer, station: Handle) -> Result<(), SendError> {
        self.change(peer, |end| end.connect_back(station))
    }

    /// Sends a message reliably: a `&DoMessage` in a match, or an `&Rmc` from a lobby.
    ///
    /// # Errors
    ///
    /// As [`ServerEnd::send`].
    pub fn send<'a>(
        &mut self,
        peer: Peer,
        message: impl Into<Outgoing<'a>>,
    ) -> Result<(), SendError> {
        self.change(peer, |end| end.send(message))
    }

    /// Sends a message with this reliability.
    ///
    /// # Errors
    ///
    /// As [`ServerEnd::send`].
    pub fn send_with<'a>(
        &mut self,
        peer: Peer,
        message: impl Into<Outgoing<'a>>,
        reliability: Reliability,
    ) -> Result<(), SendError> {
        self.change(peer, |end| end.send_with(message, reliability))
    }

    /// Answers a [`Probe`](ServerEvent::Probe) with this packet, once and as it is.
    ///
    /// # Errors
    ///
    /// If the host has had its share of answers for this second, or the packet does not encode or
    /// has more than [one piece](crate::fragment::USUAL_PIECE_BYTES).
    pub fn answer(&mut self, peer: Peer, reply: &PrudpPacket) -> Result<(), SendError> {
        let datagram = stamp::write(reply, self.service.access_key())?;
        self.peers.strangers().reply(peer.address(), &datagram)
    }

    /// Delivers what is queued for a peer and disconnects it, within
    /// [`CLOSE_TIMEOUT`](crate::limits::CLOSE_TIMEOUT). `Closed` tells when that is over.
    pub fn close(&mut self, peer: Peer) {
        self.peers.update(peer, ServerEnd::close);
    }

    /// The peers that messages may be sent to.
    pub fn peers(&self) -> impl Iterator<Item = Peer> {
        self.peers.iter().filter(|(_, end)| end.is_connected()).map(|(peer, _)| peer)
    }

    /// A peer's smoothed round-trip time, once one is measured.
    pub fn round_trip(&self, peer: Peer) -> Option<Duration> {
        self.peers.get(peer)?.round_trip()
    }

    /// The end of a connection, until its last event is taken.
    pub fn end(&self, peer: Peer) -> Option<&ServerEnd> {
        self.peers.get(peer)
    }

    fn change(
        &mut self,
        peer: Peer,
        change: impl FnOnce(&mut ServerEnd) -> Result<(), SendError>,
    ) -> Result<(), SendError> {
        self.peers.update(peer, change).unwrap_or(Err(SendError::NotConnected))
    }

    /// The signatures that an address may connect with, the newer first.
    fn signatures(&mut self, now: Instant, address: SocketAddr) -> [u32; 2] {
        let epoch = now.duration_since(*self.start.get_or_insert(now)).as_secs() / EPOCH_SECONDS;
        let key = self.peers.config().key;
        [epoch, epoch.wrapping_sub(1)].map(|epoch| key.derive((address, epoch)) as u32)
    }

    /// Makes a connection for a `connect` that has proved its address, if there is room.
    fn admit(&mut self, now: Instant, from: SocketAddr, connect: &Header) {
        if let Some(peer) = self.peers.find(from) {
            self.peers.update(peer, |end| end.give_way_to(connect));
            return;
        }
        let (service, signature) = (self.service, connect.signature);
        let open = |_, config: &Config| ServerEnd::signed(now, from, service, signature, config);
        if self.peers.admit(from, open) == Err(NoRoom::Full) {
            let stamp = Stamp::of_server(service, signature, connect);
            self.reply(from, &stamp, stamp.unreliable(PacketType::DISCONNECT));
        }
    }

    /// Sends an empty packet once. If the host has had its share, it is as good as lost.
    fn reply(&mut self, to: SocketAddr, stamp: &Stamp, header: Header) {
        if let Ok(datagram) = stamp.datagram(header, &[]) {
            self.peers.strangers().reply(to, &datagram).ok();
        }
    }

    /// Reports a stranger's datagram if it starts with a probe or is malformed.
    fn report(&mut self, from: SocketAddr, datagram: &[u8]) {
        let mut packets = self.service.packets(datagram);
        if packets.skip_if(|header| !is_probe(header)) {
            return;
        }
        if let Some((_, packet)) = packets.next(Scope::new(&Context::ANY)) {
            let malformed = |error| ServerEvent::Malformed(Malformed::new(error, datagram));
            let event = packet.map_or_else(malformed, ServerEvent::Probe);
            self.peers.strangers().report(from, datagram.len(), event);
        }
    }
}

impl Endpoint for Server {
    type Event = (Peer, ServerEvent);

    fn receive(&mut self, now: Instant, from: SocketAddr, datagram: &[u8]) {
        let is_request = |header: &Header| {
            matches!(header.packet_type, PacketType::SYN | PacketType::CONNECT)
                && !header.is_ack()
                && self.service.carries(header)
        };
        if let Some(header) = self.service.packets(datagram).peek_if(is_request) {
            let signatures = self.signatures(now, from);
            if header.packet_type == PacketType::SYN {
                let stamp = Stamp::of_server(self.service, signatures[0], &header);
                return self.reply(from, &stamp, stamp.ack(&header));
            }
            if signatures.contains(&header.signature) {
                self.admit(now, from, &header);
            }
        }
        if let Some(peer) = self.peers.find(from) {
            self.peers.update(peer, |end| end.receive(now, from, datagram));
        } else {
            self.report(from, datagram);
        }
    }

    fn next_event(&mut self) -> Option<Self::Event> {
        self.peers.next_event()
    }

    fn poll_transmit(&mut self, now: Instant, datagram: &mut Vec<u8>) -> Option<SocketAddr> {
        self.peers.poll_transmit(now, datagram)
    }

    fn poll_timeout(&self) -> Option<Instant> {
        self.peers.poll_timeout()
    }
}
