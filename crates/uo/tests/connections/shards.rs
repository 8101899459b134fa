//! What shards do their own way: login keys, code pages, and packets before the login.

use gamewire_core::protocol::{Flow, Protocol, Sample, Verdict};
use gamewire_testkit::{any_cutting_gives_the_same, check_layer, encode_layer};
use gamewire_uo::Direction::{ToClient, ToServer};
use gamewire_uo::cipher::Cipher;
use gamewire_uo::packet::*;
use gamewire_uo::{
    ClientEnd, ClientPacket, CodePage, Seed, ServerEnd, ServerPacket, Uo, frame, limits,
};

use crate::recognition::{from_start, sent};
use crate::talk::{Chunk, FROM_START, KEY, LOGIN_SEED, NEW, OLD, Talk, follow, names, packet};

const OWN_KEYS: [u32; 2] = [0x1bad_c0de, 0x5eed_1234];

fn with_option(key: &str, value: &str) -> gamewire_uo::Result<Uo> {
    let (mut uo, setting) = (Uo::default(), Uo::SETTINGS.iter().find(|it| it.key() == key));
    setting.unwrap().set(&mut uo, value).map(|()| uo)
}

/// Applies a cipher to all that the client sends after its seed.
fn encipher(chunks: &mut [Chunk], mut cipher: Cipher) {
    let from_client = chunks.iter_mut().filter(|chunk| chunk.0 == ToServer);
    from_client.skip(1).for_each(|chunk| cipher.apply(&mut chunk.1));
}

fn framed(id: u8, body_bytes: usize) -> Chunk {
    let mut bytes = Vec::new();
    frame::write(id, &vec![1; body_bytes], ToServer, &mut bytes).unwrap();
    (ToServer, bytes)
}

#[test]
fn own_login_keys_are_tried_before_the_stock_ones() {
    let uo = with_option("login-keys", "1badc0de,5EED1234").unwrap();
    let mut talk = Talk::login(OLD, KEY, false);
    encipher(&mut talk.chunks, Cipher::login_with_keys(LOGIN_SEED, OWN_KEYS));
    let stream = sent(&talk.chunks, ToServer);
    assert_eq!(from_start(&stream), Verdict::Never);
    let sample = Sample::new(&stream, 50_000, 8080).from_start(ToServer);
    assert_eq!(uo.recognise(&sample), Verdict::Sure(ToServer));

    talk.names.insert(1, "cipher");
    assert_eq!(names(&follow(&uo, &FROM_START, &talk.chunks)), talk.names);
    assert_eq!(names(&follow(&uo, &FROM_START, &Talk::login(OLD, KEY, true).chunks)), talk.names);

    let seen = check_layer(&uo, "client_stream", ToServer, &stream);
    assert_eq!(names(&seen), ["cipher", "seed", "account_login", "select_server"]);
    assert!(seen[0].fields["version"].is_null());
    let error = encode_layer(&Uo::default(), "client_stream", ToServer, &seen).unwrap_err();
    assert!(error.to_string().contains("the option `login-keys`"), "{error}");

    for bad in ["", "1badc0de", "1badc0de,5eed123", "+badc0de,5eed1234", "1badc0de,5eed1234,0"] {
        assert!(with_option("login-keys", bad).is_err(), "{bad}");
    }
}

#[test]
fn the_ends_and_their_observers_take_keys_and_a_code_page() {
    let page = CodePage::for_label("utf-8").unwrap();
    let uo = with_option("encoding", "utf-8").unwrap().with_login_keys(OWN_KEYS);
    let (mut to_server, mut to_client) = (Vec::new(), Vec::new());
    let client = ClientEnd::open(Seed { seed: LOGIN_SEED }, &mut to_server).unwrap();
    let mut client = client.with_code_page(page).with_login_keys(OWN_KEYS).enciphered();
    let mut server = ServerEnd::new().with_code_page(page).with_login_keys(OWN_KEYS);

    let login: ClientPacket = packet!(AccountLogin { account: "云雀".into() });
    client.send(&login, &mut to_server).unwrap();
    server.receive(&to_server);
    assert_eq!((server.next_packet(), server.is_enciphered()), (Ok(Some(login)), true));
    let name: ServerPacket = packet!(MobileName { name: Some("Иван".into()) });
    server.send(&name, &mut to_client).unwrap();
    client.receive(&to_client);
    assert_eq!(client.next_packet(), Ok(Some(name)));

    let mut compressed = Vec::new();
    gamewire_uo::huffman::encode(&to_client, &mut compressed);
    assert_eq!(check_layer(&uo, "compressed", ToClient, &compressed)[0].fields["name"], "Иван");
    assert_eq!(check_layer(&uo, "packet", ToClient, &to_client)[0].fields["name"], "Иван");
    let seen = check_layer(&uo, "client_stream", ToServer, &to_server);
    assert_eq!(seen[2].fields["account"], "云雀");
    let seen = follow(&uo, &FROM_START, &[(ToServer, to_server), (ToClient, to_client)]);
    assert_eq!(seen[3].fields["name"], "Иван");
}

#[test]
fn packets_may_come_between_the_seed_and_the_login() {
    let early = [framed(0xa4, 148), framed(0x73, 1), framed(0xd9, 267)];
    for (mut talk, cipher) in [
        (Talk::game(NEW, KEY, false), None),
        (Talk::login(OLD, KEY, false), None),
        (Talk::login(NEW, KEY, false), None),
        (Talk::login(NEW, KEY, false), Some(Cipher::login(LOGIN_SEED, NEW))),
        (Talk::game(NEW, KEY, false), Some(Cipher::game(KEY, ToServer))),
    ] {
        talk.chunks.splice(1..1, early.clone());
        talk.names.splice(1..1, ["system_info", "ping", "hardware_info"]);
        if let Some(cipher) = cipher {
            encipher(&mut talk.chunks, cipher);
            talk.names.insert(1, "cipher");
            if talk.names.contains(&"game_login") {
                let mut cipher = Cipher::game(KEY, ToClient);
                let from_server = talk.chunks.iter_mut().filter(|chunk| chunk.0 == ToClient);
                from_server.for_each(|chunk| cipher.apply(&mut chunk.1));
            }
        }
        for flow in [FROM_START, Flow::new(2593, false)] {
            assert_eq!(names(&follow(&Uo::default(), &flow, &talk.chunks)), talk.names);
        }
        any_cutting_gives_the_same(Uo::default, &FROM_START, &talk.chunks);

        let stream = sent(&talk.chunks, ToServer);
        assert_eq!(from_start(&stream), Verdict::Sure(ToServer));
        assert!((0..stream.len()).all(|end| from_start(&stream[..end]) != Verdict::Never));
        let seen = check_layer(&Uo::default(), "client_stream", ToServer, &stream);
        assert!(names(&seen).iter().any(|name| name.ends_with("_login")));
    }
}

#[test]
fn a_login_is_waited_for_up_to_the_limit_or_the_end() {
    let chunks = Talk::game(NEW, KEY, false).chunks;
    let after = |bytes: usize| {
        from_start(&[&chunks[0].1[..], &framed(0xf0, bytes - 3).1, &chunks[1].1].concat())
    };
    assert_eq!(after(limits::BEFORE_LOGIN_BYTES), Verdict::Sure(ToServer));
    assert_eq!(after(limits::BEFORE_LOGIN_BYTES + 1), Verdict::Never);

    let seen = follow(&Uo::default(), &FROM_START, &[chunks[0].clone(), framed(0xa4, 148)]);
    assert!(seen[1].reason().starts_with("no login follows"));
    assert_eq!(names(&seen).last(), Some(&"system_info"));
}
