//! What a peer can make an end hold.

use gamewire_nexus::end::{ClientEvent, CloseReason, Grant, ServerEvent, StreamEnd};
use gamewire_nexus::{ErrorKind, limits};

use crate::support::*;

/// The length and opcode of an envelope, and those of its message.
const ENVELOPE_BYTES: usize = 12;

fn frame_of(length: usize) -> Vec<u8> {
    under_world_key(&plain(&opaque(length - ENVELOPE_BYTES)))
}

fn limit_passed(event: Option<&ServerEvent>) -> usize {
    match event {
        Some(ServerEvent::Closed(CloseReason::Broken(error))) => match error.kind() {
            ErrorKind::Limit { limit, .. } => *limit,
            other => panic!("{other:?}"),
        },
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_frame_at_the_limit_is_read_and_a_longer_one_is_refused_by_its_length() {
    let cases = [
        (world_server(), limits::CLIENT_FRAME_BYTES),
        (world_server().with_frame_limit(100), 100),
        (world_server().with_frame_limit(usize::MAX), limits::FRAME_BYTES),
    ];
    for (server, limit) in cases {
        let (mut server, _) = connect(server, world_client());
        let events: Vec<_> =
            frame_of(limit).chunks(4096).flat_map(|it| feed(&mut server, it)).collect();
        assert!(events == [ServerEvent::Packet(opaque(limit - ENVELOPE_BYTES))]);
        assert_eq!(
            limit_passed(feed(&mut server, &(limit as u32 + 1).to_le_bytes()).last()),
            limit
        );
    }
}

#[test]
fn a_client_takes_the_longest_frame_and_no_longer() {
    let (mut server, mut client) = connected();
    let longest = opaque(limits::FRAME_BYTES - ENVELOPE_BYTES);
    let stream = sent(&mut server, &longest);
    let events: Vec<_> = stream.chunks(4096).flat_map(|it| feed(&mut client, it)).collect();
    assert!(events == [ClientEvent::Packet(longest)]);
    feed(&mut client, &(limits::FRAME_BYTES as u32 + 1).to_le_bytes());
    assert!(client.is_closed());
}

#[test]
fn frames_wait_for_the_verdict_up_to_a_bound() {
    let holding = || {
        let mut server = world_server();
        greet(&mut server, &mut world_client());
        for _ in 0..=limits::UNREAD_BYTES / 1024 {
            assert_eq!(feed(&mut server, &frame_of(1024)), []);
        }
        server
    };
    let mut server = holding();
    server.accept(Grant::World(KEY)).unwrap();
    assert_eq!(events(&mut server).len(), 2 + limits::UNREAD_BYTES / 1024);
    assert_eq!(limit_passed(feed(&mut holding(), &[0]).last()), limits::UNREAD_BYTES);
}

#[test]
fn an_application_that_takes_no_events_does_not_grow_the_end() {
    let (mut server, _) = connected();
    for _ in 0..limits::UNREAD_BYTES / 1024 + 2 {
        server.receive(&frame_of(1024));
    }
    assert_eq!(limit_passed(events(&mut server).first()), limits::UNREAD_BYTES);
}

#[test]
fn one_large_read_is_not_held_against_the_peer() {
    let (mut server, _) = connected();
    server.receive(&frame_of(1024).repeat(200));
    server.receive(&[]);
    assert_eq!(events(&mut server).len(), 200);
}

#[test]
fn answers_that_are_never_polled_are_bounded() {
    let (mut server, _) = connected();
    assert_eq!(feed(&mut server, &bare(&plain(&ping(1))).repeat(5000)).len(), 5000);
    assert_eq!(poll(&mut server).len(), limits::UNSENT_BYTES.next_multiple_of(7));
}

#[test]
fn a_claimed_length_allocates_nothing_and_a_long_frame_is_given_back() {
    let (mut server, _) = connected();
    let frame = frame_of(limits::CLIENT_FRAME_BYTES);
    let claimed = allocation_counter::measure(|| assert_eq!(feed(&mut server, &frame[..4]), []));
    assert_eq!(claimed.bytes_total, 0);
    let read = allocation_counter::measure(|| assert_eq!(feed(&mut server, &frame[4..]).len(), 1));
    assert!(read.bytes_current <= 4096, "{read:?}");
}

#[test]
fn the_most_that_a_client_can_make_a_server_hold() {
    const READ_BYTES: usize = 4096;
    let (pings, hello) = (bare(&plain(&ping(0))).repeat(1000), under_build_key(world_hello()));
    let (early, mut server) = (frame_of(READ_BYTES), world_server());
    let held = allocation_counter::measure(|| {
        pings.chunks(READ_BYTES).for_each(|read| drop(feed(&mut server, read)));
        feed(&mut server, &hello);
        (0..=limits::UNREAD_BYTES / READ_BYTES).for_each(|_| drop(feed(&mut server, &early)));
    });
    assert!(!server.is_closed());
    let bound = 2 * (limits::UNREAD_BYTES + READ_BYTES + limits::UNSENT_BYTES);
    assert!((limits::UNREAD_BYTES..=bound).contains(&(held.bytes_current as usize)), "{held:?}");
}

#[test]
fn steady_traffic_allocates_nothing() {
    let (mut server, mut client) = connected();
    let packet = gamewire_nexus::packet::ZoneChange::default().into();
    let mut stream = Vec::new();
    let mut exchange = || {
        stream.clear();
        client.send(&packet, &mut stream).unwrap();
        server.receive(&stream);
        assert!(matches!(server.next_event(), Some(ServerEvent::Packet(got)) if got == packet));
        assert!(server.next_event().is_none());
    };
    exchange();
    assert_eq!(allocation_counter::measure(|| (0..100).for_each(|_| exchange())).count_total, 0);
}
