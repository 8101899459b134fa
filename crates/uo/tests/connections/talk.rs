//! A conversation between the two ends, in memory.

use std::net::Ipv4Addr;

use gamewire_core::protocol::{Flow, Item as _, Protocol};
use gamewire_testkit::{Seen, check_connection};
use gamewire_uo::Direction::{self, ToClient, ToServer};
use gamewire_uo::field::{CharacterListFlags, Features};
use gamewire_uo::packet::*;
use gamewire_uo::{ClientEnd, Edition, Item, Opening, Seed, ServerEnd, Uo, Version, version};

pub(crate) const NEW: Version = Version::new(7, 0, 50, 0);
pub(crate) const OLD: Version = Version::new(5, 0, 9, 1);
pub(crate) const KEY: u32 = 0x3b5c_91d4;
pub(crate) const LOGIN_SEED: u32 = 0xc000_0207;
pub(crate) const SERVER: Ipv4Addr = Ipv4Addr::new(192, 0, 2, 1);
pub(crate) const FROM_START: Flow = Flow::new(2593, true);

/// What one end sent in one go.
pub(crate) type Chunk = (Direction, Vec<u8>);

/// Builds a packet from the fields that matter.
macro_rules! packet {
    ($name:ident { $($field:ident $(: $value:expr)?),* $(,)? }) => {{
        #[allow(clippy::needless_update, reason = "now and then every field matters")]
        let packet = $name { $($field $(: $value)?,)* ..Default::default() };
        packet.into()
    }};
}
pub(crate) use packet;

/// Each packet is checked to arrive at the other end as it was sent.
pub(crate) struct Talk {
    client: ClientEnd,
    server: ServerEnd,
    pub(crate) chunks: Vec<Chunk>,
    /// The name of each packet, the opening included.
    pub(crate) names: Vec<&'static str>,
}

impl Talk {
    pub(crate) fn open(opening: Opening, version: Version, is_enciphered: bool) -> Self {
        let name = if matches!(opening, Opening::Seed(_)) { "seed" } else { "login_seed" };
        let (mut server, mut bytes) = (ServerEnd::new(), Vec::new());
        let mut client = ClientEnd::open(opening, &mut bytes).unwrap();
        client.set_client_version(version);
        let client = if is_enciphered { client.enciphered() } else { client };
        server.receive(&bytes);
        Self { client, server, chunks: vec![(ToServer, bytes)], names: vec![name] }
    }

    pub(crate) fn with_edition(self, edition: Edition) -> Self {
        let (client, server) =
            (self.client.with_edition(edition), self.server.with_edition(edition));
        Self { client, server, ..self }
    }

    /// A login connection, through the relay.
    pub(crate) fn login(version: Version, key: u32, is_enciphered: bool) -> Self {
        let seed = LOGIN_SEED;
        let opening = if version >= version::LOGIN_SEED {
            LoginSeed::new(seed, version).into()
        } else {
            Seed { seed }.into()
        };
        let mut talk = Self::open(opening, version, is_enciphered);
        talk.client([packet!(AccountLogin { account: "wren".into(), password: "made-up".into() })]);
        assert_eq!(talk.server.is_enciphered(), is_enciphered);
        let name = "Larkfield".into();
        let servers = vec![ListedServer { name, address: SERVER, ..Default::default() }];
        talk.server([packet!(ServerList { servers })]);
        talk.client([packet!(SelectServer { index: 0 })]);
        talk.server([packet!(ServerRelay { address: SERVER, port: 2593, key })]);
        talk
    }

    /// A game connection, through the client's word on its version.
    pub(crate) fn game(version: Version, key: u32, is_enciphered: bool) -> Self {
        let mut talk = Self::open(Seed { seed: key }.into(), version, is_enciphered);
        talk.enter_game(version, key);
        talk
    }

    pub(crate) fn enter_game(&mut self, version: Version, key: u32) {
        self.client([packet!(GameLogin {
            key,
            account: "wren".into(),
            password: "made-up".into()
        })]);
        self.server.set_client_version(version);
        let slot = |name: &str| CharacterSlot { name: name.into(), ..Default::default() };
        let place = CityPlace { x: 1210, y: 880, map: 1, cliloc: 1_075_072, ..Default::default() };
        let place = Some(place).filter(|_| version >= version::CITY_PLACES);
        let city = City { index: 0, name: "Larkfield".into(), building: "The Ferry".into(), place };
        self.server([
            packet!(SupportedFeatures { flags: Features(0x92db) }),
            packet!(CharacterList {
                characters: ["Wren", "", "", "", ""].map(slot).into(),
                cities: vec![city],
                flags: Some(CharacterListFlags::AOS | CharacterListFlags::CONTEXT_MENUS),
            }),
        ]);
        self.client([packet!(PlayCharacter { name: "Wren".into() })]);
        self.server([ClientVersionRequest::default().into()]);
        self.client([packet!(ClientVersion { version: version.to_string().into() })]);
    }

    pub(crate) fn client(&mut self, packets: impl IntoIterator<Item = ClientPacket>) {
        let mut bytes = Vec::new();
        for packet in packets {
            let start = bytes.len();
            self.client.send(&packet, &mut bytes).unwrap();
            self.server.receive(&bytes[start..]);
            assert_eq!(self.server.next_packet().unwrap().as_ref(), Some(&packet));
            self.names.push(Item::from(packet).name());
        }
        self.chunks.push((ToServer, bytes));
    }

    pub(crate) fn server(&mut self, packets: impl IntoIterator<Item = ServerPacket>) {
        let mut bytes = Vec::new();
        for packet in packets {
            let start = bytes.len();
            self.server.send(&packet, &mut bytes).unwrap();
            self.client.receive(&bytes[start..]);
            assert_eq!(self.client.next_packet().unwrap().as_ref(), Some(&packet));
            self.names.push(Item::from(packet).name());
        }
        self.chunks.push((ToClient, bytes));
    }

    /// Sends, both ways, a packet whose length depends on the version.
    pub(crate) fn move_an_item(&mut self, version: Version) {
        let grid = Some(3).filter(|_| version >= version::CONTAINER_GRID);
        self.client([packet!(DropRequest { grid }), packet!(Ping { sequence: 1 })]);
        let item = ContainedItem { grid, amount: 5, ..Default::default() };
        self.server([packet!(ContainerItem { item }), packet!(Ping { sequence: 1 })]);
    }
}

pub(crate) fn follow(uo: &Uo, flow: &Flow, chunks: &[Chunk]) -> Vec<Seen> {
    check_connection(uo, flow, chunks.iter().map(|(to, bytes)| (*to, Some(bytes.as_slice()))))
}

/// Checks that the records of a whole connection encode to the bytes that each side sent.
pub(crate) fn assert_encodes_again(seen: &[Seen], chunks: &[Chunk]) {
    let records = || seen.iter().filter_map(|it| Some((it.direction, it.to_record()?)));
    let (uo, mut streams) = (Uo::default(), [Vec::new(), Vec::new()]);
    let mut encoder = uo.flow_encoder(Some(&FROM_START));
    records().for_each(|(to, record)| encoder.preview(to, &record));
    for (to, record) in records() {
        streams[to.index()].extend(encoder.encode(to, &record, &mut |_| {}).unwrap());
    }
    assert_eq!(streams, Direction::BOTH.map(|to| crate::recognition::sent(chunks, to)));
}

pub(crate) fn names(seen: &[Seen]) -> Vec<&str> {
    seen.iter().map(|seen| seen.name.as_str()).collect()
}
