//! Finding the game and its server on any port, and nothing else.

mod common;

use common::{datagram, framed, piece, syn};
use gamewire_core::protocol::{Protocol, Sample, Verdict};
use gamewire_gro::Direction::{ToClient, ToServer};
use gamewire_gro::do_message::{DoBundle, DoRmcCall};
use gamewire_gro::field::{Handle, PacketFlags, StreamType};
use gamewire_gro::{DoMessage, Gro, Message, PrudpPacket};
use gamewire_testkit::{self as testkit, Vector};
use proptest::collection::vec;
use proptest::prelude::*;

fn verdict(packet: PrudpPacket, source_port: u16, destination_port: u16) -> Verdict {
    Gro::default().recognise(&Sample::new(&datagram(&[packet]), source_port, destination_port))
}

fn is_claimed(bytes: &[u8]) -> bool {
    [5000, 21032].into_iter().any(|port| {
        let verdict = Gro::default().recognise(&Sample::new(bytes, 40000, port));
        !matches!(verdict, Verdict::Never | Verdict::Undecided)
    })
}

fn bundled_call(station: u32) -> PrudpPacket {
    let call = DoRmcCall { source_station: Handle(station), ..Default::default() };
    let bundle = DoMessage::from(DoBundle::of(&[call.into()]).unwrap());
    piece(9, 0, &framed(&bundle.encode(ToServer).unwrap()))
}

#[test]
fn a_syn_comes_from_the_client_whatever_the_ports() {
    assert_eq!(verdict(syn(), 21032, 50000), Verdict::Sure(ToServer));
}

#[test]
fn in_mid_connection_a_usual_port_tells_the_server() {
    assert_eq!(verdict(piece(9, 2, b"a"), 21032, 1000), Verdict::Sure(ToClient));
}

#[test]
fn on_other_ports_a_station_or_a_signature_does() {
    assert_eq!(verdict(bundled_call(0x05c0_0001), 60000, 1000), Verdict::Sure(ToClient));
    assert_eq!(verdict(bundled_call(0x05c0_0002), 1000, 60000), Verdict::Sure(ToServer));
    let mut packet = piece(9, 2, b"a");
    packet.header.signature = 0x1234_5679;
    assert_eq!(verdict(packet, 1000, 60000), Verdict::Sure(ToServer));
}

#[test]
fn failing_all_that_the_lower_port_is_a_guess_that_acks_and_pieces_do_not_make() {
    assert_eq!(verdict(piece(9, 2, b"a"), 1000, 60000), Verdict::Undecided);
    let mut packet = piece(9, 0, &framed(&[0xfe]));
    assert_eq!(verdict(packet.clone(), 1000, 60000), Verdict::Likely(ToClient));
    packet.header.flags = PacketFlags::ACK;
    assert_eq!(verdict(packet, 1000, 60000), Verdict::Undecided);
}

#[test]
fn a_lobbys_client_has_the_virtual_port_15() {
    let mut packet = piece(9, 0, b"a");
    (packet.header.source_type, packet.header.source_port) = (StreamType::RV_SEC, 15);
    packet.header.destination_type = StreamType::RV_SEC;
    assert_eq!(verdict(packet, 1000, 60000), Verdict::Likely(ToServer));
}

#[test]
fn a_bad_checksum_does_not_end_the_asking() {
    let mut bytes = datagram(&[syn()]);
    bytes[3] ^= 1;
    assert_eq!(Gro::default().recognise(&Sample::new(&bytes, 1, 2)), Verdict::Undecided);
}

#[test]
fn other_traffic_is_not_claimed() {
    let dns =
        b"\x11\x11\x01\x00\x00\x01\x00\x00\x00\x00\x00\x00\x07example\x03com\x00\x00\x01\x00\x01";
    let tls = b"\x16\x03\x01\x00\x05\x01\x00\x00\x01\x00\x00\x00\x00\x00";
    let counting: Vec<u8> = (0..=255).collect();
    for bytes in [dns, &b"GET / HTTP/1.1\r\n\r\n"[..], tls, &[0; 64], &counting, &[]] {
        assert!(!is_claimed(bytes), "{bytes:?}");
    }
    for vector in ["nexus", "rf", "samp", "uo"].into_iter().flat_map(Vector::of_bytes) {
        assert!(!is_claimed(&vector.bytes()), "{}", vector.id());
    }
}

proptest! {
    #![proptest_config(testkit::config(2000))]

    #[test]
    fn random_bytes_are_not_claimed(bytes in vec(any::<u8>(), 0..64)) {
        prop_assert!(!is_claimed(&bytes));
    }
}
