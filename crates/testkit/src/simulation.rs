//! A server and its clients, joined by a seeded network on a simulated clock.

use std::collections::BTreeMap;
use std::net::{Ipv4Addr, SocketAddr};
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use gamewire_core::Direction;
use gamewire_core::end::Endpoint;

/// What the network does to each datagram.
#[derive(Clone, Debug)]
pub struct Faults {
    /// The share that is dropped.
    pub loss: f64,
    /// The share of the others that arrives twice.
    pub duplication: f64,
    /// How many milliseconds one takes. A range reorders them.
    pub delay_ms: RangeInclusive<u64>,
}

impl Faults {
    /// A network that only takes its time.
    pub const NONE: Self = Self { loss: 0.0, duplication: 0.0, delay_ms: 10..=10 };
    /// One that drops 30%, duplicates, reorders and delays.
    pub const HARSH: Self = Self { loss: 0.3, duplication: 0.1, delay_ms: 5..=120 };
    /// One that is cut.
    pub const CUT: Self = Self { loss: 1.0, ..Self::NONE };
}

/// A datagram as a capture on the server's host shows it.
#[derive(Clone, Debug)]
pub struct Captured {
    /// The address that is not the server's.
    pub client: SocketAddr,
    /// Which way it travels.
    pub direction: Direction,
    /// The UDP payload.
    pub bytes: Vec<u8>,
}

/// A server and its clients on one network.
#[derive(Debug)]
pub struct Simulation<S, C> {
    /// It is at the address that [`new`](Self::new) was given.
    pub server: S,
    /// Each is at its [`client_address`].
    pub clients: Vec<C>,
    /// They may be changed at any time.
    pub faults: Faults,
    /// All that the server has sent and received.
    pub capture: Vec<Captured>,
    server_address: SocketAddr,
    now: Instant,
    random: fastrand::Rng,
    /// By the time of arrival, and then in the order of sending.
    in_flight: BTreeMap<(Instant, u64), Captured>,
    sent_count: u64,
}

/// The address of the client with this index. Each has a host of its own.
pub fn client_address(index: usize) -> SocketAddr {
    (Ipv4Addr::from_bits(0x0a01_0000 + index as u32), 50_000).into()
}

impl<S: Endpoint, C: Endpoint> Simulation<S, C> {
    /// A server with no clients yet.
    pub fn new(server: S, server_address: SocketAddr, faults: Faults, seed: u64) -> Self {
        Self {
            server,
            clients: Vec::new(),
            faults,
            capture: Vec::new(),
            server_address,
            now: Instant::now(),
            random: fastrand::Rng::with_seed(seed),
            in_flight: BTreeMap::new(),
            sent_count: 0,
        }
    }

    /// The simulated time.
    pub fn now(&self) -> Instant {
        self.now
    }

    /// Calls `play`, which stands for the applications, after each arrival and each timer. It stops
    /// when that gives `true` or the time is up, and tells whether it was the former.
    #[must_use]
    pub fn run_until(&mut self, limit: Duration, mut play: impl FnMut(&mut Self) -> bool) -> bool {
        let end = self.now + limit;
        loop {
            if play(self) {
                return true;
            }
            if self.now >= end {
                return false;
            }
            self.transmit();
            self.advance(end);
        }
    }

    /// Calls `play` as [`run_until`](Self::run_until) does, for all of this time.
    pub fn run_for(&mut self, time: Duration, mut play: impl FnMut(&mut Self)) {
        let _ = self.run_until(time, |simulation| {
            play(simulation);
            false
        });
    }

    /// The capture of one client's connection, as [`check_connection`](crate::check_connection)
    /// takes it.
    pub fn conversation(&self, index: usize) -> impl Iterator<Item = (Direction, Option<&[u8]>)> {
        let of_client = self.capture.iter().filter(move |it| it.client == client_address(index));
        of_client.map(|it| (it.direction, Some(&it.bytes[..])))
    }

    fn transmit(&mut self) {
        let mut bytes = Vec::new();
        while let Some(client) = self.server.poll_transmit(self.now, &mut bytes) {
            let datagram =
                Captured { client, direction: Direction::ToClient, bytes: bytes.clone() };
            self.carry(&datagram);
            self.capture.push(datagram);
        }
        for index in 0..self.clients.len() {
            while let Some(to) = self.clients[index].poll_transmit(self.now, &mut bytes) {
                assert_eq!(to, self.server_address);
                let (client, direction) = (client_address(index), Direction::ToServer);
                self.carry(&Captured { client, direction, bytes: bytes.clone() });
            }
        }
    }

    fn carry(&mut self, datagram: &Captured) {
        if self.random.f64() < self.faults.loss {
            return;
        }
        for _ in 0..=usize::from(self.random.f64() < self.faults.duplication) {
            let delay = Duration::from_millis(self.random.u64(self.faults.delay_ms.clone()));
            self.sent_count += 1;
            self.in_flight.insert((self.now + delay, self.sent_count), datagram.clone());
        }
    }

    /// Moves the clock to the next arrival or timer, and delivers what arrives then.
    fn advance(&mut self, end: Instant) {
        let timers = self.clients.iter().map(C::poll_timeout).chain([self.server.poll_timeout()]);
        let arrival = self.in_flight.first_key_value().map(|((at, _), _)| *at);
        let next = timers.chain([arrival]).flatten().fold(end, Instant::min);
        // Time has to pass even if `play` leaves an event untaken.
        self.now = next.max(self.now + Duration::from_millis(1));
        while let Some(entry) = self.in_flight.first_entry().filter(|it| it.key().0 <= self.now) {
            let datagram = entry.remove();
            self.deliver(datagram);
        }
    }

    fn deliver(&mut self, datagram: Captured) {
        if datagram.direction == Direction::ToServer {
            self.server.receive(self.now, datagram.client, &datagram.bytes);
            return self.capture.push(datagram);
        }
        let index = (0..self.clients.len()).find(|it| client_address(*it) == datagram.client);
        if let Some(index) = index {
            self.clients[index].receive(self.now, self.server_address, &datagram.bytes);
        }
    }
}
