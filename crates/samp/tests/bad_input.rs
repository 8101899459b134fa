//! Limits, malformed framing, odd forms and edited records.

use gamewire_core::protocol::{Flow, Protocol};
use gamewire_samp::Direction::{ToClient, ToServer};
use gamewire_samp::datagram::{
    Datagram, Frame, Framer, Header, Joiner, Reliability, Resends, Split,
};
use gamewire_samp::rpc::server::ClientMessage;
use gamewire_samp::{Body, Connection, Obfuscation, Observer, Role, Samp, ServerRpc, limits};
use gamewire_testkit::{Seen, check_connection, check_layer, config, encode_layer};
use proptest::collection::vec;
use proptest::prelude::*;

const KEEP_ALIVE: &[u8] = &[23];
const CLIENT: Obfuscation = Obfuscation::Client { server_port: 7777 };

fn names(seen: &[Seen]) -> Vec<&str> {
    seen.iter().map(|seen| seen.name.as_str()).collect()
}

fn from_server(layer: &str, hex: &str) -> Vec<Seen> {
    check_layer(&Samp::default(), layer, ToClient, &hex::decode(hex).unwrap())
}

fn follow(payloads: &[Vec<u8>]) -> Vec<Seen> {
    let chunks = payloads.iter().map(|payload| (ToClient, Some(payload.as_slice())));
    check_connection(&Samp::default(), &Flow::new(7777, false), chunks)
}

fn reliable(message_number: u16) -> Header {
    Header { message_number, reliability: Reliability::RELIABLE, ..Default::default() }
}

fn datagram(header: Header, body: &[u8]) -> Vec<u8> {
    Datagram::default().write(&[Frame::new(header, Body::padded(body))]).unwrap()
}

fn fragment(split_id: u16, index: usize, count: usize, body: &[u8]) -> Vec<u8> {
    let (split_index, split_count) = ((index as u32).into(), (count as u32).into());
    let split = Some(Split { split_id, split_index, split_count });
    datagram(Header { split, ..Default::default() }, body)
}

fn long_message(letters: usize) -> ServerRpc {
    ClientMessage { text: "x".repeat(letters).into(), ..Default::default() }.into()
}

#[test]
fn an_error_names_the_message_the_field_and_the_bit() {
    let bytes = hex::decode("cde803000000").unwrap();
    let seen = check_layer(&Samp::default(), "packet", ToServer, &bytes);
    let expected = "stats_update.drunk_level at bit 40: needs 32 bits, 8 left";
    assert_eq!((seen[0].reason(), &seen[0].data), (expected, &bytes));
}

#[test]
fn a_malformed_rpc_keeps_its_payload_apart_from_the_envelope() {
    let seen = from_server("packet", "140ce40e1ab045676d4683f0");
    assert_eq!(seen[1].reason(), "set_position.position.z at bit 64: needs 32 bits, 0 left");
    assert_eq!(hex::encode(&seen[1].data), "e1ab045676d4683f");
}

#[test]
fn timestamps_do_not_nest() {
    let seen = from_server("packet", "2801000000280200000017");
    assert_eq!(names(&seen), ["timestamp", "error"]);
}

#[test]
fn a_bad_checksum_costs_one_datagram() {
    let sound = CLIENT.hide(&datagram(reliable(0), KEEP_ALIVE));
    let damaged = [&[sound[0] ^ 2], &sound[1..]].concat();
    let chunks = [&damaged, &sound].map(|payload| (ToServer, Some(payload.as_slice())));
    let seen = check_connection(&Samp::default(), &Flow::new(7777, false), chunks);
    assert_eq!(names(&seen), ["error", "datagram", "frame", "detect_lost_connections"]);
    assert!(seen[0].reason().starts_with("obfuscation.checksum at bit 0"));
    assert_eq!(seen[0].data, damaged);
}

#[test]
fn the_frame_after_a_malformed_packet_is_read() {
    let frames =
        [&[6, 1], KEEP_ALIVE].map(|body| Frame::new(Header::default(), Body::padded(body)));
    let seen = from_server("udp", &hex::encode(Datagram::default().write(&frames).unwrap()));
    assert_eq!(names(&seen), ["datagram", "frame", "error", "frame", "detect_lost_connections"]);
}

