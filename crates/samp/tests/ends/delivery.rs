use gamewire_samp::datagram::Reliability;
use gamewire_samp::end::{Delivery, SendError, ServerEvent};
use gamewire_samp::gamewire_core::protocol::Flow;
use gamewire_samp::{Direction, Edition, Role, Samp, limits};
use gamewire_testkit::{Faults, check_connection_in};

use crate::world::{SERVER, World, probe, seconds};

/// Sends probes both ways as fast as the ends take them, until all have arrived.
fn exchange(world: &mut World, count: u32, server_length: fn(u32) -> usize, delivery: Delivery) {
    let (peer, mut from_server, mut from_client) = (world.log.peers[0], 0, 0);
    let is_done = world.run_until(seconds(1200), |net, log| {
        while from_server < count
            && net
                .server
                .send_with(peer, &probe(from_server, server_length(from_server)), delivery)
                .is_ok()
        {
            from_server += 1;
        }
        while from_client < count
            && net.clients[0].send_with(&probe(from_client, 5), delivery).is_ok()
        {
            from_client += 1;
        }
        let may_be_done = log.server.len().min(log.clients.len()) >= count as usize;
        may_be_done && log.server_probes().len().min(log.client_probes().len()) >= count as usize
    });
    assert!(is_done, "{:?} {:?}", world.log.server.last(), world.log.clients.last());
    world.run_for(seconds(5));
}

fn mixed_length(number: u32) -> usize {
    [5, 40, 538, 539, 1056, 1057, 5000][number as usize % 7]
}

#[test]
fn ordered_messages_arrive_once_and_in_order_and_the_observer_agrees() {
    for seed in 0..8 {
        let mut world = World::connected(1, Faults::HARSH, seed);
        exchange(&mut world, 100, mixed_length, Delivery::ordered(3));
        assert_eq!(world.log.server_probes(), Vec::from_iter(0..100), "seed {seed}");
        assert_eq!(world.log.client_probes(), Vec::from_iter(0..100), "seed {seed}");
        assert!(world.sent_to(0).iter().all(|datagram| datagram.len() <= 576 - 28));

        let flow = Flow::new(SERVER.port(), true);
        let seen =
            check_connection_in(Edition::V2, &Samp::default(), &flow, world.net.conversation(0));
        assert_eq!(seen.iter().find(|it| it.role.is_none()), None, "seed {seed}");
        for direction in Direction::BOTH {
            let payloads = seen
                .iter()
                .filter(|it| it.direction == direction && it.role == Some(Role::Payload));
            assert_eq!(payloads.filter(|it| it.name == "unknown_packet").count(), 100);
        }
    }
}

#[test]
fn unordered_reliable_messages_arrive_once() {
    let mut world = World::connected(1, Faults::HARSH, 1);
    exchange(&mut world, 500, mixed_length, Delivery::RELIABLE);
    for mut numbers in [world.log.server_probes(), world.log.client_probes()] {
        assert!(!numbers.is_sorted());
        numbers.sort_unstable();
        assert_eq!(numbers, Vec::from_iter(0..500));
    }
}

#[test]
fn order_holds_across_the_wrap_of_all_numbers() {
    let mut world = World::connected(1, Faults::HARSH, 2);
    exchange(&mut world, 67_000, |_| 5, Delivery::ordered(0));
    assert!(world.log.server_probes().into_iter().eq(0..67_000));
    assert!(world.log.client_probes().into_iter().eq(0..67_000));
}

#[test]
fn the_longest_messages_arrive_one_after_the_other() {
    for delivery in [Delivery::ordered(0), Delivery::RELIABLE] {
        let mut world = World::connected(1, Faults::HARSH, 3);
        let (peer, mut count) = (world.log.peers[0], 0);
        let probes =
            Vec::from_iter((0..3).map(|number| probe(number, limits::SERVER_MESSAGE_BYTES)));
        assert!(world.run_until(seconds(60), |net, log| {
            count += usize::from(
                probes
                    .get(count)
                    .is_some_and(|next| net.server.send_with(peer, next, delivery).is_ok()),
            );
            log.clients.len() == 3
        }));
        assert_eq!(world.log.client_probes(), [0, 1, 2]);
    }
}

