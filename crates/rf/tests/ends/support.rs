//! A simulated game with applications that keep their events, and ends that are driven by hand.

use std::fmt::Display;
use std::net::{Ipv4Addr, SocketAddr, SocketAddrV4};
use std::time::{Duration, Instant};

use gamewire_core::protocol::Flow;
use gamewire_rf::Direction::{self, ToClient, ToServer};
use gamewire_rf::end::{ClientEvent, Config, Endpoint, Peer, ServerEvent};
use gamewire_rf::packet::{ChatLine, JoinAccept, JoinRequest, Unknown};
use gamewire_rf::reliable::{ReliableConnectConfirm, ReliableConnectRequest};
use gamewire_rf::{
    ClientEnd, Datagram, Edition, Message, PORT, Packet, Reliable, Rf, Server, ServerEnd,
};
use gamewire_testkit::{Faults, Seen, Simulation, check_connection_in, client_address};

pub(crate) const SERVER: SocketAddr =
    SocketAddr::V4(SocketAddrV4::new(Ipv4Addr::new(10, 0, 0, 1), PORT));
pub(crate) const PLAYER_ID: u8 = 7;

pub(crate) fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

pub(crate) fn config() -> Config {
    let mut config = Config::default();
    config.key = [7; 16].into();
    config
}

pub(crate) fn request() -> JoinRequest {
    JoinRequest { name: "Parker".into(), password: "hunter2".into(), ..Default::default() }
}

pub(crate) fn accept() -> JoinAccept {
    JoinAccept { level_filename: "dm01.rfl".into(), player_id: PLAYER_ID, ..Default::default() }
}

pub(crate) fn chat(text: impl Display) -> Packet {
    ChatLine { text: format!("{text}").into(), ..Default::default() }.into()
}

