//! Resends, the client's version, and telling the protocol from others.

use gamewire_core::protocol::{Flow, Protocol, Sample, Verdict};
use gamewire_rf::Direction::{self, ToClient, ToServer};
use gamewire_rf::extension::Dash;
use gamewire_rf::field::GameVersion;
use gamewire_rf::limits::REMEMBERED_SEQUENCES;
use gamewire_rf::packet::{ChatLine, JoinRequest};
use gamewire_rf::reliable::ReliableConnectRequest;
use gamewire_rf::{Connection, Datagram, Message, Observer, PORT, Reliable, Rf, Role};
use gamewire_testkit::{self as testkit, Vector};
use proptest::collection::vec;
use proptest::prelude::*;

fn chat(sequence: u16, send_time: u32) -> Vec<u8> {
    Datagram::reliable(sequence, send_time, ChatLine::default()).encode(ToServer).unwrap()
}

fn is_new(connection: &mut Connection, direction: Direction, sequence: u16) -> bool {
    !connection.receive(direction, &chat(sequence, 0)).is_empty()
}

#[test]
fn a_resend_is_one_record_that_keeps_its_bytes() {
    let (first, again) = (chat(5, 100), chat(5, 850));
    let datagrams = [(ToServer, Some(&first[..])), (ToServer, Some(&again[..]))];
    let seen = testkit::check_connection(&Rf::default(), &Flow::new(PORT, false), datagrams);
    let roles: Vec<_> = seen.iter().filter_map(|seen| seen.role).collect();
    assert_eq!(roles, [Role::Wrapper, Role::Payload, Role::Resend]);
    assert_eq!(testkit::encode_layer(&Rf::default(), "datagram", ToServer, &seen[2..]), Ok(again));
}

#[test]
fn each_direction_has_its_own_numbers_until_the_next_connect_request() {
    let connection = &mut Connection::new();
    assert!(is_new(connection, ToServer, 1) && is_new(connection, ToClient, 1));
    assert!(is_new(connection, ToServer, 0), "a late datagram is no resend");
    assert!(!is_new(connection, ToServer, 1) && !is_new(connection, ToClient, 1));

    let request = Reliable::from(ReliableConnectRequest::default()).encode(ToServer).unwrap();
    assert_eq!(request, [1, 3, 0, 0x42, 1, 0, 0, 0, 0, 0, 0]);
    connection.receive(ToServer, &request);
    assert!(is_new(connection, ToServer, 1) && is_new(connection, ToClient, 1));
}

#[test]
fn other_packets_under_a_used_number_start_the_count_anew() {
    let mut connection = Connection::new();
    let mut is_new = |sequence, text: &str| {
        let line = ChatLine { text: text.into(), ..Default::default() };
        let datagram = Datagram::reliable(sequence, 0, line).encode(ToServer).unwrap();
        !connection.receive(ToServer, &datagram).is_empty()
    };
    assert!(is_new(0, "hello") && is_new(1, "gg"));
    assert!(is_new(0, "back!") && is_new(1, "gg"));
    assert!(!is_new(0, "back!") && !is_new(1, "gg"));
}

#[test]
fn text_is_in_the_given_code_page_at_every_layer() {
    let rf = Rf::default().with_code_page("gbk".parse().unwrap());
    let packet = b"\x0c\x06\x00\x01\x00\xc4\xe3\xba\x00";
    let reliable = [&b"\x01\x01\0\0\0\x09\0\0\0\0\0"[..], packet].concat();
    for seen in [
        testkit::check_layer(&rf, "packets", ToClient, packet),
        testkit::check_layer(&rf, "datagram", ToClient, &reliable),
        testkit::check_connection(&rf, &Flow::new(PORT, false), [(ToClient, Some(&reliable[..]))]),
    ] {
        assert_eq!(seen.last().unwrap().fields["text"], "你\u{fffd}");
    }
}

#[test]
fn numbers_are_remembered_up_to_the_limit_and_across_the_wrap() {
    let (connection, remembered) = (&mut Connection::new(), REMEMBERED_SEQUENCES as u16);
    assert_eq!(connection.held_bytes(), 0);
    for sequence in (0..=u16::MAX).chain(0..100) {
        assert!(is_new(connection, ToServer, sequence), "{sequence}");
    }
    assert!(!is_new(connection, ToServer, 100_u16.wrapping_sub(remembered)));
    assert!(is_new(connection, ToServer, 99_u16.wrapping_sub(remembered)));
    assert_eq!(connection.held_bytes(), 4 * REMEMBERED_SEQUENCES);
}

