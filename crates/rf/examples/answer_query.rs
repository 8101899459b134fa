//! Answers a server browser's query, from the request's bytes to the reply's.

use gamewire_rf::field::{GameType, ServerFlags};
use gamewire_rf::packet::GameInfo;
use gamewire_rf::{Datagram, Direction, Packet, Result};

fn main() -> Result<()> {
    // What the game broadcasts to find the servers on a LAN.
    let request = [0, 0, 0, 0];

    if let Some(reply) = answer(&request)? {
        println!("game_info in {} bytes: {}", reply.len(), reply.escape_ascii());
    }
    Ok(())
}

/// The UDP payload to send back, if `request` is a query.
fn answer(request: &[u8]) -> Result<Option<Vec<u8>>> {
    let request = Datagram::decode(request, Direction::ToServer)?;
    let [Packet::GameInfoRequest(_)] = request.packets() else { return Ok(None) };

    let info = GameInfo {
        name: "Mine 7".into(),
        game_type: GameType::CAPTURE_THE_FLAG,
        player_count: 3,
        max_players: 16,
        level_name: "Deep Shaft".into(),
        flags: ServerFlags::DEDICATED | ServerFlags::NOT_LAN_ONLY,
        ..Default::default()
    };
    Datagram::unreliable(info).encode(Direction::ToClient).map(Some)
}
