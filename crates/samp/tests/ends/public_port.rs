//! What strangers and unsound clients can and cannot do to a server.

use std::net::SocketAddr;

use gamewire_samp::Direction::ToServer;
use gamewire_samp::datagram::{Datagram, Frame, Header, Ordering, Reliability, Split};
use gamewire_samp::end::{CloseReason, Endpoint, SendError, ServerEvent};
use gamewire_samp::packet::client::{ConnectionRequest, NewIncomingConnection};
use gamewire_samp::query::{QueryInfo, ServerQuery};
use gamewire_samp::{Body, ClientPacket, limits};
use gamewire_testkit::{Faults, client_address};

use crate::world::{SCRAMBLING, World, config, datagram, probe, seconds};

const FIRST_REQUEST: [u8; 3] = [24, 0x69, 0x69];

fn reliable(message_number: u16) -> Header {
    Header { message_number, reliability: Reliability::RELIABLE, ..Default::default() }
}

fn ordered(message_number: u16, ordering_index: u16) -> Header {
    let ordering = Some(Ordering { ordering_channel: 9, ordering_index });
    Header { message_number, reliability: Reliability::RELIABLE_ORDERED, ordering, split: None }
}

fn fragment(header: Header, split_id: u16, index: u32, count: u32) -> Header {
    let split = Split { split_id, split_index: index.into(), split_count: count.into() };
    Header { split: Some(split), ..header }
}

/// What the server sends at once in answer to a payload.
fn ask(world: &mut World, from: SocketAddr, payload: &[u8]) -> Vec<Vec<u8>> {
    let (now, mut bytes) = (world.net.now(), Vec::new());
    world.net.server.receive(now, from, payload);
    let sent = || Some((world.net.server.poll_transmit(now, &mut bytes)?, bytes.clone()));
    std::iter::from_fn(sent).filter(|(to, _)| *to == from).map(|(_, bytes)| bytes).collect()
}

/// The request that answers this address's cookie.
fn proved_request(world: &mut World, from: SocketAddr) -> Vec<u8> {
    let cookie = ask(world, from, &SCRAMBLING.hide(&FIRST_REQUEST)).concat();
    let [26, low, high] = cookie[..] else { panic!("{cookie:?}") };
    SCRAMBLING.hide(&[24, low ^ 0x69, high ^ 0x69])
}

fn opens(world: &mut World, from: SocketAddr) -> bool {
    let request = proved_request(world, from);
    ask(world, from, &request) == [[25, 0]]
}

fn is_acked(world: &mut World, header: Header, body: &Body<'_>) -> bool {
    let answers = ask(world, client_address(0), &SCRAMBLING.hide(&datagram(header, body)));
    let mut acks = answers.iter().flat_map(|answer| Datagram::read(answer).unwrap().0.acks);
    acks.any(|run| (run.first..=run.last).contains(&header.message_number))
}

#[test]
fn nothing_is_kept_for_an_address_without_its_cookie() {
    let mut world = World::new(config(), Faults::NONE, 0);
    let mut ask_from = |indices: std::ops::Range<usize>| {
        for index in indices {
            let answers = ask(&mut world, client_address(index), &SCRAMBLING.hide(&FIRST_REQUEST));
            assert_eq!(answers.concat()[0], 26);
        }
    };
    ask_from(0..10);
    assert_eq!(allocation_counter::measure(|| ask_from(10..2000)).bytes_current, 0);
}

#[test]
fn a_cookie_is_good_for_one_address_and_a_short_time() {
    let mut world = World::new(config(), Faults::NONE, 0);
    let requests = [0, 1].map(|index| proved_request(&mut world, client_address(index)));
    assert_eq!(ask(&mut world, client_address(1), &requests[0])[0][0], 26);
    world.run_for(seconds(59));
    assert_eq!(ask(&mut world, client_address(0), &requests[0]), [[25, 0]]);
    world.run_for(seconds(2));
    assert_eq!(ask(&mut world, client_address(1), &requests[1])[0][0], 26);
}

