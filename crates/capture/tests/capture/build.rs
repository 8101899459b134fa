//! Builds packets and capture files.

use std::io::Write;
use std::time::Duration;

pub(crate) const ETHERNET: u16 = 1;
pub(crate) const RAW: u16 = 101;
pub(crate) const TCP: u8 = 6;
pub(crate) const UDP: u8 = 17;
pub(crate) const FIN: u8 = 1;
pub(crate) const SYN: u8 = 2;
pub(crate) const RST: u8 = 4;
pub(crate) const ACK: u8 = 16;

/// Joins arrays, slices and vectors of bytes.
macro_rules! bytes {
    ($($part:expr),* $(,)?) => { [$(&$part[..]),*].concat() };
}
pub(crate) use bytes;

/// A host's number, which is also its port less 1000.
pub(crate) type Host = u32;

fn port(host: Host) -> [u8; 2] {
    ((host + 1000) as u16).to_be_bytes()
}

pub(crate) fn udp_header([from, to]: [Host; 2], data: &[u8]) -> Vec<u8> {
    bytes![port(from), port(to), (data.len() as u16 + 8).to_be_bytes(), [0, 0], data]
}

/// `place` is the field of flags and fragment offset.
pub(crate) fn ipv4(hosts: [Host; 2], id: u16, place: u16, protocol: u8, body: &[u8]) -> Vec<u8> {
    let [from, to] = hosts.map(|host| (10 << 24 | host).to_be_bytes());
    let [length, id, place] = [body.len() as u16 + 20, id, place].map(u16::to_be_bytes);
    bytes![[0x45, 0], length, id, place, [64, protocol, 0, 0], from, to, body]
}

/// From host 1 to host 2.
pub(crate) fn ipv6(protocol: u8, body: &[u8]) -> Vec<u8> {
    let [from, to] = [1, 2].map(|host: u128| (0x2001_0db8 << 96 | host).to_be_bytes());
    bytes![[0x60, 0, 0, 0], (body.len() as u16).to_be_bytes(), [protocol, 64], from, to, body]
}

pub(crate) fn udp_between(hosts: [Host; 2], data: &[u8]) -> Vec<u8> {
    ipv4(hosts, 0, 0, UDP, &udp_header(hosts, data))
}

pub(crate) fn udp(data: &[u8]) -> Vec<u8> {
    udp_between([1, 2], data)
}

pub(crate) fn udp6(data: &[u8]) -> Vec<u8> {
    ipv6(UDP, &udp_header([1, 2], data))
}

pub(crate) fn tcp(hosts: [Host; 2], flags: u8, sequence: u32, ack: u32, data: &[u8]) -> Vec<u8> {
    let [sequence, ack] = [sequence, ack].map(u32::to_be_bytes);
    let rest = [0x50, flags, 0xff, 0xff, 0, 0, 0, 0];
    ipv4(hosts, 0, 0, TCP, &bytes![port(hosts[0]), port(hosts[1]), sequence, ack, rest, data])
}

pub(crate) fn client(flags: u8, sequence: u32, ack: u32, data: &[u8]) -> Vec<u8> {
    tcp([1, 2], flags, sequence, ack, data)
}

pub(crate) fn server(flags: u8, sequence: u32, ack: u32, data: &[u8]) -> Vec<u8> {
    tcp([2, 1], flags, sequence, ack, data)
}

pub(crate) fn ethernet(ether_type: u16, body: &[u8]) -> Vec<u8> {
    bytes![[2; 12], ether_type.to_be_bytes(), body]
}

#[derive(Clone, Copy)]
pub(crate) enum Order {
    Little,
    Big,
}

impl Order {
    pub(crate) fn put<const N: usize>(self, value: u64) -> [u8; N] {
        let mut bytes = *value.to_le_bytes().first_chunk().unwrap();
        if let Self::Big = self {
            bytes.reverse();
        }
        bytes
    }

    pub(crate) fn words(self, values: &[u64]) -> Vec<u8> {
        values.iter().flat_map(|&value| self.put::<4>(value)).collect()
    }