#[test]
fn odd_forms_come_back_and_usual_ones_have_no_raw_form() {
    let raw = |layer, hex| {
        let seen = from_server(layer, hex);
        assert!(!seen.iter().any(Seen::is_error), "{seen:?}");
        let keys = seen.iter().flat_map(|seen| seen.raw.as_object().unwrap().keys().cloned());
        let mut keys: Vec<_> = keys.collect();
        keys.sort();
        keys.join(" ")
    };
    assert_eq!(raw("packet", "1414f0f0"), "");
    assert_eq!(raw("packet", "1414f0"), "single_length");
    assert_eq!(raw("packet", "1414e00f00"), "length_form");
    assert_eq!(raw("packet", "1481f801"), "is_one_byte");
    assert_eq!(raw("udp", "e300000000870025"), "");
    assert_eq!(raw("udp", "e300000000870125"), "padding");
    assert_eq!(raw("udp", "e30000000087002500"), "spare");
    assert_eq!(raw("udp", "e3ecb1ff"), "has_spare_byte spare");
    assert_eq!(raw("udp", "e2ecb1ecb1"), "acks[0].is_spelt_out");
    assert_eq!(raw("udp", "1907"), "padding");
}

#[test]
fn a_split_count_past_the_limit_is_an_error_and_holds_nothing() {
    for count in [limits::SPLIT_COUNT + 1, u32::MAX as usize] {
        let seen = follow(&[fragment(9, 3, count, b"abc"), datagram(reliable(1), KEEP_ALIVE)]);
        assert_eq!(names(&seen)[2..], ["error", "datagram", "frame", "detect_lost_connections"]);
        assert!(seen[2].reason().ends_with("passes the limit of 4096"), "{}", seen[2].reason());
    }
    let count = limits::SPLIT_COUNT;
    let payloads: Vec<_> =
        (0..count).rev().map(|index| fragment(9, index, count, &[250])).collect();
    assert_eq!(follow(&payloads).last().unwrap().data, vec![250; count]);
}

#[test]
fn one_waiting_packet_too_many_gives_up_the_oldest() {
    let ids = 0..=limits::PENDING_PACKETS as u16;
    let seen = follow(&ids.map(|id| fragment(id, 0, 2, b"abc")).collect::<Vec<_>>());
    let warnings: Vec<_> = seen.iter().filter(|seen| seen.name == "warning").collect();
    let first =
        "split packet 0 had 1 of its 2 fragments when the limit of 64 waiting packets was passed";
    assert_eq!((warnings[0].reason(), &warnings[0].data[..]), (first, &b"abc"[..]));
    assert_eq!(
        warnings[1].reason(),
        "split packet 1 had 1 of its 2 fragments when the input ended"
    );
    assert_eq!(warnings.len(), limits::PENDING_PACKETS + 1);
}

#[test]
fn waiting_bytes_stay_under_their_limit() {
    let (mut connection, mut warnings, mut most) = (Connection::new(7777), 0, 0);
    for index in 0..1000 {
        let payload = fragment(1, index, 2000, &[7; 1400]);
        connection
            .feed(ToClient, &payload, |event| warnings += usize::from(event.item().is_none()));
        most = most.max(connection.held_bytes());
    }
    assert_eq!(warnings, 1);
    assert!(most.abs_diff(limits::PENDING_BYTES) < limits::PENDING_BYTES / 32, "{most}");
}

#[test]
fn a_resend_is_known_to_the_end_of_the_window() {
    for (behind, is_known) in [(limits::RESEND_WINDOW, true), (limits::RESEND_WINDOW + 1, false)] {
        let (mut resends, first) = (Resends::default(), 60_000_u16);
        assert!(
            (0..=behind).all(|step| !resends.is_resend(&reliable(first.wrapping_add(step as u16))))
        );
        assert_eq!(resends.is_resend(&reliable(first)), is_known);
    }
}

