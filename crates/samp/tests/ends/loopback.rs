//! The example server against a client's end, on real sockets.

#[expect(dead_code, reason = "its `main` is not called")]
#[path = "../../examples/samp_server.rs"]
mod example;

use std::net::SocketAddr;
use std::time::Instant;

use gamewire_samp::end::{ClientEvent, CloseReason, Config, UdpDriver};
use gamewire_samp::packet::client::AuthKey;
use gamewire_samp::query::ServerQuery;
use gamewire_samp::rpc::client::{Chat, ClientJoin};
use gamewire_samp::{ClientEnd, ClientRpc, Direction, Message, ServerRpc};
use tokio::net::UdpSocket;

#[tokio::test]
async fn a_client_joins_the_example_is_listed_and_hears_its_echo() {
    let socket = UdpSocket::bind("127.0.0.1:0").await.unwrap();
    let server = socket.local_addr().unwrap();
    tokio::spawn(example::serve(socket));

    let end = ClientEnd::connect(Instant::now(), server, None, &Config::default()).unwrap();
    let (mut client, mut heard) = (UdpDriver::bind("127.0.0.1:0", end).await.unwrap(), Vec::new());
    let reason = loop {
        match client.next_event().await.unwrap() {
            ClientEvent::AuthKey(_) => client.answer(AuthKey::default()).unwrap(),
            ClientEvent::Connected(_) => {
                let join = ClientJoin { name: "Wren".into(), ..Default::default() };
                client.send(&ClientRpc::from(join)).unwrap();
            }
            ClientEvent::Rpc(ServerRpc::InitGame(_)) => {
                heard.push(first_listed_name(server).await);
                let chat = Chat { text: "hello".into(), ..Default::default() };
                client.send(&ClientRpc::from(chat)).unwrap();
            }
            ClientEvent::Rpc(ServerRpc::Chat(chat)) => {
                heard.push(chat.text.into());
                client.close();
            }
            ClientEvent::Closed(reason) => break reason,
            other => panic!("{other:?}"),
        }
    };
    assert_eq!((heard, reason), (vec!["Wren".into(), "hello".into()], CloseReason::Local));
}

async fn first_listed_name(server: SocketAddr) -> String {
    let (browser, mut answer) = (UdpSocket::bind("127.0.0.1:0").await.unwrap(), [0; 512]);
    browser.send_to(b"SAMP\x7f\x00\x00\x01\x61\x1ec", server).await.unwrap();
    let length = browser.recv(&mut answer).await.unwrap();
    match ServerQuery::decode(&answer[..length], Direction::ToClient).unwrap() {
        ServerQuery::QueryClients(list) => list.players[0].name.to_string(),
        other => panic!("{other:?}"),
    }
}
