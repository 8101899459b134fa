//! Back-pressure, an application that takes no events, and what is malformed or too long.

use gamewire_rf::end::{ClientEvent, Endpoint, Reliability, SendError, ServerEvent};
use gamewire_rf::limits::{BATCH_BYTES, DATAGRAM_BYTES, WAITING_ACKS, WAITING_PACKET_BYTES};
use gamewire_rf::packet::JoinRequest;
use gamewire_rf::{ClientEnd, ErrorKind};
use gamewire_testkit::{Faults, client_address};

use crate::support::*;

#[test]
fn a_full_channel_refuses_and_tells_once_when_it_has_drained() {
    let mut config = config();
    config.backlog_bytes = 4096;
    for channel in [Reliability::Reliable, Reliability::Unreliable] {
        let (mut server, line) = (Scripted::connected(&config), chat("x".repeat(500)));
        let taken = (0..100).take_while(|_| server.end.send_with(&line, channel).is_ok()).count();
        assert_eq!((taken, server.end.send_with(&line, channel)), (8, Err(SendError::Full)));
        assert_eq!(events(&mut server.end), []);
        assert_eq!(server.transmit().len(), taken);
        assert_eq!(server.end.poll_timeout(), Some(server.now));
        assert_eq!(events(&mut server.end), [ServerEvent::Drained]);
        assert_eq!(server.end.send_with(&line, channel), Ok(()));
    }
}

#[test]
fn what_no_datagram_holds_is_refused() {
    let (mut server, text) = (Scripted::connected(&config()), "x".repeat(BATCH_BYTES - 5));
    let Err(SendError::Invalid(error)) = server.end.send(&chat(&text)) else { panic!() };
    assert_eq!(error.to_string(), "chat_line: a length of 513 bytes passes the limit of 512");
    assert!(server.transmit().is_empty());

    let request = JoinRequest { name: text.into(), ..request() };
    let error = ClientEnd::connect(server.now, SERVER, request, &config()).unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::Limit { .. }));
}

#[test]
fn a_slow_application_holds_the_sender_up_and_loses_nothing() {
    let mut game = Game::connected(1, Faults::NONE, 0);
    let (peer, line) = (game.peer(0), |number| chat(format!("{number:500}")));
    (0..400).for_each(|number| game.net.server.send(peer, &line(number)).unwrap());
    game.net.run_for(seconds(2), |_| ());
    let waiting = events(&mut game.net.clients[0]);
    assert!(waiting.len().abs_diff(WAITING_PACKET_BYTES / 512) < 5, "{}", waiting.len());

    game.log.clients = vec![waiting];
    game.run_until(|_, log| log.clients[0].len() >= 400);
    assert!(game.log.clients[0].iter().cloned().eq((0..400).map(line).map(ClientEvent::Packet)));
}

#[test]
fn what_waits_in_an_end_that_nobody_polls_is_bounded() {
    let mut server = Scripted::connected(&config());
    let (repeated, long) = (data(0, chat("")), unreliable(chat("x".repeat(506))));
    for _ in 0..2000 {
        server.receive(&repeated);
        server.receive(&[9]);
    }
    (0..2000).for_each(|_| server.receive(&long));
    assert_eq!(server.transmit().len(), WAITING_ACKS);
    let (malformed, packets): (Vec<_>, Vec<_>) =
        events(&mut server.end).into_iter().partition(|it| matches!(it, ServerEvent::Malformed(_)));
    assert_eq!(malformed.len(), 1024);
    assert!((100..=WAITING_PACKET_BYTES / 512).contains(&packets.len()));
}

#[test]
fn a_malformed_datagram_is_an_event_with_its_bytes_and_harms_nobody() {
    let mut game = Game::connected(2, Faults::NONE, 0);
    let (peers, now) = ([game.peer(0), game.peer(1)], game.net.now());
    let bad = [vec![], vec![9], vec![1, 1, 0], vec![1, 7, 0, 0, 0, 0, 0, 0, 0, 0, 0]];
    for datagram in bad.into_iter().chain([vec![0; DATAGRAM_BYTES + 1]]) {
        for from in [client_address(0), client_address(5)] {
            game.net.server.receive(now, from, &datagram);
            let [(peer, ServerEvent::Malformed(malformed))] = &events(&mut game.net.server)[..]
            else {
                panic!("{datagram:?} from {from}");
            };
            assert_eq!((peer.address(), &malformed.bytes), (from, &datagram));
        }
        game.net.clients[1].receive(now, SERVER, &datagram);
        assert!(matches!(events(&mut game.net.clients[1])[..], [ClientEvent::Malformed(_)]));
    }
    game.net.clients.iter_mut().for_each(|client| client.send(&chat("still here")).unwrap());
    game.run_for(seconds(1));
    assert_eq!(game.log.server, peers.map(|peer| (peer, ServerEvent::Packet(chat("still here")))));
}

#[test]
fn the_packets_after_a_malformed_one_are_read() {
    let mut server = Scripted::connected(&config());
    let cut_chat = [0x0c, 1, 0, 3];
    server.receive(&[&[0], &cut_chat[..], &unreliable(chat("next"))[1..]].concat());
    let [ServerEvent::Malformed(malformed), next] = &events(&mut server.end)[..] else { panic!() };
    assert_eq!((&malformed.bytes[..], next), (&cut_chat[..], &ServerEvent::Packet(chat("next"))));
    assert_eq!(malformed.error.message(), Some("chat_line"));
}