#[test]
fn a_long_connection_stays_small_and_takes_no_wrapped_number_for_a_resend() {
    let mut connection = Connection::new(7777);
    assert_eq!(connection.held_bytes(), 0);
    for number in (0..200_000_u32).step_by(64) {
        assert_eq!(
            connection.receive(ToClient, &datagram(reliable(number as u16), KEEP_ALIVE)).len(),
            1
        );
    }
    assert!((4096..6000).contains(&connection.held_bytes()), "{}", connection.held_bytes());
}

#[test]
fn an_edited_packet_is_split_anew() {
    let body = long_message(1200).to_body(ToClient).unwrap();
    let mut frames = Framer::default().frames(&body, Reliability::RELIABLE, 0).unwrap();
    frames.swap(0, 2);
    let mut seen = from_server("udp", &hex::encode(Datagram::default().write(&frames).unwrap()));
    seen.last_mut().unwrap().fields["text"] = "short".into();
    let edited = encode_layer(&Samp::default(), "udp", ToClient, &seen).unwrap();
    assert_eq!(from_server("udp", &hex::encode(edited)).last().unwrap().fields["text"], "short");
}

#[test]
fn a_masked_server_in_mid_connection_gets_one_hint() {
    let plain = datagram(reliable(5), KEEP_ALIVE);
    let (sent, masked) =
        (CLIENT.hide(&plain), Obfuscation::OmpMask { key: 0x1234_5678 }.hide(&plain));
    let chunks = [(ToServer, &sent), (ToClient, &masked), (ToClient, &masked)];
    let chunks = chunks.map(|(direction, payload)| (direction, Some(payload.as_slice())));
    let seen = check_connection(&Samp::default(), &Flow::new(7777, false), chunks);
    assert_eq!(seen.iter().filter(|seen| seen.reason().contains("`omp-key`")).count(), 1);
}

#[test]
fn a_new_request_forgets_the_old_connection() {
    let (frame, request) = (datagram(reliable(0), KEEP_ALIVE), CLIENT.hide(&[24, 0, 0]));
    let mut connection = Connection::new(7777).with_omp_key(7);
    let masked = connection.obfuscation(ToClient).unwrap().hide(&frame);
    assert_eq!([0; 2].map(|_| connection.receive(ToClient, &masked).len()), [1, 0]);
    connection.receive(ToServer, &request);
    assert!(matches!(connection.receive(ToClient, &frame)[..], [Ok(_)]));
}

#[test]
fn a_request_that_comes_again_starts_anew_only_with_the_rest_of_a_handshake() {
    let (request, reply) = ((ToServer, CLIENT.hide(&[24, 0, 0])), (ToClient, vec![25, 0]));
    let [first, second, login] = [(1, KEEP_ALIVE), (2, KEEP_ALIVE), (0, &[11])]
        .map(|(number, body)| (ToServer, CLIENT.hide(&datagram(reliable(number), body))));
    for (between, times) in [(None, 0), (Some(&reply), 1), (Some(&login), 1)] {
        let mut connection = Connection::new(7777);
        for (direction, payload) in
            [&request, &login, &first, &second, &request].into_iter().chain(between)
        {
            assert_eq!(connection.receive(*direction, payload).len(), 1);
        }
        assert_eq!(connection.receive(first.0, &first.1).len(), times);
    }
}

#[test]
fn a_joiner_tells_what_it_gives_up_and_loses_no_more_than_that() {
    let (mut joiner, mut abandoned, mut joined) = (Joiner::default(), Vec::new(), 0);
    for (index, id) in
        (0..2).flat_map(|index| (0..=limits::PENDING_PACKETS as u16).map(move |id| (index, id)))
    {
        let payload = fragment(id, index, 2, &[index as u8]);
        let frame = Datagram::read(&payload).unwrap().1.next().unwrap().unwrap();
        let note = |packet: gamewire_samp::datagram::Abandoned| {
            abandoned.push((packet.split_id(), packet.body().bytes()[0]))
        };
        joined += joiner.join_reporting(&frame, note).unwrap().iter().count();
    }
    assert_eq!((abandoned, joined), (vec![(0, 0), (0, 1)], limits::PENDING_PACKETS));
}

