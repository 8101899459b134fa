//! The ciphers from before 2.0.4, and clients that stay on their login connection under a cipher.

use gamewire_core::protocol::Verdict;
use gamewire_testkit::{Seen, any_cutting_gives_the_same, check_layer, encode_layer};
use gamewire_uo::Direction::{ToClient, ToServer};
use gamewire_uo::cipher::{Cipher, OldGameCipher};
use gamewire_uo::packet::*;
use gamewire_uo::{ClientEnd, ClientPacket, Seed, ServerEnd, Uo, Version};

use crate::losses::follow_with_gap;
use crate::recognition::{from_start, sent};
use crate::talk::{
    FROM_START, KEY, LOGIN_SEED, NEW, OLD, Talk, assert_encodes_again, follow, names, packet,
};

const STEPPING_A: Version = Version::new(1, 25, 35, 0);
const BLOWFISH: Version = Version::new(1, 26, 4, 0);
const BOTH_FISH: Version = Version::new(2, 0, 1, 0);

fn messages(seen: &[Seen]) -> Vec<&str> {
    names(seen).into_iter().filter(|name| *name != "warning").collect()
}

#[test]
fn each_old_cipher_is_recognised_followed_and_applied_again() {
    for (version, named) in [
        (Version::new(1, 23, 37, 0), "1.23.37.0"),
        (STEPPING_A, "1.25.35.0"),
        (Version::new(1, 25, 36, 0), "1.25.36.0"),
        (Version::new(1, 25, 37, 0), "1.25.37.0"),
        (BLOWFISH, "2.0.0.0"),
        (Version::new(2, 0, 0, 7), "2.0.0.0"),
        (Version::new(2, 0, 0, 24), "2.0.3.0"),
        (Version::new(2, 0, 3, 0), "2.0.3.0"),
    ] {
        let (uo, mut game) = (Uo::default(), Talk::game(version, KEY, true));
        game.move_an_item(version);
        let cipher = &follow(&uo, &FROM_START, &game.chunks)[1].fields;
        assert_eq!((&cipher["phase"], &cipher["version"]), (&1.into(), &named.into()));
        let plain = Talk::game(version, KEY, false).chunks;
        assert!(sent(&game.chunks, ToClient).starts_with(&sent(&plain, ToClient)));

        for mut talk in [Talk::login(version, KEY, true), game] {
            talk.names.insert(1, "cipher");
            let seen = follow(&uo, &FROM_START, &talk.chunks);
            assert_eq!(messages(&seen), talk.names, "{version}");
            assert_encodes_again(&seen, &talk.chunks);
            any_cutting_gives_the_same(Uo::default, &FROM_START, &talk.chunks);

            let stream = sent(&talk.chunks, ToServer);
            assert_eq!(from_start(&stream), Verdict::Sure(ToServer));
            assert!((0..70).all(|end| from_start(&stream[..end.min(69)]) != Verdict::Never));
            assert!(
                !check_layer(&uo, "client_stream", ToServer, &stream).iter().any(Seen::is_error)
            );
        }
    }
}

#[test]
fn blowfish_loses_only_a_few_bytes_more_than_a_gap() {
    for version in [BLOWFISH, BOTH_FISH] {
        let mut talk = Talk::game(version, KEY, true);
        let lost = talk.chunks.len();
        (0..20).for_each(|sequence| talk.client([packet!(Ping { sequence })]));
        let seen = follow_with_gap(&talk.chunks, lost);
        let pings = seen.iter().filter(|it| it.name == "ping");
        let found: Vec<u64> = pings.map(|it| it.fields["sequence"].as_u64().unwrap()).collect();
        assert!(found.len() >= 11 && (0..20).collect::<Vec<_>>().ends_with(&found), "{found:?}");
        assert!(seen.iter().any(|it| it.reason().ends_with("the cipher is out of step")));
    }
}

