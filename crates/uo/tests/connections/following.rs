//! The state machine: seeds, ciphers, versions, and the start of compression.

use gamewire_core::protocol::Protocol;
use gamewire_testkit::any_cutting_gives_the_same;
use gamewire_uo::Direction::{ToClient, ToServer};
use gamewire_uo::packet::*;
use gamewire_uo::{Connection, Observer, Seed, Uo, Version, huffman, limits};

use crate::play::game_connection;
use crate::talk::{FROM_START, KEY, NEW, OLD, Talk, follow, names, packet};

/// One version on each side of the changes that matter before the client states it.
const VERSIONS: [Version; 4] = [NEW, Version::new(7, 0, 2, 1), Version::new(6, 0, 9, 0), OLD];

fn after_login(version: Version, key: u32, is_enciphered: bool) -> Uo {
    let (uo, login) = (Uo::default(), Talk::login(version, key, is_enciphered));
    assert_follows(&uo, &login, is_enciphered);
    uo
}

fn assert_follows(uo: &Uo, talk: &Talk, is_enciphered: bool) {
    let mut expected = talk.names.clone();
    expected.splice(1..1, is_enciphered.then_some("cipher"));
    assert_eq!(names(&follow(uo, &FROM_START, &talk.chunks)), expected);
}

#[test]
fn both_connections_are_followed_for_each_version_and_cipher_however_they_are_cut() {
    for (version, is_enciphered) in VERSIONS.into_iter().flat_map(|it| [(it, false), (it, true)]) {
        let login = Talk::login(version, KEY, is_enciphered);
        any_cutting_gives_the_same(Uo::default, &FROM_START, &login.chunks);
        let mut game = Talk::game(version, KEY, is_enciphered);
        game.move_an_item(version);
        for uo in [after_login(version, KEY, is_enciphered), Uo::default()] {
            assert_follows(&uo, &game, is_enciphered);
            any_cutting_gives_the_same(|| uo.clone(), &FROM_START, &game.chunks);
        }
    }
}

#[test]
fn a_packet_is_reported_with_its_last_byte() {
    let (uo, mut talk) = (after_login(NEW, KEY, true), Talk::game(NEW, KEY, true));
    talk.chunks.truncate(2);
    let mut connection = uo.connect(&FROM_START);
    let stream = talk.chunks.iter().flat_map(|chunk| &chunk.1);
    let found = stream.map(|&byte| connection.receive(ToServer, &[byte]).len());
    let found: Vec<_> = (1..).zip(found).filter(|it| it.1 > 0).collect();
    assert_eq!(found, [(4, 1), (69, 2)]);
}

#[test]
fn blocks_need_not_line_up_with_packets() {
    for (mut talk, block_bytes) in [
        (game_connection(), 700),
        (Talk::game(OLD, KEY, false), 1),
        (Talk::game(NEW, KEY, false), 3),
    ] {
        for (_, bytes) in talk.chunks.iter_mut().filter(|chunk| chunk.0 == ToClient) {
            let mut plain = Vec::new();
            huffman::Decoder::new().decode(&std::mem::take(bytes), &mut plain);
            plain.chunks(block_bytes).for_each(|block| huffman::encode(block, bytes));
        }
        assert_follows(&Uo::default(), &talk, false);
    }
}

#[test]
fn a_client_may_go_on_without_reconnecting() {
    for version in [NEW, OLD] {
        let mut talk = Talk::login(version, KEY, false);
        talk.enter_game(version, KEY);
        talk.move_an_item(version);
        assert_follows(&Uo::default(), &talk, false);
        any_cutting_gives_the_same(Uo::default, &FROM_START, &talk.chunks);
    }
}

#[test]
fn a_key_may_start_as_the_long_seed_does() {
    let key = 0xef00_0001;
    let game = Talk::game(NEW, key, false);
    assert_follows(&Uo::default(), &game, false);
    let mut connection = after_login(NEW, key, false).connect(&FROM_START);
    assert_eq!(connection.receive(ToServer, &game.chunks[0].1), [Ok(Seed { seed: key }.into())]);
}

