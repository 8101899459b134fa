//! The example server against the client end, on loopback.

use std::net::SocketAddr;

use gamewire_nexus::end::{ClientEvent, CloseReason, TcpDriver};
use gamewire_nexus::packet::{RealmHandoff, WorldHello};
use gamewire_nexus::{ClientEnd, Packet};
use tokio::io::AsyncWriteExt;
use tokio::net::{TcpListener, TcpStream};

use crate::support::*;

#[expect(dead_code, reason = "the test binds the listener in place of `main`")]
#[path = "../../examples/nexus_server.rs"]
mod nexus_server;

async fn dial(address: SocketAddr, end: ClientEnd) -> TcpDriver<ClientEnd> {
    let mut client = TcpDriver::new(TcpStream::connect(address).await.unwrap(), end);
    while client.next_event().await.unwrap().expect("it connects") != ClientEvent::Connected {}
    client
}

async fn log_in(address: SocketAddr) -> RealmHandoff {
    match dial(address, login_client()).await.next_event().await.unwrap() {
        Some(ClientEvent::Packet(Packet::RealmHandoff(handoff))) => handoff,
        other => panic!("{other:?}"),
    }
}

async fn enter(handoff: &RealmHandoff) -> TcpDriver<ClientEnd> {
    let hello = WorldHello { session_key: handoff.session_key, ..world_hello() };
    dial((handoff.address, handoff.port).into(), ClientEnd::world(hello).unwrap()).await
}

#[tokio::test]
async fn it_hands_off_with_a_fresh_key_that_works_once_and_echoes_chat() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap();
    tokio::spawn(nexus_server::serve(listener));
    let _silent = TcpStream::connect(address).await.unwrap();
    TcpStream::connect(address).await.unwrap().write_all(&[0xff; 64]).await.unwrap();

    let handoff = log_in(address).await;
    assert_ne!(handoff.session_key, log_in(address).await.session_key);
    let mut player = enter(&handoff).await;
    player.send(&say("hello")).await.unwrap();
    assert_eq!(player.next_event().await.unwrap(), Some(ClientEvent::Packet(tell("hello"))));

    let again = enter(&handoff).await.next_event().await.unwrap();
    assert_eq!(again, Some(ClientEvent::Closed(CloseReason::Remote)));
}