#[test]
fn a_client_that_stays_changes_to_the_games_cipher() {
    for (version, has_ping) in [NEW, OLD, BOTH_FISH, BLOWFISH, STEPPING_A]
        .into_iter()
        .flat_map(|version| [(version, false), (version, true)])
    {
        let mut talk = Talk::login(version, KEY, true);
        if has_ping {
            talk.client([packet!(Ping { sequence: 1 })]);
        }
        talk.names.extend((version != STEPPING_A).then_some("cipher"));
        talk.enter_game(version, KEY);
        talk.move_an_item(version);
        talk.names.insert(1, "cipher");

        let mut seen = follow(&Uo::default(), &FROM_START, &talk.chunks);
        assert_eq!(names(&seen), talk.names, "{version}");
        assert_encodes_again(&seen, &talk.chunks);
        any_cutting_gives_the_same(Uo::default, &FROM_START, &talk.chunks);
        seen.retain(|it| it.direction == ToServer);
        let stream = encode_layer(&Uo::default(), "client_stream", ToServer, &seen);
        assert_eq!(stream, Ok(sent(&talk.chunks, ToServer)));
    }
}

#[test]
fn the_seed_of_a_client_that_stays_comes_from_the_relay_and_the_login_keys() {
    let stay = |version: Version, is_enciphered: bool| {
        let mut talk = Talk::login(version, KEY, is_enciphered);
        let start = talk.chunks.len();
        talk.enter_game(version, KEY);
        [ToServer, ToClient].map(|direction| sent(&talk.chunks[start..], direction))
    };
    let [mut client, mut server] = stay(OLD, false);
    let (mut login, seed) = (Cipher::login(LOGIN_SEED, OLD), KEY ^ 0x12b9_c88d);
    login.skip(62 + 3);
    login.apply(&mut client[..65]);
    Cipher::game(seed, ToServer).apply(&mut client);
    Cipher::game(seed, ToClient).apply(&mut server);
    assert_eq!(stay(OLD, true), [client, server]);

    let [mut client, server] = stay(BOTH_FISH, false);
    OldGameCipher::blowfish_under_twofish(KEY).encipher(&mut client);
    assert_eq!(stay(BOTH_FISH, true), [client, server]);
}

#[test]
fn a_client_that_stays_may_keep_its_login_cipher_or_start_it_afresh() {
    for (version, is_afresh) in [(NEW, false), (STEPPING_A, true)] {
        let mut talk = Talk::login(version, KEY, false);
        let (relay, mut cipher) = (talk.chunks.len(), Cipher::login(LOGIN_SEED, version));
        talk.names.extend(is_afresh.then_some("cipher"));
        talk.enter_game(version, KEY);
        talk.names.insert(1, "cipher");
        for (index, (direction, bytes)) in talk.chunks.iter_mut().enumerate().skip(1) {
            if is_afresh && index == relay {
                cipher = Cipher::login(KEY, version);
            }
            if *direction == ToServer {
                cipher.apply(bytes);
            }
        }
        let seen = follow(&Uo::default(), &FROM_START, &talk.chunks);
        assert_eq!(names(&seen), talk.names);
        assert_encodes_again(&seen, &talk.chunks);
    }
}

#[test]
fn bytes_that_are_held_after_the_relay_are_not_lost() {
    let mut talk = Talk::login(NEW, KEY, true);
    let start = talk.chunks.len();
    talk.enter_game(NEW, KEY);
    talk.chunks.truncate(start + 1);
    talk.chunks[start].1.truncate(3);
    let seen = follow(&Uo::default(), &FROM_START, &talk.chunks);
    let after_relay = seen.iter().skip_while(|it| it.name != "server_relay").skip(1);
    assert_eq!(after_relay.map(|it| it.data.len()).sum::<usize>(), 3);
}

#[test]
fn the_oldest_clients_have_a_shards_own_keys_in_the_game_too() {
    let (keys, mut bytes) = ([0x1bad_c0de, 0x5eed_1234], Vec::new());
    let client = ClientEnd::open(Seed { seed: KEY }, &mut bytes).unwrap();
    let mut client = client.with_login_keys(keys).enciphered();
    client.set_client_version(STEPPING_A);
    let login: ClientPacket = packet!(GameLogin { key: KEY, account: "wren".into() });
    client.send(&login, &mut bytes).unwrap();

    let mut server = ServerEnd::new().with_login_keys(keys);
    server.receive(&bytes);
    assert_eq!(server.next_packet(), Ok(Some(login)));
    let seen = check_layer(&Uo::default().with_login_keys(keys), "client_stream", ToServer, &bytes);
    assert_eq!(names(&seen), ["cipher", "seed", "game_login"]);
}
