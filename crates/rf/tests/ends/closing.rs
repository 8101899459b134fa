//! Farewells and time-outs.

use std::time::Duration;

use gamewire_rf::end::{ClientEvent, CloseReason, Endpoint, SendError, ServerEvent};
use gamewire_rf::field::LeaveReason;
use gamewire_rf::limits::{CLOSE_TIMEOUT, TIMEOUT};
use gamewire_rf::packet::{EndGame, LeftGame};
use gamewire_rf::reliable::{ReliableDisconnect, ReliableHeartbeat};
use gamewire_rf::{ClientEnd, Packet};
use gamewire_testkit::Faults;

use crate::support::*;

fn left_game(player_id: u8, reason: LeaveReason) -> Packet {
    LeftGame { player_id, reason, ..Default::default() }.into()
}

#[test]
fn a_client_that_quits_first_delivers_what_is_queued() {
    for seed in 0..20 {
        let mut game = Game::connected(1, Faults::HARSH, seed);
        let (peer, client) = (game.peer(0), &mut game.net.clients[0]);
        (0..20).for_each(|number| client.send(&lone(number)).unwrap());
        client.close();
        assert_eq!(client.send(&chat("late")), Err(SendError::NotConnected));
        assert!(game.run_until_closed(peer) <= CLOSE_TIMEOUT + seconds(1));

        let packets = (0..20).map(lone).chain([left_game(PLAYER_ID, LeaveReason::QUIT)]);
        let closed = ServerEvent::Closed(CloseReason::Remote);
        let expected: Vec<_> = packets.map(ServerEvent::Packet).chain([closed]).collect();
        assert_eq!(game.server_events(peer), expected);
        assert_eq!(game.log.clients[0], [ClientEvent::Closed(CloseReason::Local)]);
    }
}

#[test]
fn a_kick_and_a_shutdown_tell_the_client_and_end_at_its_ack() {
    let kick = left_game(PLAYER_ID, LeaveReason::KICKED);
    for farewell in [kick, left_game(PLAYER_ID, LeaveReason::TIMED_OUT), EndGame::default().into()]
    {
        let mut game = Game::connected(1, Faults::NONE, 0);
        let (peer, server) = (game.peer(0), &mut game.net.server);
        let other_left = left_game(PLAYER_ID + 1, LeaveReason::QUIT);
        server.send(peer, &other_left).unwrap();
        server.send(peer, &lone(1)).unwrap();
        match &farewell {
            Packet::LeftGame(left) if left.reason == LeaveReason::KICKED => server.close(peer),
            Packet::LeftGame(left) => server.close_with(peer, left.reason),
            _ => server.end_game(),
        }
        assert_eq!(server.peers().count(), 0);
        assert!(game.run_until_closed(peer) < Duration::from_millis(50));

        let mut expected = [other_left, lone(1), farewell].map(ClientEvent::Packet).to_vec();
        expected.push(ClientEvent::Closed(CloseReason::Remote));
        assert_eq!(game.log.clients[0], expected);
        assert_eq!(game.server_events(peer), [ServerEvent::Closed(CloseReason::Local)]);
    }
}

#[test]
fn a_closed_peer_does_not_reach_the_next_connection_from_its_address() {
    let mut game = Game::connected(1, Faults::NONE, 0);
    let old = game.peer(0);
    game.net.server.close(old);
    game.net.clients[0].close();
    game.run_until_closed(old);
    game.net.clients[0] = ClientEnd::connect(game.net.now(), SERVER, request(), &config()).unwrap();
    game.run_until(|net, _| net.server.peers().count() == 1);
    assert_eq!(game.net.server.send(old, &chat("stale")), Err(SendError::NotConnected));
    game.net.server.close(old);
    assert_eq!(game.net.server.send(game.peer(0), &chat("fresh")), Ok(()));
}

#[test]
fn a_dead_peer_times_out_on_both_sides() {
    let mut game = Game::connected(1, Faults::NONE, 0);
    let peer = game.peer(0);
    game.net.faults = Faults::CUT;
    assert!(game.run_until_closed(peer).abs_diff(TIMEOUT) < seconds(1));
    assert_eq!(game.server_events(peer), [ServerEvent::Closed(CloseReason::TimedOut)]);
    assert_eq!(game.log.clients[0], [ClientEvent::Closed(CloseReason::TimedOut)]);
    assert_eq!(game.net.clients[0].poll_timeout(), None);
}

/// How long the end lasts while its peer says only this, and why it closes.
fn outlast(mut server: Scripted, chatter: &[u8]) -> (Duration, Option<ServerEvent>) {
    let start = server.now;
    loop {
        server.exchange(chatter);
        if let closed @ Some(ServerEvent::Closed(_)) = events(&mut server.end).pop() {
            assert!(server.transmit().is_empty() && server.end.poll_timeout().is_none());
            return (server.now - start, closed);
        }
        server.now += seconds(1);
    }
}

#[test]
fn a_peer_that_talks_but_never_acknowledges_keeps_neither_a_connection_nor_a_close() {
    let heartbeat = control(ReliableHeartbeat::default());
    let mut server = Scripted::connected(&config());
    server.end.send(&chat("hello?")).unwrap();
    let timed_out = Some(ServerEvent::Closed(CloseReason::TimedOut));
    assert_eq!(outlast(server, &heartbeat), (TIMEOUT, timed_out));

    let mut server = Scripted::connected(&config());
    server.end.close();
    let closed = Some(ServerEvent::Closed(CloseReason::Local));
    assert_eq!(outlast(server, &heartbeat), (CLOSE_TIMEOUT, closed));
}

#[test]
fn unreliable_traffic_does_not_put_off_the_configured_time_out() {
    let mut config = config();
    config.timeout = Some(seconds(3));
    assert_eq!(outlast(Scripted::connected(&config), &unreliable(chat("hi"))).0, seconds(3));

    config.timeout = Some(Duration::MAX);
    assert_eq!(Scripted::connected(&config).wait().len(), 1, "heartbeats go on");
}

#[test]
fn a_disconnect_or_an_unreliable_farewell_closes_at_once() {
    let left = unreliable(left_game(0, LeaveReason::QUIT));
    for farewell in [control(ReliableDisconnect::default()), left] {
        let closed = Some(ServerEvent::Closed(CloseReason::Remote));
        assert_eq!(outlast(Scripted::connected(&config()), &farewell), (Duration::ZERO, closed));
    }
}

#[test]
fn closing_a_half_open_connection_sends_one_disconnect() {
    let (mut server, probe) = Scripted::probing(&config());
    server.end.close();
    assert_eq!(server.exchange(&ack(&probe)), [control(ReliableDisconnect::default())]);
    assert_eq!(events(&mut server.end), [ServerEvent::Closed(CloseReason::Local)]);
}
