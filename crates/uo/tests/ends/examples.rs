//! Our client against the example server, directly and through the example proxy.

#[expect(dead_code, reason = "the test has its own `main`")]
#[path = "../../examples/uo_proxy.rs"]
mod uo_proxy;
#[expect(dead_code, reason = "the test has its own `main`")]
#[path = "../../examples/uo_server.rs"]
mod uo_server;

use std::net::SocketAddr;

use gamewire_uo::end::{AddressKey, ClientEvent, TcpDriver};
use gamewire_uo::packet::*;
use gamewire_uo::{ClientEnd, Opening, Seed, Version};
use tokio::io::AsyncWriteExt;
use tokio::net::{TcpListener, TcpStream};

use crate::pair::*;

async fn listen() -> (TcpListener, SocketAddr) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap();
    (listener, address)
}

async fn start_server() -> SocketAddr {
    let (listener, address) = listen().await;
    tokio::spawn(uo_server::serve(listener));
    address
}

async fn connect(
    address: SocketAddr,
    opening: Opening,
    version: Version,
    is_websocket: bool,
) -> TcpDriver<ClientEnd> {
    let end = match is_websocket {
        true => ClientEnd::connect_websocket(opening, "localhost", "/", AddressKey::from([1; 16])),
        false => ClientEnd::connect(opening),
    };
    let socket = TcpStream::connect(address).await.unwrap();
    let mut client = TcpDriver::new(socket, end.unwrap().enciphered());
    client.set_client_version(version);
    if is_websocket {
        assert!(matches!(client.next_event().await, Ok(Some(ClientEvent::Upgraded(_)))));
    }
    client
}

/// Logs in, enters the world and speaks, and gives what it hears.
async fn visit(address: SocketAddr, version: Version, is_websocket: bool) -> String {
    let mut client = connect(address, login_opening(9, version), version, is_websocket).await;
    let mut next = account_login();
    loop {
        client.send(&next).await.unwrap();
        next = loop {
            let event = client.next_event().await.unwrap();
            let Some(ClientEvent::Packet(packet)) = event else { panic!("{event:?}") };
            match packet {
                ServerPacket::ServerList(_) => break SelectServer::default().into(),
                ServerPacket::ServerRelay(ServerRelay { address: host, port, key, .. }) => {
                    assert_eq!(SocketAddr::from((host, port)), address);
                    client =
                        connect(address, Seed { seed: key }.into(), version, is_websocket).await;
                    break packet!(GameLogin { key, account: "wren".into() });
                }
                ServerPacket::CharacterList(_) => break PlayCharacter::default().into(),
                ServerPacket::LoginComplete(_) => break packet!(Ping { sequence: 3 }),
                ServerPacket::Ping(echo) => {
                    assert_eq!(echo.sequence, 3, "the end's own ping came before the world did");
                    break packet!(SpeechRequest { text: "Hail!".into() });
                }
                ServerPacket::UnicodeMessage(heard) => return heard.text.into(),
                _ => {}
            }
        };
    }
}

/// Opens a connection that says nothing, and one that says nonsense.
async fn misbehave(address: SocketAddr) -> [TcpStream; 2] {
    let mut loud = TcpStream::connect(address).await.unwrap();
    loud.write_all(&[0xfe; 999]).await.unwrap();
    [loud, TcpStream::connect(address).await.unwrap()]
}

#[tokio::test]
async fn the_server_echoes_speech_over_tcp_and_websocket() {
    let server = start_server().await;
    let _bad_clients = misbehave(server).await;
    for (version, is_websocket) in [(NEW, false), (OLD, false), (NEW, true), (OLD, true)] {
        assert_eq!(visit(server, version, is_websocket).await, "Hail!");
    }
}

#[tokio::test]
async fn a_client_stays_with_the_proxy_from_its_login_into_the_world() {
    let (listener, proxy) = listen().await;
    tokio::spawn(uo_proxy::serve(listener, start_server().await));
    let _bad_clients = misbehave(proxy).await;
    for version in VERSIONS {
        assert_eq!(visit(proxy, version, false).await, "Hail!");
    }
}
