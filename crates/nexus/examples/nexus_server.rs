//! A login server and a world server that let anybody in and echo chat: `nexus_server [ADDRESS]`.
//!
//! `ADDRESS` is the login server's. It checks no token, and has no characters and no world.

use std::collections::VecDeque;
use std::error::Error;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Mutex;
use std::time::Duration;

use gamewire_nexus::end::{Grant, Join, ServerEnd, ServerEvent, TcpDriver};
use gamewire_nexus::field::SessionKey;
use gamewire_nexus::packet::{RealmHandoff, ServerAuthDenied, ServerChat, ServerHello};
use gamewire_nexus::{LOGIN_PORT, Packet};
use tokio::net::{TcpListener, TcpStream};

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

/// The newest keys that have been handed out and not yet shown.
static KEYS: Mutex<VecDeque<SessionKey>> = Mutex::new(VecDeque::new());

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let default = SocketAddr::from((Ipv4Addr::LOCALHOST, LOGIN_PORT));
    let login = TcpListener::bind(std::env::args().nth(1).unwrap_or(default.to_string())).await?;
    println!("listening on {}", login.local_addr()?);
    serve(login).await
}

pub(crate) async fn serve(login: TcpListener) -> Result<()> {
    // Any port will do, since the hand-off names it.
    let world = TcpListener::bind((login.local_addr()?.ip(), 0)).await?;
    let port = world.local_addr()?.port();
    loop {
        let (end, accepted) = tokio::select! {
            accepted = login.accept() => (ServerEnd::login(ServerHello::default())?, accepted),
            accepted = world.accept() => (ServerEnd::world(ServerHello::default())?, accepted),
        };
        let Ok((stream, client)) = accepted else {
            // The process may be out of sockets, until some client leaves or times out.
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        tokio::spawn(async move {
            if let Err(error) = play(stream, end, port).await {
                eprintln!("{client}: {error}");
            }
        });
    }
}

async fn play(stream: TcpStream, end: ServerEnd, port: u16) -> Result<()> {
    let IpAddr::V4(address) = stream.local_addr()?.ip() else { Err("the game has no IPv6")? };
    let client = stream.peer_addr()?;
    let mut end = TcpDriver::new(stream, end);
    while let Some(event) = end.next_event().await? {
        match event {
            ServerEvent::Join(Join::Login(_)) => {
                end.accept(Grant::Login(Default::default()))?;
                let session_key = issue_key()?;
                let handoff = RealmHandoff { address, port, session_key, ..Default::default() };
                end.send(&handoff.into()).await?;
            }
            ServerEvent::Join(Join::World(hello)) => match redeem_key(hello.session_key) {
                Some(key) => end.accept(Grant::World(key))?,
                None => end.refuse(ServerAuthDenied::default())?,
            },
            ServerEvent::Packet(Packet::ClientChat(chat)) => {
                println!("{client} says {:?}", chat.text.as_str());
                let (channel, text) = (chat.channel, chat.text);
                end.send(&ServerChat { channel, text, ..Default::default() }.into()).await?;
            }
            ServerEvent::Malformed(malformed) => eprintln!("{client}: {malformed}"),
            ServerEvent::Closed(reason) => println!("{client}: {reason}"),
            _ => {}
        }
    }
    Ok(())
}

fn issue_key() -> Result<SessionKey> {
    let mut key = SessionKey::default();
    getrandom::fill(&mut key.0)?;
    let mut keys = KEYS.lock().expect("nothing panics with the lock");
    keys.push_front(key);
    keys.truncate(1024);
    Ok(key)
}

fn redeem_key(shown: SessionKey) -> Option<SessionKey> {
    let mut keys = KEYS.lock().expect("nothing panics with the lock");
    keys.iter().position(|key| *key == shown).and_then(|index| keys.remove(index))
}
