//! How a connection ends.

use std::time::Duration;

use gamewire_gro::end::{ClientEvent, CloseReason, Endpoint, SendError, ServerEvent, Service};
use gamewire_gro::field::{PacketFlags, PacketType};
use gamewire_gro::limits;
use gamewire_gro::prudp::Header;
use gamewire_testkit::Faults;

use crate::network::*;
use crate::script::*;

#[test]
fn a_close_first_delivers_what_is_queued() {
    for seed in 0..20 {
        let mut pair = Pair::new(Service::Match, Faults::HARSH, seed);
        pair.net.server.send(pair.peer, &message(1, 2000)).unwrap();
        pair.net.server.close(pair.peer);
        assert_eq!(pair.net.server.send(pair.peer, &message(2, 0)), Err(SendError::NotConnected));
        pair.run_for(limits::CLOSE_TIMEOUT + SECOND);
        assert_eq!(pair.at_server, [ServerEvent::Closed(CloseReason::Local)]);
        let closed = ClientEvent::Closed(CloseReason::Remote);
        assert_eq!(pair.at_client, [ClientEvent::Message(message(1, 2000)), closed]);
        assert_eq!(pair.client().poll_timeout(), None);
        pair.observe();
    }
}

#[test]
fn a_clean_close_takes_one_round_trip() {
    let mut pair = Pair::new(lobby(), Faults::NONE, 0);
    pair.client().close();
    pair.run_for(Duration::from_millis(25));
    assert_eq!(pair.at_client, [ClientEvent::Closed(CloseReason::Local)]);
    assert_eq!(pair.at_server, [ServerEvent::Closed(CloseReason::Remote)]);
}

#[test]
fn a_client_that_gives_up_its_handshake_frees_its_place() {
    let mut net = start(Service::Match, &config(), Faults::NONE, 0);
    net.run_for(SECOND, |_| {});
    let (peer, _) = net.server.next_event().unwrap();
    net.clients[0].close();
    net.run_for(SECOND, |_| {});
    assert_eq!(events(&mut net.clients[0]), [ClientEvent::Closed(CloseReason::Local)]);
    assert_eq!(events(&mut net.server), [(peer, ServerEvent::Closed(CloseReason::Remote))]);
}

#[test]
fn a_dead_peer_times_out_on_both_sides_and_a_quiet_one_does_not() {
    for (setting, timeout) in [(None, limits::TIMEOUT), (Some(2 * SECOND), 2 * SECOND)] {
        let mut config = config();
        config.timeout = setting;
        let mut pair = Pair::with_config(Service::Match, &config, Faults::NONE, 0);
        pair.run_for(2 * MINUTE);
        pair.net.faults = Faults::CUT;
        pair.run_for(timeout * 3 / 4);
        assert_eq!((pair.at_server.len(), pair.at_client.len()), (0, 0));
        pair.run_for(timeout / 2);
        assert_eq!(pair.at_server, [ServerEvent::Closed(CloseReason::TimedOut)]);
        assert_eq!(pair.at_client, [ClientEvent::Closed(CloseReason::TimedOut)]);
    }
}

#[test]
fn the_longest_timeout_does_not_overflow() {
    let mut config = config();
    config.timeout = Some(Duration::MAX);
    let mut pair = Pair::with_config(Service::Match, &config, Faults::NONE, 0);
    pair.net.faults = Faults::CUT;
    assert!(!pair.run_until(2 * MINUTE, |at_server, _| !at_server.is_empty()));
}

/// How many seconds the server keeps a peer that pings, but acknowledges nothing.
fn seconds_kept(script: &mut Script<gamewire_gro::Server>, reason: CloseReason) -> Duration {
    let (start, mut events) = (script.now, Vec::new());
    while events.is_empty() {
        let ping = Header { flags: PacketFlags::NEED_ACK, ..script.header(PacketType::PING, 1) };
        assert!(script.give(ping, &[])[0].header.is_ack());
        script.wait(SECOND);
        events = script.events();
    }
    assert_eq!(events, [ServerEvent::Closed(reason)]);
    script.now - start
}

#[test]
fn a_peer_that_never_acknowledges_keeps_neither_a_connection_nor_a_close_open() {
    let (mut script, peer) = Script::in_server();
    script.end.send(peer, &message(1, 0)).unwrap();
    assert_eq!(seconds_kept(&mut script, CloseReason::TimedOut), limits::TIMEOUT);

    let (mut script, peer) = Script::in_server();
    script.end.close(peer);
    assert_eq!(seconds_kept(&mut script, CloseReason::Local), limits::CLOSE_TIMEOUT);
}

#[test]
fn a_disconnect_does_not_overtake_a_message() {
    let (mut script, _) = Script::in_server();
    let disconnect = script.header(PacketType::DISCONNECT, 3);
    assert_eq!(script.give(disconnect, &[]), []);
    script.give_message(2, &message(1, 0));
    assert!(script.give(disconnect, &[])[0].header.is_ack());
    let closed = ServerEvent::Closed(CloseReason::Remote);
    assert_eq!(script.events(), [ServerEvent::Message(message(1, 0)), closed]);
}
