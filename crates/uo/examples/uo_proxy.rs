//! `uo_proxy UPSTREAM [ADDRESS]`: passes a client on to a shard, and prints what passes, with secrets
//! masked. It changes only `server_relay`, so that the client comes back to it for the game.

use std::collections::VecDeque;
use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use gamewire_uo::end::{ClientEvent, RelayKeys, ServerEvent, TcpDriver};
use gamewire_uo::packet::ServerRelay;
use gamewire_uo::{ClientEnd, Edition, ServerEnd, ServerPacket};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Mutex;

/// The shard's latest relays, which say where the client with each key was meant to go.
type Relays = Arc<Mutex<VecDeque<ServerRelay>>>;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let upstream = arguments.next().ok_or("usage: uo_proxy UPSTREAM [ADDRESS]")?;
    let upstream = tokio::net::lookup_host(upstream).await?.next().ok_or("no such host")?;
    let listener = TcpListener::bind(arguments.next().unwrap_or("127.0.0.1:2593".into())).await?;
    println!("listening on {}", listener.local_addr()?);
    Ok(serve(listener, upstream).await?)
}

pub(crate) async fn serve(listener: TcpListener, upstream: SocketAddr) -> io::Result<()> {
    let (keys, relays) = (RelayKeys::default(), Relays::default());
    loop {
        let Ok((socket, peer)) = listener.accept().await else {
            // The process may be out of sockets, until some client leaves or times out.
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        let end = ServerEnd::new().with_edition(Edition::V2).with_relay_keys(&keys).with_frames();
        let session = pass(TcpDriver::new(socket, end), upstream, relays.clone());
        tokio::spawn(async move { session.await.inspect_err(|it| println!("{peer}: {it}")) });
    }
}

async fn pass(mut near: TcpDriver<ServerEnd>, login: SocketAddr, relays: Relays) -> io::Result<()> {
    let (peer, SocketAddr::V4(here)) = (near.stream().peer_addr()?, near.stream().local_addr()?)
    else {
        return Err(io::Error::other("the game knows only IPv4"));
    };
    let Some(ServerEvent::Opening(opening)) = near.next_event().await? else { return Ok(()) };
    let relay = relays.lock().await.iter().find(|relay| relay.key == opening.seed()).cloned();
    let target = relay.map_or(login, |relay| (relay.address, relay.port).into());
    let end = ClientEnd::mirroring(&near).map_err(io::Error::other)?;
    let mut far = TcpDriver::new(TcpStream::connect(target).await?, end);
    loop {
        tokio::select! {
            event = near.next_event() => match event? {
                Some(ServerEvent::Frame(frame)) => {
                    println!("{peer} c2s {frame}");
                    far.write_with(|end, out| end.send_frame(&frame, out)).await?;
                }
                Some(event) => println!("{peer} c2s {event:?}"),
                None => return far.close().await,
            },
            event = far.next_event() => match event? {
                Some(ClientEvent::Frame(frame)) => {
                    println!("{peer} s2c {frame}");
                    if let Ok(ServerPacket::ServerRelay(relay)) = frame.decode() {
                        remember(&relays, relay.clone()).await;
                        let (address, port) = (*here.ip(), here.port());
                        near.send(&ServerRelay { address, port, ..relay }.into()).await?;
                    } else {
                        near.write_with(|end, out| end.send_frame(&frame, out)).await?;
                    }
                }
                Some(event) => println!("{peer} s2c {event:?}"),
                None => return near.close().await,
            },
        }
    }
}

async fn remember(relays: &Relays, relay: ServerRelay) {
    let mut relays = relays.lock().await;
    relays.push_front(relay);
    relays.truncate(1024);
}
