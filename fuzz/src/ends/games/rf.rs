use std::time::Instant;

use gamewire::rf::end::{ClientEvent, Peer, Reliability, ServerEvent};
use gamewire::rf::packet::{JoinRequest, Unknown};
use gamewire::rf::{ClientEnd, Packet, Rf, Server};

use super::{Played, config};
use crate::ends::party::{Dialling, Heard, Party, SERVER, Serving, UdpClient, UdpServer};

impl Played for Rf {
    const MEMORY_BYTES: [i64; 2] = [5 << 20; 2];

    fn parties(now: Instant, _: u8) -> [Box<dyn Party>; 2] {
        let client = ClientEnd::connect(now, SERVER, JoinRequest::default(), &config()).unwrap();
        [Serving::new(Server::new(config())), Box::new(Dialling(client))]
    }
}

fn packet(note: &[u8]) -> Packet {
    Unknown { r#type: 0x70, data: note.into(), ..Default::default() }.into()
}

impl UdpServer for Server {
    type PeerEvent = ServerEvent;

    fn hear(&mut self, peer: Peer, event: ServerEvent) -> Heard {
        match event {
            ServerEvent::Join(_) => {
                self.accept(peer, &Default::default()).ok();
                Heard::Other
            }
            ServerEvent::Connected => Heard::Connected,
            ServerEvent::Packet(Packet::Unknown(packet)) => Heard::Note(packet.data.to_vec()),
            ServerEvent::Closed(_) => Heard::Closed,
            _ => Heard::Other,
        }
    }

    fn send_note(&mut self, peer: Peer, note: &[u8]) -> bool {
        self.send_with(peer, &packet(note), Reliability::Reliable).is_ok()
    }

    fn leave(&mut self, peer: Peer) {
        self.close(peer);
    }
}

impl UdpClient for ClientEnd {
    fn hear(&mut self, event: ClientEvent) -> Heard {
        match event {
            ClientEvent::Connected => Heard::Connected,
            ClientEvent::Packet(Packet::Unknown(packet)) => Heard::Note(packet.data.to_vec()),
            ClientEvent::Closed(_) => Heard::Closed,
            _ => Heard::Other,
        }
    }

    fn send_note(&mut self, note: &[u8]) -> bool {
        self.send_with(&packet(note), Reliability::Reliable).is_ok()
    }

    fn leave(&mut self) {
        self.close();
    }
}
