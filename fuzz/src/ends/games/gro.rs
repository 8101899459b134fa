use std::time::Instant;

use gamewire::gro::do_message::DoEmpty;
use gamewire::gro::end::{ClientEvent, Peer, ServerEvent, Service};
use gamewire::gro::prudp::{self, AccessKey, Header};
use gamewire::gro::rmc::RmcRequest;
use gamewire::gro::{ClientEnd, DoMessage, Gro, PrudpPacket, Rmc, Server};
use gamewire::{Direction, Message};

use super::{Played, config};
use crate::ends::party::{Dialling, Heard, Party, SERVER, Serving, UdpClient, UdpServer};

impl Played for Gro {
    const MEMORY_BYTES: [i64; 2] = [3 << 20; 2];
    const EVENT_BYTES: i64 = 12 << 20;

    fn parties(now: Instant, variant: u8) -> [Box<dyn Party>; 2] {
        let service = [Service::Match, Service::Lobby(AccessKey::default())][variant as usize % 2];
        let client = ClientEnd::connect(now, SERVER, service, &config());
        [Serving::new(Server::for_service(service, config())), Box::new(Dialling(client))]
    }

    /// The plain form is the first packet's header and payload, whatever its type.
    fn reseal(direction: Direction, real: &[u8], edit: impl Fn(&mut Vec<u8>)) -> Option<Vec<u8>> {
        let real = prudp::read(real, AccessKey::default()).next()?.ok()?;
        let mut plain = real.header.encode(direction).ok()?;
        let header_length = plain.len();
        plain.extend(real.payload.iter());
        edit(&mut plain);
        let (header, payload) = plain.split_at_checked(header_length)?;
        let packet = PrudpPacket {
            header: Header::decode(header, direction).ok()?,
            compressed: real.compressed,
            payload: payload.into(),
            ..Default::default()
        };
        let mut datagram = Vec::new();
        prudp::write([&packet], AccessKey::default(), &mut datagram).ok().map(|()| datagram)
    }
}

/// The note for a match and for a lobby. An end takes only the one of its own service.
fn messages(note: &[u8]) -> (DoMessage, Rmc) {
    let call = RmcRequest { protocol_id: 999, arguments: note.into(), ..Default::default() };
    (DoEmpty { data: note.into() }.into(), call.into())
}

impl UdpServer for Server {
    type PeerEvent = ServerEvent;

    fn hear(&mut self, peer: Peer, event: ServerEvent) -> Heard {
        match event {
            ServerEvent::Join(_) => {
                self.accept(peer).ok();
                Heard::Other
            }
            ServerEvent::Connected => Heard::Connected,
            ServerEvent::Message(DoMessage::DoEmpty(message)) => Heard::Note(message.data.to_vec()),
            ServerEvent::Rmc(Rmc::RmcRequest(call)) => Heard::Note(call.arguments.to_vec()),
            ServerEvent::Closed(_) => Heard::Closed,
            _ => Heard::Other,
        }
    }

    fn send_note(&mut self, peer: Peer, note: &[u8]) -> bool {
        let (message, call) = messages(note);
        self.send(peer, &message).is_ok() || self.send(peer, &call).is_ok()
    }

    fn leave(&mut self, peer: Peer) {
        self.close(peer);
    }
}

impl UdpClient for ClientEnd {
    fn hear(&mut self, event: ClientEvent) -> Heard {
        match event {
            ClientEvent::Connected(_) => Heard::Connected,
            ClientEvent::Message(DoMessage::DoEmpty(message)) => Heard::Note(message.data.to_vec()),
            ClientEvent::Rmc(Rmc::RmcRequest(call)) => Heard::Note(call.arguments.to_vec()),
            ClientEvent::Closed(_) => Heard::Closed,
            _ => Heard::Other,
        }
    }

    fn send_note(&mut self, note: &[u8]) -> bool {
        let (message, call) = messages(note);
        self.send(&message).is_ok() || self.send(&call).is_ok()
    }

    fn leave(&mut self) {
        self.close();
    }
}
