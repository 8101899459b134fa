//! Gaps, lost framing, and captures that start late or end early.

use gamewire_core::protocol::{Flow, Output};
use gamewire_testkit::{Seen, check_connection, config};
use gamewire_uo::Direction::{self, ToClient, ToServer};
use gamewire_uo::field::Equipment;
use gamewire_uo::packet::*;
use gamewire_uo::{Connection, Observer, Seed, Uo, Version, huffman, limits};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::openings::key_exchange;
use crate::play::game_connection;
use crate::talk::{Chunk, FROM_START, KEY, NEW, OLD, Talk, follow, names, packet};
use crate::websocket::through_bridge;

const MID_GAME: Flow = Flow::new(2593, false);

/// Follows a connection with a gap in place of the chunk at `lost`.
pub(crate) fn follow_with_gap(chunks: &[Chunk], lost: usize) -> Vec<Seen> {
    follow_with_gaps(chunks, &[lost])
}

fn follow_with_gaps(chunks: &[Chunk], lost: &[usize]) -> Vec<Seen> {
    let (mut connection, mut seen) = (Connection::new(), Vec::new());
    let sink = &mut |event: gamewire_uo::Event<'_, _>| seen.push(Seen::new(event));
    for (index, (direction, bytes)) in chunks.iter().enumerate() {
        let output = &mut Output::new(*direction, sink).traced(true);
        if lost.contains(&index) {
            connection.skip(bytes.len() as u64, output);
        } else {
            connection.read(bytes, output);
        }
    }
    seen
}

#[test]
fn lost_framing_says_where_and_why_and_goes_on_at_a_sound_segment() {
    let mut talk = Talk::game(NEW, KEY, false);
    let (before, stray) = (talk.names.len(), [vec![0xfe, 1, 2], vec![0xff; 9]]);
    talk.chunks.extend(stray.clone().map(|bytes| (ToServer, bytes)));
    talk.client([packet!(Ping { sequence: 1 })]);
    let seen = &follow(&Uo::default(), &FROM_START, &talk.chunks)[before..];
    assert_eq!(names(seen), ["error", "error", "warning", "ping"]);
    assert_eq!([&seen[0].data, &seen[1].data], [&stray[0], &stray[1]]);
    let expected = "id_fe.id at bit 0: 0xfe has no known length, so the framing is lost after 154 \
                    plain bytes (the last good packet was `client_version`); the likely cause is an \
                    earlier packet of another length, as with the wrong `client-version` (the client \
                    states 7.0.50.0), or an id of the shard's own";
    assert_eq!(seen[0].reason(), expected);
    assert!(seen[2].reason().starts_with("it is a guess"));
}

#[test]
fn a_false_length_does_not_swallow_the_packets_after_it() {
    for direction in Direction::BOTH {
        let mut talk = Talk::game(NEW, KEY, false);
        let (before, stray, mut block) = (talk.names.len(), [0x42, 0x70, 0, 1], Vec::new());
        huffman::encode(&stray, &mut block);
        talk.chunks.push((direction, if direction == ToServer { stray.to_vec() } else { block }));
        (0..4).for_each(|_| talk.move_an_item(NEW));
        let mut seen = follow(&Uo::default(), &FROM_START, &talk.chunks).split_off(before);
        seen.retain(|seen| seen.direction == direction);
        assert_eq!((&names(&seen)[..2], seen.len()), (&["error", "warning"][..], 2 + 8));
        assert_eq!(seen[0].data, stray);
        assert!(seen[0].reason().contains("the last good packet was `client_version"));
    }
}

#[test]
fn reading_goes_on_after_a_gap_in_either_direction_and_under_the_cipher() {
    for (is_enciphered, back) in [(false, 4), (false, 3), (true, 4), (true, 3)] {
        let mut talk = Talk::game(NEW, KEY, is_enciphered);
        talk.move_an_item(NEW);
        talk.move_an_item(NEW);
        let seen = follow_with_gap(&talk.chunks, talk.chunks.len() - back);
        assert_eq!(names(&seen[seen.len() - 2..]), ["container_item", "ping"]);
        assert_eq!(seen.iter().filter(|seen| seen.name == "ping").count(), 3);
        let warnings: Vec<_> =
            seen.iter().filter(|it| it.role.is_none()).map(Seen::reason).collect();
        assert!(warnings[0].contains("(the last good packet was `client_version"), "{warnings:?}");
        assert!(warnings[1].starts_with("it is a guess") && warnings.len() == 2, "{warnings:?}");
    }
}

