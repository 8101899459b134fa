//! `uo_server [ADDRESS]`: a shard that lets any account into an empty world, and echoes its speech.

use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use gamewire_uo::end::{AddressKey, RelayKeys, ServerEvent, TcpDriver};
use gamewire_uo::field::{Features, Graphic, Serial};
use gamewire_uo::packet::*;
use gamewire_uo::{Edition, ServerEnd};
use tokio::net::{TcpListener, TcpStream};

#[tokio::main(flavor = "current_thread")]
async fn main() -> io::Result<()> {
    let address = std::env::args().nth(1).unwrap_or("127.0.0.1:2593".into());
    let listener = TcpListener::bind(address).await?;
    println!("listening on {}", listener.local_addr()?);
    serve(listener).await
}

pub(crate) async fn serve(listener: TcpListener) -> io::Result<()> {
    let keys = RelayKeys::default();
    loop {
        let Ok((socket, client)) = listener.accept().await else {
            // The process may be out of sockets, until some client leaves or times out.
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        let end = ServerEnd::new().with_edition(Edition::V2).with_relay_keys(&keys);
        let session = talk(socket, end.with_optional_websocket(), client);
        tokio::spawn(async move { session.await.inspect_err(|it| println!("{client}: {it}")) });
    }
}

/// Answers one connection, be it for the login or for the game.
async fn talk(socket: TcpStream, end: ServerEnd, client: SocketAddr) -> io::Result<()> {
    let SocketAddr::V4(here) = socket.local_addr()? else {
        return Err(io::Error::other("the game knows only IPv4"));
    };
    let (address, port, mut end) = (*here.ip(), here.port(), TcpDriver::new(socket, end));
    let (serial, body, x, y) = (Serial(1), Graphic(0x190), 1496, 1628);
    while let Some(event) = end.next_event().await? {
        match event {
            ServerEvent::Packet(ClientPacket::AccountLogin(login)) => {
                println!("{client} logs in as {:?}", login.account);
                let home = ListedServer { name: "Home".into(), address, ..Default::default() };
                end.send(&ServerList { servers: vec![home], ..Default::default() }.into()).await?;
            }
            ServerEvent::Packet(ClientPacket::SelectServer(_)) => {
                // A real shard would check that the game login shows this key.
                let key = AddressKey::random().derive(client) as u32;
                end.send(&ServerRelay { address, port, key, ..Default::default() }.into()).await?;
            }
            ServerEvent::Packet(ClientPacket::GameLogin(_)) => {
                let features = SupportedFeatures { flags: Features::T2A, ..Default::default() };
                end.send(&features.into()).await?;
                let slot = |name: &str| CharacterSlot { name: name.into(), ..Default::default() };
                let characters = ["Wren", "", "", "", ""].map(slot).into();
                end.send(&CharacterList { characters, ..Default::default() }.into()).await?;
            }
            ServerEvent::Packet(ClientPacket::PlayCharacter(_)) => {
                let map = LoginConfirm { map_width: 6144, map_height: 4096, ..Default::default() };
                end.send(&LoginConfirm { serial, body, x, y, ..map }.into()).await?;
                end.send(&MobileUpdate { serial, body, x, y, ..Default::default() }.into()).await?;
                end.send(&LoginComplete::default().into()).await?;
            }
            ServerEvent::Packet(ClientPacket::SpeechRequest(said)) => {
                println!("{client} says {:?}", said.text);
                let speaker = Speaker { serial, hue: said.hue, font: 3, ..Default::default() };
                let (name, text) = ("Wren".into(), said.text.as_str().into());
                let echo = UnicodeMessage { speaker, name, text, ..Default::default() };
                end.send(&echo.into()).await?;
            }
            ServerEvent::Malformed(malformed) => println!("{client}: {malformed}"),
            ServerEvent::Closed(reason) => println!("{client}: {reason}"),
            _ => {}
        }
    }
    Ok(())
}
