//! One of our ends, whose peer is the test itself.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use gamewire_gro::end::{ClientEvent, Endpoint, Peer, ServerEvent, Service};
use gamewire_gro::field::{PacketFlags, PacketType, StreamType};
use gamewire_gro::prudp::{self, AccessKey, Header};
use gamewire_gro::{ClientEnd, Direction, DoMessage, Message, PrudpPacket, Server, frame};
use gamewire_testkit::client_address;

use crate::network::{SERVER, config, events};

/// What the test announces as its own signature.
pub(crate) const SIGNATURE: u32 = 0x1234_5678;

pub(crate) struct Script<E> {
    pub(crate) end: E,
    pub(crate) now: Instant,
    /// Where the test's packets come from.
    pub(crate) address: SocketAddr,
    /// That of the test's reliable data.
    pub(crate) usual: Header,
}

pub(crate) fn framed(message: &DoMessage) -> Vec<u8> {
    let mut bytes = Vec::new();
    frame::write(&message.encode(Direction::ToClient).unwrap(), &mut bytes).unwrap();
    bytes
}

pub(crate) fn packet(header: Header, payload: &[u8]) -> PrudpPacket {
    let compressed = (!payload.is_empty()).then_some(payload.len() > 2000);
    PrudpPacket { header, compressed, payload: payload.into(), ..Default::default() }
}

pub(crate) fn datagram(packets: &[PrudpPacket]) -> Vec<u8> {
    let mut bytes = Vec::new();
    prudp::write(packets, AccessKey::default(), &mut bytes).unwrap();
    bytes
}

pub(crate) fn probe() -> PrudpPacket {
    let header = Header {
        source_type: StreamType::NAT,
        destination_type: StreamType::NAT,
        packet_type: PacketType::USER,
        flags: PacketFlags(0),
        fragment: None,
        ..Header::default()
    };
    PrudpPacket { header, payload: [1; 13].into(), ..Default::default() }
}

impl<E: Endpoint> Script<E> {
    pub(crate) fn header(&self, packet_type: PacketType, sequence: u16) -> Header {
        let announces = matches!(packet_type, PacketType::SYN | PacketType::CONNECT);
        Header {
            packet_type,
            sequence,
            connection_signature: announces.then_some(SIGNATURE),
            fragment: (packet_type == PacketType::DATA).then_some(0),
            ..self.usual
        }
    }

    /// Gives the end a datagram, and returns what it sends then.
    pub(crate) fn give_bytes(&mut self, datagram: &[u8]) -> Vec<PrudpPacket> {
        self.end.receive(self.now, self.address, datagram);
        self.sent()
    }

    pub(crate) fn give(&mut self, header: Header, payload: &[u8]) -> Vec<PrudpPacket> {
        self.give_bytes(&datagram(&[packet(header, payload)]))
    }

    pub(crate) fn give_message(&mut self, sequence: u16, message: &DoMessage) -> Vec<PrudpPacket> {
        self.give(self.header(PacketType::DATA, sequence), &framed(message))
    }

    pub(crate) fn acknowledge(&mut self, of: &PrudpPacket) -> Vec<PrudpPacket> {
        let header = self.header(of.header.packet_type, of.header.sequence);
        self.give(Header { flags: PacketFlags::ACK, ..header }, &[])
    }

    pub(crate) fn sent(&mut self) -> Vec<PrudpPacket> {
        let (mut packets, mut bytes) = (Vec::new(), Vec::new());
        while self.end.poll_transmit(self.now, &mut bytes).is_some() {
            packets.extend(prudp::read(&bytes, AccessKey::default()).map(Result::unwrap));
        }
        packets
    }

    pub(crate) fn wait(&mut self, time: Duration) -> Vec<PrudpPacket> {
        self.now += time;
        self.sent()
    }
}

impl<E: Endpoint> Script<E> {
    /// The test as a client of this server or server's end.
    pub(crate) fn against(end: E) -> Self {
        Self { end, now: Instant::now(), address: client_address(0), usual: Header::default() }
    }

    /// Sends a `syn`, and from then on signs as the answer says.
    pub(crate) fn synchronise(&mut self) {
        let syn = Header { signature: 0, ..self.header(PacketType::SYN, 0) };
        self.usual.signature = self.give(syn, &[])[0].header.connection_signature.unwrap();
    }

    pub(crate) fn connect(&mut self) -> Vec<PrudpPacket> {
        self.give(self.header(PacketType::CONNECT, 1), &[])
    }
}

impl Script<Server> {
    /// A match's server that has let the test in, whose next number is 2.
    pub(crate) fn in_server() -> (Self, Peer) {
        let mut script = Self::against(Server::new(config()));
        script.synchronise();
        script.connect();
        let (peer, _) = script.end.next_event().unwrap();
        script.end.accept(peer).unwrap();
        assert_eq!((script.sent().len(), script.events()), (1, vec![ServerEvent::Connected]));
        (script, peer)
    }

    pub(crate) fn events(&mut self) -> Vec<ServerEvent> {
        events(&mut self.end).into_iter().map(|(_, event)| event).collect()
    }
}

impl Script<ClientEnd> {
    /// A client that the test has let in.
    pub(crate) fn serving(service: Service) -> Self {
        let now = Instant::now();
        let end = ClientEnd::connect(now, SERVER, service, &config());
        let mut script = Self { end, now, address: SERVER, usual: Header::default() };
        let syn = script.sent().remove(0);
        let Header { source_type, source_port, .. } = syn.header;
        script.usual.source_type = source_type;
        (script.usual.destination_type, script.usual.destination_port) = (source_type, source_port);
        let connect = script.acknowledge(&syn).remove(0);
        script.usual.signature = connect.header.connection_signature.unwrap();
        script.acknowledge(&connect);
        assert_eq!(events(&mut script.end), [ClientEvent::Connected([].into())]);
        script
    }
}
