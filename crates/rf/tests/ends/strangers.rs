//! Server browsers, the tracker, and the caps on who gets a place.

use std::net::SocketAddr;
use std::time::Instant;

use gamewire_rf::Direction::ToClient;
use gamewire_rf::end::{Endpoint, SendError, ServerEvent};
use gamewire_rf::extension::AlpineGameInfoRequest;
use gamewire_rf::field::DenyReason;
use gamewire_rf::limits::HANDSHAKE_TIMEOUT;
use gamewire_rf::packet::{GameInfo, GameInfoRequest, JoinDeny, PfPlayersRequest};
use gamewire_rf::reliable::{ReliableConnectConfirm, ReliableConnectRequest};
use gamewire_rf::signature::PfServerSignature;
use gamewire_rf::tracker::TrackerAck;
use gamewire_rf::{Batch, Datagram, Message, Packet, Server, Tracker};
use gamewire_testkit::{Faults, client_address};

use crate::support::*;

#[test]
fn a_query_is_a_strangers_even_from_a_players_address() {
    let mut game = Game::connected(1, Faults::NONE, 0);
    let (now, server) = (game.net.now(), &mut game.net.server);
    let alpine = AlpineGameInfoRequest { footer: true, request_version: 4, ..Default::default() };
    let info_request = GameInfoRequest { extension: Some(alpine.into()), ..Default::default() };
    let signature = Some(PfServerSignature::default().into());
    let reply = Batch { signature, ..GameInfo::default().into() };
    for query in [Packet::from(info_request), PfPlayersRequest::default().into()] {
        for from in [client_address(0), client_address(5)] {
            server.receive(now, from, &unreliable(query.clone()));
            let (peer, event) = server.next_event().unwrap();
            assert_eq!((peer.index(), event), (None, ServerEvent::Query(query.clone())));
            assert_eq!(server.send(peer, &chat("hi")), Err(SendError::NotConnected));

            server.answer(peer, &reply).unwrap();
            let mut datagram = Vec::new();
            assert_eq!(server.poll_transmit(now, &mut datagram), Some(from));
            assert_eq!(
                Datagram::decode(&datagram, ToClient),
                Ok(Datagram::unreliable(reply.clone()))
            );
        }
    }
}

#[test]
fn queries_draw_one_event_a_datagram_and_bounded_answers() {
    let (now, mut server) = (Instant::now(), Server::new(config()));
    server.receive(now, client_address(0), &[0; 601]);
    let [(peer, ServerEvent::Query(_))] = events(&mut server)[..] else { panic!() };
    let reply = GameInfo { name: "x".repeat(400).into(), ..Default::default() }.into();
    let refusal = (0..1000).find_map(|_| server.answer(peer, &reply).err());
    assert_eq!(refusal, Some(SendError::Full));
    assert!(transmit(&mut server, now).concat().len() < 65 << 10);
}

#[test]
fn the_trackers_messages_reach_the_application() {
    let (mut server, message) = (Server::new(config()), Tracker::from(TrackerAck::default()));
    server.receive(Instant::now(), client_address(0), &message.encode(ToClient).unwrap());
    assert_eq!(server.next_event().unwrap().1, ServerEvent::Tracker(message));
}

#[test]
fn nothing_but_a_request_to_join_takes_a_place() {
    let (now, mut server) = (Instant::now(), Server::new(config()));
    let opening =
        [control(ReliableConnectRequest::default()), control(ReliableConnectConfirm::default())];
    for datagram in opening.into_iter().chain([data(0, chat("hi")), unreliable(chat("hi"))]) {
        server.receive(now, client_address(0), &datagram);
    }
    assert!(transmit(&mut server, now).is_empty() && events(&mut server).is_empty());
    assert_eq!(server.poll_timeout(), None);
}

#[test]
fn blind_handshakes_are_capped_until_they_expire() {
    let mut config = config();
    (config.half_open, config.half_open_per_host) = (5, 2);
    let (now, mut server) = (Instant::now(), Server::new(config));
    let mut admitted = |now, host, port| {
        let from = SocketAddr::new(client_address(host).ip(), port);
        transmit(&mut server, now);
        events(&mut server);
        server.receive(now, from, &unreliable(request()));
        let Some((peer, _)) = server.next_event() else { return false };
        server.accept(peer, &accept()).unwrap();
        server.receive(now, from, &control(ReliableConnectRequest::default()));
        server.receive(now, from, &control(ReliableConnectConfirm::default()));
        true
    };
    assert_eq!((0..9).filter(|port| admitted(now, 0, *port)).count(), 2);
    assert_eq!((1..9).filter(|host| admitted(now, *host, 1)).count(), 3);
    assert!(admitted(now + HANDSHAKE_TIMEOUT, 0, 9));
}

#[test]
fn a_full_server_says_so() {
    let mut config = config();
    config.peers = 1;
    let (now, mut server) = (Instant::now(), Server::new(config));
    (0..2).for_each(|index| server.receive(now, client_address(index), &unreliable(request())));
    let deny = JoinDeny { reason: DenyReason::SERVER_FULL, ..Default::default() };
    assert_eq!(transmit(&mut server, now), [unreliable(deny)]);
    assert_eq!(events(&mut server).len(), 1);
}
