use std::time::Duration;

use gamewire_samp::end::{CloseReason, Endpoint, SendError, ServerEvent};
use gamewire_testkit::Faults;

use crate::world::{World, config, probe, seconds};

#[test]
fn an_idle_connection_lives_on() {
    let mut world = World::connected(1, Faults::HARSH, 0);
    world.run_for(seconds(600));
    assert_eq!((world.log.server, world.log.clients), (vec![], vec![]));
}

#[test]
fn a_dead_peer_times_out_on_both_sides() {
    let mut world = World::connected(1, Faults::NONE, 0);
    world.run_for(seconds(1));
    world.net.faults = Faults::CUT;
    world.run_for(seconds(10));
    assert_eq!((world.log.server_close(), world.log.client_close()), (None, None));
    world.run_for(seconds(5));
    assert_eq!(world.log.server_close(), Some(&CloseReason::TimedOut));
    assert_eq!(world.log.client_close(), Some(&CloseReason::TimedOut));
    assert_eq!(world.net.server.peers().count(), 0);
}

#[test]
fn an_endless_timeout_overflows_nothing() {
    let mut config = config();
    config.timeout = Some(Duration::MAX);
    let mut world = World::new(config, Faults::NONE, 0);
    world.add_client(None);
    world.run_for(seconds(1));
    world.net.faults = Faults::CUT;
    world.net.server.close(world.log.peers[0]);
    world.run_for(seconds(60));
    assert_eq!(world.log.server_close(), None);
}

#[test]
fn a_kick_comes_after_all_that_was_queued() {
    for seed in 0..30 {
        let mut world = World::connected(1, Faults::HARSH, seed);
        let (peer, server) = (world.log.peers[0], &mut world.net.server);
        (0..20).for_each(|number| server.send(peer, &probe(number, 700)).unwrap());
        server.close(peer);
        assert_eq!(server.send(peer, &probe(0, 5)), Err(SendError::NotConnected));
        world.run_for(seconds(21));
        assert_eq!(world.log.client_probes(), Vec::from_iter(0..20), "seed {seed}");
        assert_eq!(world.log.client_close(), Some(&CloseReason::Remote), "seed {seed}");
        assert_eq!(world.log.server_events(), [ServerEvent::Closed(CloseReason::Local)]);
    }
}

#[test]
fn a_client_leaves_after_its_last_words() {
    let mut world = World::connected(1, Faults::NONE, 0);
    world.net.clients[0].send(&probe(1, 5)).unwrap();
    world.net.clients[0].close();
    world.run_for(seconds(1));
    assert_eq!(world.log.server_probes(), [1]);
    assert_eq!(world.log.server_close(), Some(&CloseReason::Remote));
    assert_eq!(world.log.client_close(), Some(&CloseReason::Local));
    assert_eq!(world.net.clients[0].poll_timeout(), None);
}

#[test]
fn both_may_close_at_once() {
    let mut world = World::connected(1, Faults::NONE, 0);
    world.net.clients[0].close();
    world.net.server.close(world.log.peers[0]);
    world.run_for(seconds(1));
    assert_eq!(world.log.server_events(), [ServerEvent::Closed(CloseReason::Local)]);
    assert_eq!(world.log.client_close(), Some(&CloseReason::Local));
}

#[test]
fn an_old_peer_does_not_reach_the_next_connection_from_its_address() {
    let mut world = World::connected(1, Faults::NONE, 0);
    world.net.clients[0].close();
    world.run_for(seconds(1));
    world.net.clients.clear();
    world.add_client(None);
    world.run_for(seconds(1));
    let [old, new] = world.log.peers[..] else { panic!("{:?}", world.log.server) };
    assert_eq!((old.address(), old.index()), (new.address(), new.index()));
    assert_eq!(world.net.server.send(old, &probe(0, 5)), Err(SendError::NotConnected));
    assert_eq!(world.net.server.send(new, &probe(0, 5)), Ok(()));
}
