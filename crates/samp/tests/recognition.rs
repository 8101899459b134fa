//! Which payloads are taken for the game's.

use gamewire_core::protocol::{Protocol, Sample, Verdict};
use gamewire_samp::Direction::{ToClient, ToServer};
use gamewire_samp::Samp;
use gamewire_testkit::{Vector, config};
use proptest::prelude::*;

fn verdict(bytes: &[u8], source_port: u16, destination_port: u16) -> Verdict {
    Samp::default().recognise(&Sample::new(bytes, source_port, destination_port))
}

fn is_taken(bytes: &[u8]) -> bool {
    let verdicts = [verdict(bytes, 50_000, 7777), verdict(bytes, 7777, 50_000)];
    verdicts.iter().any(|verdict| matches!(verdict, Verdict::Likely(_) | Verdict::Sure(_)))
}

#[test]
fn whole_messages_and_queries_are_recognised_on_any_port() {
    let mut count = 0;
    for vector in Vector::of_bytes("samp") {
        let port = vector.options().find(|option| option.0 == "server-port");
        let port = port.map_or(7777, |option| option.1.parse().unwrap());
        let is_query = vector.id().contains("query") && !vector.is_error();
        if !is_query
            && !["-frame-", "-live-", "other-port"].iter().any(|it| vector.id().contains(it))
            || vector.is_error()
        {
            continue;
        }
        let (found, expected) = match vector.direction() {
            ToServer => (verdict(&vector.bytes(), 50_000, port), Verdict::Sure(ToServer)),
            ToClient if is_query => {
                (verdict(&vector.bytes(), port, 50_000), Verdict::Sure(ToClient))
            }
            ToClient => (verdict(&vector.bytes(), port, 50_000), Verdict::Likely(ToClient)),
        };
        assert_eq!(found, expected, "{}", vector.id());
        count += 1;
    }
    assert!(count > 30, "{count}");
}

#[test]
fn a_query_tells_its_direction_where_no_port_does() {
    let request = b"SAMP\xc0\x00\x02\x01\x00\x00c";
    assert_eq!(verdict(request, 1000, 2000), Verdict::Sure(ToServer));
    assert_eq!(verdict(&[&request[..], &[0, 0]].concat(), 2000, 1000), Verdict::Sure(ToClient));
}

#[test]
fn other_traffic_is_not_taken() {
    let dns = b"\x20\x2a\x01\x00\x00\x01\0\0\0\0\0\0\x07example\x03org\0\0\x01\0\x01";
    let tls = b"\x16\x03\x01\x00\x2f\x01\x00\x00\x2b\x03\x03";
    for bytes in [&dns[..], tls, b"GET / HTTP/1.1\r\n\r\n", b"SAMPLE TEXT OF SOME LENGTH"] {
        assert!(!is_taken(bytes), "{bytes:?}");
    }
    for (first, length) in
        (0..=u8::MAX).flat_map(|first| (0..80).map(move |length| (first, length)))
    {
        let counting: Vec<u8> = (0..length).map(|step| first.wrapping_add(step)).collect();
        assert!(!is_taken(&counting), "{counting:?}");
    }
    assert!((0..1600).all(|length| !is_taken(&vec![0; length])));
    for vector in ["gro", "nexus", "rf", "uo"].into_iter().flat_map(Vector::of_bytes) {
        assert!(!is_taken(&vector.bytes()), "{}", vector.id());
    }
}

proptest! {
    #![proptest_config(config(5000))]

    #[test]
    fn random_bytes_are_not_taken(bytes in prop::collection::vec(any::<u8>(), 0..120)) {
        prop_assert!(!is_taken(&bytes));
    }
}
