pub(crate) mod layouts;
mod recognition;
mod records;
mod sightings;

use gamewire_core::inspect::Struct;
use gamewire_core::layout::Grammar;
use gamewire_core::protocol::carriage::{Carriage, number};
use gamewire_core::protocol::sightings::Witness;
use gamewire_core::protocol::{
    BitOrder, Flow, Layer, Protocol, Sample, Setting, Transport, Verdict,
};
use gamewire_core::{CodePage, Context, Direction, Edition, Role, message};

use crate::reliable::{ReliableData, ReliableDataAlt};
use crate::{Connection, Packet, Reliable, Signature, Tracker, packet, tracker};

/// The port that a server listens on by default. The stock client binds it too.
pub const PORT: u16 = 7755;

/// Any message of Red Faction.
#[message(items, conversions)]
pub enum Item {
    Reliable(Reliable),
    Packet(Packet),
    Signature(Signature),
    Tracker(Tracker),
}

/// Red Faction as a [`Protocol`], for tools that handle several games alike.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Rf {
    code_page: CodePage,
}

impl Rf {
    /// The same protocol, with text in this code page.
    #[must_use]
    pub fn with_code_page(self, code_page: CodePage) -> Self {
        Self { code_page }
    }

    /// A connection under these options.
    pub(crate) fn connection(&self) -> Connection {
        Connection::new().with_code_page(self.code_page)
    }

    pub(crate) fn context(&self, direction: Direction) -> Context {
        Context::new(direction).with_code_page(self.code_page)
    }
}

impl Protocol for Rf {
    const NAME: &str = "rf";
    const TITLE: &str = "Red Faction";
    const TRANSPORT: Transport = Transport::Udp;
    const PORTS: &[u16] = &[PORT, tracker::PORT];
    const BIT_ORDER: BitOrder = BitOrder::LeastFirst;
    const GRAMMAR: Grammar = layouts::GRAMMAR;
    const LAYERS: &[Layer<Self>] = records::LAYERS;
    const SETTINGS: &[Setting<Self>] =
        &[Setting::new("encoding", CodePage::OPTION_SUMMARY, |rf, value| {
            rf.code_page = value.parse()?;
            Ok(())
        })];

    type Item = Item;
    type Connection = Connection;

    fn recognise(&self, sample: &Sample<'_>) -> Verdict {
        recognition::recognise(sample)
    }

    fn connect(&self, _: &Flow) -> Connection {
        self.connection()
    }

    fn witness() -> Option<Box<dyn Witness<Item>>> {
        Some(Box::<sightings::Players>::default())
    }

    fn carriage(name: &str, fields: &dyn Struct) -> Carriage {
        match name {
            "reliable_heartbeat" => Carriage::Upkeep,
            "join_request"
            | "join_accept"
            | "join_deny"
            | "reliable_connect_request"
            | "reliable_connect_confirm"
            | "reliable_disconnect" => Carriage::Repeated(1),
            "reliable_data" | "reliable_data_alt" => {
                number(fields, "sequence").map_or(Carriage::Plain, Carriage::Numbered)
            }
            _ => Carriage::Plain,
        }
    }

    fn role(item: &Item, _: Edition) -> Role {
        match item {
            // Only a resend keeps its packets' bytes.
            Item::Reliable(
                Reliable::ReliableData(ReliableData { data, .. })
                | Reliable::ReliableDataAlt(ReliableDataAlt { data, .. }),
            ) => {
                if data.is_empty() {
                    Role::Wrapper
                } else {
                    Role::Resend
                }
            }
            Item::Reliable(Reliable::ReliableAck(_))
            | Item::Tracker(Tracker::TrackerAck(_) | Tracker::TrackerClientAck(_)) => Role::Wrapper,
            _ => Role::Payload,
        }
    }

    fn opaque_messages() -> Vec<(u32, &'static str)> {
        packet::OPAQUE.map(|(r#type, name)| (r#type.into(), name)).into()
    }
}
