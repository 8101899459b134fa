use std::time::Instant;

use gamewire::uo::end::{ClientEvent, ServerEvent};
use gamewire::uo::frame::Length;
use gamewire::uo::packet::{GameLogin, LoginComplete, Unknown};
use gamewire::uo::{ClientEnd, ClientPacket, Edition, Seed, ServerEnd, ServerPacket, Uo, Version};

use super::{KEY, Played};
use crate::ends::party::{CLIENT, Heard, Party, SERVER, Streaming, TcpEnd};

const NOTE_ID: u8 = 0xff;
const RELAY_KEY: u32 = 0x3b5c_91d4;
/// A client in clear, and one for each cipher of a game connection.
const CIPHERS: [Option<Version>; 4] = [
    None,
    Some(Version::new(7, 0, 50, 0)),
    Some(Version::new(2, 0, 3, 0)),
    Some(Version::new(1, 26, 4, 0)),
];

impl Played for Uo {
    const MEMORY_BYTES: [i64; 2] = [1 << 20; 2];

    fn parties(_: Instant, variant: u8) -> [Box<dyn Party>; 2] {
        let (seed, is_websocket) = (Seed { seed: RELAY_KEY }, variant % 2 == 1);
        let client = if is_websocket {
            ClientEnd::connect_websocket(seed, "shard.example", "/", KEY.into())
        } else {
            ClientEnd::connect(seed)
        };
        let mut client =
            client.unwrap().with_edition(Edition::V2).with_length(NOTE_ID, Length::Stated);
        if let Some(version) = CIPHERS[usize::from(variant / 2) % CIPHERS.len()] {
            client = client.enciphered_for_game(version);
        }
        let server = ServerEnd::new().with_edition(Edition::V2).with_optional_websocket();
        let server = server.with_length(NOTE_ID, Length::Stated);
        let client = Streaming::new(client, SERVER);
        [
            Streaming::new(server, CLIENT),
            if is_websocket { client } else { client.saying(&login()) },
        ]
    }
}

fn login() -> ClientPacket {
    GameLogin { key: RELAY_KEY, account: "wren".into(), ..Default::default() }.into()
}

impl TcpEnd for ServerEnd {
    fn hear(&mut self, event: ServerEvent, out: &mut Vec<u8>) -> Heard {
        match event {
            ServerEvent::Packet(ClientPacket::GameLogin(_)) => {
                self.send(&LoginComplete::default().into(), out).ok();
                Heard::Connected
            }
            ServerEvent::Packet(ClientPacket::Unknown(packet)) => Heard::Note(packet.data.to_vec()),
            ServerEvent::Closed(_) => Heard::Closed,
            _ => Heard::Other,
        }
    }

    fn wrap(note: &[u8]) -> ServerPacket {
        Unknown { id: NOTE_ID, data: note.into() }.into()
    }
}

impl TcpEnd for ClientEnd {
    fn hear(&mut self, event: ClientEvent, out: &mut Vec<u8>) -> Heard {
        match event {
            ClientEvent::Upgraded(_) => {
                self.send(&login(), out).ok();
                Heard::Other
            }
            ClientEvent::Packet(ServerPacket::LoginComplete(_)) => Heard::Connected,
            ClientEvent::Packet(ServerPacket::Unknown(packet)) => Heard::Note(packet.data.to_vec()),
            ClientEvent::Closed(_) => Heard::Closed,
            _ => Heard::Other,
        }
    }

    fn wrap(note: &[u8]) -> ClientPacket {
        Unknown { id: NOTE_ID, data: note.into() }.into()
    }
}
