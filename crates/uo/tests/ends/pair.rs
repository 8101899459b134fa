//! A client's and a server's end, joined by streams that are cut at random places.

use std::time::Instant;

use gamewire_core::protocol::Flow;
use gamewire_testkit::{Seen, check_connection_in};
use gamewire_uo::Direction::{self, ToClient, ToServer};
use gamewire_uo::end::{ClientEvent, ServerEvent, StreamEnd};
use gamewire_uo::packet::*;
use gamewire_uo::{ClientEnd, Edition, Message, Opening, Seed, ServerEnd, Uo, Version, version};

pub(crate) const NEW: Version = Version::new(7, 0, 50, 0);
pub(crate) const OLD: Version = Version::new(5, 0, 9, 0);
pub(crate) const KEY: u32 = 0x3b5c_91d4;

/// One of each row of the table of ciphers.
pub(crate) const VERSIONS: [Version; 7] = [
    NEW,
    OLD,
    Version::new(2, 0, 3, 0),
    Version::new(1, 26, 4, 0),
    Version::new(1, 25, 37, 0),
    Version::new(1, 25, 36, 0),
    Version::new(1, 25, 35, 0),
];

/// Builds a packet from the fields that matter.
macro_rules! packet {
    ($name:ident { $($field:ident $(: $value:expr)?),* $(,)? }) => {
        $name { $($field $(: $value)?,)* ..Default::default() }.into()
    };
}
pub(crate) use packet;

pub(crate) fn account_login() -> ClientPacket {
    packet!(AccountLogin { account: "wren".into(), password: "made-up".into() })
}

pub(crate) fn game_login() -> ClientPacket {
    packet!(GameLogin { key: KEY, account: "wren".into(), password: "made-up".into() })
}

pub(crate) fn login_opening(seed: u32, version: Version) -> Opening {
    if version >= version::LOGIN_SEED {
        LoginSeed::new(seed, version).into()
    } else {
        Seed { seed }.into()
    }
}

pub(crate) fn client_of(opening: impl Into<Opening>, version: Version) -> ClientEnd {
    let mut client = ClientEnd::connect(opening).unwrap();
    client.set_client_version(version);
    client
}

pub(crate) fn events<E: StreamEnd>(end: &mut E) -> Vec<E::Event> {
    std::iter::from_fn(|| end.next_event()).collect()
}

pub(crate) fn polled(end: &mut impl StreamEnd, now: Instant) -> Vec<u8> {
    let mut out = Vec::new();
    end.poll_transmit(now, &mut out);
    out
}

pub(crate) fn sent<E: StreamEnd>(end: &mut E, packet: &E::Outgoing) -> Vec<u8> {
    let mut out = Vec::new();
    end.send(packet, &mut out).unwrap();
    out
}

/// The bytes in pieces of random lengths.
pub(crate) fn pieces<'a>(mut bytes: &'a [u8], random: &mut fastrand::Rng) -> Vec<&'a [u8]> {
    let longest = [1, 7, 300][random.usize(..3)];
    let next = || bytes.split_off(..random.usize(1..=longest).min(bytes.len().max(1)));
    std::iter::from_fn(next).collect()
}

pub(crate) fn feed<E: StreamEnd>(
    end: &mut E,
    bytes: &[u8],
    random: &mut fastrand::Rng,
) -> Vec<E::Event> {
    let feed_piece = |piece| {
        end.receive(piece);
        events(end)
    };
    pieces(bytes, random).into_iter().flat_map(feed_piece).collect()
}

pub(crate) struct Pair {
    pub(crate) client: ClientEnd,
    pub(crate) server: ServerEnd,
    pub(crate) now: Instant,
    pub(crate) random: fastrand::Rng,
    pub(crate) capture: Vec<(Direction, Vec<u8>)>,
}

impl Pair {
    pub(crate) fn new(client: ClientEnd, server: ServerEnd, seed: u64) -> Self {
        let (now, random) = (Instant::now(), fastrand::Rng::with_seed(seed));
        Self { client, server, now, random, capture: Vec::new() }
    }

    /// A game connection in clear, whose login has been answered.
    pub(crate) fn playing(client: fn(ClientEnd) -> ClientEnd, server: ServerEnd) -> Self {
        let mut pair = Self::new(client(client_of(Seed { seed: KEY }, NEW)), server, 1);
        pair.client_sends(&game_login());
        pair.server_sends(&LoginComplete::default().into());
        pair
    }

    pub(crate) fn carry_to_server(&mut self, bytes: Vec<u8>) -> Vec<ServerEvent> {
        let events = feed(&mut self.server, &bytes, &mut self.random);
        self.capture.push((ToServer, bytes));
        events
    }

    pub(crate) fn carry_to_client(&mut self, bytes: Vec<u8>) -> Vec<ClientEvent> {
        let events = feed(&mut self.client, &bytes, &mut self.random);
        self.capture.push((ToClient, bytes));
        events
    }

    pub(crate) fn client_sends(&mut self, packet: &ClientPacket) -> Vec<ServerEvent> {
        let bytes = sent(&mut self.client, packet);
        self.carry_to_server(bytes)
    }

    pub(crate) fn server_sends(&mut self, packet: &ServerPacket) -> Vec<ClientEvent> {
        let bytes = sent(&mut self.server, packet);
        self.carry_to_client(bytes)
    }

    pub(crate) fn poll_client(&mut self) -> Vec<ServerEvent> {
        let bytes = polled(&mut self.client, self.now);
        self.carry_to_server(bytes)
    }

    pub(crate) fn poll_server(&mut self) -> Vec<ClientEvent> {
        let bytes = polled(&mut self.server, self.now);
        self.carry_to_client(bytes)
    }

    /// Sends a packet, and checks that it alone arrives, after any opening.
    #[track_caller]
    pub(crate) fn up(&mut self, packet: ClientPacket) {
        let mut events = self.client_sends(&packet);
        events.retain(|event| !matches!(event, ServerEvent::Opening(_)));
        assert_eq!(events, [ServerEvent::Packet(packet)]);
    }

    #[track_caller]
    pub(crate) fn down(&mut self, packet: ServerPacket) {
        assert_eq!(self.server_sends(&packet), [ClientEvent::Packet(packet)]);
    }

    pub(crate) fn log_in(&mut self) {
        self.up(account_login());
        self.down(ServerList::default().into());
        self.up(SelectServer::default().into());
        self.down(packet!(ServerRelay { key: KEY }));
    }

    /// Enters the game, and sends packets both ways whose lengths depend on the version.
    pub(crate) fn play(&mut self) {
        self.up(game_login());
        let [to_server, to_client] = Direction::BOTH.map(|to| self.client.context(to));
        self.down(ServerPacket::from(SupportedFeatures::default()).fitted_to(to_client));
        self.up(ClientPacket::from(DropRequest::default()).fitted_to(to_server));
        self.down(ServerPacket::from(ContainerItem::default()).fitted_to(to_client));
        self.down(packet!(OpenUrl { url: "long ".repeat(100).into() }));
    }

    /// What the observer makes of the conversation, in which it must find no error.
    pub(crate) fn observe(&self, uo: &Uo) -> Vec<Seen> {
        let chunks = self.capture.iter().map(|(to, bytes)| (*to, Some(&bytes[..])));
        let seen = check_connection_in(Edition::V2, uo, &Flow::new(2593, true), chunks);
        assert!(!seen.iter().any(Seen::is_error), "{seen:#?}");
        seen
    }
}
