//! IP fragments.

use std::ops::Range;

use crate::build::*;
use crate::record::*;

const TEXT: &str = "> 0123456789abcdefghij";

fn body() -> Vec<u8> {
    udp_header([1, 2], &TEXT.as_bytes()[2..])
}

fn piece_of(body: &[u8], protocol: u8, id: u16, range: Range<usize>) -> Vec<u8> {
    let place = u16::from(range.end < body.len()) << 13 | (range.start / 8) as u16;
    ipv4([1, 2], id, place, protocol, &body[range])
}

pub(crate) fn piece(id: u16, range: Range<usize>) -> Vec<u8> {
    piece_of(&body(), UDP, id, range)
}

#[test]
fn fragments_join_in_any_order_overlapped_or_doubled() {
    let orders: [&[Range<usize>]; 5] = [
        &[0..8, 8..16, 16..28],
        &[16..28, 8..16, 0..8],
        &[0..8, 16..28, 8..16],
        &[0..16, 24..28, 8..24],
        &[0..16, 0..16, 16..28, 16..28, 0..28],
    ];
    for order in orders {
        let pcap = Pcap::of(order.iter().map(|range| piece(7, range.clone())));
        assert_eq!(pcap.events(), [TEXT, END], "{order:?}");
    }
}

#[test]
fn datagrams_may_interleave_and_carry_tcp() {
    let segment = &client(ACK, 1, 1, b"stream")[20..];
    let [head, tail] = [0..8, 8..26].map(|range| piece_of(segment, TCP, 1, range));
    let pcap =
        Pcap::of([piece(1, 0..8), head, piece(2, 8..28), tail, piece(2, 0..8), piece(1, 8..28)]);
    assert_eq!(pcap.events(), ["> stream", TEXT, TEXT, END, END]);
}

#[test]
fn ipv6_fragments_may_hold_extension_headers() {
    let body = bytes![[UDP], [0; 7], body()];
    let tail = ipv6(44, &bytes![[60, 0, 0, 16, 9, 9, 9, 9], body[16..]]);
    let head = ipv6(44, &bytes![[60, 0, 0, 1, 9, 9, 9, 9], body[..16]]);
    assert_eq!(Pcap::of([tail, head.clone(), head]).events(), [TEXT, END]);
}

#[test]
fn a_datagram_that_never_completes_is_reported() {
    let record = Pcap::of([udp(b"x"), piece(7, 0..8), piece(7, 16..28)]).record();
    assert_eq!(record.events, ["> x", "warning 2", END]);
    let message = "fragmented IP datagram 7 from 10.0.0.1 to 10.0.0.2 is dropped with 20 bytes: \
                   the rest was not captured";
    assert_eq!(record.messages, [message]);
}

#[test]
fn a_reused_id_does_not_mix_two_datagrams() {
    for stale in [piece_of(&[b'x'; 28], UDP, 7, 8..16), piece_of(&[b'x'; 48], UDP, 7, 40..48)] {
        let pcap = Pcap::of([stale, piece(7, 8..28), piece(7, 0..8)]);
        assert_eq!(pcap.events(), ["warning 1", TEXT, END]);
    }
}

#[test]
fn a_snapped_fragment_is_a_loss_on_its_flow() {
    let pcap = Pcap::of([]).snapped(&piece(7, 0..16), 31).and([piece(7, 16..28)]);
    assert_eq!(pcap.events(), [">012! 17 SnapLength", END]);
}

#[test]
fn a_fragment_cannot_reach_past_64_kib() {
    let record = Pcap::of([ipv4([1, 2], 7, 0x1fff, UDP, &[0; 8])]).record();
    assert_eq!(record.messages, ["a packet with a malformed IP fragment header is skipped"]);
}