    pub(crate) fn pcap_header(self, magic: u64, link: u64) -> Vec<u8> {
        // The snap length of 16 is a lie, which some writers tell.
        bytes![
            self.put::<4>(magic),
            self.put::<2>(2),
            self.put::<2>(4),
            self.words(&[0, 0, 16, link])
        ]
    }

    pub(crate) fn block(self, kind: u64, body: &[u8]) -> Vec<u8> {
        let body = padded(body);
        let length = self.put::<4>(body.len() as u64 + 12);
        bytes![self.put::<4>(kind), length, body, length]
    }

    pub(crate) fn section(self) -> Vec<u8> {
        let body = bytes![self.put::<4>(0x1a2b_3c4d), self.put::<2>(1), [0, 0], [0xff; 8]];
        self.block(0x0a0d_0d0a, &body)
    }

    pub(crate) fn option(self, code: u64, value: &[u8]) -> Vec<u8> {
        bytes![self.put::<2>(code), self.put::<2>(value.len() as u64), padded(value)]
    }

    pub(crate) fn interface(self, link: u16, snap_length: u64, options: &[u8]) -> Vec<u8> {
        self.block(
            1,
            &bytes![self.put::<2>(link.into()), [0, 0], self.put::<4>(snap_length), options],
        )
    }

    pub(crate) fn packet(self, interface: u64, ticks: u64, frame: &[u8]) -> Vec<u8> {
        let length = frame.len() as u64;
        let fields = self.words(&[interface, ticks >> 32, ticks, length, length]);
        self.block(6, &bytes![fields, padded(frame), self.option(1, b"a comment")])
    }
}

fn padded(bytes: &[u8]) -> Vec<u8> {
    bytes![bytes, vec![0; bytes.len().wrapping_neg() % 4]]
}

/// A pcap file whose clock stands still until it is told to wait.
#[derive(Clone)]
pub(crate) struct Pcap {
    pub(crate) bytes: Vec<u8>,
    time: Duration,
}

impl Pcap {
    pub(crate) fn new(link: u16) -> Self {
        let bytes = Order::Little.pcap_header(0xa1b2_c3d4, link.into());
        Self { bytes, time: Duration::from_secs(1_700_000_000) }
    }

    /// Of raw IP packets.
    pub(crate) fn of(packets: impl IntoIterator<Item = Vec<u8>>) -> Self {
        Self::new(RAW).and(packets)
    }

    pub(crate) fn and(self, frames: impl IntoIterator<Item = Vec<u8>>) -> Self {
        frames.into_iter().fold(self, |pcap, frame| pcap.snapped(&frame, frame.len()))
    }

    pub(crate) fn snapped(mut self, frame: &[u8], kept: usize) -> Self {
        let (seconds, micros) = (self.time.as_secs() as u32, self.time.subsec_micros());
        for field in [seconds, micros, kept as u32, frame.len() as u32] {
            self.bytes.extend_from_slice(&field.to_le_bytes());
        }
        self.bytes.extend_from_slice(&frame[..kept]);
        self
    }

    pub(crate) fn wait(mut self, time: Duration) -> Self {
        self.time += time;
        self
    }
}

pub(crate) fn gzip(bytes: &[u8]) -> Vec<u8> {
    let builder = flate2::GzBuilder::new().filename("a.pcap");
    let mut encoder = builder.write(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub(crate) fn zstd(bytes: &[u8]) -> Vec<u8> {
    ruzstd::encoding::compress_to_vec(bytes, ruzstd::encoding::CompressionLevel::Fastest)
}

pub(crate) fn lz4(bytes: &[u8]) -> Vec<u8> {
    use lz4_flex::frame::{BlockMode, BlockSize, FrameEncoder, FrameInfo};
    let info = FrameInfo::new().block_size(BlockSize::Max64KB).block_mode(BlockMode::Linked);
    let mut encoder = FrameEncoder::with_frame_info(info.content_checksum(true), Vec::new());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}