#[test]
fn half_open_connections_are_capped_and_expire() {
    let mut world = World::connected(1, Faults::NONE, 0);
    let of_one_host = (1..100).map(|port| SocketAddr::new(client_address(1).ip(), port));
    assert_eq!(of_one_host.filter(|from| opens(&mut world, *from)).count(), 16);
    assert_eq!((2..300).filter(|index| opens(&mut world, client_address(*index))).count(), 112);

    world.run_for(seconds(11));
    assert_eq!(world.log.server_events(), vec![ServerEvent::Closed(CloseReason::TimedOut); 128]);
    assert_eq!(world.net.server.peers().count(), 1);
    assert!(opens(&mut world, client_address(500)));
}

#[test]
fn a_forger_who_guesses_the_cookie_gets_nothing_of_the_game_sent() {
    let mut world = World::new(config(), Faults::NONE, 0);
    world.log.is_manual = true;
    assert!(opens(&mut world, client_address(0)));
    let request = ClientPacket::from(ConnectionRequest::default()).to_body(ToServer).unwrap();
    world.forge(0, &datagram(reliable(0), &request));
    let (peer, _) = world.net.server.next_event().unwrap();
    world.net.server.accept(peer).unwrap();
    let confirmation = NewIncomingConnection { address: [0; 4].into(), ..Default::default() };
    world.forge(
        0,
        &datagram(reliable(1), &ClientPacket::from(confirmation).to_body(ToServer).unwrap()),
    );

    // It acknowledges blindly, and guesses that the server's clock starts at 0.
    let unreliable = Header { message_number: 2, ..Default::default() };
    let pong = Frame::new(unreliable, Body::new(&[9, 0, 0, 0, 0, 0, 0, 0, 0], 72));
    let blind = Datagram::new([(0..=u16::MAX).into()]).write(&[pong]).unwrap();
    while world.log.server_close().is_none() {
        world.net.server.send(peer, &probe(0, 500)).ok();
        world.forge(0, &blind);
        world.run_for(seconds(1) / 10);
        assert!(world.sent_to(0).concat().len() < 400);
    }
    assert_eq!(world.log.server_events()[0], ServerEvent::Connected);
    assert_eq!(world.log.server_close(), Some(&CloseReason::TimedOut));
}

#[test]
fn a_message_before_the_verdict_is_not_the_games() {
    let mut world = World::new(config(), Faults::NONE, 0);
    assert!(opens(&mut world, client_address(0)));
    world.forge(0, &datagram(reliable(0), &probe(1, 5)));
    let Some((_, ServerEvent::Malformed(early))) = world.net.server.next_event() else { panic!() };
    assert_eq!(early.to_string(), "unknown_packet at bit 0: came before the client was accepted");
    assert_eq!(early.bytes, probe(1, 5).bytes());
}

#[test]
fn malformed_bytes_are_events_and_harm_nobody() {
    let mut world = World::connected(2, Faults::NONE, 0);
    let cut_stats = Body::new(&[205, 1, 2], 24);
    let cases = [
        (vec![], vec![]),
        (vec![0xff, 1, 2], vec![0xff, 1, 2]),
        (b"SAMP\x01".to_vec(), b"SAMP\x01".to_vec()),
        (vec![0; 1502], vec![0; 1502]),
        (SCRAMBLING.hide(&[0, 0, 0, 0, 0, 0]), vec![0; 6]),
    ];
    for index in [0, 7] {
        for (payload, kept) in &cases {
            world.net.server.receive(world.net.now(), client_address(index), payload);
            let Some((peer, ServerEvent::Malformed(bad))) = world.net.server.next_event() else {
                panic!("{payload:?}")
            };
            assert_eq!(
                (peer.address(), peer.index().is_some()),
                (client_address(index), index == 0)
            );
            assert_eq!(&bad.bytes, kept);
        }
    }
    world.forge(0, &datagram(reliable(900), &cut_stats));
    world.net.clients.iter_mut().for_each(|client| client.send(&probe(1, 5)).unwrap());
    world.run_for(seconds(1));
    let ServerEvent::Malformed(bad) = &world.log.server[0].1 else { panic!() };
    assert_eq!((bad.error.path(), &bad.bytes[..]), ("money", cut_stats.bytes()));
    assert_eq!(world.log.server_probes(), [1, 1]);
}

