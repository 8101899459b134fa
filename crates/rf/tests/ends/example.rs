//! The example server, on a real socket.

use std::net::SocketAddr;
use std::time::Instant;

use gamewire_rf::Direction::ToClient;
use gamewire_rf::end::{ClientEvent, CloseReason, UdpDriver};
use gamewire_rf::packet::{ChatLine, Players};
use gamewire_rf::{ClientEnd, Packet};
use tokio::net::UdpSocket;

use crate::support::{chat, config, packets_in, request, seconds};

#[expect(dead_code, reason = "its `main` reads the arguments of the process")]
#[path = "../../examples/rf_server.rs"]
mod rf_server;

async fn join(server: SocketAddr) -> UdpDriver<ClientEnd> {
    let end = ClientEnd::connect(Instant::now(), server, request(), &config()).unwrap();
    let mut client = UdpDriver::bind("127.0.0.1:0", end).await.unwrap();
    assert!(matches!(client.next_event().await.unwrap(), ClientEvent::Accepted(_)));
    assert_eq!(client.next_event().await.unwrap(), ClientEvent::Connected);
    assert_eq!(client.next_event().await.unwrap(), ClientEvent::Packet(Players::default().into()));
    client
}

async fn visit(server: SocketAddr) {
    let (mut first, mut second) = (join(server).await, join(server).await);

    let (browser, mut reply) = (UdpSocket::bind("127.0.0.1:0").await.unwrap(), [0; 512]);
    browser.send_to(b"garbage", server).await.unwrap();
    browser.send_to(&[0, 0, 0, 0], server).await.unwrap();
    let length = browser.recv(&mut reply).await.unwrap();
    let [Packet::GameInfo(info)] = &packets_in(&reply[..length], ToClient)[..] else { panic!() };
    assert_eq!(info.player_count, 2);

    second.send(&chat("hello")).unwrap();
    let line = ChatLine { player_id: 1, text: "hello".into(), ..Default::default() };
    assert_eq!(second.next_event().await.unwrap(), ClientEvent::Packet(line.clone().into()));
    assert_eq!(first.next_event().await.unwrap(), ClientEvent::Packet(line.into()));

    first.close();
    assert_eq!(first.next_event().await.unwrap(), ClientEvent::Closed(CloseReason::Local));
}

#[tokio::test]
async fn the_example_answers_a_browser_and_echoes_chat() {
    let server = rf_server::bind("127.0.0.1:0").await.unwrap();
    let address = server.socket().local_addr().unwrap();
    tokio::select! {
        stopped = rf_server::serve(server) => panic!("{stopped:?}"),
        visited = tokio::time::timeout(seconds(120), visit(address)) => visited.unwrap(),
    }
}
