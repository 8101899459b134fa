use std::time::Instant;

use gamewire::nexus::end::{ClientEvent, Grant, Join, ServerEvent};
use gamewire::nexus::packet::Unknown;
use gamewire::nexus::{ClientEnd, Nexus, Packet, ServerEnd};

use super::Played;
use crate::ends::party::{CLIENT, Heard, Party, SERVER, Streaming, TcpEnd};

impl Played for Nexus {
    const MEMORY_BYTES: [i64; 2] = [160 << 10, 3 << 20];

    fn parties(_: Instant, variant: u8) -> [Box<dyn Party>; 2] {
        let (server, client) = match variant % 2 {
            0 => (ServerEnd::world(Default::default()), ClientEnd::world(Default::default())),
            _ => (ServerEnd::login(Default::default()), ClientEnd::login(Default::default())),
        };
        [Streaming::new(server.unwrap(), CLIENT), Streaming::new(client.unwrap(), SERVER)]
    }
}

fn packet(note: &[u8]) -> Packet {
    Unknown { opcode: 0x0fff, body: note.into() }.into()
}

impl TcpEnd for ServerEnd {
    fn hear(&mut self, event: ServerEvent, _: &mut Vec<u8>) -> Heard {
        match event {
            ServerEvent::Join(join) => {
                let grant = match join {
                    Join::World(hello) => Grant::World(hello.session_key),
                    _ => Grant::Login(Default::default()),
                };
                self.accept(grant).ok();
                Heard::Other
            }
            ServerEvent::Connected => Heard::Connected,
            ServerEvent::Packet(Packet::Unknown(packet)) => Heard::Note(packet.body.to_vec()),
            ServerEvent::Closed(_) => Heard::Closed,
            _ => Heard::Other,
        }
    }

    fn wrap(note: &[u8]) -> Packet {
        packet(note)
    }
}

impl TcpEnd for ClientEnd {
    fn hear(&mut self, event: ClientEvent, _: &mut Vec<u8>) -> Heard {
        match event {
            ClientEvent::Connected => Heard::Connected,
            ClientEvent::Packet(Packet::Unknown(packet)) => Heard::Note(packet.body.to_vec()),
            ClientEvent::Closed(_) => Heard::Closed,
            _ => Heard::Other,
        }
    }

    fn wrap(note: &[u8]) -> Packet {
        packet(note)
    }
}