/// A packet of a patch's type, which gets a datagram to itself.
pub(crate) fn lone(number: u32) -> Packet {
    Unknown { r#type: 0x70, data: number.to_le_bytes()[..].into(), ..Default::default() }.into()
}

pub(crate) fn unreliable(packet: impl Into<Packet>) -> Vec<u8> {
    Datagram::unreliable(packet.into()).encode(ToServer).unwrap()
}

pub(crate) fn data(sequence: u16, packet: Packet) -> Vec<u8> {
    Datagram::reliable(sequence, 1234, packet).encode(ToServer).unwrap()
}

pub(crate) fn control(message: impl Into<Reliable>) -> Vec<u8> {
    message.into().encode(ToServer).unwrap()
}

/// The acknowledgement of a datagram, with this much added to the time that it echoes.
pub(crate) fn ack_off_by(datagram: &[u8], error: u32) -> Vec<u8> {
    let mut ack = Reliable::open(datagram).unwrap().0.ack().unwrap();
    ack.header.send_time = ack.header.send_time.wrapping_add(error);
    control(ack)
}

pub(crate) fn ack(datagram: &[u8]) -> Vec<u8> {
    ack_off_by(datagram, 0)
}

/// The number of a datagram that is reliable data.
pub(crate) fn data_number(datagram: &[u8]) -> Option<u16> {
    let Ok((Reliable::ReliableData(data), _)) = Reliable::open(datagram) else { return None };
    Some(data.header.sequence)
}

pub(crate) fn packets_in(datagram: &[u8], direction: Direction) -> Vec<Packet> {
    Datagram::decode(datagram, direction).unwrap().packets().to_vec()
}

pub(crate) fn events<E: Endpoint>(end: &mut E) -> Vec<E::Event> {
    std::iter::from_fn(|| end.next_event()).collect()
}

pub(crate) fn transmit(end: &mut impl Endpoint, now: Instant) -> Vec<Vec<u8>> {
    let mut datagram = Vec::new();
    std::iter::from_fn(|| end.poll_transmit(now, &mut datagram).map(|_| datagram.clone())).collect()
}

/// A server's end, with the test as its client.
pub(crate) struct Scripted {
    pub(crate) end: ServerEnd,
    pub(crate) now: Instant,
}

impl Scripted {
    /// One that has accepted the client, and has yet to say so.
    pub(crate) fn accepted(config: &Config) -> Self {
        let now = Instant::now();
        let mut it = Self { end: ServerEnd::new(now, client_address(0), config), now };
        it.receive(&unreliable(request()));
        assert_eq!(events(&mut it.end), [ServerEvent::Join(request().into())]);
        it.end.accept(&accept()).unwrap();
        it
    }

    /// One whose client has done all that can be done blind, and its probe.
    pub(crate) fn probing(config: &Config) -> (Self, Vec<u8>) {
        let mut it = Self::accepted(config);
        assert_eq!(packets_in(&it.transmit()[0], ToClient), [accept().into()]);
        it.exchange(&control(ReliableConnectRequest::default()));
        let probe = it.exchange(&control(ReliableConnectConfirm::default())).remove(0);
        (it, probe)
    }

    pub(crate) fn connected(config: &Config) -> Self {
        let (mut it, probe) = Self::probing(config);
        it.receive(&ack(&probe));
        assert_eq!(events(&mut it.end), [ServerEvent::Connected]);
        it
    }

    pub(crate) fn receive(&mut self, datagram: &[u8]) {
        self.end.receive(self.now, client_address(0), datagram);
    }

    pub(crate) fn transmit(&mut self) -> Vec<Vec<u8>> {
        transmit(&mut self.end, self.now)
    }

    pub(crate) fn exchange(&mut self, datagram: &[u8]) -> Vec<Vec<u8>> {
        self.receive(datagram);
        self.transmit()
    }

    /// What it sends at its next timer.
    pub(crate) fn wait(&mut self) -> Vec<Vec<u8>> {
        self.now = self.end.poll_timeout().unwrap();
        self.transmit()
    }
}

/// All that the applications of a [`Game`] have been told.
#[derive(Default)]
pub(crate) struct Log {
    pub(crate) server: Vec<(Peer, ServerEvent)>,
    pub(crate) clients: Vec<Vec<ClientEvent>>,
}

impl Log {
    /// Takes every event, and lets every client in.
    fn take(&mut self, net: &mut Simulation<Server, ClientEnd>) {
        while let Some((peer, event)) = net.server.next_event() {
            if let ServerEvent::Join(_) = event {
                net.server.accept(peer, &accept()).unwrap();
            }
            self.server.push((peer, event));
        }
        self.clients.resize(net.clients.len(), Vec::new());
        for (client, log) in net.clients.iter_mut().zip(&mut self.clients) {
            log.extend(events(client));
        }
    }
}

pub(crate) struct Game {
    pub(crate) net: Simulation<Server, ClientEnd>,
    pub(crate) log: Log,
}

impl Game {
    /// One whose clients have all connected, and whose log is empty.
    pub(crate) fn connected(clients: usize, faults: Faults, seed: u64) -> Self {
        let mut net = Simulation::new(Server::new(config()), SERVER, faults, seed);
        let now = net.now();
        let connect = || ClientEnd::connect(now, SERVER, request(), &config()).unwrap();
        net.clients.resize_with(clients, connect);
        let mut game = Self { net, log: Log::default() };
        game.run_until(|net, _| net.server.peers().count() == clients);
        for log in &game.log.clients {
            assert_eq!(*log, [ClientEvent::Accepted(accept()), ClientEvent::Connected]);
        }
        assert_eq!(game.log.server.len(), 2 * clients, "seed {seed}: {:?}", game.log.server);
        game.log = Log::default();
        game
    }

    pub(crate) fn peer(&self, index: usize) -> Peer {
        self.net.server.peers().find(|peer| peer.address() == client_address(index)).unwrap()
    }

    /// Runs until `is_done`, and tells how long that took.
    #[track_caller]
    pub(crate) fn run_until(
        &mut self,
        mut is_done: impl FnMut(&mut Simulation<Server, ClientEnd>, &Log) -> bool,
    ) -> Duration {
        let start = self.net.now();
        let has_ended = self.net.run_until(seconds(300), |net| {
            self.log.take(net);
            is_done(net, &self.log)
        });
        assert!(has_ended, "the last event was {:?}", self.log.server.last());
        self.net.now() - start
    }

    pub(crate) fn run_for(&mut self, time: Duration) {
        self.net.run_for(time, |net| self.log.take(net));
    }

    /// Runs until the first client's connection is over on both sides.
    #[track_caller]
    pub(crate) fn run_until_closed(&mut self, peer: Peer) -> Duration {
        self.run_until(|_, log| {
            matches!(log.clients[0].last(), Some(ClientEvent::Closed(_)))
                && log
                    .server
                    .iter()
                    .any(|it| it.0 == peer && matches!(it.1, ServerEvent::Closed(_)))
        })
    }

    /// What the observer makes of the first client's conversation.
    pub(crate) fn observe(&self) -> Vec<Seen> {
        let (flow, datagrams) = (Flow::new(PORT, false), self.net.conversation(0));
        check_connection_in(Edition::V2, &Rf::default(), &flow, datagrams)
    }

    pub(crate) fn server_events(&self, peer: Peer) -> Vec<ServerEvent> {
        self.log.server.iter().filter(|it| it.0 == peer).map(|it| it.1.clone()).collect()
    }
}