#[test]
fn sequenced_messages_never_go_back_even_across_the_wrap() {
    let mut world = World::connected(1, Faults::HARSH, 4);
    let (peer, mut count) = (world.log.peers[0], 0);
    assert!(world.run_until(seconds(600), |net, _| {
        for _ in 0..20 {
            net.server.send_with(peer, &probe(count, 5), Delivery::sequenced(1)).unwrap();
            count += 1;
        }
        count > 70_000
    }));
    world.run_for(seconds(1));
    let numbers = world.log.client_probes();
    assert!(numbers.is_sorted_by(|a, b| a < b));
    assert!(numbers.last() > Some(&69_000), "{:?}", numbers.last());
}

#[test]
fn an_unreliable_message_is_split_too() {
    let mut world = World::connected(1, Faults::NONE, 0);
    world.net.server.send_with(world.log.peers[0], &probe(9, 3000), Delivery::UNRELIABLE).unwrap();
    world.run_for(seconds(1));
    assert_eq!(world.log.client_probes(), [9]);
}

#[test]
fn a_full_sender_is_told_and_then_told_to_go_on() {
    let mut world = World::connected(1, Faults::NONE, 0);
    let (peer, server) = (world.log.peers[0], &mut world.net.server);
    let taken = (0..).take_while(|number| server.send(peer, &probe(*number, 500)).is_ok()).count();
    assert!((450..=525).contains(&taken), "{taken}");
    assert_eq!(server.send(peer, &probe(0, 5)), Err(SendError::Full));
    // Syncs do not wait for reliable messages.
    server.send_with(peer, &probe(9999, 5), Delivery::UNRELIABLE).unwrap();

    world.run_for(seconds(2));
    assert_eq!(world.log.server_events(), [ServerEvent::Drained]);
    let numbers = world.log.client_probes();
    assert_eq!(numbers.len(), taken + 1);
    assert!(numbers[..100].contains(&9999));
}

#[test]
fn a_client_stays_under_the_rate_that_gets_it_banned() {
    let mut world = World::connected(1, Faults::NONE, 0);
    (0..2000).for_each(|number| world.net.clients[0].send(&probe(number, 5)).unwrap());
    world.run_for(seconds(1));
    assert!((350..=440).contains(&world.log.server.len()), "{}", world.log.server.len());
}

#[test]
fn what_cannot_travel_is_refused_and_leaves_no_gap() {
    let mut world = World::connected(1, Faults::NONE, 0);
    let client = &mut world.net.clients[0];
    let reasons = [
        client.send(&probe(0, limits::UNSPLIT_BYTES + 1)),
        client.send_with(&probe(0, 5), Delivery::ordered(32)),
        client.send_with(&probe(0, 5), Delivery::new(Reliability(5), 0)),
        client.send(&gamewire_samp::Body::default()),
    ];
    let paths = reasons.map(|reason| match reason {
        Err(SendError::Invalid(error)) => error.path().to_owned(),
        other => panic!("{other:?}"),
    });
    assert_eq!(paths, ["body", "ordering_channel", "reliability", "bits"]);
    client.send(&probe(1, limits::UNSPLIT_BYTES)).unwrap();
    world.run_for(seconds(1));
    assert_eq!(world.log.server_probes(), [1]);
}

#[test]
fn a_burst_both_ways_does_not_overrun_the_receivers() {
    for seed in 0..5 {
        let mut world = World::connected(1, Faults::HARSH, seed);
        for number in 0..400 {
            world.net.server.send(world.log.peers[0], &probe(number, 400)).unwrap();
            world.net.clients[0].send(&probe(number, 400)).unwrap();
        }
        world.run_for(seconds(40));
        assert_eq!(world.log.server_probes(), Vec::from_iter(0..400), "seed {seed}");
        assert_eq!(world.log.client_probes(), Vec::from_iter(0..400), "seed {seed}");
    }
}