fn version_after_game_login(uo: &Uo, key: u32) -> Option<String> {
    let (mut connection, talk) = (uo.connect(&FROM_START), Talk::game(NEW, key, false));
    talk.chunks[..2].iter().for_each(|(to, bytes)| drop(connection.receive(*to, bytes)));
    connection.client_version()
}

#[test]
fn the_key_carries_the_version_to_any_number_of_game_connections() {
    let uo = after_login(NEW, KEY, false);
    let versions = [KEY, KEY, KEY + 1].map(|key| version_after_game_login(&uo, key));
    assert_eq!(versions, [Some(NEW.to_string()), Some(NEW.to_string()), None]);
}

#[test]
fn the_oldest_key_is_forgotten_past_the_limit() {
    let (uo, login) = (Uo::default(), Talk::login(NEW, 0, false));
    let mut before_relay = uo.connect(&FROM_START);
    let (relay, earlier) = login.chunks.split_last().unwrap();
    earlier.iter().for_each(|(to, bytes)| drop(before_relay.receive(*to, bytes)));
    for key in 1..=limits::RELAY_KEYS as u32 + 1 {
        before_relay.clone().receive(ToClient, &[&relay.1[..7], &key.to_be_bytes()].concat());
    }
    assert_eq!([1, 2].map(|key| version_after_game_login(&uo, key).is_some()), [false, true]);
}

#[test]
fn the_users_version_is_never_replaced() {
    let mut talk = Talk::open(Seed { seed: KEY }.into(), OLD, false);
    talk.client([packet!(GameLogin { key: KEY })]);
    talk.client([packet!(ClientVersion { version: "7.0.50.0".into() })]);
    let mut connection = Uo::default().with_client_version(OLD).connect(&FROM_START);
    talk.chunks.iter().for_each(|(to, bytes)| drop(connection.receive(*to, bytes)));
    assert_eq!(connection.client_version().as_deref(), Some("5.0.9.1"));
}

#[test]
fn the_login_ciphers_record_names_the_version_that_keys_it() {
    let seen = follow(&Uo::default(), &FROM_START, &Talk::login(OLD, KEY, true).chunks);
    assert_eq!(seen[1].fields["version"], "5.0.9.0");
}

#[test]
fn the_login_ciphers_version_frames_what_follows_a_short_seed() {
    let version = Version::new(6, 0, 4, 0);
    let mut talk = Talk::login(version, KEY, true);
    talk.client([packet!(DropRequest { grid: Some(3) }), packet!(Ping { sequence: 1 })]);
    talk.chunks.retain(|chunk| chunk.0 == ToServer);
    let stream: Vec<u8> = talk.chunks.iter().flat_map(|chunk| chunk.1.clone()).collect();
    let by_layer =
        gamewire_testkit::check_layer(&Uo::default(), "client_stream", ToServer, &stream);
    for seen in [follow(&Uo::default(), &FROM_START, &talk.chunks), by_layer] {
        assert!(names(&seen).ends_with(&["drop_request", "ping"]));
    }
}

#[test]
fn an_account_may_fill_its_field() {
    for is_enciphered in [false, true] {
        let mut talk = Talk::open(Seed { seed: 0x0a00_0001 }.into(), OLD, is_enciphered);
        talk.client([packet!(AccountLogin { account: "w".repeat(30).into() })]);
        assert_follows(&Uo::default(), &talk, is_enciphered);
    }
}

#[test]
fn a_servers_bytes_wait_for_the_clients_first_packet() {
    let mut talk = Talk::game(NEW, KEY, true);
    talk.chunks.swap(1, 2);
    assert_follows(&Uo::default(), &talk, true);
}

#[test]
fn an_idle_connection_is_small() {
    let (mut connection, mut talk) = (Connection::new(), game_connection());
    talk.server([packet!(OpenUrl { url: "x".repeat(60_000).into() })]);
    talk.chunks.iter().for_each(|(to, bytes)| drop(connection.receive(*to, bytes)));
    assert!(size_of::<Connection>() + connection.held_bytes() < 2048);
}
