//! Finding a flow's protocol, and saying what is missing.

use gamewire::{Dissector, limits};
use gamewire_testkit::config;
use proptest::prelude::*;

use crate::traffic::{CLIENT, Traffic, lines, names, records};

const SERVER: &str = "192.0.2.1:40000";
const RF_PING: &[u8] = b"\x00\x18\x00\x00";
const RF_CONNECT: &[u8] = b"\x01\x03\x00\x42\x01\x00\x00\x00\x00\x00\x00";
const NEXUS_PING: &[u8] = b"\x07\x00\x00\x00\x00\x00\x05";
/// An envelope around opcode 0x0639, under the build key.
fn nexus_envelope() -> Vec<u8> {
    use gamewire::nexus::{Cipher, Wrapper, frame, wrapper::ClientEnvelope};
    let mut stream = Vec::new();
    let message = Wrapper::from(ClientEnvelope {}).wrap(&[0x39, 0x06], &Cipher::BUILD).unwrap();
    frame::write(&message, &mut stream).unwrap();
    stream
}

#[test]
fn what_was_held_back_is_reported_with_its_own_frame() {
    let mut traffic = Traffic::new();
    traffic.udp(SERVER, CLIENT, b"\x00\xf0\x00\x00").udp(CLIENT, SERVER, RF_CONNECT);
    let found = records(&Dissector::new(), &traffic.file);
    let places: Vec<_> =
        found.iter().map(|it| (it["frame"].as_u64(), it["direction"].as_str())).collect();
    assert_eq!(places, [(Some(1), Some("s2c")), (Some(2), Some("c2s"))]);
}

#[test]
fn a_flow_is_probed_up_to_the_limits() {
    let found_after_datagrams = |count: usize| {
        let mut traffic = Traffic::new();
        for _ in 0..count {
            traffic.udp(CLIENT, SERVER, &[0xfe; 9]);
        }
        lines(&Dissector::new(), &traffic.udp(CLIENT, SERVER, RF_CONNECT).file).1.game_flows
    };
    assert_eq!(
        [limits::PROBED_DATAGRAMS - 1, limits::PROBED_DATAGRAMS].map(found_after_datagrams),
        [1, 0]
    );

    let found_after_segments = |count: usize, size: usize| {
        let mut traffic = Traffic::new();
        for index in 0..count {
            traffic.tcp(CLIENT, SERVER, index * size, &vec![0xfe; size]);
        }
        traffic.tcp(CLIENT, SERVER, count * size, &nexus_envelope());
        lines(&Dissector::new(), &traffic.file).1.game_flows
    };
    let counts = [limits::PROBED_SEGMENTS - 1, limits::PROBED_SEGMENTS];
    assert_eq!(counts.map(|count| found_after_segments(count, 1)), [1, 0]);
    assert_eq!([3, 4].map(|count| found_after_segments(count, limits::PROBED_BYTES / 4)), [1, 0]);
}

#[test]
fn a_given_port_overrides_recognition() {
    let mut traffic = Traffic::new();
    traffic.tcp(CLIENT, SERVER, 0, b"").tcp(CLIENT, SERVER, 1, NEXUS_PING);
    let (text, summary) = lines(&Dissector::new(), &traffic.file);
    assert_eq!(
        (text.as_str(), summary.other_ports[0].port, summary.other_ports[0].bytes),
        ("", 40000, 7)
    );
    assert_eq!(
        names(&Dissector::new().with_port(40000, "nexus").unwrap(), &traffic.file),
        ["ping"]
    );
}

#[test]
fn the_traffic_tells_the_server_when_both_ends_have_the_given_port() {
    let mut traffic = Traffic::new();
    traffic.udp(SERVER, "192.0.2.7:40000", RF_PING).udp("192.0.2.7:40000", SERVER, RF_CONNECT);
    let found = records(&Dissector::new().with_port(40000, "rf").unwrap(), &traffic.file);
    assert_eq!([&found[0]["direction"], &found[1]["direction"]], ["s2c", "c2s"]);
}

#[test]
fn a_gap_in_a_stream_is_said_and_reading_goes_on() {
    let (mut traffic, envelope) = (Traffic::new(), nexus_envelope());
    traffic.tcp(CLIENT, SERVER, 0, b"").tcp(CLIENT, SERVER, 1, &envelope);
    traffic.tcp(CLIENT, SERVER, 1 + envelope.len() + 1460, NEXUS_PING);
    let expected = [
        "client_envelope",
        "movement_control_end",
        "1460 bytes of the stream were not captured",
        "ping",
    ];
    assert_eq!(names(&Dissector::new(), &traffic.file), expected);
}

