//! Every cipher and key that the observer knows, and the version that goes with them.

use gamewire_uo::Direction::{ToClient, ToServer};
use gamewire_uo::cipher::{Cipher, OldGameCipher, Stepping};
use gamewire_uo::end::{ClientEvent, RelayKeys, ServerEvent, StreamEnd};
use gamewire_uo::packet::*;
use gamewire_uo::{ClientEnd, Edition, Message, Seed, ServerEnd, Uo, Version};

use crate::pair::*;

fn early_packets() -> [ClientPacket; 2] {
    [packet!(Ping { sequence: 7 }), packet!(ClientVersion { version: "7.0.50.0".into() })]
}

#[test]
fn each_client_logs_in_reconnects_and_plays_however_the_streams_are_cut() {
    for (seed, version) in (0..42).zip(VERSIONS.into_iter().cycle()) {
        let (keys, uo, is_enciphered) = (RelayKeys::default(), Uo::default(), seed % 2 == 0);
        let pair = |client: ClientEnd| {
            let client = if is_enciphered { client.enciphered() } else { client };
            Pair::new(client, ServerEnd::new().with_relay_keys(&keys), seed)
        };
        let mut login = pair(client_of(login_opening(0xc000_0207, version), version));
        login.log_in();
        let mut game = pair(client_of(Seed { seed: KEY }, version));
        game.play();
        for (pair, last) in [(login, "server_relay"), (game, "open_url")] {
            assert_eq!(pair.server.is_enciphered(), is_enciphered);
            assert_eq!(pair.observe(&uo).last().unwrap().name, last);
        }
    }
}

#[test]
fn each_client_may_stay_on_its_login_connection() {
    for (seed, version) in (0..21).zip(VERSIONS.into_iter().cycle()) {
        let client = client_of(login_opening(9, version), version).enciphered();
        let mut pair = Pair::new(client, ServerEnd::new(), seed);
        pair.log_in();
        pair.up(packet!(Ping { sequence: 1 }));
        assert_eq!(pair.poll_server(), [], "an echo could cross the start of compression");
        pair.play();
        assert_eq!(pair.observe(&Uo::default()).last().unwrap().name, "open_url");
    }
}

#[test]
fn a_relay_may_be_sent_while_the_clients_bytes_are_unread() {
    for cut in 0..=2 {
        let client = client_of(login_opening(9, NEW), NEW).enciphered();
        let mut pair = Pair::new(client, ServerEnd::new(), 1);
        pair.up(account_login());
        let ping = sent(&mut pair.client, &Ping::default().into());
        pair.server.receive(&ping[..cut]);
        pair.down(packet!(ServerRelay { key: KEY }));
        pair.server.receive(&ping[cut..]);
        assert_eq!(events(&mut pair.server), [ServerEvent::Packet(Ping::default().into())]);
        pair.play();
    }
}

#[test]
fn what_came_before_the_game_login_stays_plain() {
    let client = client_of(login_opening(9, NEW), NEW).enciphered();
    let mut pair = Pair::new(client, ServerEnd::new(), 1);
    pair.log_in();
    pair.client.receive(&sent(&mut pair.server, &Ping::default().into()));
    pair.up(game_login());
    assert_eq!(events(&mut pair.client), [ClientEvent::Packet(Ping::default().into())]);
    pair.down(LoginComplete::default().into());
}

#[test]
fn packets_may_come_before_the_login_under_any_seed_and_cipher() {
    for seed in 0..768 {
        let (client, login) = match seed / 256 {
            0 => (client_of(login_opening(seed, NEW), NEW), account_login()),
            1 => (client_of(login_opening(seed, NEW), NEW).enciphered(), account_login()),
            _ => (client_of(Seed { seed }, NEW).enciphered_for_game(NEW), game_login()),
        };
        let mut pair = Pair::new(client, ServerEnd::new(), seed.into());
        let packets = [&early_packets()[..], &[login]].concat();
        let bytes: Vec<u8> = packets.iter().flat_map(|it| sent(&mut pair.client, it)).collect();

        let mut by_packets = ServerEnd::new();
        by_packets.receive(&bytes);
        let read: Vec<_> = std::iter::from_fn(|| by_packets.next_packet().unwrap()).collect();
        assert_eq!(read, packets, "{seed}");

        let events = pair.carry_to_server(bytes);
        assert_eq!(events[1..], Vec::from_iter(packets.into_iter().map(ServerEvent::Packet)));
        assert_eq!(pair.server.is_enciphered(), seed >= 256);
        assert_eq!(pair.poll_server(), []);
        pair.down(LoginComplete::default().into());
    }
}

