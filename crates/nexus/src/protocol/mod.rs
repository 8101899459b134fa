pub mod awps;
mod flow_encoder;
pub(crate) mod layouts;
mod recognition;
mod records;
mod sightings;

use std::net::{IpAddr, SocketAddr};

use gamewire_core::__private::{Referrals, Secret};
use gamewire_core::codec::Choice;
use gamewire_core::layout::Grammar;
use gamewire_core::protocol::sightings::Witness;
use gamewire_core::protocol::{
    BitOrder, Flow, FlowEncoder, Layer, LogFormat, Protocol, Sample, Setting, Transport, Verdict,
};
use gamewire_core::{Edition, Error, Role, message};

use crate::connection::events::Opener;
use crate::connection::keys::Keys;
use crate::field::SessionKey;
use crate::messages::opcodes;
use crate::{Cipher, Connection, Packet, Wrapper};

/// The port that the emulators' world server listens on.
pub const PORT: u16 = 24000;

/// The port that the emulators' login server listens on.
pub const LOGIN_PORT: u16 = 23115;

/// Any message of WildStar.
#[message(items, conversions)]
pub enum Item {
    Wrapper(Wrapper),
    Packet(Packet),
}

/// WildStar as a [`Protocol`], for tools that handle several games alike.
///
/// Its connections, and those of its clones, share the keys that login servers hand out. That is how a
/// world connection is read whose `world_hello` is missing.
#[derive(Clone, Debug, Default)]
pub struct Nexus {
    session_key: Option<Secret<SessionKey>>,
    handoffs: Referrals<SessionKey>,
}

impl Nexus {
    /// The same protocol, for world connections under this key whose start is missing.
    #[must_use]
    pub fn with_session_key(self, session_key: SessionKey) -> Self {
        Self { session_key: Some(Secret(session_key)), ..self }
    }

    pub(crate) fn opener(&self) -> Opener {
        Opener {
            cipher: self.session_key.as_ref().map(|key| Cipher::world(&key.0)).unwrap_or_default(),
        }
    }
}

impl Protocol for Nexus {
    const NAME: &str = "nexus";
    const TITLE: &str = "WildStar";
    const TRANSPORT: Transport = Transport::Tcp;
    const PORTS: &[u16] = &[LOGIN_PORT, PORT];
    const BIT_ORDER: BitOrder = BitOrder::LeastFirst;
    const INFORMS_LATER_FLOWS: bool = true;
    const GRAMMAR: Grammar = layouts::GRAMMAR;
    const LAYERS: &[Layer<Self>] = records::LAYERS;
    const LOGS: &[LogFormat<Self>] = &[awps::FORMAT];
    const SETTINGS: &[Setting<Self>] = &[Setting::new(
        "session-key",
        "32 hex digits: the key of a world connection whose start is missing",
        |nexus, value| {
            let key: [u8; 16] =
                hex::FromHex::from_hex(value).map_err(|_| Error::invalid("needs 32 hex digits"))?;
            nexus.session_key = Some(Secret(key.into()));
            Ok(())
        },
    )];

    type Item = Item;
    type Connection = Connection;

    fn recognise(&self, sample: &Sample<'_>) -> Verdict {
        recognition::recognise(sample)
    }

    fn expects(&self, client: IpAddr, server: SocketAddr) -> bool {
        self.handoffs.leads_to(client, server)
    }

    fn connect(&self, flow: &Flow) -> Connection {
        let keys = Keys::new(self.session_key.map(|key| key.0));
        Connection::under(keys.sharing(self.handoffs.clone(), flow.client), flow.from_start)
    }

    fn flow_encoder(&self, flow: Option<&Flow>) -> Box<dyn FlowEncoder + '_> {
        Box::new(flow_encoder::Encoder::new(self, flow))
    }

    fn witness() -> Option<Box<dyn Witness<Item>>> {
        Some(Box::<sightings::Units>::default())
    }

    fn role(item: &Item, _: Edition) -> Role {
        if matches!(item, Item::Wrapper(_)) { Role::Wrapper } else { Role::Payload }
    }

    fn opaque_messages() -> Vec<(u32, &'static str)> {
        let names = opcodes::NAMES.iter().map(|&(opcode, name)| (opcode.into(), name));
        names
            .filter(|&(opcode, _)| !Packet::has_layout(opcode) && !Wrapper::has_layout(opcode))
            .collect()
    }
}
