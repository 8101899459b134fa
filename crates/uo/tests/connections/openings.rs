//! Connections that open with a query or a key exchange, and the Enhanced client's.

use gamewire_core::protocol::{Flow, Protocol, Sample, Verdict};
use gamewire_testkit::{Seen, any_cutting_gives_the_same, check_layer};
use gamewire_uo::Direction::{ToClient, ToServer};
use gamewire_uo::packet::*;
use gamewire_uo::query::{AdminLogin, ShardStatusRequest};
use gamewire_uo::{
    Connection, Edition, Item, Message, Observer, Seed, ServerEnd, ShardQuery, Uo, Version, limits,
};

use crate::recognition::{from_start, sent};
use crate::talk::{Chunk, FROM_START, KEY, NEW, Talk, assert_encodes_again, follow, names, packet};

const SEED: [u8; 4] = [127, 0, 0, 1];

fn query(query: impl Into<ShardQuery>) -> Chunk {
    (ToServer, [&SEED[..], &query.into().encode(ToServer).unwrap()].concat())
}

fn admin_login() -> AdminLogin {
    AdminLogin { account: "wren".into(), password: "made-up".into(), ..Default::default() }
}

/// A connection through both packets of the key exchange.
pub(crate) fn key_exchange() -> Talk {
    let mut talk = Talk::open(Seed { seed: u32::MAX }.into(), NEW, false).with_edition(Edition::V2);
    talk.server([packet!(KeyExchange { public_key: vec![7; 16].into() })]);
    talk.client([packet!(KeyExchangeResponse { public_key: vec![9; 16].into() })]);
    talk.with_edition(Edition::V1)
}

#[test]
fn the_enhanced_client_keys_its_cipher_with_the_version_that_it_states() {
    let (uo, version) = (Uo::default(), Version::new(67, 0, 59, 0));
    let seen = follow(&uo, &FROM_START, &Talk::login(version, KEY, true).chunks);
    assert_eq!(seen[1].fields["version"], "67.0.59.0");
    let mut game = Talk::game(version, KEY, true);
    game.move_an_item(NEW);
    game.names.insert(1, "cipher");
    assert_eq!(names(&follow(&uo, &FROM_START, &game.chunks)), game.names);
}

#[test]
fn compression_starts_after_the_key_exchange() {
    let mut talk = key_exchange();
    talk.enter_game(NEW, KEY);
    for flow in [FROM_START, Flow::new(2593, false)] {
        assert_eq!(names(&follow(&Uo::default(), &flow, &talk.chunks)), talk.names);
    }
    assert_encodes_again(&follow(&Uo::default(), &FROM_START, &talk.chunks), &talk.chunks);
    any_cutting_gives_the_same(Uo::default, &FROM_START, &talk.chunks);

    let (client, server) = (sent(&talk.chunks, ToServer), sent(&talk.chunks, ToClient));
    assert_eq!(from_start(&client), Verdict::Sure(ToServer));
    assert!((0..client.len()).all(|end| from_start(&client[..end]) != Verdict::Never));
    let sample = Sample::new(&server, 8080, 50_000).from_start(ToClient);
    assert_eq!(Uo::default().recognise(&sample), Verdict::Sure(ToClient));

    // The server's bytes may come after all of the client's, or without them.
    for client in [client, Vec::new()] {
        let chunks = [(ToServer, client), (ToClient, server.clone())];
        let mut seen = follow(&Uo::default(), &FROM_START, &chunks);
        seen.retain(|it| it.direction == ToClient && it.role.is_some());
        assert_eq!(names(&seen)[..3], ["key_exchange", "supported_features", "character_list"]);
    }
}

#[test]
fn a_key_exchange_does_not_make_a_client_an_old_one() {
    let (uo, mut login, mut game) = (Uo::default(), key_exchange(), key_exchange());
    login.client([packet!(AccountLogin { account: "wren".into() })]);
    login.server([packet!(ServerRelay { key: KEY })]);
    game.enter_game(NEW, KEY);
    for talk in [login, game] {
        assert_eq!(names(&follow(&uo, &FROM_START, &talk.chunks)), talk.names);
    }
}

#[test]
fn without_a_plain_login_all_after_the_key_exchange_is_enciphered() {
    let mut talk = key_exchange();
    talk.chunks.extend([(ToServer, vec![0x80; 70]), (ToClient, vec![0x73; 8])]);
    talk.chunks.push((ToServer, vec![0x73, 1]));
    let seen = follow(&Uo::default(), &FROM_START, &talk.chunks);
    assert!(seen[3].reason().starts_with("no plain login follows"));
    assert_eq!(names(&seen[4..]), ["enciphered_data"; 3]);
    assert_encodes_again(&seen, &talk.chunks);
    let seen =
        check_layer(&Uo::default(), "client_stream", ToServer, &sent(&talk.chunks, ToServer));
    assert_eq!(names(&seen), ["seed", "key_exchange_response", "warning", "enciphered_data"]);
}

#[test]
fn a_classic_client_may_have_the_same_seed() {
    for version in [NEW, Version::new(2, 0, 3, 0), Version::new(1, 25, 35, 0)] {
        let mut talk = Talk::game(version, u32::MAX, true);
        talk.names.insert(1, "cipher");
        assert_eq!(names(&follow(&Uo::default(), &FROM_START, &talk.chunks)), talk.names);
    }
}

