//! Greetings, verdicts, the switch of key, wrappings and closing.

use gamewire_nexus::end::{
    ClientEvent, CloseReason, Grant, Join, ServerEvent, StreamEnd, Wrapping,
};
use gamewire_nexus::field::LoginResult;
use gamewire_nexus::packet::{
    ClientCharacterCreate, ClientCharacterList, ClientMovement, RealmHandoff, ServerAuthAccepted,
    ServerAuthDenied, ServerHello, WorldHello,
};
use gamewire_nexus::wrapper::{LoginEnvelope, NestedMessage, TaggedMessage, WorldEnvelope};
use gamewire_nexus::{Cipher, ClientEnd, Edition, Packet, ServerEnd};

use crate::support::*;

fn denial() -> ServerAuthDenied {
    ServerAuthDenied { login_result: LoginResult::ERROR_INVALID_TOKEN, ..Default::default() }
}

fn greeting() -> Packet {
    ServerHello::default().into()
}

#[test]
fn a_login_ends_in_a_handoff() {
    let (mut server, mut client) = (login_server(), login_client());
    assert_eq!(poll(&mut client), b"", "the server speaks first");
    let first = poll(&mut server);
    assert_eq!(first[..10], [0x35, 0, 0, 0, 0x03, 0, 0xaa, 0x3e, 0, 0]);
    assert_eq!(feed(&mut client, &first), [ClientEvent::Packet(greeting())]);

    let request = poll(&mut client);
    assert_eq!(request, under_build_key(login_hello()));
    let join = Join::Login(login_hello().into());
    assert_eq!(feed(&mut server, &request), [ServerEvent::Join(join)]);

    let accepted = ServerAuthAccepted { disconnected_for_lag: 1 };
    server.accept(Grant::Login(accepted.clone())).unwrap();
    assert_eq!(events(&mut server), [ServerEvent::Connected]);
    let handoff = Packet::from(RealmHandoff { session_key: KEY, ..Default::default() });
    let reply = sent(&mut server, &handoff);
    assert!(reply.ends_with(&bare(&wrapped(LoginEnvelope {}, &plain(&handoff), &Cipher::BUILD))));
    let expected = [
        ClientEvent::Packet(accepted.into()),
        ClientEvent::Connected,
        ClientEvent::Packet(handoff),
    ];
    assert_eq!(feed(&mut client, &reply), expected);
}

#[test]
fn a_refused_login_tells_why_and_leaves_the_client_to_hang_up() {
    let (mut server, mut client) = (login_server(), login_client());
    greet(&mut server, &mut client);
    server.refuse(denial()).unwrap();
    let expected = [ClientEvent::Refused(denial()), ClientEvent::Closed(CloseReason::Refused)];
    assert_eq!(feed(&mut client, &poll(&mut server)), expected);

    assert_eq!(feed(&mut server, &under_build_key(login_hello())), [], "there is one try");
    assert!(server.accept(Grant::Login(Default::default())).is_err() && !server.is_closed());
    server.receive_end();
    assert_eq!(events(&mut server), [ServerEvent::Closed(CloseReason::Refused)]);
}

#[test]
fn one_read_may_hold_frames_under_both_keys() {
    let (mut server, mut client) = (world_server(), world_client());
    let first = poll(&mut server);
    assert_eq!(first[..10], [0x3b, 0, 0, 0, 0xdc, 0x03, 0x35, 0, 0, 0]);
    assert_eq!(
        feed(&mut client, &first),
        [ClientEvent::Packet(greeting()), ClientEvent::Connected]
    );

    let request = Packet::from(ClientCharacterList {});
    let both = sent(&mut client, &request);
    assert_eq!(both, [under_build_key(world_hello()), under_world_key(&plain(&request))].concat());
    assert_eq!(feed(&mut server, &both), [ServerEvent::Join(Join::World(world_hello().into()))]);
    server.accept(Grant::World(KEY)).unwrap();
    assert_eq!(events(&mut server), [ServerEvent::Connected, ServerEvent::Packet(request)]);

    let reply = sent(&mut server, &tell("hi"));
    assert_eq!(reply, bare(&wrapped(WorldEnvelope {}, &plain(&tell("hi")), &Cipher::world(&KEY))));
    assert_eq!(feed(&mut client, &reply), [ClientEvent::Packet(tell("hi"))]);
}

