//! Reads a client's on-foot sync from its UDP payload, and builds the one that other clients get.

use gamewire_samp::datagram::{Framer, Reliability};
use gamewire_samp::packet::client::OnfootSync;
use gamewire_samp::{
    ClientPacket, Connection, Direction, Item, Obfuscation, Observer, Quat, Result, ServerPacket,
    Vec3,
};

const PORT: u16 = 7777;
const SYNC: Reliability = Reliability::UNRELIABLE_SEQUENCED;

fn main() -> Result<()> {
    let received = what_a_client_sends()?;
    let (mut from_player, player_id) = (Connection::new(PORT), 12);
    let mut to_other_player = Framer::default();

    for item in from_player.receive(Direction::ToServer, &received) {
        if let Item::ClientPacket(ClientPacket::OnfootSync(sync)) = item? {
            let body = ServerPacket::from(sync.relayed(player_id)).to_body(Direction::ToClient)?;
            for payload in to_other_player.datagrams(&body, SYNC, 1)? {
                println!("onfoot_sync: {} bytes in, {} bytes out", received.len(), payload.len());
            }
        }
    }
    Ok(())
}

fn what_a_client_sends() -> Result<Vec<u8>> {
    let sync = OnfootSync {
        position: Vec3::new(2495.0, -1688.5, 13.3),
        rotation: Quat::new(0.8, 0.0, 0.0, 0.6),
        velocity: Vec3::new(0.1, 0.05, 0.0),
        health: 100,
        ..Default::default()
    };
    let body = ClientPacket::from(sync).to_body(Direction::ToServer)?;
    let datagrams = Framer::default().datagrams(&body, SYNC, 0)?;
    Ok(Obfuscation::Client { server_port: PORT }.hide(&datagrams[0]))
}
