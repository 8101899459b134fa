//! Builders that the tests share.

#![allow(dead_code, reason = "each test file uses some of them")]

use gamewire_core::protocol::{Flow, Output, Protocol};
use gamewire_gro::field::PacketType;
use gamewire_gro::fragment::Piece;
use gamewire_gro::prudp::{self, AccessKey, Header};
use gamewire_gro::{Connection, Direction, Edition, Event, Gro, Item, Observer, PrudpPacket};
use gamewire_testkit::{Seen, Vector, check_connection, check_layer, encode_layer};

/// The checksum, worked out apart from the crate's.
pub(crate) fn checksum(bytes: &[u8]) -> u8 {
    let (words, left_over) = bytes.split_at(bytes.len() / 4 * 4);
    let sum: u64 =
        words.iter().enumerate().map(|(at, &byte)| u64::from(byte) << (at % 4 * 8)).sum();
    (sum as u32).to_le_bytes().iter().chain(left_over).map(|&byte| u32::from(byte)).sum::<u32>()
        as u8
}

pub(crate) fn framed(message: &[u8]) -> Vec<u8> {
    let mut frame = [&(message.len() as u32).to_le_bytes(), message].concat();
    frame.push(checksum(&frame));
    frame
}

/// A data packet that is not compressed.
pub(crate) fn piece(sequence: u16, fragment: u8, bytes: &[u8]) -> PrudpPacket {
    let packet = PrudpPacket::data(Piece::new(sequence, fragment, bytes));
    PrudpPacket { compressed: Some(false), ..packet }
}

pub(crate) fn syn() -> PrudpPacket {
    let (packet_type, connection_signature) = (PacketType::SYN, Some(0));
    let header = Header { packet_type, connection_signature, fragment: None, ..Header::default() };
    PrudpPacket { header, ..PrudpPacket::default() }
}

pub(crate) fn datagram(packets: &[PrudpPacket]) -> Vec<u8> {
    let mut bytes = Vec::new();
    prudp::write(packets, AccessKey::default(), &mut bytes).unwrap();
    bytes
}

/// All that a connection reports of these packets from a client, each in a datagram of its own.
pub(crate) fn follow(packets: impl IntoIterator<Item = PrudpPacket>) -> Vec<Seen> {
    let datagrams: Vec<_> = packets.into_iter().map(|packet| datagram(&[packet])).collect();
    let chunks = datagrams.iter().map(|bytes| (Direction::ToServer, Some(bytes.as_slice())));
    check_connection(&Gro::default(), &Flow::new(21032, false), chunks)
}

pub(crate) fn names(seen: &[Seen]) -> Vec<&str> {
    seen.iter().map(|seen| seen.name.as_str()).collect()
}

/// All that a connection of edition 2 reports of these packets, each in a datagram of its own.
pub(crate) fn follow_in_edition_2(
    direction: Direction,
    packets: impl IntoIterator<Item = PrudpPacket>,
) -> Vec<Seen> {
    let (mut connection, mut seen) = (Connection::new().with_edition(Edition::V2), Vec::new());
    let sink = &mut |event: Event<'_, Item>| seen.push(Seen::new(event));
    let mut output = Output::new(direction, sink).traced(true);
    for packet in packets {
        connection.read(&datagram(&[packet]), &mut output);
    }
    connection.finish(&mut output);
    seen
}

/// What a layer finds under edition 2, once its spans and its way back are checked.
pub(crate) fn decode_in_edition_2(layer: &str, bytes: &[u8]) -> Vec<Seen> {
    check_layer(&Gro::default(), layer, Direction::ToServer, bytes);
    let mut seen = Vec::new();
    let sink = &mut |event: Event<'_, Item>| seen.push(Seen::new(event));
    let mut output = Output::new(Direction::ToServer, sink);
    Gro::layer(layer).unwrap().decode(&Gro::default(), bytes, &mut output.in_edition(Edition::V2));
    seen
}

pub(crate) fn encode(layer: &str, seen: &[Seen]) -> gamewire_gro::Result<Vec<u8>> {
    encode_layer(&Gro::default(), layer, Direction::ToServer, seen)
}

/// The vector with this id.
pub(crate) fn vector(id: &str) -> Vector {
    Vector::of_bytes("gro").into_iter().find(|vector| vector.id() == id).unwrap()
}
