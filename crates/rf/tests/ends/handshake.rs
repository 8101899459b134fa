//! From the request to join to `Connected`.

use std::time::Instant;

use gamewire_rf::Direction::ToClient;
use gamewire_rf::end::{ClientEvent, CloseReason, Endpoint, Join, SendError, ServerEvent};
use gamewire_rf::extension::{Dash, DashJoinAccept};
use gamewire_rf::field::DenyReason;
use gamewire_rf::limits::HANDSHAKE_TIMEOUT;
use gamewire_rf::packet::{JoinAccept, JoinDeny, JoinRequest};
use gamewire_rf::reliable::{ReliableConnectConfirm, ReliableConnectRequest};
use gamewire_rf::signature::BrowserSignature;
use gamewire_rf::{ClientEnd, Datagram, Reliable, Server};
use gamewire_testkit::{Faults, client_address};

use crate::support::*;

/// A client that has sent this request, and the server that has received it.
fn asking(join: impl Into<Join>) -> (ClientEnd, Server, Instant) {
    let now = Instant::now();
    let mut client = ClientEnd::connect(now, SERVER, join, &config()).unwrap();
    let mut server = Server::new(config());
    server.receive(now, client_address(0), &transmit(&mut client, now)[0]);
    (client, server, now)
}

#[test]
fn clients_connect_through_a_harsh_network() {
    for seed in 0..40 {
        let game = Game::connected(3, Faults::HARSH, seed);
        assert!(game.net.clients.iter().all(ClientEnd::is_connected));
    }
}

#[test]
fn the_handshake_is_the_games_with_a_probe_before_the_last_ack() {
    let game = Game::connected(1, Faults::NONE, 0);
    let name =
        |(direction, bytes): (_, Option<&[u8]>)| match Datagram::decode(bytes.unwrap(), direction)
            .unwrap()
        {
            Datagram::Reliable(message, _) => message.name(),
            other => other.packets()[0].name(),
        };
    let names: Vec<_> = game.net.conversation(0).map(name).collect();
    let (request, confirm) = ("reliable_connect_request", "reliable_connect_confirm");
    let (data, ack) = ("reliable_data", "reliable_ack");
    assert_eq!(names, ["join_request", "join_accept", request, ack, confirm, data, ack, ack]);
    assert_eq!(game.net.server.round_trip(game.peer(0)).unwrap().as_millis(), 20);
}

#[test]
fn extensions_and_signatures_reach_both_applications() {
    let dash = Dash { version_major: 1, version_minor: 9, ..Default::default() };
    let mut join = Join::from(JoinRequest { extension: Some(dash.into()), ..request() });
    join.signature = Some(BrowserSignature { data: [5, 0, 1, 3, 0x8b, 5, 0][..].into() });
    let (mut client, mut server, now) = asking(join.clone());
    let (peer, event) = server.next_event().unwrap();
    assert_eq!(event, ServerEvent::Join(join));

    let dash = DashJoinAccept { version_major: 1, ..Default::default() };
    let accept = JoinAccept { extension: Some(dash.into()), ..accept() };
    server.accept(peer, &accept).unwrap();
    client.receive(now, SERVER, &transmit(&mut server, now)[0]);
    assert_eq!(events(&mut client), [ClientEvent::Accepted(accept)]);
}

#[test]
fn a_refusal_can_come_late_and_tells_its_reason() {
    let (mut client, mut server, start) = asking(request());
    let (peer, _) = server.next_event().unwrap();
    let now = start + seconds(5);
    server.receive(now, client_address(0), &transmit(&mut client, now)[0]);
    assert!(transmit(&mut server, now).is_empty() && events(&mut server).is_empty());
    assert_eq!(server.send(peer, &chat("early")), Err(SendError::NotConnected));

    server.refuse(peer, DenyReason::WRONG_PASSWORD).unwrap();
    assert_eq!(server.accept(peer, &accept()), Err(SendError::NotConnected));
    client.receive(now, SERVER, &transmit(&mut server, now)[0]);
    assert_eq!(events(&mut server), [(peer, ServerEvent::Closed(CloseReason::Refused))]);
    let refused = ClientEvent::Refused(DenyReason::WRONG_PASSWORD);
    assert_eq!(events(&mut client), [refused, ClientEvent::Closed(CloseReason::Refused)]);
    assert_eq!(client.poll_timeout(), None);
}

