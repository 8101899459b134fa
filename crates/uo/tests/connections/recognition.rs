//! Telling a connection from other traffic.

use gamewire_core::protocol::{Protocol, Sample, Verdict};
use gamewire_testkit::{Vector, config};
use gamewire_uo::Direction::{self, ToClient, ToServer};
use gamewire_uo::Uo;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::play::game_connection;
use crate::talk::{Chunk, KEY, NEW, OLD, Talk};
use crate::websocket::through_bridge;

pub(crate) fn sent(chunks: &[Chunk], direction: Direction) -> Vec<u8> {
    chunks.iter().filter(|chunk| chunk.0 == direction).flat_map(|chunk| chunk.1.clone()).collect()
}

pub(crate) fn from_start(bytes: &[u8]) -> Verdict {
    Uo::default().recognise(&Sample::new(bytes, 50_000, 8080).from_start(ToServer))
}

fn mid_stream(bytes: &[u8], source_port: u16, destination_port: u16) -> Verdict {
    Uo::default().recognise(&Sample::new(bytes, source_port, destination_port))
}

fn is_taken(bytes: &[u8]) -> bool {
    let verdicts =
        [from_start(bytes), mid_stream(bytes, 50_000, 80), mid_stream(bytes, 80, 50_000)];
    verdicts.iter().any(|verdict| matches!(verdict, Verdict::Sure(_) | Verdict::Likely(_)))
}

#[test]
fn every_opening_is_recognised_on_any_port_and_never_ruled_out_on_the_way() {
    for (version, is_enciphered) in [(NEW, false), (NEW, true), (OLD, false), (OLD, true)] {
        for talk in [Talk::login, Talk::game].map(|talk| talk(version, KEY, is_enciphered)) {
            for chunks in [through_bridge(&talk.chunks), talk.chunks] {
                let stream = sent(&chunks, ToServer);
                assert_eq!(from_start(&stream), Verdict::Sure(ToServer));
                assert_eq!(mid_stream(&stream, 50_000, 8080), Verdict::Sure(ToServer));
                assert!((0..stream.len()).all(|end| from_start(&stream[..end]) != Verdict::Never));
            }
        }
    }
}

#[test]
fn mid_game_is_likely_on_a_usual_port_only() {
    let chunks = &game_connection().chunks[20..];
    let (client, server) = (sent(chunks, ToServer), sent(chunks, ToClient));
    assert_eq!(mid_stream(&client, 50_000, 2593), Verdict::Likely(ToServer));
    assert_eq!(mid_stream(&server, 2593, 50_000), Verdict::Likely(ToClient));
    assert_eq!(mid_stream(&server[1..], 2593, 50_000), Verdict::Likely(ToClient));
    assert!(!is_taken(&client) && !is_taken(&server));
}

#[test]
fn other_traffic_is_ruled_out_even_on_a_usual_port() {
    let dns = hex::decode("001d12340100000100000000000007").unwrap();
    let foreign = [
        b"GET / HTTP/1.1\r\nHost: example.com\r\n\r\n".to_vec(),
        b"POST / HTTP/1.1\r\nHost: example.com\r\n\r\n".to_vec(),
        through_bridge(&[(ToServer, b"{\"chat\": \"of some other kind\"}".repeat(4))]).remove(2).1,
        sent(&through_bridge(&[(ToServer, b"some other protocol ".repeat(4))]), ToServer),
        [&[0x16, 3, 1, 2, 0, 1, 0, 1, 0xfc, 3, 3][..], &[0x5a; 506]].concat(),
        [&dns[..], b"example\x03com\0\0\x01\0\x01"].concat(),
        vec![0; 104],
        vec![0; 1040],
        (0..=255).collect(),
    ];
    for bytes in foreign {
        assert_eq!(from_start(&bytes), Verdict::Never, "{}", hex::encode(&bytes));
        assert_eq!(mid_stream(&bytes, 50_000, 2593), Verdict::Undecided);
        assert_eq!(mid_stream(&bytes, 2593, 50_000), Verdict::Undecided);
    }
}

#[test]
fn the_other_games_are_not_taken() {
    for vector in ["nexus", "samp", "rf", "gro"].into_iter().flat_map(Vector::of_bytes) {
        assert!(!is_taken(&vector.bytes()), "{}", vector.id());
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn random_bytes_are_not_taken(
        mut bytes in vec(any::<u8>(), 69..300),
        id in prop_oneof![Just(0x80), Just(0x91), Just(0x73), Just(0xa4), any::<u8>()],
    ) {
        bytes[4] = id;
        prop_assert!(!is_taken(&bytes));
    }
}
