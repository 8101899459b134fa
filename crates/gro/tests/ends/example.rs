//! The example server against our client, on loopback.

use std::time::Instant;

use gamewire_gro::command::FallingDamage;
use gamewire_gro::do_message::{DoBundle, DoGetParticipantsRequest, DoJoinRequest};
use gamewire_gro::end::{ClientEvent, Config, Service, UdpDriver};
use gamewire_gro::field::{Handle, Target};
use gamewire_gro::{BitBuffer, ClientEnd, DoMessage, Server};

#[expect(dead_code, reason = "its `main` reads the arguments, so the test calls `serve`")]
#[path = "../../examples/gro_server.rs"]
mod gro_server;

async fn next_message(client: &mut UdpDriver<ClientEnd>) -> DoMessage {
    match client.next_event().await.unwrap() {
        ClientEvent::Message(message) => message,
        other => panic!("{other:?}"),
    }
}

async fn join_and_fall(mut client: UdpDriver<ClientEnd>) {
    assert!(matches!(client.next_event().await, Ok(ClientEvent::Connected(_))));
    client.send(&DoMessage::from(DoGetParticipantsRequest::default())).unwrap();
    assert!(matches!(next_message(&mut client).await, DoMessage::DoGetParticipantsResponse(_)));

    client.send(&DoMessage::from(DoJoinRequest::default())).unwrap();
    assert!(matches!(client.next_event().await, Ok(ClientEvent::ConnectedBack(_))));
    let DoMessage::DoJoinResponse(joined) = next_message(&mut client).await else { panic!() };
    assert_eq!(joined.station, Some(Handle(0x05c0_0002)));

    let fall = |target| BitBuffer::new(2, FallingDamage { target, damage: 12.5 });
    let call = DoMessage::entity_command(1, Handle(0x05c0_0002), &fall(Target::SERVER)).unwrap();
    client.send(&DoMessage::from(DoBundle::of([&call]).unwrap())).unwrap();
    assert_eq!(next_message(&mut client).await.commands(), [Ok(fall(Target::ALL))]);
}

#[tokio::test]
async fn a_client_joins_and_gets_its_command_back() {
    let server = UdpDriver::bind("127.0.0.1:0", Server::new(Config::default())).await.unwrap();
    let address = server.socket().local_addr().unwrap();
    let end = ClientEnd::connect(Instant::now(), address, Service::Match, &Config::default());
    let client = UdpDriver::bind("127.0.0.1:0", end).await.unwrap();
    client.socket().send_to(b"nonsense", address).await.unwrap();
    tokio::select! {
        outcome = gro_server::serve(server) => panic!("{outcome:?}"),
        () = join_and_fall(client) => {}
    }
}