#[test]
fn a_handshake_with_no_verdict_ends_on_both_sides() {
    let (mut client, mut server, start) = asking(request());
    let (peer, _) = server.next_event().unwrap();
    assert!(transmit(&mut server, start).is_empty());
    assert_eq!(server.poll_timeout(), Some(start + HANDSHAKE_TIMEOUT));

    assert!(transmit(&mut server, start + HANDSHAKE_TIMEOUT).is_empty());
    assert_eq!(server.accept(peer, &accept()), Err(SendError::NotConnected));
    assert_eq!(events(&mut server), [(peer, ServerEvent::Closed(CloseReason::TimedOut))]);
    assert!(transmit(&mut client, start + HANDSHAKE_TIMEOUT).is_empty());
    assert_eq!(events(&mut client), [ClientEvent::Closed(CloseReason::TimedOut)]);
}

#[test]
fn a_repeated_request_gets_the_same_accept_and_no_second_event() {
    let mut server = Scripted::accepted(&config());
    let first = server.transmit();
    assert_eq!(first, [unreliable(accept())]);
    assert_eq!(server.exchange(&unreliable(request())), first);
    assert_eq!(events(&mut server.end), []);
}

#[test]
fn a_request_cannot_replace_a_connection() {
    let mut server = Scripted::connected(&config());
    let deny = JoinDeny { reason: DenyReason::SAME_ADDRESS, ..Default::default() };
    assert_eq!(server.exchange(&unreliable(request())), [unreliable(deny)]);
    assert!(server.end.is_connected() && events(&mut server.end).is_empty());
}

#[test]
fn either_an_ack_or_data_connects_a_client() {
    let confirm = control(ReliableConnectConfirm::default());
    for (last, packets) in [(ack(&confirm), vec![]), (data(0, chat("hi")), vec![chat("hi")])] {
        let (mut client, _, now) = asking(request());
        // Open Faction batches its `join_accept` with other packets.
        let batch = Datagram::Unreliable([chat("motd"), accept().into()].into_iter().collect());
        client.receive(now, SERVER, &batch.encode(ToClient).unwrap());
        let request = control(ReliableConnectRequest::default());
        assert_eq!(transmit(&mut client, now), std::slice::from_ref(&request));
        client.receive(now, SERVER, &ack(&request));
        assert_eq!(transmit(&mut client, now), std::slice::from_ref(&confirm));

        client.receive(now, client_address(9), &last);
        assert!(!client.is_connected(), "that was not from its server");
        client.receive(now, SERVER, &last);
        client.receive(now, SERVER, &unreliable(accept()));
        let mut expected = vec![ClientEvent::Accepted(accept()), ClientEvent::Connected];
        expected.extend(packets.into_iter().map(ClientEvent::Packet));
        assert_eq!(events(&mut client), expected);
    }
}

#[test]
fn debug_shows_no_password_and_no_secret() {
    let (client, server, _) = asking(request());
    let shown = format!("{client:#?} {server:#?}").replace([' ', '\n'], "");
    assert!(shown.contains("Parker"), "the event is shown");
    let bytes = format!("{:?}", b"hunter2").replace(' ', "");
    assert!(!shown.contains("hunter2") && !shown.contains(bytes.trim_matches(['[', ']'])));

    let (server, probe) = Scripted::probing(&config());
    let secret = Reliable::open(&probe).unwrap().0.header().send_time.to_string();
    let shown = format!("{:?}", server.end);
    assert!(shown.split(|it: char| !it.is_ascii_digit()).all(|number| number != secret));
}
