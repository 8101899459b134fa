//! Prints the share of one core that an SA-MP `Server` takes for 1,000 clients at 30 syncs a second
//! each, with no sockets, and the memory of an idle client.

use std::hint::black_box;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::{Duration, Instant};

use gamewire::samp::end::{Config, Endpoint, ServerEvent};
use gamewire::samp::packet::{client, server};
use gamewire::samp::{ClientEnd, ClientPacket, Server, ServerPacket};

const CLIENTS: u32 = 1000;
const SYNCS_A_SECOND: u32 = 30;
const SECONDS: u32 = 60;
const SERVER: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::new(192, 0, 2, 1)), 7777);

#[derive(Clone, Copy, PartialEq)]
enum Load {
    Idle,
    Read,
    /// The server also sends one sync for each that it reads.
    Answered,
}

fn main() {
    let mut game = Game::new();
    game.play(Load::Idle, 10);
    assert_eq!(game.server.peers().count(), CLIENTS as usize);
    for (name, load) in [("read", Load::Read), ("answered", Load::Answered)] {
        game.play(load, 10);
        let (time, syncs) = game.play(load, SECONDS);
        assert_eq!(syncs, CLIENTS * SYNCS_A_SECOND * SECONDS);
        println!("share {name} {:.2}%", 100.0 * time.as_secs_f64() / f64::from(SECONDS));
        eprintln!("  {} ns a sync", (time / syncs).as_nanos());
    }
    game.play(Load::Idle, 20);
    let held = -allocation_counter::measure(|| drop(game.server)).bytes_current;
    println!("bytes idle-peer {}", held / i64::from(CLIENTS));
}

struct Game {
    server: Server,
    clients: Vec<ClientEnd>,
    now: Instant,
    to_server: Wire,
    to_clients: Wire,
}

/// Datagrams end to end, each with its client's address and its end in `bytes`.
#[derive(Default)]
struct Wire {
    bytes: Vec<u8>,
    datagrams: Vec<(SocketAddr, usize)>,
}

impl Wire {
    fn push(&mut self, client: SocketAddr, datagram: &[u8]) {
        self.bytes.extend_from_slice(datagram);
        self.datagrams.push((client, self.bytes.len()));
    }

    fn deliver(&mut self, mut receive: impl FnMut(SocketAddr, &[u8])) {
        let mut start = 0;
        for (client, end) in self.datagrams.drain(..) {
            receive(client, &self.bytes[std::mem::replace(&mut start, end)..end]);
        }
        self.bytes.clear();
    }
}

impl Game {
    fn new() -> Self {
        let (now, config) = (Instant::now(), Config::default());
        let (to_server, to_clients) = (Wire::default(), Wire::default());
        Self {
            server: Server::new(SERVER.port(), config),
            clients: Vec::new(),
            now,
            to_server,
            to_clients,
        }
    }

    /// Gives the time that the server took, and how many syncs it read.
    fn play(&mut self, load: Load, seconds: u32) -> (Duration, u32) {
        let (mut time, mut syncs) = (Duration::ZERO, 0);
        for _ in 0..seconds * SYNCS_A_SECOND {
            self.run_clients(load);
            let start = Instant::now();
            syncs += self.run_server(load);
            time += start.elapsed();
        }
        (time, syncs)
    }

    fn run_clients(&mut self, load: Load) {
        // They join over some seconds, so that their timers do not all fall together.
        for _ in self.clients.len()..(self.clients.len() + 7).min(CLIENTS as usize) {
            self.clients.extend(ClientEnd::connect(self.now, SERVER, None, &Config::default()));
        }
        self.to_clients.deliver(|to, datagram| {
            self.clients[usize::from(to.port())].receive(self.now, SERVER, datagram);
        });
        let (sync, mut datagram) = (ClientPacket::from(client::OnfootSync::default()), Vec::new());
        for (index, client) in (0..).zip(&mut self.clients) {
            while client.next_event().is_some() {}
            if load != Load::Idle {
                client.send(&sync).expect("the client is connected");
            }
            let address = (Ipv4Addr::from_bits(0x0a00_0000 + u32::from(index)), index).into();
            while client.poll_transmit(self.now, &mut datagram).is_some() {
                self.to_server.push(address, &datagram);
            }
        }
    }

    /// Goes round the server's whole loop for each datagram, as a driver does.
    fn run_server(&mut self, load: Load) -> u32 {
        let Self { server, now, to_server, to_clients, .. } = self;
        let answer = ServerPacket::from(server::OnfootSync::default());
        let step =
            Duration::from_secs(1) / SYNCS_A_SECOND / to_server.datagrams.len().max(1) as u32;
        let (mut outgoing, mut syncs) = (Vec::with_capacity(600), 0);
        let mut turn = |incoming: Option<(SocketAddr, &[u8])>| {
            if let Some((from, datagram)) = incoming {
                *now += step;
                server.receive(*now, from, datagram);
            }
            while let Some((peer, event)) = server.next_event() {
                match black_box(event) {
                    ServerEvent::Join(_) => server.accept(peer).expect("it has asked"),
                    ServerEvent::Packet(ClientPacket::OnfootSync(_)) => {
                        syncs += 1;
                        if load == Load::Answered {
                            server.send(peer, &answer).expect("the client is connected");
                        }
                    }
                    _ => {}
                }
            }
            while let Some(to) = server.poll_transmit(*now, &mut outgoing) {
                to_clients.push(to, &outgoing);
            }
            black_box(server.poll_timeout());
        };
        let is_silent = to_server.datagrams.is_empty();
        to_server.deliver(|from, datagram| turn(Some((from, datagram))));
        if is_silent {
            turn(None);
            *now += step;
        }
        syncs
    }
}
