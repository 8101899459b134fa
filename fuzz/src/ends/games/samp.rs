use std::time::Instant;

use gamewire::samp::end::{ClientEvent, Peer, ServerEvent};
use gamewire::samp::rpc::Unknown;
use gamewire::samp::{ClientEnd, ClientRpc, Samp, Server, ServerRpc};

use super::{Played, config};
use crate::ends::party::{Dialling, Heard, Party, SERVER, Serving, UdpClient, UdpServer};

impl Played for Samp {
    const MEMORY_BYTES: [i64; 2] = [3 << 20; 2];

    fn parties(now: Instant, variant: u8) -> [Box<dyn Party>; 2] {
        let password = (variant % 2 == 1).then_some("asks for a challenge");
        let client = ClientEnd::connect(now, SERVER, password, &config()).unwrap();
        [Serving::new(Server::new(SERVER.port(), config())), Box::new(Dialling(client))]
    }
}

fn rpc(note: &[u8]) -> Unknown {
    Unknown { id: 250, data: note.into() }
}

impl UdpServer for Server {
    type PeerEvent = ServerEvent;

    fn hear(&mut self, peer: Peer, event: ServerEvent) -> Heard {
        match event {
            ServerEvent::Join(request) if request.password.is_some() => {
                drop(self.challenge(peer, Default::default()));
            }
            ServerEvent::Join(_) | ServerEvent::AuthKey(_) => drop(self.accept(peer)),
            ServerEvent::Connected => return Heard::Connected,
            ServerEvent::Rpc(ClientRpc::Unknown(rpc)) => {
                return Heard::Note(rpc.data.as_bytes().into());
            }
            ServerEvent::Closed(_) => return Heard::Closed,
            _ => {}
        }
        Heard::Other
    }

    fn send_note(&mut self, peer: Peer, note: &[u8]) -> bool {
        self.send(peer, &ServerRpc::Unknown(rpc(note))).is_ok()
    }

    fn leave(&mut self, peer: Peer) {
        self.close(peer);
    }
}

impl UdpClient for ClientEnd {
    fn hear(&mut self, event: ClientEvent) -> Heard {
        match event {
            ClientEvent::AuthKey(_) => {
                self.answer(Default::default()).ok();
                Heard::Other
            }
            ClientEvent::Connected(_) => Heard::Connected,
            ClientEvent::Rpc(ServerRpc::Unknown(rpc)) => Heard::Note(rpc.data.as_bytes().into()),
            ClientEvent::Closed(_) => Heard::Closed,
            _ => Heard::Other,
        }
    }

    fn send_note(&mut self, note: &[u8]) -> bool {
        self.send(&ClientRpc::Unknown(rpc(note))).is_ok()
    }

    fn leave(&mut self) {
        self.close();
    }
}