#[test]
fn early_messages_are_acknowledged_only_while_there_is_room() {
    let mut world = World::connected(1, Faults::NONE, 0);
    let acked = (1..500).filter(|&index| {
        is_acked(&mut world, ordered(1000 + index, index), &probe(index.into(), 500))
    });
    let held = acked.count() as u32;
    assert!((50..=limits::CLIENT_MESSAGE_BYTES as u32 / 500).contains(&held), "{held}");
    assert!(is_acked(&mut world, ordered(1000, 0), &probe(0, 500)));
    world.run_for(seconds(1));
    assert_eq!(world.log.server_probes(), Vec::from_iter(0..=held));
}

#[test]
fn fragments_are_joined_within_bounds() {
    let mut world = World::connected(1, Faults::NONE, 0);
    let (whole, half) = (probe(4, 20), |bytes| Body::new(bytes, 80));
    let first_half = half(&whole.bytes()[..10]);
    let acked = (0..200)
        .filter(|&id| is_acked(&mut world, fragment(reliable(1000 + id), id, 0, 2), &first_half));
    assert_eq!(acked.count(), limits::PENDING_PACKETS);
    assert!(is_acked(&mut world, fragment(reliable(2000), 0, 1, 2), &half(&whole.bytes()[10..])));

    world.forge(0, &datagram(fragment(reliable(2001), 999, 0, 100), &probe(0, 500)));
    world.run_for(seconds(1));
    assert_eq!(world.log.server_probes(), [4]);
    let Some(CloseReason::Broken(error)) = world.log.server_close() else { panic!() };
    assert_eq!(error.path(), "split_count");
}

#[test]
fn events_that_nobody_takes_hold_a_client_back_and_lose_nothing() {
    let mut world = World::connected(1, Faults::NONE, 0);
    (0..2000).for_each(|number| world.net.clients[0].send(&probe(number, 5)).unwrap());
    world.net.run_for(seconds(6), |_| ());
    world.run_for(seconds(0));
    assert!((1024..1100).contains(&world.log.server.len()), "{}", world.log.server.len());
    world.run_for(seconds(6));
    assert_eq!(world.log.server_probes(), Vec::from_iter(0..2000));
}

#[test]
fn answers_to_one_host_are_rationed() {
    let mut world = World::new(config(), Faults::NONE, 0);
    let info =
        ServerQuery::from(QueryInfo { hostname: "x".repeat(1000).into(), ..Default::default() });
    let answer = |world: &mut World, index| {
        assert_eq!(
            ask(world, client_address(index), b"SAMP\xc0\x00\x02\x01\x61\x1ei").concat().len()
                % 1028,
            0
        );
        let (peer, _) = world.net.server.next_event().unwrap();
        world.net.server.answer(peer, &info)
    };
    assert_eq!((0..200).filter(|_| answer(&mut world, 0).is_ok()).count(), 64);
    assert_eq!((answer(&mut world, 0), answer(&mut world, 1)), (Err(SendError::Full), Ok(())));
    world.run_for(seconds(2));
    assert_eq!(answer(&mut world, 0), Ok(()));
}

#[test]
fn pings_are_answered_unasked() {
    let mut world = World::new(config(), Faults::NONE, 0);
    let query = b"SAMP\xc0\x00\x02\x01\x61\x1ep1234";
    assert_eq!(ask(&mut world, client_address(0), query), [query]);
    let ping = SCRAMBLING.hide(&[7, 1, 2, 3, 4]);
    assert_eq!(ask(&mut world, client_address(0), &ping), [[39, 1, 2, 3, 4]]);
    assert_eq!(world.net.server.next_event(), None);
}