#[test]
fn a_poll_is_answered_with_bare_text_or_a_plain_packet() {
    let stats = ServerPacket::from(ShardStats::default()).encode(ToClient).unwrap();
    for (subcommand, answer, name) in
        [(0xff, b"ServUO, Clients=3\0".to_vec(), "shard_status"), (0xfe, stats, "id_51")]
    {
        let poll = [&SEED[..], &[0xf1, 0, 4, subcommand]].concat();
        assert_eq!(from_start(&poll), Verdict::Sure(ToServer));
        assert!((0..poll.len()).all(|end| from_start(&poll[..end]) == Verdict::Undecided));
        let chunks = [(ToServer, poll), (ToClient, answer)];
        let seen = follow(&Uo::default(), &FROM_START, &chunks);
        assert_eq!(names(&seen), ["seed", "shard_query", name]);
        assert_encodes_again(&seen, &chunks);
        any_cutting_gives_the_same(Uo::default, &FROM_START, &chunks);
    }
}

#[test]
fn a_poll_is_read_under_any_seed() {
    for seed in 0..=255 {
        let mut connection = Connection::new().with_edition(Edition::V2);
        let found = connection.receive(ToServer, &[10, 0, 0, seed, 0xf1, 0, 4, 0xff]);
        assert_eq!(found[1], Ok(Item::ShardQuery(ShardStatusRequest::default().into())));
    }
}

#[test]
fn a_query_of_another_subcommand_is_framed_but_not_recognised() {
    let stream = [&SEED[..], &[0xf1, 0, 5, 0x77, 1, 0x73, 1]].concat();
    assert_eq!(from_start(&stream), Verdict::Never);
    let by_layer = check_layer(&Uo::default(), "client_stream", ToServer, &stream);
    for seen in [follow(&Uo::default(), &FROM_START, &[(ToServer, stream)]), by_layer] {
        assert_eq!(names(&seen), ["seed", "shard_query", "ping"]);
    }
}

#[test]
fn a_status_has_a_limit_and_one_that_never_ends_is_kept() {
    let answer = |letters: usize, end: &[u8]| {
        let text = [&vec![b'x'; letters], end].concat();
        let chunks = [query(ShardStatusRequest::default()), (ToClient, text.clone())];
        let last = follow(&Uo::default(), &FROM_START, &chunks).pop().unwrap();
        assert!(last.data == text);
        last.name
    };
    assert_eq!(answer(limits::SHARD_STATUS_BYTES - 1, &[0]), "shard_status");
    assert_eq!(answer(limits::SHARD_STATUS_BYTES, &[0]), "error");
    assert_eq!(answer(9, &[]), "warning");
}

#[test]
fn all_after_a_consoles_login_is_secret_bytes() {
    let chunks = [query(admin_login()), (ToClient, b"\x73x".into()), (ToServer, b"\x03pw".into())];
    let seen = follow(&Uo::default(), &FROM_START, &chunks);
    assert_eq!(names(&seen), ["seed", "shard_query", "warning", "console_data", "console_data"]);
    assert_encodes_again(&seen, &chunks);
    let late = [&[(ToClient, vec![0xff; 3])], &chunks[..]].concat();
    let seen = follow(&Uo::default(), &Flow::new(2593, false), &late);
    assert!(names(&seen).ends_with(&["console_data"; 2]), "{seen:?}");
    let stream = sent(&chunks, ToServer);
    let seen = check_layer(&Uo::default(), "client_stream", ToServer, &stream);
    assert_eq!(names(&seen), ["seed", "shard_query", "warning", "console_data"]);

    for edition in [Edition::V1, Edition::V2] {
        let found = Connection::new().with_edition(edition).receive(ToServer, &stream);
        let shown = format!("{found:?}");
        for secret in ["made-up", "\x03pw"] {
            assert!(!shown.contains(secret) && !shown.contains(&hex::encode(secret)), "{shown}");
        }
        assert_eq!(shown.matches("<redacted>").count(), 3, "{shown}");
    }
}

#[test]
fn a_query_by_itself_is_a_packet_too() {
    let bytes = ShardQuery::from(admin_login()).encode(ToServer).unwrap();
    let seen = check_layer(&Uo::default(), "packet", ToServer, &bytes);
    assert_eq!((names(&seen), seen.iter().any(Seen::is_error)), (vec!["shard_query"], false));
}

#[test]
fn a_servers_end_gives_the_query() {
    for (asked, is_console) in
        [(ShardQuery::from(ShardStatusRequest::default()), false), (admin_login().into(), true)]
    {
        let mut server = ServerEnd::new().with_edition(Edition::V2);
        for byte in query(asked.clone()).1 {
            assert_eq!(server.query(), None);
            server.receive(&[byte]);
            assert_eq!(server.next_packet(), Ok(None));
        }
        assert_eq!(server.query(), Some(&asked));
        server.receive(&[0x73, 1]);
        assert_eq!((server.next_packet().is_err(), server.is_lost()), (is_console, is_console));
    }
}

#[test]
fn every_query_round_trips() {
    gamewire_testkit::every_member_round_trips::<ShardQuery>(&[ToServer.into()]);
    gamewire_testkit::round_trips::<gamewire_uo::query::ShardStatus>(&[ToClient.into()]);
}
