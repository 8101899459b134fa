//! Bytes that no sound peer sends.

use gamewire_nexus::end::{ClientEvent, CloseReason, Grant, ServerEvent, StreamEnd};
use gamewire_nexus::wrapper::{ClientEnvelope, NestedMessage, WorldEnvelope};
use gamewire_nexus::{Cipher, ErrorKind};

use crate::support::*;

#[test]
fn a_malformed_message_is_an_event_with_its_bytes_and_the_next_is_read() {
    let (cipher, chat) = (Cipher::world(&KEY), plain(&say("hi")));
    let short = chat[..5].to_vec();
    let nested = wrapped(NestedMessage {}, &chat, &cipher);
    let enveloped = wrapped(ClientEnvelope {}, &chat, &cipher);
    let of_server = wrapped(WorldEnvelope {}, &chat, &cipher);
    let overlong = [&enveloped[..], &[0]].concat();
    let cases = [
        (under_world_key(&short), short, "client_chat"),
        (bare(&chat), chat.clone(), "client_chat"),
        (bare(&[0, 0, 1, 1]), vec![0, 0, 1, 1], "ping"),
        (bare(&of_server), of_server, "world_envelope"),
        (bare(&overlong), overlong, "client_envelope"),
        (under_world_key(&enveloped), enveloped, "client_envelope"),
        (under_world_key(&wrapped(NestedMessage {}, &nested, &cipher)), nested, "nested_message"),
    ];
    let (mut server, _) = connected();
    for (stream, bytes, name) in cases {
        let events = feed(&mut server, &[stream, under_world_key(&chat)].concat());
        let [ServerEvent::Malformed(malformed), ServerEvent::Packet(next)] = &events[..] else {
            panic!("{events:?}");
        };
        assert_eq!((&malformed.bytes, malformed.error.message_name()), (&bytes, Some(name)));
        assert_eq!(*next, say("hi"));
    }
    assert_eq!(poll(&mut server), b"", "a malformed ping gets no answer");
}

#[test]
fn anything_but_the_right_hello_breaks_the_handshake() {
    let cut_hello = wrapped(ClientEnvelope {}, &[0x8f, 0x05, 1], &Cipher::BUILD);
    let cases = [
        (world_server(), under_build_key(say("hi")), "0x01c3 has come in place of world_hello"),
        (world_server(), under_build_key(login_hello()), "in place of world_hello"),
        (login_server(), under_build_key(world_hello()), "in place of client_hello_auth"),
        (world_server(), bare(&plain(&world_hello().into())), "in place of a client_envelope"),
        (world_server(), bare(&cut_hello), "account_id"),
        (login_server(), b"GET / HTTP/1.1\r\n".to_vec(), "passes the limit of 65536"),
    ];
    for (mut server, stream, complaint) in cases {
        let events = feed(&mut server, &[stream, under_build_key(world_hello())].concat());
        let [ServerEvent::Malformed(malformed), ServerEvent::Closed(reason)] = &events[..] else {
            panic!("{events:?}");
        };
        assert!(malformed.to_string().contains(complaint), "{malformed}");
        assert_eq!(*reason, CloseReason::Broken(malformed.error.clone()));
    }
}

#[test]
fn a_client_tells_the_other_kind_of_server_nothing() {
    for (mut server, mut client) in
        [(login_server(), world_client()), (world_server(), login_client())]
    {
        let events = feed(&mut client, &poll(&mut server));
        assert!(
            matches!(
                events[..],
                [ClientEvent::Malformed(_), ClientEvent::Closed(CloseReason::Broken(_))]
            ),
            "{events:?}"
        );
        assert_eq!(poll(&mut client), b"");
    }
}

#[test]
fn a_length_with_no_room_for_an_opcode_breaks_the_connection() {
    for length in 0..6 {
        let events = feed(&mut connected().0, &[length, 0, 0, 0]);
        assert!(
            matches!(
                events[..],
                [ServerEvent::Malformed(_), ServerEvent::Closed(CloseReason::Broken(_))]
            ),
            "{events:?}"
        );
    }
}

#[test]
fn a_stream_that_ends_inside_a_frame_is_cut() {
    let frame = under_world_key(&plain(&say("hi")));
    for length in 1..frame.len() {
        let (mut server, _) = connected();
        server.receive(&[&frame, &frame[..length]].concat());
        server.receive_end();
        let events = events(&mut server);
        let [ServerEvent::Packet(_), ServerEvent::Malformed(rest), ServerEvent::Closed(reason)] =
            &events[..]
        else {
            panic!("{events:?}");
        };
        assert_eq!((&rest.bytes[..], reason), (&frame[..length], &CloseReason::Cut));
        assert!(matches!(rest.error.kind(), ErrorKind::Truncated { .. }));
    }
}

#[test]
fn damage_anywhere_ends_in_exactly_one_closed() {
    let mut sound = under_build_key(world_hello());
    let (_, mut client) = connected();
    for packet in [say("one"), ping(1), opaque(40), say("two")] {
        sound.extend(sent(&mut client, &packet));
    }
    for seed in 0..2000 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut server, mut stream, mut closings) = (world_server(), sound.clone(), 0);
        for _ in 0..random.usize(1..4) {
            stream[random.usize(..sound.len())] ^= 1 << random.u8(..8);
        }
        server.receive(&stream);
        server.receive_end();
        while let Some(event) = server.next_event() {
            assert_eq!(closings, 0, "seed {seed}: {event:?} follows `Closed`");
            match event {
                ServerEvent::Join(_) => drop(server.accept(Grant::World(KEY))),
                ServerEvent::Closed(_) => closings += 1,
                _ => {}
            }
        }
        assert_eq!(closings, 1, "seed {seed}");
    }
}
