mod item;
pub(crate) mod layouts;
mod logs;
mod recognition;
mod records;
mod sightings;

use gamewire_core::codec::Choice;
use gamewire_core::inspect::Struct;
use gamewire_core::layout::Grammar;
use gamewire_core::protocol::carriage::{Carriage, number};
use gamewire_core::protocol::sightings::Witness;
use gamewire_core::protocol::{
    BitOrder, Flow, FlowEncoder, Layer, LogFormat, Protocol, Sample, Setting, Transport, Verdict,
};
use gamewire_core::{Edition, Role};

pub use self::item::Item;
use crate::field::CommandId;
use crate::field::PacketType;
use crate::prudp::AccessKey;
use crate::{Command, Connection};

/// The port that the emulators' match server listens on.
pub const PORT: u16 = 21032;

/// Ghost Recon Online as a [`Protocol`], for tools that handle several games alike.
#[derive(Clone, Debug, Default)]
pub struct Gro {
    pub(crate) access_key: AccessKey,
}

impl Gro {
    /// The same protocol, for a login server or a lobby that has another access key.
    #[must_use]
    pub fn with_access_key(self, access_key: AccessKey) -> Self {
        Self { access_key }
    }
}

impl Protocol for Gro {
    const NAME: &str = "gro";
    const TITLE: &str = "Ghost Recon Online";
    const TRANSPORT: Transport = Transport::Udp;
    const PORTS: &[u16] = &[21030, 21031, PORT];
    const BIT_ORDER: BitOrder = BitOrder::LeastFirst;
    const GRAMMAR: Grammar = layouts::GRAMMAR;
    const LAYERS: &[Layer<Self>] = records::LAYERS;
    const LOGS: &[LogFormat<Self>] = logs::FORMATS;
    const SETTINGS: &[Setting<Self>] = &[Setting::new(
        "access-key",
        "the key in the checksums of the login and the lobby; the default is 8dtRv2oj",
        |gro, value| {
            gro.access_key = AccessKey::new(value);
            Ok(())
        },
    )];

    type Item = Item;
    type Connection = Connection;

    fn recognise(&self, sample: &Sample<'_>) -> Verdict {
        recognition::recognise(sample, self.access_key)
    }

    fn connect(&self, _: &Flow) -> Connection {
        Connection::with_access_key(self.access_key)
    }

    fn flow_encoder(&self, _: Option<&Flow>) -> Box<dyn FlowEncoder + '_> {
        Box::new(records::Encoder::new(self.access_key))
    }

    fn witness() -> Option<Box<dyn Witness<Item>>> {
        Some(Box::<sightings::Players>::default())
    }

    fn carriage(name: &str, fields: &dyn Struct) -> Carriage {
        match name {
            "entity_commands" => Carriage::Heading,
            "prudp_packet" => match number(fields, "packet_type").map(|it| PacketType(it as u8)) {
                Some(PacketType::PING) => Carriage::Upkeep,
                Some(PacketType::SYN | PacketType::CONNECT | PacketType::DISCONNECT) => {
                    Carriage::Repeated(1)
                }
                Some(PacketType::DATA) => {
                    number(fields, "sequence").map_or(Carriage::Plain, Carriage::Numbered)
                }
                _ => Carriage::Plain,
            },
            _ => Carriage::Plain,
        }
    }

    fn role(item: &Item, edition: Edition) -> Role {
        item.role(edition)
    }

    fn opaque_messages() -> Vec<(u32, &'static str)> {
        let names = (0..=u8::MAX).map_while(|id| Some((id.into(), CommandId(id).name()?)));
        names.filter(|&(id, _)| !Command::has_layout(id)).collect()
    }
}
