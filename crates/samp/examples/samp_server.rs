//! A server that answers browsers, lets every client in and echoes chat: `samp_server [ADDRESS]`.

use std::collections::BTreeMap;
use std::{env, io};

use gamewire_samp::end::{Config, Peer, SendError, ServerEvent, UdpDriver};
use gamewire_samp::packet::server::AuthKey;
use gamewire_samp::query::*;
use gamewire_samp::rpc::server::{Chat, InitGame};
use gamewire_samp::{ClientRpc, Server, ServerRpc};
use tokio::net::UdpSocket;

const NAME: &str = "gamewire";
/// Some clients answer only the challenges that they know. Here any answer will do.
const CHALLENGE: &str = "6C407EC29DE59E2";

type Players = BTreeMap<Peer, DetailedPlayer>;
type Sent = Result<(), SendError>;

#[tokio::main(flavor = "current_thread")]
async fn main() -> io::Result<()> {
    serve(UdpSocket::bind(env::args().nth(1).unwrap_or("127.0.0.1:7777".into())).await?).await
}

pub(crate) async fn serve(socket: UdpSocket) -> io::Result<()> {
    let (address, mut config, mut players) =
        (socket.local_addr()?, Config::default(), Players::new());
    config.peers = 100;
    let mut server = UdpDriver::new(socket, Server::new(address.port(), config));
    println!("listening on {address}");
    loop {
        let (peer, event) = server.next_event().await?;
        if let Err(error) = play(&mut server, &mut players, peer, event) {
            println!("{peer}: {error}");
        }
    }
}

fn play(server: &mut Server, players: &mut Players, peer: Peer, event: ServerEvent) -> Sent {
    let player_id = peer.index().unwrap_or_default() as u8;
    match event {
        ServerEvent::Query(query) => answer(server, players, peer, &query)?,
        ServerEvent::Join(_) => {
            server.challenge(peer, AuthKey { key: CHALLENGE.into(), ..Default::default() })?
        }
        ServerEvent::AuthKey(_) => server.accept(peer)?,
        ServerEvent::Rpc(ClientRpc::ClientJoin(join)) => {
            println!("{peer} joins as {:?}", join.name);
            players.insert(peer, DetailedPlayer { player_id, name: join.name, score: 0, ping: 0 });
            server.send(peer, &ServerRpc::from(rules(player_id.into())))?;
        }
        ServerEvent::Rpc(ClientRpc::Chat(chat)) => {
            println!("{peer} says {:?}", chat.text);
            let echo = Chat { player_id: player_id.into(), text: chat.text, ..Default::default() };
            server.send(peer, &ServerRpc::from(echo))?;
        }
        ServerEvent::Malformed(malformed) => println!("{peer}: {malformed}"),
        ServerEvent::Closed(reason) => {
            println!("{peer}: {reason}");
            players.remove(&peer);
        }
        _ => {}
    }
    Ok(())
}

fn rules(player_id: u16) -> InitGame {
    let game = InitGame { player_id, hostname: NAME.into(), gravity: 0.008, ..Default::default() };
    InitGame { onfoot_rate: 30, driver_rate: 30, firing_rate: 30, send_multiplier: 1, ..game }
}

fn answer(server: &mut Server, players: &Players, peer: Peer, query: &ClientQuery) -> Sent {
    let (player_count, rows) = (players.len() as u16, players.values().cloned());
    let answer = match query {
        ClientQuery::QueryInfoRequest(asked) => {
            let info = QueryInfo { player_count, max_players: 100, ..Default::default() };
            QueryInfo { server: asked.server, hostname: NAME.into(), ..info }.into()
        }
        ClientQuery::QueryRulesRequest(asked) => {
            let rules = vec![Rule { name: "version".into(), value: "0.3.7".into() }];
            QueryRules { server: asked.server, rules, ..Default::default() }.into()
        }
        ClientQuery::QueryClientsRequest(asked) => {
            let players = rows.map(|row| Player { name: row.name, score: row.score }).collect();
            QueryClients { server: asked.server, players, ..Default::default() }.into()
        }
        ClientQuery::QueryDetailedRequest(asked) => {
            let players = rows.collect();
            QueryDetailed { server: asked.server, players, ..Default::default() }.into()
        }
        _ => return Ok(()),
    };
    server.answer(peer, &answer)
}