#[test]
fn masked_bytes_that_pass_for_a_frame_give_no_message() {
    let passing = [&datagram(reliable(4), KEEP_ALIVE)[..], &[0xff; 9]].concat();
    let seen = follow(&[passing.clone(), fragment(1, 0, 2, b"abc")]);
    assert_eq!((names(&seen), &seen[0].data), (vec!["error", "warning", "warning"], &passing));
    assert!(seen[1].reason().contains("guess") && seen[2].reason().contains("unread"));
}

#[test]
fn debug_shows_no_key() {
    let connection = Connection::new(7777).with_omp_key(987_654_321);
    let shown = format!(
        "{connection:?} {:?} {:?}",
        connection.obfuscation(ToClient),
        Samp::default().with_omp_key(987_654_321)
    );
    assert_eq!((shown.matches("<redacted>").count(), shown.contains("987654321")), (3, false));
}

#[test]
fn options_refuse_what_they_cannot_take() {
    let bad = [
        ("server-port", "70000"),
        ("client-version", "0.3z"),
        ("encoding", "utf-16"),
        ("omp-key", "0x1"),
    ];
    for (key, value) in bad {
        let setting = Samp::SETTINGS.iter().find(|setting| setting.key() == key).unwrap();
        assert!(
            setting.set(&mut Samp::default(), value).unwrap_err().to_string().starts_with("needs")
        );
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn fragments_join_once_in_any_order_and_however_often_they_come(
        order in Just([0, 1, 2, 3, 0, 2, 2]).prop_shuffle(),
    ) {
        let body = long_message(2000).to_body(ToClient).unwrap();
        let sent = Framer::default().datagrams(&body, Reliability::RELIABLE_ORDERED, 2).unwrap();
        prop_assert!(sent.len() == 4 && sent.iter().all(|payload| payload.len() + 28 <= 576));
        let seen = follow(&order.map(|index: usize| sent[index].clone()));
        let with = |role| seen.iter().filter(move |seen| seen.role == role);
        let texts: Vec<_> = with(Some(Role::Payload)).map(|seen| seen.fields["text"].clone()).collect();
        prop_assert_eq!(texts, ["x".repeat(2000)]);
        prop_assert_eq!((with(Some(Role::Resend)).count(), with(None).count()), (3, 0));
    }

    #[test]
    fn frames_that_collide_lose_nothing(
        parts in vec((0..4_u16, 0..3_u32, 0..4_u32, vec(any::<u8>(), 1..6), 0..8_usize), 1..8),
    ) {
        let frames = parts.iter().map(|(number, index, count, bytes, unused)| {
            let split = Split { split_id: 1, split_index: (*index).into(), split_count: (*count).into() };
            let header = Header { split: (index < count).then_some(split), ..reliable(*number) };
            Frame::new(header, Body::new(bytes, bytes.len() * 8 - unused))
        });
        let plain = Datagram::default().write(&frames.collect::<Vec<_>>()).unwrap();
        check_layer(&Samp::default(), "udp", ToClient, &plain);
        check_layer(&Samp::default(), "udp", ToServer, &CLIENT.hide(&plain));
    }

    #[test]
    fn any_short_payload_loses_nothing(bytes in vec(any::<u8>(), 0..10)) {
        for layer in ["udp", "packet", "rpc"] {
            check_layer(&Samp::default(), layer, ToClient, &bytes);
            check_layer(&Samp::default(), layer, ToServer, &bytes);
        }
        check_layer(&Samp::default(), "udp", ToServer, &CLIENT.hide(&bytes));
    }
}

#[test]
fn the_most_fragments_still_fit_the_mtu_and_one_more_is_refused() {
    const IP_AND_UDP: usize = 28;
    assert!(Framer::with_mtu(46).is_err() && Framer::with_mtu(1501).is_err());
    for mtu in [47, 576, 1500] {
        let most = (usize::from(mtu) - 46) * limits::SPLIT_COUNT;
        let datagrams = |bytes: usize| {
            let body = Body::padded(vec![0xff; bytes]);
            Framer::with_mtu(mtu)?.datagrams(&body, Reliability::RELIABLE_ORDERED, 31)
        };
        let hidden = datagrams(most).unwrap().into_iter().map(|it| CLIENT.hide(&it).len());
        assert!(hidden.max().unwrap() + IP_AND_UDP <= mtu.into(), "{mtu}");
        assert!(datagrams(most + 1).is_err());
    }
}