#[test]
fn the_snap_length_is_named_whether_or_not_the_flow_is_known() {
    let mut traffic = Traffic::new();
    traffic.udp(CLIENT, SERVER, RF_CONNECT).snap_length = 30;
    traffic.udp(SERVER, CLIENT, RF_PING).udp(CLIENT, "192.0.2.1:9", RF_CONNECT);
    let found = records(&Dissector::new(), &traffic.file);
    assert_eq!(
        (found.len(), &found[1]["data"], &found[2]["frame"]),
        (3, &"0018".into(), &3.into())
    );
    assert!(
        found[1..]
            .iter()
            .all(|it| it["warning"]["reason"].as_str().unwrap().contains("snap length"))
    );
}

#[test]
fn dns_http_and_tls_are_no_game() {
    let dns =
        b"\x12\x34\x01\x00\x00\x01\x00\x00\x00\x00\x00\x00\x07example\x03org\x00\x00\x01\x00\x01";
    let http = b"GET / HTTP/1.1\r\nHost: example.org\r\nAccept: */*\r\nUser-Agent: a browser of some kind\r\n\r\n";
    let tls =
        [&b"\x16\x03\x01\x02\x00\x01\x00\x01\xfc\x03\x03"[..], &[0x5a; 32], &[0; 474]].concat();
    let mut traffic = Traffic::new();
    for id in 0..=u8::MAX {
        traffic.udp(
            &format!("192.0.2.7:{}", 50000 + u16::from(id)),
            "192.0.2.1:53",
            &[&[id % 4, id], &dns[2..]].concat(),
        );
    }
    traffic.tcp(CLIENT, "192.0.2.1:80", 0, b"").tcp(CLIENT, "192.0.2.1:80", 1, http);
    traffic.tcp(CLIENT, "192.0.2.1:443", 0, b"").tcp(CLIENT, "192.0.2.1:443", 1, &tls);
    let (text, summary) = lines(&Dissector::new(), &traffic.file);
    assert_eq!(text, "");
    assert_eq!(summary.other_ports.iter().map(|it| it.port).collect::<Vec<_>>(), [53, 443, 80]);
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn random_bytes_are_no_game(payloads in prop::collection::vec(prop::collection::vec(any::<u8>(), 1..120), 64)) {
        let (mut traffic, mut sequence) = (Traffic::new(), 1);
        traffic.tcp(CLIENT, SERVER, 0, b"");
        for payload in &payloads {
            traffic.udp(CLIENT, SERVER, payload).tcp(CLIENT, SERVER, sequence, payload);
            traffic.tcp(CLIENT, "192.0.2.1:40001", sequence, payload);
            sequence += payload.len();
        }
        prop_assert_eq!(lines(&Dissector::new(), &traffic.file).0, "");
    }
}

#[test]
fn an_option_that_means_the_same_to_several_protocols_is_set_for_all() {
    let set = |keys: &[&str]| {
        let set_one = |it: Dissector, key: &&str| it.with_option(key, "gbk").unwrap();
        format!("{:?}", keys.iter().fold(Dissector::new(), set_one))
    };
    assert_eq!(set(&["encoding"]), set(&["rf.encoding", "samp.encoding", "uo.encoding"]));
    assert_ne!(set(&["encoding"]), set(&["rf.encoding", "samp.encoding"]));
    let error = Dissector::new().with_option("encoding", "utf-16").unwrap_err();
    assert!(error.to_string().starts_with("encoding=\"utf-16\": needs a"), "{error}");
}

#[test]
fn an_option_that_two_protocols_share_has_to_be_qualified() {
    let error = Dissector::new().with_option("client-version", "0.3.7").unwrap_err();
    let expected =
        "several protocols have \"client-version\": say samp.client-version or uo.client-version";
    assert_eq!(error.to_string(), expected);
    assert!(Dissector::new().with_option("samp.client-version", "0.3.7").is_ok());
    assert!(
        Dissector::new()
            .with_option("sesion-key", "")
            .unwrap_err()
            .to_string()
            .ends_with("`session-key`?")
    );
}