#[test]
fn the_clients_cipher_is_stepped_across_a_gap_up_to_the_limit() {
    for excess in [0, 1] {
        let mut talk = Talk::game(NEW, KEY, true);
        let data = vec![0; limits::CIPHER_GAP_BYTES - 3 + excess].into();
        talk.client([Unknown { id: 0xf0, data }.into()]);
        talk.client([packet!(Ping { sequence: 1 })]);
        let seen = follow_with_gap(&talk.chunks, talk.chunks.len() - 2);
        assert_eq!(names(&seen).contains(&"ping"), excess == 0);
        assert_eq!(seen.iter().any(|seen| seen.reason().contains("too long")), excess == 1);
    }
}

#[test]
fn gaps_cost_the_cipher_no_more_work_than_the_captured_bytes_pay_for() {
    let mut talk = Talk::game(NEW, KEY, true);
    let start = talk.chunks.len();
    for _ in 0..2 {
        talk.client([
            Unknown { id: 0xf0, data: vec![0; limits::CIPHER_GAP_BYTES / 2].into() }.into()
        ]);
        talk.client([packet!(Ping { sequence: 1 })]);
    }
    talk.chunks[start + 2].1.extend([0; 8]);
    let seen = follow_with_gaps(&talk.chunks, &[start, start + 2]);
    assert_eq!(names(&seen).iter().filter(|name| **name == "ping").count(), 1);
    assert_eq!(seen.last().unwrap().reason(), "2 bytes are unread: the cipher is out of step");
}

#[test]
fn a_clients_packets_are_found_inside_a_segment() {
    let mut talk = game_connection();
    talk.chunks.retain(|chunk| chunk.0 == ToServer);
    let whole = follow(&Uo::default(), &FROM_START, &talk.chunks);
    let stream: Vec<u8> = talk.chunks.into_iter().flat_map(|chunk| chunk.1).collect();
    let pieces: Vec<Chunk> =
        stream[stream.len() / 2 + 1..].chunks(100).map(|it| (ToServer, it.to_vec())).collect();
    let mut seen = follow(&Uo::default(), &MID_GAME, &pieces);
    seen.retain(|it| it.role.is_some());
    assert!(seen.len() > 20 && whole.ends_with(&seen), "{:?}", names(&seen));
}

#[test]
fn debug_shows_no_half_of_a_login() {
    let talk = Talk::game(NEW, KEY, false);
    let (mut connection, mut end) = (Connection::new(), gamewire_uo::ServerEnd::new());
    for bytes in [&talk.chunks[0].1[..], &talk.chunks[1].1[..50]] {
        connection.receive(ToServer, bytes);
        end.receive(bytes);
        assert_eq!(end.next_packet(), Ok(None));
    }
    let (shown, password) = (format!("{connection:?} {end:?}"), format!("{:?}", b"made-up"));
    assert!(format!("{:?}", &talk.chunks[1].1[..50]).contains(password.trim_matches(['[', ']'])));
    assert!(
        !shown.contains(password.trim_matches(['[', ']'])) && !shown.contains(&KEY.to_string()),
        "{shown}"
    );
}

#[test]
fn a_capture_may_start_in_mid_game_and_inside_a_block() {
    let talk = game_connection();
    let start = talk.chunks.iter().position(|chunk| chunk.1.len() > 300).unwrap();
    let mut chunks = talk.chunks[start..].to_vec();
    chunks[0].1.drain(..150);
    let seen = follow(&Uo::default(), &MID_GAME, &chunks);
    // Only the rest of the block that the capture starts in is unread.
    assert_eq!((seen[0].name.as_str(), &seen[0].data[..]), ("warning", &chunks[0].1[..13]));
    let found: Vec<_> = names(&seen).into_iter().filter(|name| *name != "warning").collect();
    assert!(found.len() > 300 && talk.names.ends_with(&found), "{found:?}");
}

#[test]
fn an_old_clients_lengths_are_found_in_mid_game() {
    let mut talk = Talk::game(OLD, KEY, false);
    let start = talk.chunks.len();
    talk.server([packet!(Ping { sequence: 1 })]);
    talk.server([packet!(ContainerItem {
        item: ContainedItem { grid: None, ..Default::default() }
    })]);
    let seen = follow(&Uo::default(), &MID_GAME, &talk.chunks[start..]);
    assert_eq!(names(&seen), ["warning", "ping", "warning", "container_item"]);
    assert!(seen[2].reason().ends_with("5.0.9.0 is assumed"));
}

