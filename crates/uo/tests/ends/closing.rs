//! Bad packets, the end of a stream, and the bound on what is held.

use std::panic::{RefUnwindSafe, UnwindSafe};

use gamewire_uo::end::{ClientEvent, CloseReason, ServerEvent, StreamEnd};
use gamewire_uo::packet::*;
use gamewire_uo::{ClientEnd, ErrorKind, Seed, ServerEnd, limits};

use crate::pair::*;

fn playing() -> Pair {
    Pair::playing(|client| client, ServerEnd::new())
}

#[test]
fn a_malformed_packet_has_its_bytes_and_the_next_is_read() {
    let events = playing().carry_to_server(vec![0xbf, 0, 3, 0x73, 1]);
    let [ServerEvent::Malformed(bad), ServerEvent::Packet(_)] = &events[..] else { panic!() };
    assert_eq!((&bad.bytes[..], bad.error.path()), (&[0xbf, 0, 3][..], "subcommand"));
}

#[test]
fn a_loss_of_the_framing_breaks_the_connection() {
    let mut server = playing().server;
    server.receive(&[0xfe, 0x73, 1]);
    let found = events(&mut server);
    let [ServerEvent::Malformed(bad), ServerEvent::Closed(reason)] = &found[..] else { panic!() };
    assert_eq!(bad.bytes, [0xfe, 0x73, 1]);
    assert_eq!(*reason, CloseReason::Broken(bad.error.clone()));
    server.receive(&[0x73, 1]);
    server.receive_end();
    assert!(server.is_closed() && events(&mut server).is_empty());
}

#[test]
fn a_clients_stream_ends_cleanly_only_between_packets() {
    for opening in [login_opening(9, NEW), login_opening(9, OLD)] {
        let mut client = client_of(opening, NEW).enciphered();
        let mut stream = polled(&mut client, std::time::Instant::now());
        let mut starts = vec![0, stream.len()];
        for packet in [account_login(), SelectServer::default().into()] {
            stream.extend(sent(&mut client, &packet));
            starts.push(stream.len());
        }
        for end in 0..=stream.len() {
            let mut server = ServerEnd::new().with_optional_websocket();
            server.receive(&stream[..end]);
            server.receive_end();
            let start = *starts.iter().rfind(|&&start| start <= end).unwrap();
            match &events(&mut server)[..] {
                [.., ServerEvent::Malformed(rest), ServerEvent::Closed(CloseReason::Cut)] => {
                    assert!(start < end && rest.bytes.len() == end - start, "{end}");
                }
                [.., ServerEvent::Closed(CloseReason::Remote)] => assert_eq!(start, end),
                other => panic!("{end}: {other:?}"),
            }
        }
    }
}

#[test]
fn a_servers_stream_ends_cleanly_only_between_blocks() {
    let mut pair = playing();
    let block = sent(&mut pair.server, &packet!(OpenUrl { url: "é".repeat(9).into() }));
    for end in 0..=block.len() {
        let mut client = pair.client.clone();
        client.receive(&block[..end]);
        client.receive_end();
        let is_clean = [0, block.len()].contains(&end);
        let reason = if is_clean { CloseReason::Remote } else { CloseReason::Cut };
        assert_eq!(events(&mut client).last(), Some(&ClientEvent::Closed(reason)), "{end}");
    }
}

#[test]
fn bytes_that_are_held_after_the_relay_are_in_the_cut() {
    let client = client_of(login_opening(9, NEW), NEW).enciphered();
    let mut pair = Pair::new(client, ServerEnd::new(), 1);
    pair.log_in();
    pair.server.receive(&sent(&mut pair.client, &game_login())[..3]);
    pair.server.receive_end();
    let found = events(&mut pair.server);
    let [ServerEvent::Malformed(rest), ServerEvent::Closed(reason)] = &found[..] else { panic!() };
    assert_eq!((rest.bytes.len(), reason), (3, &CloseReason::Cut));
}

#[test]
fn packets_before_the_end_can_still_be_answered() {
    let mut pair = playing();
    pair.server.receive(&[0x73, 5]);
    pair.server.receive_end();
    assert!(matches!(pair.server.next_event(), Some(ServerEvent::Packet(_))));
    assert_eq!(pair.poll_server(), [ClientEvent::Packet(packet!(Ping { sequence: 5 }))]);
    assert_eq!(events(&mut pair.server), [ServerEvent::Closed(CloseReason::Remote)]);
}