#[test]
fn a_key_that_differs_in_any_byte_is_refused_in_silence() {
    for index in 0..KEY.len() {
        let (mut server, mut client, mut issued) = (world_server(), world_client(), KEY);
        issued.0[index] ^= 1;
        greet(&mut server, &mut client);
        server.receive(&sent(&mut client, &say("let me in")));
        assert!(server.accept(Grant::World(issued)).is_err());
        assert_eq!(events(&mut server), [ServerEvent::Closed(CloseReason::Refused)]);
        assert!(server.accept(Grant::World(KEY)).is_err());
        assert_eq!(poll(&mut server), b"");
    }
}

#[test]
fn a_world_server_refuses_by_closing() {
    let mut server = world_server();
    greet(&mut server, &mut world_client());
    server.refuse(denial()).unwrap();
    assert_eq!(poll(&mut server), b"");
    assert_eq!(events(&mut server), [ServerEvent::Closed(CloseReason::Refused)]);
}

#[test]
fn a_verdict_needs_a_join_of_its_kind() {
    let mut server = world_server();
    assert!(server.accept(Grant::World(KEY)).is_err() && server.refuse(denial()).is_err());
    greet(&mut server, &mut world_client());
    assert!(server.accept(Grant::Login(Default::default())).is_err());
    server.accept(Grant::World(KEY)).unwrap();
    assert!(server.accept(Grant::World(KEY)).is_err() && server.refuse(denial()).is_err());
    assert_eq!(events(&mut server), [ServerEvent::Connected]);
}

#[test]
fn a_second_hello_changes_no_key() {
    let (mut server, mut client) = connected();
    let again = Packet::from(WorldHello { session_key: [1; 16].into(), ..world_hello() });
    let stream = [sent(&mut client, &again), sent(&mut client, &say("still"))].concat();
    assert_eq!(feed(&mut server, &stream), [again, say("still")].map(ServerEvent::Packet));
}

#[test]
fn no_envelope_goes_before_connected() {
    let (mut server, mut client, mut out) = (world_server(), world_client(), Vec::new());
    assert!(client.send(&say("early"), &mut out).is_err());
    assert!(server.send(&tell("early"), &mut out).is_err());
    greet(&mut server, &mut client);
    let error = server.send(&tell("early"), &mut out).unwrap_err();
    assert_eq!((error.message_name(), out), (Some("server_chat"), vec![]));
    assert_eq!(sent(&mut server, &ping(4)), [7, 0, 0, 0, 0, 0, 4]);
}

#[test]
fn pings_are_answered_at_every_step() {
    fn check(server: &mut ServerEnd, client: &mut ClientEnd) {
        let (asked, answered) = (bare(&plain(&ping(7))), bare(&plain(&answer(7))));
        assert_eq!(feed(server, &asked), [ServerEvent::Packet(ping(7))]);
        assert_eq!(feed(client, &asked), [ClientEvent::Packet(ping(7))]);
        assert!(poll(server).ends_with(&answered));
        assert_eq!(poll(client), answered);
    }
    check(&mut login_server(), &mut login_client());
    let (mut server, mut client) = (world_server(), world_client());
    greet(&mut server, &mut client);
    check(&mut server, &mut client);
    server.accept(Grant::World(KEY)).unwrap();
    events(&mut server);
    check(&mut server, &mut client);
}

#[test]
fn each_request_has_its_usual_wrapping() {
    let (mut server, mut client) = connected();
    let creation = Packet::from(ClientCharacterCreate::default());
    let movement = Packet::from(ClientMovement::default());
    let tag = TaggedMessage { tag: 3, ..Default::default() };
    let nested = wrapped(NestedMessage {}, &plain(&creation), &Cipher::BUILD);
    let tagged = wrapped(tag, &plain(&movement), &Cipher::BUILD);
    for (packet, inner, wrapping) in
        [(creation, nested, Wrapping::Nested), (movement, tagged, Wrapping::Tagged(3))]
    {
        let stream = sent(&mut client, &packet);
        assert_eq!(stream, under_world_key(&inner));
        assert_eq!(feed(&mut server, &stream), [ServerEvent::Packet(packet)]);
        assert_eq!(server.last_wrapping(), wrapping);
    }
}

