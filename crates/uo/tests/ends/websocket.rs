//! Both ends inside a WebSocket.

use std::collections::HashSet;
use std::time::Instant;

use gamewire_uo::end::{AddressKey, ClientEvent, CloseReason, ServerEvent, StreamEnd};
use gamewire_uo::packet::*;
use gamewire_uo::websocket::{self, Opcode};
use gamewire_uo::{ClientEnd, Seed, ServerEnd, Uo, limits};

use crate::pair::*;

/// The example of RFC 6455, with the headers in the form that a browser may give them.
const REQUEST: &str = "GET /chat HTTP/1.1\r\nHost: server.example.com\r\nupgrade: WebSocket\r\n\
    Connection: keep-alive, Upgrade\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\
    Sec-WebSocket-Extensions: permessage-deflate\r\nSec-WebSocket-Version: 13\r\n\r\n";

const MASK: Option<[u8; 4]> = Some([1, 2, 3, 4]);

fn client(host: &str, path: &str) -> gamewire_uo::Result<ClientEnd> {
    ClientEnd::connect_websocket(Seed { seed: KEY }, host, path, AddressKey::from([7; 16]))
}

fn upgraded(server: ServerEnd, seed: u64) -> Pair {
    let mut pair = Pair::new(client("localhost", "/").unwrap().enciphered(), server, seed);
    assert!(matches!(pair.poll_client()[..], [ServerEvent::Upgraded(_)]));
    assert!(matches!(pair.poll_server()[..], [ClientEvent::Upgraded(_)]));
    pair
}

fn playing() -> Pair {
    let mut pair = upgraded(ServerEnd::new().with_websocket(), 1);
    pair.play();
    pair
}

fn frame(opcode: Opcode, payload: &[u8], mask: Option<[u8; 4]>) -> Vec<u8> {
    let mut out = Vec::new();
    websocket::write(opcode, payload, mask, &mut out).unwrap();
    out
}

fn unfinished(mut frame: Vec<u8>) -> Vec<u8> {
    frame[0] &= 0x7f;
    frame
}

/// What a server answers to a request, and the error that it closes with.
fn answer(request: &str) -> (String, Option<String>) {
    let mut server = ServerEnd::new().with_websocket();
    server.receive(request.as_bytes());
    let error = match &events(&mut server)[..] {
        [ServerEvent::Upgraded(_)] => None,
        [ServerEvent::Malformed(bad), ServerEvent::Closed(CloseReason::Broken(error))] => {
            assert_eq!(bad.bytes, request.as_bytes());
            Some(error.to_string())
        }
        other => panic!("{other:?}"),
    };
    (String::from_utf8(polled(&mut server, Instant::now())).unwrap(), error)
}

#[test]
fn the_game_is_played_and_closed_however_the_streams_are_cut() {
    for seed in 0..20 {
        let mut pair = upgraded(ServerEnd::new().with_optional_websocket(), seed);
        pair.play();
        pair.client.close();
        assert_eq!(pair.poll_client(), [ServerEvent::Closed(CloseReason::Remote)]);
        assert_eq!(polled(&mut pair.server.clone(), pair.now), [0x88, 2, 0x03, 0xe8]);
        assert_eq!(pair.poll_server(), [ClientEvent::Closed(CloseReason::Local)]);
        assert_eq!((pair.poll_client(), pair.poll_server()), (vec![], vec![]));
        let seen = pair.observe(&Uo::default());
        assert_eq!(seen.iter().filter(|it| it.name == "websocket_control").count(), 2);
        assert!(seen.iter().any(|it| it.name == "open_url"));
    }
}

#[test]
fn one_port_takes_plain_clients_too_even_if_their_seed_spells_get() {
    for seed in [KEY, u32::from_be_bytes(*b"GET "), u32::from_be_bytes(*b"GE..")] {
        let server = ServerEnd::new().with_optional_websocket();
        Pair::new(client_of(Seed { seed }, OLD), server, 1).log_in();
    }
}