#[test]
fn a_closed_end_says_so_once_and_sends_nothing() {
    let (Pair { mut client, mut server, .. }, mut out) = (playing(), Vec::new());
    server.receive(&[0x73, 1]);
    for _ in 0..2 {
        server.close();
        client.close();
    }
    assert_eq!(events(&mut server), [ServerEvent::Closed(CloseReason::Local)]);
    assert_eq!(events(&mut client), [ClientEvent::Closed(CloseReason::Local)]);
    assert!(server.send(&Ping::default().into(), &mut out).is_err());
    assert!(client.send(&Ping::default().into(), &mut out).is_err());
    assert!(out.is_empty() && server.poll_timeout().is_none());
}

#[test]
fn a_denied_login_is_a_refusal() {
    let mut pair = Pair::new(client_of(Seed { seed: 9 }, OLD), ServerEnd::new(), 1);
    pair.up(account_login());
    assert_eq!(
        pair.server_sends(&LoginDenied::default().into()),
        [ClientEvent::Refused(LoginDenied::default()), ClientEvent::Closed(CloseReason::Refused)]
    );
}

#[test]
fn an_end_whose_events_are_not_taken_holds_a_bounded_amount() {
    let mut server = playing().server;
    let steps = [0x02, 0, 0, 0, 0, 0, 0].repeat(500);
    for _ in 0..1000 {
        server.receive(&steps);
    }
    assert!(server.held_bytes() <= 2 * (limits::UNREAD_BYTES + steps.len()) + 4096);
    let found = events(&mut server);
    assert_eq!(found.len() - 1, (limits::UNREAD_BYTES / steps.len() + 1) * 500);
    let Some(ServerEvent::Closed(CloseReason::Broken(error))) = found.last() else { panic!() };
    assert!(matches!(error.kind(), ErrorKind::Limit { .. }));
}

#[test]
fn next_packet_alone_has_no_bound_and_no_end() {
    let mut server = ServerEnd::new();
    server.receive(&[10, 0, 0, 1]);
    let long = [&[0x0c, 0xff, 0xff][..], &[0; 0xfffc]].concat();
    (0..9).for_each(|_| server.receive(&long));
    assert_eq!(std::iter::from_fn(|| server.next_packet().unwrap()).count(), 9);
    assert!(!server.is_closed());
}

#[test]
fn the_memory_of_a_long_packet_is_given_back() {
    let mut pair = playing();
    let bytes = sent(&mut pair.server, &packet!(OpenUrl { url: "x".repeat(65_000).into() }));
    pair.client.receive(&bytes);
    assert!(pair.client.held_bytes() > 65_000 && events(&mut pair.client).len() == 1);
    assert!(pair.client.held_bytes() + pair.server.held_bytes() < 4096);
}

#[test]
fn any_bytes_end_in_one_closed() {
    for seed in 0..600 {
        let mut random = fastrand::Rng::with_seed(seed);
        let ids = [0x73, 0x80, 0x91, 0xbf, 0xe4, 0xef, 0xf1, 0xff, 0, 0, 0, 4];
        let mut byte = || if random.bool() { random.u8(..) } else { ids[random.usize(..12)] };
        let bytes: Vec<u8> = (0..seed % 300).map(|_| byte()).collect();
        let server = ServerEnd::new().with_optional_websocket();
        let mut server = if seed % 2 == 0 { server.with_frames() } else { server };
        let mut found = feed(&mut server, &bytes, &mut random);
        server.receive_end();
        found.extend(events(&mut server));
        let closed = found.iter().position(|event| matches!(event, ServerEvent::Closed(_)));
        assert_eq!(closed, Some(found.len() - 1), "{seed}");
    }
}

#[test]
fn debug_shows_no_key_and_no_password() {
    let mut client = client_of(Seed { seed: KEY }, NEW);
    let mut shown = format!("{client:?}");
    let mut server = ServerEnd::new().with_frames();
    let bytes = sent(&mut client, &game_login());
    server.receive(&[&bytes[..], &bytes[4..60]].concat());
    shown += &format!("{server:?}");
    server.receive_end();
    shown += &format!("{:?} {client:?} {server:?}", events(&mut server));
    let [key, password] = [&KEY.to_be_bytes()[..], b"made-up"].map(|it| format!("{it:?}"));
    for secret in [&KEY.to_string(), "made-up", &key, &password] {
        assert!(!shown.contains(secret.trim_matches(['[', ']'])), "{shown}");
    }
}

const _: () = {
    const fn has_auto_traits<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    has_auto_traits::<(ServerEnd, ClientEnd)>();
};
