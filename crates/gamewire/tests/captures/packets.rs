//! The test captures as lists of packets, which can be rewritten and saved again.

use std::collections::HashMap;
use std::net::SocketAddrV4;

use etherparse::{NetSlice, PacketBuilder, SlicedPacket, TcpHeader, TransportSlice};
use gamewire::uo::Direction::{ToClient, ToServer};
use gamewire::uo::cipher::Cipher;
use gamewire::uo::websocket::{self, Opcode};
use gamewire::uo::{PORT, Version};
use gamewire_testkit::testdata;

pub(crate) const SECOND: u64 = 1_000_000;

#[derive(Clone)]
pub(crate) struct Packet {
    /// In microseconds.
    pub(crate) time: u64,
    pub(crate) from: SocketAddrV4,
    pub(crate) to: SocketAddrV4,
    pub(crate) tcp: Option<TcpHeader>,
    pub(crate) payload: Vec<u8>,
}

/// The packets of a capture in `testdata/captures`, all of which are Ethernet in microseconds.
pub(crate) fn load(name: &str) -> Vec<Packet> {
    let file = std::fs::read(testdata(&format!("captures/{name}.pcap"))).unwrap();
    let (mut rest, mut packets) = (&file[24..], Vec::new());
    while let Some(header) = rest.split_off(..16) {
        let word = |at: usize| u64::from(u32::from_le_bytes(header.as_chunks().0[at]));
        let sliced =
            SlicedPacket::from_ethernet(rest.split_off(..word(2) as usize).unwrap()).unwrap();
        let Some(NetSlice::Ipv4(ip)) = sliced.net else { panic!("{name} is not IPv4") };
        let (ports, tcp, payload) = match sliced.transport.unwrap() {
            TransportSlice::Udp(it) => {
                ((it.source_port(), it.destination_port()), None, it.payload())
            }
            TransportSlice::Tcp(it) => {
                ((it.source_port(), it.destination_port()), Some(it.to_header()), it.payload())
            }
            other => panic!("{other:?}"),
        };
        packets.push(Packet {
            time: word(0) * SECOND + word(1),
            from: SocketAddrV4::new(ip.header().source_addr(), ports.0),
            to: SocketAddrV4::new(ip.header().destination_addr(), ports.1),
            tcp,
            payload: payload.to_vec(),
        });
    }
    packets
}

/// A pcap of raw IP packets.
pub(crate) fn save<'a>(packets: impl IntoIterator<Item = &'a Packet>) -> Vec<u8> {
    let mut file =
        [0xa1b2_c3d4_u32, 0x0004_0002, 0, 0, 0x4_0000, 101].map(u32::to_le_bytes).concat();
    for Packet { time, from, to, tcp, payload } in packets {
        let (ip, mut bytes) =
            (PacketBuilder::ipv4(from.ip().octets(), to.ip().octets(), 64), Vec::new());
        let (source_port, destination_port) = (from.port(), to.port());
        match tcp.clone() {
            None => ip.udp(source_port, destination_port).write(&mut bytes, payload),
            Some(tcp) => ip
                .tcp_header(TcpHeader { source_port, destination_port, ..tcp })
                .write(&mut bytes, payload),
        }
        .unwrap();
        // The builder writes no IP id, so a resend would look like a packet that was captured twice.
        bytes[4..6].copy_from_slice(&(file.len() as u16).to_be_bytes());
        let length = bytes.len() as u64;
        file.extend(
            [time / SECOND, time % SECOND, length, length]
                .map(|it| (it as u32).to_le_bytes())
                .concat(),
        );
        file.extend(bytes);
    }
    file
}

/// The same packets with each end that `is_moved` on another port.
pub(crate) fn moved(packets: &[Packet], is_moved: impl Fn(SocketAddrV4) -> bool) -> Vec<Packet> {
    let place = |end: SocketAddrV4| {
        SocketAddrV4::new(*end.ip(), end.port() + 1111 * u16::from(is_moved(end)))
    };
    packets
        .iter()
        .map(|it| Packet { from: place(it.from), to: place(it.to), ..it.clone() })
        .collect()
}

/// Puts the segments that `replace` gives in place of each TCP payload, and numbers them all anew.
pub(crate) fn rewritten(
    packets: &[Packet],
    mut replace: impl FnMut(&Packet) -> Vec<Vec<u8>>,
) -> Vec<Packet> {
    let (mut sent, mut all) = (HashMap::new(), Vec::new());
    for packet in packets {
        let payloads = if packet.payload.is_empty() { vec![Vec::new()] } else { replace(packet) };
        for payload in payloads {
            let mut tcp = packet.tcp.clone().unwrap();
            tcp.acknowledgment_number = *sent.entry((packet.to, packet.from)).or_insert(1);
            let next = sent.entry((packet.from, packet.to)).or_insert(1);
            tcp.sequence_number = *next;
            *next += payload.len() as u32 + u32::from(tcp.syn || tcp.fin);
            all.push(Packet { tcp: Some(tcp), payload, ..packet.clone() });
        }
    }
    all
}

/// TCP in segments of a few bytes, which start and end anywhere.
pub(crate) fn shredded(packets: &[Packet], seed: u64) -> Vec<Packet> {
    let mut random = fastrand::Rng::with_seed(seed);
    rewritten(packets, |packet| {
        let mut rest = packet.payload.as_slice();
        let mut next = || Some(rest.split_off(..random.usize(1..48).min(rest.len()))?.to_vec());
        std::iter::from_fn(|| next().filter(|piece| !piece.is_empty())).collect()
    })
}

/// `uo-session` as the stock client would have it. Each seed there has a segment of its own.
pub(crate) fn uo_enciphered() -> Vec<Packet> {
    let mut ciphers: HashMap<_, Cipher> = HashMap::new();
    rewritten(&load("uo-session"), |Packet { from, to, payload, .. }| {
        let (mut payload, seed) =
            (payload.clone(), |bytes: &[u8]| u32::from_be_bytes(bytes.as_chunks().0[0]));
        match (ciphers.get_mut(&(*from, *to)), payload.len()) {
            (Some(cipher), _) => cipher.apply(&mut payload),
            (None, _) if from.port() == PORT => {}
            (None, 4) => ciphers.extend([
                ((*from, *to), Cipher::game(seed(&payload), ToServer)),
                ((*to, *from), Cipher::game(seed(&payload), ToClient)),
            ]),
            (None, _) => ciphers.extend([(
                (*from, *to),
                Cipher::login(seed(&payload[1..]), Version::new(7, 0, 50, 0)),
            )]),
        }
        vec![payload]
    })
}

/// The same connections of Ultima Online through a WebSocket bridge.
pub(crate) fn bridged(packets: &[Packet]) -> Vec<Packet> {
    let mut upgraded = Vec::new();
    rewritten(packets, |Packet { from, to, payload, .. }| {
        let (mask, head) = match from.port() {
            PORT => (None, "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\n\r\n"),
            _ => (Some([9, 8, 7, 6]), "GET / HTTP/1.1\r\nUpgrade: websocket\r\n\r\n"),
        };
        let mut frame = Vec::new();
        websocket::write(Opcode::BINARY, payload, mask, &mut frame).unwrap();
        let is_first = !upgraded.contains(&(*from, *to));
        upgraded.push((*from, *to));
        is_first.then(|| head.into()).into_iter().chain([frame]).collect()
    })
}
