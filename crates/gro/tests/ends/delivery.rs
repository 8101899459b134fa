//! Messages between our two ends, on a bad network.

use gamewire_gro::end::{ClientEvent, Reliability, SendError, ServerEvent, Service};
use gamewire_gro::field::{Handle, PacketType};
use gamewire_gro::{Direction, DoMessage, limits};
use gamewire_testkit::Faults;

use crate::network::*;
use crate::script::Script;

/// Lengths on both sides of one piece, of compression, and of the window.
fn length(number: u32) -> usize {
    match number {
        7 => 40_000,
        _ => [0, 20, 300, 953, 954, 3000, 5, 60][number as usize % 8],
    }
}

fn exchange(pair: &mut Pair, messages: &[DoMessage]) {
    for message in messages {
        pair.net.server.send(pair.peer, message).unwrap();
        pair.client().send(message).unwrap();
    }
    let count = messages.len();
    assert!(pair.run_until(10 * MINUTE, |a, b| a.len() >= count && b.len() >= count));
    pair.run_for(5 * SECOND);
    let messages = messages.iter().cloned();
    assert!(pair.at_server.drain(..).eq(messages.clone().map(ServerEvent::Message)));
    assert!(pair.at_client.drain(..).eq(messages.map(ClientEvent::Message)));
}

#[test]
fn a_matchs_messages_arrive_once_and_in_order() {
    let messages: Vec<_> = (0..16).map(|number| message(number, length(number))).collect();
    for seed in 0..12 {
        let mut pair = Pair::new(Service::Match, Faults::HARSH, seed);
        pair.net.server.connect_back(pair.peer, Handle(0x05c0_0002)).unwrap();
        assert!(pair.run_until(MINUTE, |_, at_client| !at_client.is_empty()));
        assert!(matches!(pair.at_client.pop(), Some(ClientEvent::ConnectedBack(_))));
        exchange(&mut pair, &messages);
        if seed < 3 {
            let seen = pair.observe();
            assert_eq!(seen.iter().filter(|it| it.name == "do_empty").count(), 2 * messages.len());
        }
    }
}

#[test]
fn a_lobbys_messages_arrive_once_and_in_order() {
    let calls: Vec<_> = (8..24).map(|number| call(number, length(number))).collect();
    for seed in 0..8 {
        let mut pair = Pair::new(lobby(), Faults::HARSH, seed);
        for call in &calls {
            pair.net.server.send(pair.peer, call).unwrap();
            pair.client().send(call).unwrap();
        }
        pair.run_for(MINUTE);
        assert!(pair.at_server.drain(..).eq(calls.iter().cloned().map(ServerEvent::Rmc)));
        assert!(pair.at_client.drain(..).eq(calls.iter().cloned().map(ClientEvent::Rmc)));
        let seen = pair.observe();
        assert_eq!(seen.iter().filter(|it| it.name == "rmc_request").count(), 2 * calls.len());
    }
}

/// About one packet in 800 needs more than ten tries here.
#[test]
fn a_connection_survives_thousands_of_packets_and_long_quiet() {
    let mut pair = Pair::new(Service::Match, Faults::HARSH, 1);
    exchange(&mut pair, &(0..2000).map(|number| message(number, 0)).collect::<Vec<_>>());
    pair.run_for(30 * MINUTE);
    exchange(&mut pair, &[message(0, 0)]);
}

#[test]
fn numbers_wrap() {
    let (mut pair, short) = (Pair::new(Service::Match, Faults::NONE, 0), message(0, 0));
    for _ in 0..20 {
        (0..3275).for_each(|_| pair.client().send(&short).unwrap());
        assert!(pair.run_until(MINUTE, |at_server, _| at_server.len() == 3275));
        pair.at_server.clear();
        pair.net.capture.clear();
    }
    pair.net.faults = Faults::HARSH;
    exchange(&mut pair, &(0..16).map(|number| message(number, length(number))).collect::<Vec<_>>());
    let seen = pair.observe();
    for sequence in [0xffff, 0] {
        assert!(
            seen.iter().any(|it| it.fields["sequence"] == sequence && it.fields["fragment"] != 0)
        );
    }
}

#[test]
fn an_unreliable_message_is_sent_once_and_waits_for_none() {
    let (mut script, peer) = Script::in_server();
    for number in 0..=limits::SEND_WINDOW {
        script.end.send(peer, &message(number.into(), 0)).unwrap();
    }
    assert_eq!(script.sent().len(), usize::from(limits::SEND_WINDOW));
    script.end.send_with(peer, &message(99, 0), Reliability::Unreliable).unwrap();
    let [once] = &script.sent()[..] else { panic!() };
    assert!(script.wait(SECOND).iter().all(|resent| resent.payload != once.payload));

    let header = script.header(PacketType::DATA, 50);
    let header = gamewire_gro::prudp::Header { flags: once.header.flags, ..header };
    assert_eq!(script.give(header, &once.payload), []);
    assert_eq!(script.events(), [ServerEvent::Message(message(99, 0))]);
}

#[test]
fn a_long_message_is_reliable_in_any_case() {
    let mut pair = Pair::new(Service::Match, Faults::HARSH, 0);
    pair.client().send_with(&message(1, 9000), Reliability::Unreliable).unwrap();
    pair.run_for(MINUTE);
    assert_eq!(pair.at_server, [ServerEvent::Message(message(1, 9000))]);
    assert!(pair.net.capture.iter().all(|it| it.bytes.len() <= 1024));
    let sent = pair.net.capture.iter().filter(|it| it.direction == Direction::ToServer);
    assert!(sent.map(|it| it.bytes.len()).max() < Some(900), "its pieces are compressed");
}

#[test]
fn a_service_takes_only_its_own_messages() {
    let mut in_match = Pair::new(Service::Match, Faults::NONE, 0);
    assert!(matches!(in_match.client().send(&call(1, 0)), Err(SendError::Invalid(_))));
    let Pair { mut net, peer, .. } = Pair::new(lobby(), Faults::NONE, 0);
    assert!(matches!(net.server.send(peer, &message(1, 0)), Err(SendError::Invalid(_))));
    assert!(matches!(net.server.connect_back(peer, Handle(0)), Err(SendError::Invalid(_))));
}

#[test]
fn a_slow_path_is_measured_and_then_gets_no_needless_resend() {
    let mut pair = Pair::new(Service::Match, Faults { delay_ms: 400..=400, ..Faults::NONE }, 0);
    pair.run_for(10 * SECOND);
    assert_eq!(pair.net.server.round_trip(pair.peer), Some(SECOND * 8 / 10));
    assert_eq!(pair.client().round_trip(), Some(SECOND * 8 / 10));
    exchange(&mut pair, &[message(1, 0)]);
    assert!(pair.observe().iter().all(|seen| seen.fields["retransmission"] != true));
}
