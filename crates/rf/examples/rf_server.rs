//! A server that shows in server browsers, lets anybody join, and passes their chat on.
//!
//! `cargo run --example rf_server [ADDRESS]`

use std::io;

use gamewire_rf::end::{Config, Peer, SendError, ServerEvent, UdpDriver};
use gamewire_rf::field::ServerFlags;
use gamewire_rf::packet::{ChatLine, GameInfo, JoinAccept, Players, StateInfoDone};
use gamewire_rf::{PORT, Packet, Server};

const MAX_PLAYERS: u8 = 32;

#[tokio::main(flavor = "current_thread")]
async fn main() -> io::Result<()> {
    let address = std::env::args().nth(1).unwrap_or_else(|| format!("127.0.0.1:{PORT}"));
    let server = bind(&address).await?;
    println!("listening on {}", server.socket().local_addr()?);
    serve(server).await
}

pub(crate) async fn bind(address: &str) -> io::Result<UdpDriver<Server>> {
    let mut config = Config::default();
    config.peers = MAX_PLAYERS.into();
    UdpDriver::bind(address, Server::new(config)).await
}

pub(crate) async fn serve(mut server: UdpDriver<Server>) -> io::Result<()> {
    loop {
        let (peer, event) = server.next_event().await?;
        if let Err(error) = play(&mut server, peer, event) {
            println!("{peer}: {error}");
            server.close(peer);
        }
    }
}

fn play(server: &mut Server, peer: Peer, event: ServerEvent) -> Result<(), SendError> {
    // No two connections have the same index, and each is below `MAX_PLAYERS`.
    let player_id = peer.index().unwrap_or_default() as u8;
    match event {
        ServerEvent::Query(Packet::GameInfoRequest(_)) => {
            let info = GameInfo {
                name: "gamewire".into(),
                player_count: server.peers().count() as u8,
                max_players: MAX_PLAYERS,
                level_name: "Echo".into(),
                flags: ServerFlags::DEDICATED,
                ..Default::default()
            };
            server.answer(peer, &info.into())?;
        }
        ServerEvent::Join(join) => {
            println!("{peer} joins as {:?}", join.request.name);
            let level_filename = "dm01.rfl".into();
            server.accept(peer, &JoinAccept { level_filename, player_id, ..Default::default() })?;
        }
        // A real game would list the other players here, and describe its world next.
        ServerEvent::Connected => server.send(peer, &Players::default().into())?,
        ServerEvent::Packet(Packet::StateInfoRequest(_)) => {
            server.send(peer, &StateInfoDone::default().into())?;
        }
        ServerEvent::Packet(Packet::ChatLine(ChatLine { text, .. })) => {
            println!("{peer} says {text:?}");
            let line = ChatLine { player_id, text, ..Default::default() }.into();
            server.send(peer, &line)?;
            for other in server.peers().filter(|other| *other != peer).collect::<Vec<_>>() {
                // A player who has fallen too far behind misses the line.
                server.send(other, &line).ok();
            }
        }
        ServerEvent::Malformed(malformed) => println!("{peer}: {malformed}"),
        ServerEvent::Closed(reason) => println!("{peer}: {reason}"),
        _ => {}
    }
    Ok(())
}
