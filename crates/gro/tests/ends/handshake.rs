//! From the `syn` to the application's verdict.

use std::time::Instant;

use gamewire_gro::end::{ClientEvent, CloseReason, Endpoint, SendError, ServerEvent, Service};
use gamewire_gro::field::{Handle, PacketFlags, PacketType};
use gamewire_gro::lobby::{ConnectRequest, ConnectResponse};
use gamewire_gro::prudp::{AccessKey, Header};
use gamewire_gro::{ClientEnd, Direction, Message, Server, ServerEnd, limits};
use gamewire_testkit::{Faults, Simulation, client_address};

use crate::network::*;
use crate::script::*;

#[test]
fn a_lobby_gets_the_ticket_and_answers_it_later() {
    let request = ConnectRequest { server_ticket: [0xab; 36].into(), proof: [0xcd; 28].into() };
    let ticket = request.encode(Direction::ToServer).unwrap();
    let answer = ConnectResponse { answer: 42 }.encode(Direction::ToClient).unwrap();
    let service = Service::Lobby(AccessKey::new("another"));
    for seed in 0..20 {
        let mut net = start(service, &config(), Faults::HARSH, seed);
        net.clients[0] =
            ClientEnd::connect_with(net.now(), SERVER, service, &ticket, &config()).unwrap();
        net.run_for(15 * SECOND, |_| {});
        let [(peer, ServerEvent::Join(join))] = &events(&mut net.server)[..] else { panic!() };
        assert_eq!(join.payload.as_slice(), ticket);
        assert_eq!(net.server.send(*peer, &call(1, 0)), Err(SendError::NotConnected));
        assert_eq!(net.clients[0].send(&call(1, 0)), Err(SendError::NotConnected));
        assert_eq!(net.server.peers().count(), 0);

        net.server.accept_with(*peer, &answer).unwrap();
        assert_eq!(net.server.accept(*peer), Err(SendError::NotConnected));
        net.run_for(14 * SECOND, |_| {});
        assert_eq!(events(&mut net.clients[0]), [ClientEvent::Connected(answer.clone().into())]);
        assert_eq!(net.server.peers().collect::<Vec<_>>(), [*peer]);
    }
}

#[test]
fn debug_shows_no_ticket() {
    let mut net = start(lobby(), &config(), Faults::NONE, 0);
    net.clients[0] =
        ClientEnd::connect_with(net.now(), SERVER, lobby(), &[0xab; 36], &config()).unwrap();
    let before = format!("{:?}", net.clients[0]);
    net.run_for(SECOND, |_| {});
    // Only the alternate form lists a server's ends.
    let text = format!("{before} {:?} {:#?}", net.clients[0], net.server);
    let text: String = text.split_whitespace().collect();
    assert!(text.contains("Join{payload:<redacted>(36bytes)"), "{text}");
    assert!(!text.contains("171,171") && !text.contains("abab"), "{text}");
}

#[test]
fn a_wrong_access_key_is_named_and_gets_no_answer() {
    let mut net = start(lobby(), &config(), Faults::NONE, 0);
    net.server = Server::for_service(Service::Lobby(AccessKey::new("another")), config());
    net.run_for(MINUTE, |_| {});
    let Some((_, ServerEvent::Malformed(malformed))) = net.server.next_event() else { panic!() };
    assert_eq!(malformed.error.path(), "checksum");
    assert!(net.capture.iter().all(|it| it.direction == Direction::ToServer));
    assert_eq!(events(&mut net.clients[0]), [ClientEvent::Closed(CloseReason::TimedOut)]);
}

#[test]
fn a_refusal_reaches_the_client() {
    let mut net = start(Service::Match, &config(), Faults::NONE, 0);
    net.run_for(SECOND / 2, |_| {});
    let (peer, _) = net.server.next_event().unwrap();
    net.server.refuse(peer).unwrap();
    net.run_for(MINUTE, |_| {});
    assert_eq!(events(&mut net.server), [(peer, ServerEvent::Closed(CloseReason::Refused))]);
    assert_eq!(events(&mut net.clients[0]), [ClientEvent::Closed(CloseReason::Refused)]);
    assert_eq!(net.server.accept(peer), Err(SendError::NotConnected));
}

#[test]
fn a_client_that_keeps_asking_cannot_keep_its_handshake_open() {
    let mut script = Script::against(Server::new(config()));
    script.synchronise();
    for _ in 0..limits::TIMEOUT.as_secs() {
        assert_eq!(script.connect(), []);
        script.wait(SECOND);
    }
    let events = script.events();
    assert!(matches!(
        events[..],
        [ServerEvent::Join(_), ServerEvent::Closed(CloseReason::TimedOut)]
    ));
}

#[test]
fn an_end_serves_its_client_without_a_server() {
    let end = ServerEnd::new(Instant::now(), client_address(0), Service::Match, &config());
    let mut net = Simulation::new(end, SERVER, Faults::HARSH, 3);
    for _ in 0..2 {
        net.clients.push(ClientEnd::connect(net.now(), SERVER, Service::Match, &config()));
    }
    net.run_for(MINUTE, |net| {
        if let Some(ServerEvent::Join(_)) = net.server.next_event() {
            net.server.accept().unwrap();
            net.server.send(&message(1, 3000)).unwrap();
        }
    });
    let expected = [ClientEvent::Connected([].into()), ClientEvent::Message(message(1, 3000))];
    assert_eq!(events(&mut net.clients[0]), expected);
    assert_eq!(events(&mut net.clients[1]), [ClientEvent::Closed(CloseReason::TimedOut)]);
}

#[test]
fn a_client_that_starts_anew_replaces_its_connection() {
    let mut pair = Pair::new(Service::Match, Faults::NONE, 0);
    *pair.client() = ClientEnd::connect(pair.net.now(), SERVER, Service::Match, &config());
    assert!(pair.run_until(SECOND, |at_server, _| !at_server.is_empty()));
    assert_eq!(pair.at_server, [ServerEvent::Closed(CloseReason::Remote)]);
    assert_ne!(let_in(&mut pair.net), pair.peer);
}

#[test]
fn a_straggler_of_an_earlier_connection_is_ignored() {
    let (mut script, _) = Script::in_server();
    let old = Header { session_id: 9, ..script.header(PacketType::DISCONNECT, 2) };
    assert_eq!((script.give(old, &[]), script.events()), (vec![], vec![]));
}

#[test]
fn connecting_back_sends_what_the_emulators_do() {
    let (mut script, peer) = Script::in_server();
    script.end.send(peer, &message(1, 0)).unwrap();
    script.end.connect_back(peer, Handle(0x05c0_0002)).unwrap();
    script.end.send(peer, &message(2, 0)).unwrap();
    let [_, syn, connect, answer] = &script.sent()[..] else { panic!() };
    let flags = PacketFlags::ACK | PacketFlags::HAS_SIZE;
    assert_eq!(syn.header, Header { flags, signature: 0, ..script.header(PacketType::SYN, 0) });
    let (signature, connection_signature) = (SIGNATURE, Some(script.usual.signature));
    let expected =
        Header { signature, connection_signature, ..script.header(PacketType::CONNECT, 2) };
    assert_eq!(connect.header, expected);
    assert_eq!(hex::encode(connect.payload.as_slice()), "080000000100c0050200c005");
    assert_eq!(answer.header.sequence, 3);
}