#[test]
fn nothing_is_sent_before_the_upgrade() {
    let mut out = Vec::new();
    assert!(client("localhost", "/").unwrap().send(&game_login(), &mut out).is_err());
    for mut server in
        [ServerEnd::new().with_websocket(), ServerEnd::new().with_optional_websocket()]
    {
        assert!(server.send(&Ping::default().into(), &mut out).is_err());
    }
    assert!(out.is_empty());
}

#[test]
fn a_request_is_granted_with_the_proof_of_the_standard_and_no_extension() {
    let (granted, error) = answer(REQUEST);
    assert!(granted.starts_with("HTTP/1.1 101 ") && error.is_none());
    assert!(granted.ends_with("Sec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=\r\n\r\n"));
    let named = REQUEST.replace("Host:", "Sec-WebSocket-Protocol: base64, binary\r\nHost:");
    assert!(answer(&named).0.ends_with("Sec-WebSocket-Protocol: binary\r\n\r\n"));
}

#[test]
fn a_bad_request_is_refused_with_its_cause() {
    let long = format!("Cookie: {}\r\nHost:", "x".repeat(limits::HTTP_HEAD_BYTES));
    let many = "A: b\r\n".repeat(limits::HTTP_HEADERS) + "Host:";
    for (good, bad, cause) in [
        ("Version: 13", "Version: 8", "Sec-WebSocket-Version"),
        ("ZQ==", "", "Sec-WebSocket-Key"),
        ("keep-alive, Upgrade", "close", "Connection"),
        ("upgrade: WebSocket", "Accept: */*", "no upgrade"),
        ("HTTP/1.1", "HTTP/1.0", "HTTP/1.1"),
        ("Host:", &long, "limit"),
        ("Host:", &many, "too many headers"),
    ] {
        let (refusal, error) = answer(&REQUEST.replace(good, bad));
        assert!(refusal.starts_with("HTTP/1.1 400 "));
        assert!(error.as_ref().unwrap().contains(cause), "{error:?}");
    }
}

#[test]
fn a_client_takes_only_the_answer_to_its_own_request() {
    let mut end = client("localhost", "/").unwrap();
    let granted = answer(str::from_utf8(&polled(&mut end, Instant::now())).unwrap()).0;
    for bad in [
        answer(REQUEST).0,
        answer(&REQUEST.replace("13", "8")).0,
        granted.replace("binary", "base64"),
        granted
            .replace("Connection:", "Sec-WebSocket-Extensions: permessage-deflate\r\nConnection:"),
    ] {
        let mut end = end.clone();
        end.receive(bad.as_bytes());
        let found = events(&mut end);
        assert!(matches!(found[..], [_, ClientEvent::Closed(CloseReason::Broken(_))]), "{bad}");
        assert_eq!(polled(&mut end, Instant::now()), b"");
    }
    for (host, path) in [("a\r\nCookie: b", "/"), ("a", "/ b"), ("a", "b"), ("", "/")] {
        assert!(client(host, path).is_err());
    }
}

#[test]
fn each_of_a_clients_frames_has_its_own_mask() {
    let mut client = playing().client;
    let mask = |_| sent(&mut client, &Ping::default().into())[2..6].to_vec();
    assert_eq!((0..100).map(mask).collect::<HashSet<_>>().len(), 100);
}

#[test]
fn pings_may_stand_inside_a_message_and_only_the_last_is_owed() {
    let mut pair = playing();
    let packet = sent(&mut pair.server, &LoginComplete::default().into());
    pair.client.receive(&unfinished(frame(Opcode::BINARY, &packet[2..3], None)));
    (0..=255).for_each(|byte| pair.client.receive(&frame(Opcode::PING, &[byte; 125], None)));
    pair.client.receive(&frame(Opcode::CONTINUATION, &packet[3..], None));
    let complete = ClientEvent::Packet(LoginComplete::default().into());
    assert_eq!(events(&mut pair.client), [ClientEvent::Pinged, complete]);
    let pong = polled(&mut pair.client, pair.now);
    assert_eq!(pong, frame(Opcode::PONG, &[255; 125], pong[2..6].try_into().ok()));
    assert_eq!(pair.carry_to_server(pong), []);
}

