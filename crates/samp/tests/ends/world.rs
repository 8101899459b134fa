//! A server whose application lets every client in, and notes all that happens.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::Duration;

use gamewire_samp::datagram::{Datagram, Frame, Header};
use gamewire_samp::end::{ClientEvent, CloseReason, Config, Endpoint, Peer, ServerEvent};
use gamewire_samp::packet::{self, Unknown};
use gamewire_samp::{Body, ClientEnd, ClientPacket, Obfuscation, Server, ServerPacket};
use gamewire_testkit::{Faults, Simulation, client_address};

pub(crate) const SERVER: SocketAddr =
    SocketAddr::new(IpAddr::V4(Ipv4Addr::new(192, 0, 2, 1)), 7777);
pub(crate) const SCRAMBLING: Obfuscation = Obfuscation::Client { server_port: 7777 };
/// No game packet has this id.
const PROBE_ID: u8 = 250;

pub(crate) type Net = Simulation<Server, ClientEnd>;

pub(crate) fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

pub(crate) fn config() -> Config {
    let mut config = Config::default();
    config.key = [7; 16].into();
    config
}

pub(crate) struct World {
    pub(crate) net: Net,
    pub(crate) log: Log,
}

#[derive(Default)]
pub(crate) struct Log {
    /// In the order in which they connected.
    pub(crate) peers: Vec<Peer>,
    pub(crate) server: Vec<(Peer, ServerEvent)>,
    pub(crate) clients: Vec<(usize, ClientEvent)>,
    /// Whether the test gives the verdicts itself.
    pub(crate) is_manual: bool,
}

impl World {
    pub(crate) fn new(config: Config, faults: Faults, seed: u64) -> Self {
        let net = Simulation::new(Server::new(SERVER.port(), config), SERVER, faults, seed);
        Self { net, log: Log::default() }
    }

    /// A world whose clients are all connected, with no events so far.
    pub(crate) fn connected(client_count: usize, faults: Faults, seed: u64) -> Self {
        let mut world = Self::new(config(), faults, seed);
        for _ in 0..client_count {
            world.add_client(None);
        }
        let is_connected = world.run_until(seconds(30), |net, log| {
            let proved = log.peers.iter().filter_map(|peer| net.server.round_trip(*peer));
            proved.count() == client_count
        });
        assert!(is_connected, "seed {seed}: {:?} {:?}", world.log.server, world.log.clients);
        world.log.server.clear();
        world.log.clients.clear();
        world
    }

    pub(crate) fn add_client(&mut self, password: Option<&str>) {
        let client = ClientEnd::connect(self.net.now(), SERVER, password, &config());
        self.net.clients.push(client.unwrap());
    }

    #[must_use]
    pub(crate) fn run_until(
        &mut self,
        limit: Duration,
        mut play: impl FnMut(&mut Net, &mut Log) -> bool,
    ) -> bool {
        self.net.run_until(limit, |net| {
            self.log.take_events(net);
            play(net, &mut self.log)
        })
    }

    pub(crate) fn run_for(&mut self, time: Duration) {
        self.net.run_for(time, |net| self.log.take_events(net));
    }

    /// Gives the server a plain payload as if the client with this index had sent it.
    pub(crate) fn forge(&mut self, index: usize, plain: &[u8]) {
        self.net.server.receive(self.net.now(), client_address(index), &SCRAMBLING.hide(plain));
    }

    /// The bytes that the server has sent to the client with this index.
    pub(crate) fn sent_to(&self, index: usize) -> Vec<&[u8]> {
        let sent = self
            .net
            .conversation(index)
            .filter(|(direction, _)| *direction == gamewire_samp::Direction::ToClient);
        sent.filter_map(|(_, bytes)| bytes).collect()
    }
}

impl Log {
    fn take_events(&mut self, net: &mut Net) {
        while let Some((peer, event)) = net.server.next_event() {
            match event {
                ServerEvent::Connected => self.peers.push(peer),
                _ if self.is_manual => {}
                ServerEvent::Join(_) => {
                    let challenge =
                        packet::server::AuthKey { key: "AB".into(), ..Default::default() };
                    net.server.challenge(peer, challenge).unwrap();
                }
                ServerEvent::AuthKey(_) => net.server.accept(peer).unwrap(),
                _ => {}
            }
            self.server.push((peer, event));
        }
        for (index, client) in net.clients.iter_mut().enumerate() {
            while let Some(event) = client.next_event() {
                if let ClientEvent::AuthKey(_) = event {
                    let answer = packet::client::AuthKey { key: "CD".into(), ..Default::default() };
                    client.answer(answer).unwrap();
                }
                self.clients.push((index, event));
            }
        }
    }

    pub(crate) fn server_events(&self) -> Vec<ServerEvent> {
        self.server.iter().map(|(_, event)| event.clone()).collect()
    }

    pub(crate) fn client_events(&self) -> Vec<ClientEvent> {
        self.clients.iter().map(|(_, event)| event.clone()).collect()
    }

    /// The numbers of the probes that the server has received.
    pub(crate) fn server_probes(&self) -> Vec<u32> {
        let number = |(_, event): &(Peer, ServerEvent)| match event {
            ServerEvent::Packet(ClientPacket::Unknown(probe)) => Some(number_of(probe)),
            _ => None,
        };
        self.server.iter().filter_map(number).collect()
    }

    pub(crate) fn client_probes(&self) -> Vec<u32> {
        let number = |(_, event): &(usize, ClientEvent)| match event {
            ClientEvent::Packet(ServerPacket::Unknown(probe)) => Some(number_of(probe)),
            _ => None,
        };
        self.clients.iter().filter_map(number).collect()
    }

    pub(crate) fn server_close(&self) -> Option<&CloseReason> {
        match self.server.last()? {
            (_, ServerEvent::Closed(reason)) => Some(reason),
            _ => None,
        }
    }

    pub(crate) fn client_close(&self) -> Option<&CloseReason> {
        match self.clients.last()? {
            (_, ClientEvent::Closed(reason)) => Some(reason),
            _ => None,
        }
    }
}

/// A packet of this many bytes, at least 5, whose every byte follows from its number.
pub(crate) fn probe(number: u32, length: usize) -> Body<'static> {
    let filler = (0..length - 5).map(|index| (index as u32 ^ number) as u8);
    let bytes = [PROBE_ID].into_iter().chain(number.to_le_bytes()).chain(filler);
    Body::new(bytes.collect::<Vec<u8>>(), usize::MAX)
}

fn number_of(packet: &Unknown) -> u32 {
    let bytes = packet.data.as_bytes();
    let number = u32::from_le_bytes(*bytes.first_chunk().unwrap());
    assert!(bytes == &probe(number, bytes.len() + 1).bytes()[1..], "probe {number} is damaged");
    number
}

/// A plain datagram of one frame.
pub(crate) fn datagram(header: Header, body: &Body<'_>) -> Vec<u8> {
    Datagram::default().write(&[Frame::new(header, body.clone())]).unwrap()
}
