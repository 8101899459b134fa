//! What a connected peer, or an application that falls behind, can make an end hold.

use gamewire_gro::do_message::DoEmpty;
use gamewire_gro::end::{
    ClientEvent, CloseReason, Endpoint, Reliability, SendError, ServerEvent, Service,
};
use gamewire_gro::field::PacketType;
use gamewire_gro::prudp::Header;
use gamewire_gro::{ClientEnd, DoMessage, Server, limits};
use gamewire_testkit::{Faults, client_address};

use crate::network::*;
use crate::script::*;

/// A message whose frame has this length, and inflates from next to nothing.
fn zeros(frame_length: usize) -> DoMessage {
    DoEmpty { data: vec![0; frame_length - 6].into() }.into()
}

#[test]
fn a_full_backlog_refuses_and_then_tells_of_room() {
    for reliability in [Reliability::Reliable, Reliability::Unreliable] {
        let mut config = config();
        config.backlog_bytes = 4096;
        let mut pair = Pair::with_config(Service::Match, &config, Faults::NONE, 0);
        let mut send = |number| pair.client().send_with(&message(number, 100), reliability);
        let taken = (0..).take_while(|number| send(*number).is_ok()).count();
        assert_eq!(send(0), Err(SendError::Full));
        assert!((25..=35).contains(&taken), "{taken}");
        pair.run_for(SECOND);
        assert_eq!(
            (pair.at_server.len(), &pair.at_client[..]),
            (taken, &[ClientEvent::Drained][..])
        );
    }
}

#[test]
fn the_window_moves_only_with_its_oldest_packet() {
    let (mut script, peer) = Script::in_server();
    (0..100).for_each(|number| script.end.send(peer, &message(number, 0)).unwrap());
    let sent = script.sent();
    assert!(sent[1..].iter().all(|packet| script.acknowledge(packet).is_empty()));
    assert_eq!(script.wait(SECOND * 59 / 100), []);
    assert_eq!(script.wait(SECOND / 100), sent[..1]);
    assert_eq!(script.acknowledge(&sent[0]).len(), usize::from(limits::SEND_WINDOW));
}

#[test]
fn the_longest_message_arrives_and_a_longer_one_is_not_sent() {
    let mut pair = Pair::new(Service::Match, Faults::NONE, 0);
    let refused = pair.client().send(&zeros(limits::MESSAGE_BYTES + 1));
    assert!(matches!(refused, Err(SendError::Invalid(_))));
    pair.client().send(&zeros(limits::MESSAGE_BYTES)).unwrap();
    pair.run_for(SECOND);
    assert!(pair.at_server == [ServerEvent::Message(zeros(limits::MESSAGE_BYTES))]);
}

#[test]
fn a_handshakes_payload_has_to_fit_one_packet() {
    let mut script = Script::against(Server::new(config()));
    assert!(ClientEnd::connect_with(script.now, SERVER, lobby(), &[1; 964], &config()).is_err());
    script.synchronise();
    script.connect();
    let (peer, _) = script.end.next_event().unwrap();
    assert!(matches!(script.end.accept_with(peer, &[1; 964]), Err(SendError::Invalid(_))));
    script.end.accept_with(peer, &[1; 963]).unwrap();
    assert_eq!(script.sent()[0].payload.len(), 963);
}

#[test]
fn a_message_that_never_ends_breaks_the_connection() {
    let (mut script, _) = Script::in_server();
    for sequence in 2..7 {
        assert_eq!(script.events(), []);
        let header = Header { fragment: Some(1), ..script.header(PacketType::DATA, sequence) };
        script.give(header, &[0; 60_000]);
    }
    assert!(matches!(script.events()[..], [ServerEvent::Closed(CloseReason::Broken(_))]));
}

#[test]
fn early_packets_are_held_only_within_the_window_and_its_bytes() {
    let (mut script, _) = Script::in_server();
    let mut is_taken = |ahead, length| !script.give_message(2 + ahead, &zeros(length)).is_empty();
    assert!(!is_taken(limits::RECEIVE_WINDOW, 10) && !is_taken(0x7fff, 10));
    assert!(is_taken(limits::RECEIVE_WINDOW - 1, 10) && is_taken(1, limits::EARLY_BYTES - 10));
    assert!(!is_taken(2, 10));
    assert!(is_taken(0, 10) && is_taken(3, 10));
    assert_eq!(script.events().len(), 2);
}

#[test]
fn events_that_are_not_taken_stop_the_acks_and_lose_nothing() {
    for (length, most) in [(10, 1024), (60_000, 3)] {
        let (mut script, _) = Script::in_server();
        let message = zeros(length);
        let refused = (2..).find(|it| script.give_message(*it, &message).is_empty()).unwrap();
        assert_eq!((refused - 2, script.events().len()), (most, usize::from(most)));
        assert_eq!(script.give_message(refused, &message).len(), 1);
    }
}

#[test]
fn acks_do_not_pile_up() {
    let (mut script, _) = Script::in_server();
    let repeats = vec![packet(script.header(PacketType::PING, 2), &[]); 2000];
    let acks = script.give_bytes(&datagram(&repeats));
    assert!((256..=limits::ACK_BYTES / 11).contains(&acks.len()), "{}", acks.len());
}

#[test]
fn a_malformed_packet_or_message_keeps_its_bytes_and_the_rest_is_read() {
    let (mut script, _) = Script::in_server();
    let data = |sequence, bytes: &[u8]| {
        datagram(&[packet(script.header(PacketType::DATA, sequence), bytes)])
    };
    let mut damaged = data(2, &[1]);
    *damaged.last_mut().unwrap() ^= 1;
    let cut_short = [2, 0, 0, 0, 0x04, 0x01, 0x07];
    let whole = framed(&message(1, 0));
    script.give_bytes(
        &[damaged.clone(), data(2, &[9; 9]), data(3, &cut_short), data(4, &whole)].concat(),
    );
    let mut events = script.events();
    assert_eq!(events.pop(), Some(ServerEvent::Message(message(1, 0))));
    let kept = events.into_iter().map(|event| match event {
        ServerEvent::Malformed(malformed) => malformed.bytes,
        other => panic!("{other:?}"),
    });
    assert_eq!(kept.collect::<Vec<_>>(), [damaged, vec![9; 9], vec![0x04, 0x01]]);
}

#[test]
fn damaged_datagrams_harm_no_other_peer() {
    let mut pair = Pair::new(Service::Match, Faults::NONE, 0);
    pair.net.clients.push(ClientEnd::connect(pair.net.now(), SERVER, Service::Match, &config()));
    let_in(&mut pair.net);
    pair.net.clients[1].send(&message(1, 1500)).unwrap();
    pair.run_for(SECOND);
    for (index, sent) in pair.net.capture.clone().into_iter().enumerate() {
        for at in 0..sent.bytes.len().min(24) {
            let (now, mut bytes) = (pair.net.now(), sent.bytes.clone());
            pair.net.server.receive(now, client_address(1), &bytes[..at]);
            // The checksum often still holds if one byte gains what the last does.
            for at in [at, sent.bytes.len() - 1] {
                bytes[at] = bytes[at].wrapping_add(1 << (index % 8));
            }
            pair.net.server.receive(now, client_address(1), &bytes);
        }
    }
    assert!(events(&mut pair.net.server).iter().all(|(peer, _)| *peer != pair.peer));
    pair.client().send(&message(2, 0)).unwrap();
    pair.run_for(SECOND);
    assert!(pair.at_server.contains(&ServerEvent::Message(message(2, 0))));
}