#[test]
fn an_old_clients_layouts_are_found_in_mid_game() {
    let mut talk = Talk::game(OLD, KEY, false);
    let start = talk.chunks.len();
    talk.server([packet!(Ping { sequence: 1 })]);
    let equipment = vec![Equipment { serial: 9.into(), hue: None, ..Default::default() }];
    talk.server([packet!(MobileIncoming { equipment })]);
    let seen = follow(&Uo::default(), &MID_GAME, &talk.chunks[start..]);
    assert_eq!(names(&seen), ["warning", "ping", "warning", "mobile_incoming"]);
}

#[test]
fn a_capture_may_lack_only_the_tcp_handshake() {
    for talk in [Talk::login(NEW, KEY, true), Talk::game(OLD, KEY, true)] {
        let whole = follow(&Uo::default(), &FROM_START, &talk.chunks);
        assert_eq!(follow(&Uo::default(), &MID_GAME, &talk.chunks), whole);
    }
}

#[test]
fn a_server_alone_is_read_by_a_guess_at_the_end_or_past_the_limit() {
    let mut block = Vec::new();
    huffman::encode(&[0x73, 0], &mut block);
    let stream = block.repeat(limits::EARLY_BYTES / block.len());
    let mut connection = Connection::new();
    assert!(connection.receive(ToClient, &stream).is_empty());
    assert!(connection.held_bytes() >= stream.len());
    assert_eq!(connection.receive(ToClient, &block).len(), stream.len() / block.len() + 1);
    assert_eq!(
        names(&follow(&Uo::default(), &FROM_START, &[(ToClient, block)])),
        ["warning", "ping"]
    );
}

#[test]
fn what_never_completes_is_a_warning_with_its_bytes() {
    let stream: Vec<u8> =
        Talk::game(NEW, KEY, false).chunks.drain(..2).flat_map(|it| it.1).collect();
    for (length, start) in [(2, 0), (30, 4)] {
        let seen = follow(&Uo::default(), &FROM_START, &[(ToServer, stream[..length].to_vec())]);
        let last = seen.last().unwrap();
        assert_eq!((last.name.as_str(), &last.data[..]), ("warning", &stream[start..length]));
    }
}

proptest! {
    #![proptest_config(config(400))]

    /// `check_connection` checks each event's spans and error.
    #[test]
    fn no_damage_or_order_upsets_a_connection(
        (is_enciphered, is_bridged, from_start) in any::<(bool, bool, bool)>(),
        (major, opening) in (1..8_u16, 0..6),
        edits in vec((0..5_u8, any::<Index>(), any::<Index>(), any::<u8>()), 1..5),
    ) {
        let version = match major {
            1 => Version::new(1, 25, 35, 0),
            2 => Version::new(2, 0, 3, 0),
            _ => Version::new(major, 0, 9, 0),
        };
        let (mut talk, version) = match opening {
            0 => (Talk::login(version, KEY, is_enciphered), version),
            1 => (key_exchange(), NEW),
            _ => (Talk::open(Seed { seed: KEY }.into(), version, is_enciphered), version),
        };
        talk.enter_game(version, KEY);
        talk.move_an_item(version);
        if opening == 2 {
            let query = if is_enciphered { [0xf1, 0, 64, 2] } else { [0xf1, 0, 4, 0xff] };
            talk.chunks[1].1[..4].copy_from_slice(&query);
        }
        let chunks = if is_bridged { through_bridge(&talk.chunks) } else { talk.chunks };
        let mut chunks: Vec<(Direction, _)> = chunks.into_iter().map(|it| (it.0, Some(it.1))).collect();
        for (kind, which, place, byte) in edits {
            let (which, other) = (which.index(chunks.len()), place.index(chunks.len()));
            match (kind, &mut chunks[which].1) {
                (0, bytes) => *bytes = None,
                (1, Some(bytes)) => bytes.truncate(place.index(bytes.len() + 1)),
                (2 | 3, Some(bytes)) if !bytes.is_empty() => *place.get_mut(bytes) = byte,
                _ => chunks.swap(which, other),
            }
        }
        let chunks = chunks.iter().map(|(to, bytes)| (*to, bytes.as_deref()));
        let seen = check_connection(&Uo::default(), &Flow::new(2593, from_start), chunks);
        prop_assert!(!seen.is_empty());
    }
}