#[test]
fn the_join_tells_the_clients_version() {
    let dash = Dash { version_major: 1, version_minor: 9, ..Default::default() };
    for (request, expected) in [
        (JoinRequest::default(), "1.2"),
        (JoinRequest { version: GameVersion(0x92), ..Default::default() }, "protocol 0x92"),
        (JoinRequest { extension: Some(dash.into()), ..Default::default() }, "Dash Faction 1.9"),
    ] {
        let mut connection = Connection::new();
        assert_eq!(connection.client_version(), None);
        connection.receive(ToServer, &Datagram::unreliable(request).encode(ToServer).unwrap());
        assert_eq!(connection.client_version().as_deref(), Some(expected));
    }
}

fn verdict(bytes: &[u8], source_port: u16, destination_port: u16) -> Verdict {
    Rf::default().recognise(&Sample::new(bytes, source_port, destination_port))
}

fn is_taken(bytes: &[u8]) -> bool {
    matches!(verdict(bytes, 40000, 50000), Verdict::Likely(_) | Verdict::Sure(_))
}

#[test]
fn what_a_datagram_holds_counts_before_its_ports() {
    use Verdict::{Likely, Sure, Undecided};

    let update =
        "00 261f00 fd02ba14 01 518a 00404e43 00808543 00003fc2 bb01 9bd6 08 0cc291 ffffffff";
    let ack = "01 00 00 0000 0400 00000000 07000000";
    for (datagram, ports, expected) in [
        ("01 03 9c 4201 0000 12345678", (PORT, 9000), Sure(ToServer)),
        ("01 06 9c bdfe 0000 12345678", (1, 2), Sure(ToServer)),
        ("00 010800 8900000000000000", (9000, PORT), Sure(ToClient)),
        ("00 010800 8800000000000000", (1, 2), Undecided),
        ("00 000b00 46524c4e04050041465452", (PORT, PORT), Sure(ToServer)),
        ("00 000000", (PORT, PORT), Likely(ToServer)),
        ("00 000000", (1, 2), Undecided),
        ("02 06 0400 00000000 0a00 00", (PORT, 18444), Sure(ToServer)),
        ("02 06 0200 00000000 0a00", (18444, 1), Sure(ToClient)),
        ("02 06 0700 00000000 0a00", (1, 2), Sure(ToClient)),
        (update, (PORT, PORT), Likely(ToClient)),
        (update, (9000, PORT), Likely(ToClient)),
        ("00 190000", (1, 2), Likely(ToServer)),
        ("00 0c0300 010000", (PORT, 2), Likely(ToClient)),
        (ack, (1, PORT), Likely(ToServer)),
        (ack, (PORT, PORT), Undecided),
        ("5d", (1, PORT), Undecided),
        ("5d", (1, 2), Verdict::Never),
    ] {
        let bytes = hex::decode(datagram.replace(' ', "")).unwrap();
        assert_eq!(verdict(&bytes, ports.0, ports.1), expected, "{datagram}");
    }
}

#[test]
fn other_traffic_is_not_taken_for_the_game() {
    assert!(!is_taken(b"GET / HTTP/1.1\r\nHost: example.com\r\n\r\n"));
    assert!(!is_taken(b"\x16\x03\x01\x00\x05\x01\x00\x00\x01\x00"));
    for length in 0..1500 {
        assert!(!is_taken(&vec![0; length]));
        for first in 0..3 {
            assert!(!is_taken(&(first..length).map(|byte| byte as u8).collect::<Vec<_>>()));
        }
    }
    for id in 0..0x300_u16 {
        for flags in [[0x01, 0x00], [0x01, 0x20], [0x81, 0x80], [0x00, 0x00], [0x84, 0x00]] {
            let question = b"\0\x01\0\0\0\0\0\0\x07example\x03com\0\0\x01\0\x01";
            assert!(!is_taken(&[&id.to_be_bytes()[..], &flags, question].concat()), "{id}");
        }
    }
    for game in ["gro", "nexus", "samp", "uo"] {
        for vector in Vector::of_bytes(game) {
            assert!(!is_taken(&vector.bytes()), "{}", vector.id());
        }
    }
}

proptest! {
    #![proptest_config(testkit::config(3000))]

    #[test]
    fn random_bytes_are_not_taken_for_the_game(channel in 0..3_u8, rest in vec(any::<u8>(), 0..64)) {
        prop_assert!(!is_taken(&[&[channel], &rest[..]].concat()));
    }
}
