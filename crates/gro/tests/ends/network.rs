//! Our server and our clients on a simulated network, and the messages that they exchange.

use std::net::SocketAddr;
use std::time::Duration;

use gamewire_core::protocol::Flow;
use gamewire_gro::do_message::DoEmpty;
use gamewire_gro::end::{ClientEvent, Config, Endpoint, Peer, ServerEvent, Service};
use gamewire_gro::prudp::AccessKey;
use gamewire_gro::rmc::RmcRequest;
use gamewire_gro::{ClientEnd, DoMessage, Edition, Gro, PORT, Rmc, Server};
use gamewire_testkit::{Faults, Seen, Simulation, check_connection_in};

pub(crate) const SERVER: SocketAddr =
    SocketAddr::new(std::net::IpAddr::V4(std::net::Ipv4Addr::new(10, 0, 0, 1)), PORT);
pub(crate) const SECOND: Duration = Duration::from_secs(1);
pub(crate) const MINUTE: Duration = Duration::from_mins(1);

pub(crate) fn config() -> Config {
    let mut config = Config::default();
    config.key = [7; 16].into();
    config
}

pub(crate) fn lobby() -> Service {
    Service::Lobby(AccessKey::default())
}

/// Bytes that tell messages apart, and that zlib shrinks by about half.
fn filling(number: u32, length: usize) -> Vec<u8> {
    let noise = (0..length as u32).map(|at| ((at ^ number).wrapping_mul(at + 77) >> 5) as u8 & 0xf);
    number.to_le_bytes().into_iter().chain(noise).collect()
}

pub(crate) fn message(number: u32, length: usize) -> DoMessage {
    DoEmpty { data: filling(number, length).into() }.into()
}

pub(crate) fn call(call_id: u32, length: usize) -> Rmc {
    let arguments = filling(call_id, length).into();
    RmcRequest { protocol_id: 999, call_id, arguments, ..Default::default() }.into()
}

pub(crate) fn events<E: Endpoint>(end: &mut E) -> Vec<E::Event> {
    std::iter::from_fn(|| end.next_event()).collect()
}

/// A server and one client, which has been let in.
pub(crate) struct Pair {
    pub(crate) net: Simulation<Server, ClientEnd>,
    pub(crate) peer: Peer,
    pub(crate) at_server: Vec<ServerEvent>,
    pub(crate) at_client: Vec<ClientEvent>,
}

/// A server, and a client that has yet to send its `syn`.
pub(crate) fn start(
    service: Service,
    config: &Config,
    faults: Faults,
    seed: u64,
) -> Simulation<Server, ClientEnd> {
    let server = Server::for_service(service, config.clone());
    let mut net = Simulation::new(server, SERVER, faults, seed);
    net.clients.push(ClientEnd::connect(net.now(), SERVER, service, config));
    net
}

impl Pair {
    pub(crate) fn new(service: Service, faults: Faults, seed: u64) -> Self {
        Self::with_config(service, &config(), faults, seed)
    }

    pub(crate) fn with_config(
        service: Service,
        config: &Config,
        faults: Faults,
        seed: u64,
    ) -> Self {
        let mut net = start(service, config, faults, seed);
        let peer = let_in(&mut net);
        Self { net, peer, at_server: Vec::new(), at_client: Vec::new() }
    }

    pub(crate) fn client(&mut self) -> &mut ClientEnd {
        &mut self.net.clients[0]
    }

    /// Gathers the events of both sides until they are enough, and tells whether that was in time.
    pub(crate) fn run_until(
        &mut self,
        limit: Duration,
        is_done: impl Fn(&[ServerEvent], &[ClientEvent]) -> bool,
    ) -> bool {
        self.net.run_until(limit, |net| {
            self.at_server.extend(events(&mut net.server).into_iter().map(|(_, event)| event));
            self.at_client.extend(events(&mut net.clients[0]));
            is_done(&self.at_server, &self.at_client)
        })
    }

    pub(crate) fn run_for(&mut self, time: Duration) {
        self.run_until(time, |_, _| false);
    }

    /// What the observer makes of the conversation, once it is checked to have no error or warning.
    pub(crate) fn observe(&self) -> Vec<Seen> {
        let (flow, chunks) = (Flow::new(PORT, false), self.net.conversation(0));
        let seen = check_connection_in(Edition::V2, &Gro::default(), &flow, chunks);
        assert_eq!(seen.iter().find(|seen| ["error", "warning"].contains(&&*seen.name)), None);
        seen
    }
}

/// Accepts the newest client, and runs until both sides are connected.
pub(crate) fn let_in(net: &mut Simulation<Server, ClientEnd>) -> Peer {
    let mut connected = None;
    assert!(net.run_until(MINUTE, |net| {
        while let Some((peer, event)) = net.server.next_event() {
            match event {
                ServerEvent::Join(_) => net.server.accept(peer).unwrap(),
                ServerEvent::Connected => assert_eq!(connected.replace(peer), None),
                other => panic!("{other:?}"),
            }
        }
        let event = net.clients.last_mut().unwrap().next_event();
        event.inspect(|it| assert_eq!(*it, ClientEvent::Connected([].into()))).is_some()
    }));
    connected.unwrap()
}
