//! A shard's own ids, and queries.

use gamewire_uo::Direction::ToServer;
use gamewire_uo::end::{ClientEvent, CloseReason, ServerEvent, StreamEnd};
use gamewire_uo::frame::Length;
use gamewire_uo::packet::*;
use gamewire_uo::query::{ShardStatsRequest, ShardStatus, ShardStatusRequest};
use gamewire_uo::{ClientEnd, Edition, Message, Seed, ServerEnd, ShardQuery, Uo, limits};

use crate::pair::*;

fn opaque(id: u8, data: &[u8]) -> Unknown {
    Unknown { id, data: data.to_vec().into() }
}

fn with_lengths(lengths: &[(u8, Length)]) -> Pair {
    let client = client_of(Seed { seed: KEY }, NEW);
    let (client, server) = lengths.iter().fold((client, ServerEnd::new()), |ends, &(id, it)| {
        (ends.0.with_length(id, it), ends.1.with_length(id, it))
    });
    Pair::new(client, server, 1)
}

/// A pair whose client has sent this query.
fn asked(query: impl Into<ShardQuery>) -> Pair {
    let (query, mut bytes) = (query.into(), Vec::new());
    let client = client_of(Seed { seed: 9 }, NEW).enciphered().with_edition(Edition::V2);
    let mut pair = Pair::new(client, ServerEnd::new().with_edition(Edition::V2), 1);
    pair.client.send_query(&query, &mut bytes).unwrap();
    assert!(pair.client.send_query(&query, &mut bytes).is_err());
    assert_eq!(pair.carry_to_server(bytes)[1..], [ServerEvent::Query(query)]);
    pair
}

fn status(text: &str) -> ShardStatus {
    ShardStatus { text: text.into() }
}

#[test]
fn a_shards_own_ids_are_framed_both_ways() {
    let mut pair =
        with_lengths(&[(0xfe, Length::Fixed(3)), (0xff, Length::Stated), (0x73, Length::Fixed(4))]);
    pair.play();
    for (id, data, wire) in [
        (0xfe, &[1, 2][..], &[0xfe, 1, 2][..]),
        (0xff, &[1, 2], &[0xff, 0, 5, 1, 2]),
        (0xff, &[], &[0xff, 0, 3]),
        (0x73, &[1, 2, 3], &[0x73, 1, 2, 3]),
    ] {
        pair.up(opaque(id, data).into());
        assert_eq!(pair.capture.last().unwrap().1, wire);
        pair.down(opaque(id, data).into());
    }
    let mut out = Vec::new();
    for misfit in [opaque(0xfe, &[1]).into(), Ping::default().into()] {
        assert!(pair.client.send(&misfit, &mut out).is_err() && out.is_empty());
    }
}

#[test]
fn an_end_sends_no_ping_whose_id_the_shard_has_taken() {
    let mut pair = with_lengths(&[(0x73, Length::Fixed(4))]);
    pair.play();
    pair.poll_client();
    pair.now += limits::PING_INTERVAL;
    assert_eq!(polled(&mut pair.client, pair.now), b"");
}

#[test]
fn the_usual_length_changes_nothing_and_the_last_one_counts() {
    let mut pair = with_lengths(&[(0x73, Length::Stated), (0x73, Length::Fixed(2))]);
    pair.play();
    pair.up(Ping::default().into());
}

#[test]
fn a_length_of_zero_is_none() {
    let mut pair = with_lengths(&[(0xfe, Length::Fixed(0))]);
    pair.play();
    let found = pair.carry_to_server(vec![0xfe]);
    assert!(matches!(found[..], [_, ServerEvent::Closed(CloseReason::Broken(_))]));
}

#[test]
fn a_longer_game_login_starts_the_compression_too() {
    let mut pair = with_lengths(&[(0x91, Length::Fixed(67))]);
    let body = [&game_login().encode(ToServer).unwrap()[1..], &[1, 2]].concat();
    pair.up(opaque(0x91, &body).into());
    pair.down(Ping::default().into());
    assert_ne!(pair.capture[1].1, [0x73, 0]);
}

#[test]
fn a_query_is_answered_with_text_or_a_packet() {
    let (mut pair, mut bytes) = (asked(ShardStatusRequest::default()), Vec::new());
    pair.server.answer(&status("Larkfield, Clients=3"), &mut bytes).unwrap();
    assert_eq!(pair.carry_to_client(bytes), [ClientEvent::Status(status("Larkfield, Clients=3"))]);
    assert_eq!(pair.observe(&Uo::default()).last().unwrap().name, "shard_status");

    let mut pair = asked(ShardStatsRequest::default());
    assert!(pair.server.answer(&status(""), &mut Vec::new()).is_err());
    pair.down(ShardStats::default().into());
}

#[test]
fn a_status_has_a_limit_at_both_ends() {
    let Pair { mut server, client, .. } = asked(ShardStatusRequest::default());
    for (letters, fits) in
        [(limits::SHARD_STATUS_BYTES - 1, true), (limits::SHARD_STATUS_BYTES, false)]
    {
        let (text, mut client): (String, ClientEnd) = ("x".repeat(letters), client.clone());
        assert_eq!(server.answer(&status(&text), &mut Vec::new()).is_ok(), fits);
        client.receive(&[text.as_bytes(), &[0]].concat());
        assert_eq!(matches!(client.next_event(), Some(ClientEvent::Status(_))), fits);
        assert_eq!(client.is_closed(), !fits);
    }
}
