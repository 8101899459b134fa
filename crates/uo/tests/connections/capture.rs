//! Writes `testdata/captures/uo-session.pcap`, and checks that the committed file is the same.
//!
//! `GAMEWIRE_REWRITE=1 cargo test -p gamewire-uo` rewrites it.

use std::time::Duration;

use etherparse::{IpHeaders, Ipv4Header, PacketBuilder, TcpHeader, ip_number};
use gamewire_testkit::testdata;
use gamewire_uo::Direction::{self, ToClient, ToServer};
use gamewire_uo::Uo;
use pcap_file::Endianness;
use pcap_file::pcap::{PcapHeader, PcapPacket, PcapWriter};

use crate::play::game_connection;
use crate::talk::{Chunk, FROM_START, KEY, NEW, SERVER, Talk, follow, names};

const ADDRESSES: [[u8; 4]; 2] = [[192, 0, 2, 7], SERVER.octets()];
const MACS: [[u8; 6]; 2] = [[2, 0, 0, 0, 0, 7], [2, 0, 0, 0, 0, 1]];
const SEGMENT_BYTES: usize = 1460;

struct Recorder {
    writer: PcapWriter<Vec<u8>>,
    time: Duration,
    frames: u16,
    /// The client's and the server's.
    ports: [u16; 2],
    sequences: [u32; 2],
}

impl Recorder {
    fn new() -> Self {
        let header = PcapHeader { endianness: Endianness::Little, ..PcapHeader::default() };
        let writer = PcapWriter::with_header(Vec::new(), header).unwrap();
        let time = Duration::from_secs(1_735_100_000);
        Self { writer, time, frames: 0, ports: [0; 2], sequences: [0; 2] }
    }

    fn connection(&mut self, client_port: u16, chunks: &[Chunk]) {
        (self.ports, self.sequences) = ([client_port, 2593], [0x1000_0000, 0x7000_0000]);
        self.segment(ToServer, &[], |tcp| (tcp.syn, tcp.ack) = (true, false));
        self.segment(ToClient, &[], |tcp| tcp.syn = true);
        self.segment(ToServer, &[], |_| {});
        for (direction, bytes) in chunks {
            self.time += Duration::from_millis(if *direction == ToServer { 190 } else { 21 });
            for payload in bytes.chunks(SEGMENT_BYTES) {
                self.segment(*direction, payload, |tcp| tcp.psh = true);
            }
        }
        self.segment(ToServer, &[], |tcp| tcp.fin = true);
        self.segment(ToClient, &[], |tcp| tcp.fin = true);
        self.segment(ToServer, &[], |_| {});
    }

    fn segment(&mut self, direction: Direction, payload: &[u8], flag: impl Fn(&mut TcpHeader)) {
        let (from, to) = (direction.index(), direction.reversed().index());
        let mut tcp =
            TcpHeader::new(self.ports[from], self.ports[to], self.sequences[from], 64_240);
        tcp.ack = true;
        flag(&mut tcp);
        tcp.acknowledgment_number = if tcp.ack { self.sequences[to] } else { 0 };
        self.sequences[from] += payload.len() as u32 + u32::from(tcp.syn || tcp.fin);
        (self.frames, self.time) = (self.frames + 1, self.time + Duration::from_micros(1370));
        let mut ip =
            Ipv4Header::new(0, 64, ip_number::TCP, ADDRESSES[from], ADDRESSES[to]).unwrap();
        ip.identification = self.frames;
        let mut frame = Vec::new();
        PacketBuilder::ethernet2(MACS[from], MACS[to])
            .ip(IpHeaders::Ipv4(ip, Default::default()))
            .tcp_header(tcp)
            .write(&mut frame, payload)
            .unwrap();
        let packet = PcapPacket::new(self.time, frame.len() as u32, &frame).unwrap();
        self.writer.write_packet(&packet).unwrap();
    }
}

#[test]
fn the_committed_capture_is_what_the_two_ends_say() {
    let (uo, mut recorder) = (Uo::default(), Recorder::new());
    for (port, talk) in [(50_300, Talk::login(NEW, KEY, false)), (50_301, game_connection())] {
        let seen = follow(&uo, &FROM_START, &talk.chunks);
        assert_eq!(names(&seen), talk.names);
        let mut with_raw = seen.iter().filter(|it| !it.raw.as_object().unwrap().is_empty());
        assert!(with_raw.all(|seen| seen.name == "compressed_gump"));
        recorder.connection(port, &talk.chunks);
    }
    let (path, capture) = (testdata("captures/uo-session.pcap"), recorder.writer.into_inner());
    if std::env::var_os("GAMEWIRE_REWRITE").is_some() {
        std::fs::write(&path, &capture).unwrap();
    }
    assert!(std::fs::read(&path).unwrap() == capture, "{path:?} is stale: set GAMEWIRE_REWRITE=1");
}