#[test]
fn another_wrapping_can_be_named() {
    let (mut server, mut client) = connected();
    for wrapping in [Wrapping::Envelope, Wrapping::Nested, Wrapping::Tagged(19)] {
        let mut stream = Vec::new();
        client.send_with(&opaque(3), wrapping, &mut stream).unwrap();
        assert_eq!(feed(&mut server, &stream), [ServerEvent::Packet(opaque(3))]);
        assert_eq!(server.last_wrapping(), wrapping);
    }
}

#[test]
fn what_does_not_encode_leaves_no_bytes() {
    let (mut server, mut client) = connected();
    let mut out = vec![1, 2];
    assert_eq!(
        client.send_with(&say(""), Wrapping::Tagged(32), &mut out).unwrap_err().path(),
        "tag"
    );
    assert!(server.send(&opaque(gamewire_nexus::limits::FRAME_BYTES - 11), &mut out).is_err());
    assert_eq!(out, [1, 2]);

    assert!(ServerEnd::login(ServerHello { connection_type: 32, ..Default::default() }).is_err());
    let account_name = "w".repeat(1 << 15).as_str().into();
    assert!(ClientEnd::world(WorldHello { account_name, ..world_hello() }).is_err());
}

#[test]
fn edition_1_keeps_the_handshake_typed_and_the_rest_opaque() {
    let old =
        || (login_server().with_edition(Edition::V1), login_client().with_edition(Edition::V1));
    let (mut server, mut client) = old();
    greet(&mut server, &mut client);
    server.refuse(denial()).unwrap();
    assert_eq!(feed(&mut client, &poll(&mut server))[0], ClientEvent::Refused(denial()));

    let (mut server, mut client) = old();
    greet(&mut server, &mut client);
    server.accept(Grant::Login(Default::default())).unwrap();
    let got = feed(&mut client, &poll(&mut server));
    assert!(matches!(got[..], [ClientEvent::Packet(Packet::Unknown(_)), ClientEvent::Connected]));
    let got = feed(&mut server, &sent(&mut client, &say("hi")));
    assert!(matches!(got[..], [ServerEvent::Connected, ServerEvent::Packet(Packet::Unknown(_))]));
}

#[test]
fn a_close_delivers_what_is_due_and_is_reported_once() {
    let (mut server, mut client) = connected();
    feed(&mut server, &sent(&mut client, &ping(1)));
    server.close();
    assert!(server.is_closed() && server.send(&tell("late"), &mut Vec::new()).is_err());
    assert_eq!(feed(&mut server, &[0; 9]), [ServerEvent::Closed(CloseReason::Local)]);
    server.close();
    server.receive_end();
    assert_eq!((events(&mut server), server.poll_timeout()), (vec![], None));

    client.receive(&poll(&mut server));
    client.receive_end();
    let expected = [ClientEvent::Packet(answer(1)), ClientEvent::Closed(CloseReason::Remote)];
    assert_eq!(events(&mut client), expected);
}

#[test]
fn a_client_that_leaves_while_it_is_checked_is_not_waited_for() {
    let (mut server, mut client) = (world_server(), world_client());
    greet(&mut server, &mut client);
    server.receive(&sent(&mut client, &say("bye")));
    server.receive_end();
    assert_eq!(events(&mut server), [ServerEvent::Closed(CloseReason::Remote)]);
    assert!(server.accept(Grant::World(KEY)).is_err());
}

#[test]
fn debug_shows_no_secret() {
    let (mut server, mut client) = (world_server(), world_client());
    let mut shown = format!("{client:?} {:?} {:?}", login_client(), Grant::World(KEY));
    feed(&mut client, &poll(&mut server));
    server.receive(&[poll(&mut client), bare(&[0xab; 20])].concat());
    shown += &format!("{:?} {server:?} {client:?}", server.next_event());
    assert!(shown.contains("Join(World("), "{shown}");
    for secret in ["wren", "abab", "ab ab", "171, 171"] {
        assert!(!shown.to_lowercase().contains(secret), "{shown}");
    }
}