#[test]
fn only_events_wait_for_the_login_and_only_if_a_cipher_is_in_question() {
    let waits = |&seed: &u8| {
        let mut server = ServerEnd::new();
        server.receive(&[[10, 0, 0, seed].into(), [0x73, 1].repeat(40)].concat());
        assert_eq!(server.clone().next_packet(), Ok(Some(packet!(Ping { sequence: 1 }))));
        server.next_event().is_none()
    };
    assert!((1..16).contains(&(0..=255).filter(waits).count()));
}

#[test]
fn a_client_has_any_stepping_of_a_shards_keys() {
    let keys = [0x1bad_c0de, 0x5eed_1234];
    for stepping in [Stepping::A, Stepping::B, Stepping::C, Stepping::ClassicUo] {
        let client = client_of(Seed { seed: 9 }, OLD).with_login_keys(keys).with_stepping(stepping);
        let mut pair = Pair::new(client.enciphered(), ServerEnd::new().with_login_keys(keys), 1);
        pair.log_in();
        let mut expected = account_login().encode(ToServer).unwrap();
        Cipher::login_with_stepping(9, keys, stepping).apply(&mut expected);
        assert_eq!(pair.capture[0].1[4..], expected);
        pair.play();
    }
}

#[test]
fn the_oldest_clients_may_have_blowfish_in_the_game() {
    let client = client_of(Seed { seed: KEY }, Version::new(1, 25, 35, 0));
    let client = client.enciphered_for_game(Version::new(1, 26, 0, 0));
    let mut pair = Pair::new(client, ServerEnd::new(), 1);
    pair.play();
    let mut expected = game_login().encode(ToServer).unwrap();
    OldGameCipher::blowfish().encipher(&mut expected);
    assert_eq!(pair.capture[0].1[4..], expected);
}

#[test]
fn a_known_relay_key_is_no_long_seed() {
    let (keys, key) = (RelayKeys::default(), 0xef00_0000);
    let mut login = ServerEnd::new().with_relay_keys(&keys);
    sent(&mut login, &packet!(ServerRelay { key }));
    let mut game = ServerEnd::new().with_relay_keys(&keys);
    game.receive(&key.to_be_bytes());
    assert_eq!((game.next_event(), game.opening()), (None, Some(&Seed { seed: key }.into())));
}

#[test]
fn kingdom_reborn_gets_its_key_before_it_has_sent_more_than_the_seed() {
    let seed = Seed { seed: u32::MAX };
    let client = ClientEnd::connect(seed.clone()).unwrap().with_edition(Edition::V2);
    let mut pair = Pair::new(client, ServerEnd::new().with_edition(Edition::V2), 1);
    assert_eq!(pair.poll_client(), [ServerEvent::Opening(seed.into())]);
    pair.down(packet!(KeyExchange { public_key: vec![7; 16].into() }));
    pair.up(packet!(KeyExchangeResponse { public_key: vec![9; 16].into() }));

    let mut enciphered = pair.server.clone();
    enciphered.receive(&[0x80; 70]);
    let events = events(&mut enciphered);
    let [ServerEvent::Malformed(rest), ServerEvent::Closed(_)] = &events[..] else { panic!() };
    assert!(rest.bytes == [0x80; 70] && rest.to_string().contains("key exchange"));

    pair.play();
    assert_eq!(pair.server.context(ToClient).version(), None);
}
