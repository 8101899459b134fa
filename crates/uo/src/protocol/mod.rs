mod enciphering;
mod encoders;
mod flow_encoder;
mod item;
pub(crate) mod layouts;
mod logs;
mod recognition;
mod records;
mod sightings;

use std::net::{IpAddr, SocketAddr};

use gamewire_core::__private::Secret;
use gamewire_core::codec::Choice;
use gamewire_core::inspect::Struct;
use gamewire_core::layout::Grammar;
use gamewire_core::protocol::carriage::Carriage;
use gamewire_core::protocol::sightings::Witness;
use gamewire_core::protocol::{
    BitOrder, Flow, FlowEncoder, Item as _, Layer, LogFormat, Protocol, Sample, Setting, Transport,
    Verdict,
};
use gamewire_core::{CodePage, Direction, Edition, Error, Role, Version};

pub use self::item::Item;
pub(crate) use self::item::is_opaque;
use crate::cipher::Cipher;
use crate::layers::known_version::KnownVersion;
use crate::layers::relay_keys::RelayKeys;
use crate::websocket::Opcode;
use crate::{ClientPacket, Connection, ServerPacket, frame, version};

/// The port that a server listens on by default.
pub const PORT: u16 = 2593;

/// Ultima Online as a [`Protocol`], for tools that handle several games alike.
///
/// Its connections, and those of its clones, share the keys that login servers hand out. That is how
/// a game connection learns its client's version, and its key if its seed is lost.
#[derive(Clone, Debug, Default)]
pub struct Uo {
    client_version: Option<Version>,
    game_seed: Option<Secret<u32>>,
    login_keys: Option<[u32; 2]>,
    code_page: CodePage,
    keys: RelayKeys,
}

impl Uo {
    /// The same protocol, for clients of this version whatever they state.
    #[must_use]
    pub fn with_client_version(self, version: Version) -> Self {
        Self { client_version: Some(version), ..self }
    }

    /// The same protocol, with 8-bit text in this code page.
    #[must_use]
    pub fn with_code_page(self, code_page: CodePage) -> Self {
        Self { code_page, ..self }
    }

    /// The same protocol, which tries a shard's own login keys before the stock client's.
    #[must_use]
    pub fn with_login_keys(self, keys: [u32; 2]) -> Self {
        Self { login_keys: Some(keys), ..self }
    }

    pub(crate) fn version(&self) -> KnownVersion {
        self.client_version.map_or(KnownVersion::Unknown, KnownVersion::Given)
    }

    pub(crate) fn server_cipher(&self) -> Option<Cipher> {
        self.game_seed.map(|Secret(seed)| Cipher::game(seed, Direction::ToClient))
    }
}

impl Protocol for Uo {
    const NAME: &str = "uo";
    const TITLE: &str = "Ultima Online";
    const TRANSPORT: Transport = Transport::Tcp;
    const PORTS: &[u16] = &[PORT, 7775, 7776];
    const BIT_ORDER: BitOrder = BitOrder::MostFirst;
    const INFORMS_LATER_FLOWS: bool = true;
    const GRAMMAR: Grammar = layouts::GRAMMAR;
    const LAYERS: &[Layer<Self>] = records::LAYERS;
    const LOGS: &[LogFormat<Self>] = logs::FORMATS;
    const SETTINGS: &[Setting<Self>] = &[
        Setting::new(
            "client-version",
            "such as 7.0.50.0 or 4.0.11c; by default what the traffic tells, or else the newest",
            |uo, value| {
                uo.client_version = Some(version::parse(value)?);
                Ok(())
            },
        ),
        Setting::new(
            "game-seed",
            "8 hex digits: the seed that a `compressed` stream is enciphered under",
            |uo, value| {
                let seed = parse_word(value).ok_or_else(|| Error::invalid("needs 8 hex digits"))?;
                uo.game_seed = Some(Secret(seed));
                Ok(())
            },
        ),
        Setting::new(
            "login-keys",
            "a shard's own two keys for the login cipher, such as 1badc0de,5eed1234",
            |uo, value| {
                let keys = value.split_once(',').and_then(|(first, second)| {
                    Some([parse_word(first.trim())?, parse_word(second.trim())?])
                });
                let reason = "needs two keys of 8 hex digits, with a comma between them";
                uo.login_keys = Some(keys.ok_or_else(|| Error::invalid(reason))?);
                Ok(())
            },
        ),
        Setting::new("encoding", CodePage::OPTION_SUMMARY, |uo, value| {
            uo.code_page = value.parse()?;
            Ok(())
        }),
    ];

    type Item = Item;
    type Connection = Connection;

    fn recognise(&self, sample: &Sample<'_>) -> Verdict {
        recognition::recognise(sample, self)
    }

    fn expects(&self, client: IpAddr, server: SocketAddr) -> bool {
        self.keys.lead_to(client, server)
    }

    fn connect(&self, flow: &Flow) -> Connection {
        let connection = Connection::sharing(self.keys.clone(), self.version(), flow)
            .with_code_page(self.code_page);
        self.login_keys.into_iter().fold(connection, Connection::with_login_keys)
    }

    fn flow_encoder(&self, flow: Option<&Flow>) -> Box<dyn FlowEncoder + '_> {
        Box::new(flow_encoder::Encoder::new(self, flow))
    }

    fn witness() -> Option<Box<dyn Witness<Item>>> {
        Some(Box::<sightings::Mobiles>::default())
    }

    fn carriage(name: &str, _: &dyn Struct) -> Carriage {
        match name {
            "cipher" | "assumed_version" | "websocket_upgrade" | "websocket_control" => {
                Carriage::Upkeep
            }
            "enciphered_data" | "console_data" => Carriage::Piece,
            _ => Carriage::Plain,
        }
    }

    fn role(item: &Item, _: Edition) -> Role {
        match item {
            Item::WebsocketControl(control) if control.opcode != Opcode::CLOSE => Role::Wrapper,
            _ => Role::Payload,
        }
    }

    fn inflated_bytes(item: &Item) -> usize {
        /// A plane's length has twelve bits.
        const PLANE_BYTES: usize = 1 << 12;
        match item {
            Item::ServerPacket(ServerPacket::CompressedGump(gump)) => {
                let lines = gump.lines.iter().map(|line| size_of_val(line) + line.len());
                gump.layout.len() + lines.sum::<usize>()
            }
            Item::ServerPacket(ServerPacket::HouseDesign(house)) => {
                house.planes.len() * PLANE_BYTES
            }
            _ => 0,
        }
    }

    fn opaque_messages() -> Vec<(u32, &'static str)> {
        let ids = (0..=u8::MAX).map(|id| (id.into(), frame::name(id, Direction::ToServer)));
        ids.filter(|&(id, _)| !ClientPacket::has_layout(id) && !ServerPacket::has_layout(id))
            .collect()
    }

    // A layout often gives an id its first name, so names cannot tell what is typed.
    fn opaque_messages_in(edition: Edition) -> Vec<(u32, &'static str)> {
        let typed: Vec<u32> =
            Item::catalog_in(edition).iter().filter_map(item::packet_id).collect();
        Self::opaque_messages().into_iter().filter(|(id, _)| !typed.contains(id)).collect()
    }
}

/// The number that exactly 8 hex digits spell.
fn parse_word(digits: &str) -> Option<u32> {
    let is_hex = digits.len() == 8 && digits.bytes().all(|it| it.is_ascii_hexdigit());
    u32::from_str_radix(digits, 16).ok().filter(|_| is_hex)
}