#[test]
fn a_frame_that_breaks_the_standard_closes_with_a_protocol_error() {
    for (bytes, cause) in [
        (frame(Opcode::BINARY, &[1], None), "masked"),
        (frame(Opcode::TEXT, b"cw==", MASK), "text"),
        (frame(Opcode::CONTINUATION, &[1], MASK), "continues no message"),
        (unfinished(frame(Opcode::BINARY, &[], MASK)).repeat(2), "unfinished"),
        (unfinished(frame(Opcode::PING, &[], MASK)), "cannot be continued"),
        (frame(Opcode::CLOSE, &[3], MASK), "two bytes"),
        (vec![0xc2, 0x80, 0, 0, 0, 0], "reserved"),
        (vec![0x89, 0xfe, 0, 126, 0, 0, 0, 0], "at most 125"),
    ] {
        let mut pair = playing();
        let found = pair.carry_to_server(bytes);
        let [ServerEvent::Malformed(bad), ServerEvent::Closed(_)] = &found[..] else { panic!() };
        assert!(bad.to_string().contains(cause), "{bad}");
        assert_eq!(polled(&mut pair.server, pair.now), [0x88, 2, 0x03, 0xea]);
    }
    let found = playing().carry_to_client(frame(Opcode::BINARY, &[1], MASK));
    assert!(matches!(found[..], [_, ClientEvent::Closed(CloseReason::Broken(_))]));
}

#[test]
fn a_frame_of_any_stated_length_is_read_as_it_comes() {
    let mut server = ServerEnd::new().with_websocket();
    server.receive(
        &[REQUEST.as_bytes(), &[0x82, 0xff], &[0x7f; 8], &[0; 4], &[10, 0, 0, 1]].concat(),
    );
    for _ in 0..100 {
        server.receive(&[0x73, 1].repeat(100));
        assert!(events(&mut server).len() >= 100 && server.held_bytes() < 8192);
    }
}

#[test]
fn a_stream_that_ends_inside_a_frame_or_the_request_is_cut() {
    let (server, pong) = (playing().server, frame(Opcode::PONG, &[1], MASK));
    for (server, bytes) in
        [(server, &pong[..]), (ServerEnd::new().with_websocket(), REQUEST.as_bytes())]
    {
        for end in 0..=bytes.len() {
            let mut server = server.clone();
            server.receive(&bytes[..end]);
            server.receive_end();
            let is_clean = [0, bytes.len()].contains(&end);
            let reason = if is_clean { CloseReason::Remote } else { CloseReason::Cut };
            assert_eq!(events(&mut server).last(), Some(&ServerEvent::Closed(reason)), "{end}");
        }
    }
}

#[test]
fn a_stream_that_ends_between_the_fragments_of_a_message_is_cut() {
    let Pair { mut client, server, .. } = playing();
    let first = unfinished(sent(&mut client, &packet!(Ping { sequence: 1 })));
    for (rest, reason) in [
        (vec![], CloseReason::Cut),
        (frame(Opcode::PONG, &[], MASK), CloseReason::Cut),
        (frame(Opcode::CONTINUATION, &[], MASK), CloseReason::Remote),
        (frame(Opcode::CLOSE, &[], MASK), CloseReason::Remote),
    ] {
        let mut server = server.clone();
        server.receive(&[&first[..], &rest].concat());
        server.receive_end();
        let found = events(&mut server);
        assert_eq!(found.first(), Some(&ServerEvent::Packet(packet!(Ping { sequence: 1 }))));
        assert_eq!(found.last(), Some(&ServerEvent::Closed(reason)));
    }
}
