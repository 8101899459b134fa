mod flow_encoder;
pub(crate) mod layouts;
mod logs;
mod recognition;
mod records;
mod sightings;

use gamewire_core::__private::Secret;
use gamewire_core::inspect::Struct;
use gamewire_core::layout::Grammar;
use gamewire_core::protocol::carriage::{Carriage, number};
use gamewire_core::protocol::sightings::Witness;
use gamewire_core::protocol::{
    BitOrder, Flow, FlowEncoder, Layer, LogFormat, Protocol, Sample, Setting, Transport, Verdict,
};
use gamewire_core::{CodePage, Edition, Error, Role, message};

use crate::datagram::{Datagram, FrameRecord};
use crate::offline::{ClientOffline, ServerOffline};
use crate::query::{ClientQuery, ServerQuery};
use crate::wrapper::{Envelope, Timestamp};
use crate::{ClientPacket, ClientRpc, ClientVersion, Connection, ServerPacket, ServerRpc};

/// The port that a server listens on by default.
pub const PORT: u16 = 7777;

/// Any message of San Andreas Multiplayer.
#[message(items, conversions)]
pub enum Item {
    #[wire(to_server)]
    ClientQuery(ClientQuery),
    #[wire(to_client)]
    ServerQuery(ServerQuery),
    #[wire(to_server)]
    ClientOffline(ClientOffline),
    #[wire(to_client)]
    ServerOffline(ServerOffline),
    Datagram(Datagram),
    Frame(FrameRecord),
    Timestamp(Timestamp),
    #[wire(to_server)]
    ClientPacket(ClientPacket),
    #[wire(to_client)]
    ServerPacket(ServerPacket),
    Envelope(Envelope),
    #[wire(to_server)]
    ClientRpc(ClientRpc),
    #[wire(to_client)]
    ServerRpc(ServerRpc),
}

/// San Andreas Multiplayer as a [`Protocol`], for tools that handle several games alike.
#[derive(Clone, Debug, Default)]
pub struct Samp {
    server_port: Option<u16>,
    version: Option<ClientVersion>,
    code_page: CodePage,
    omp_key: Option<Secret<u32>>,
}

impl Samp {
    /// The same protocol, for clients that dialled this port, whichever their flows show.
    #[must_use]
    pub fn with_server_port(self, port: u16) -> Self {
        Self { server_port: Some(port), ..self }
    }

    /// The same protocol, for clients of this version until a join says otherwise.
    #[must_use]
    pub fn with_client_version(self, version: ClientVersion) -> Self {
        Self { version: Some(version), ..self }
    }

    /// The same protocol, with text in this [code page](crate::code_page).
    #[must_use]
    pub fn with_code_page(self, code_page: CodePage) -> Self {
        Self { code_page, ..self }
    }

    /// The same protocol, for servers that mask their payloads with this key already.
    #[must_use]
    pub fn with_omp_key(self, key: u32) -> Self {
        Self { omp_key: Some(Secret(key)), ..self }
    }

    /// A connection under these options, of a flow to `seen_port` if there is one.
    pub(crate) fn connection(&self, seen_port: Option<u16>) -> Connection {
        let port = self.server_port.or(seen_port).unwrap_or(PORT);
        let mut connection = Connection::new(port).with_code_page(self.code_page);
        if let Some(version) = self.version {
            connection = connection.with_version(version);
        }
        if let Some(Secret(key)) = self.omp_key {
            connection = connection.with_omp_key(key);
        }
        connection
    }
}

impl Protocol for Samp {
    const NAME: &str = "samp";
    const TITLE: &str = "San Andreas Multiplayer";
    const TRANSPORT: Transport = Transport::Udp;
    const PORTS: &[u16] = &[PORT];
    const BIT_ORDER: BitOrder = BitOrder::MostFirst;
    const GRAMMAR: Grammar = layouts::GRAMMAR;
    const LAYERS: &[Layer<Self>] = records::LAYERS;
    const LOGS: &[LogFormat<Self>] = logs::FORMATS;
    const SETTINGS: &[Setting<Self>] = &[
        Setting::new(
            "server-port",
            "the port that the client dialled, which keys its scrambling: 7777, or the flow's own",
            |samp, value| {
                let port = value.parse().map_err(|_| Error::invalid("needs a port, 0 to 65535"))?;
                samp.server_port = Some(port);
                Ok(())
            },
        ),
        Setting::new(
            "client-version",
            "0.3.7 (the default) or 0.3.DL, until the client's join tells",
            |samp, value| {
                samp.version = Some(value.parse()?);
                Ok(())
            },
        ),
        Setting::new("encoding", CodePage::OPTION_SUMMARY, |samp, value| {
            samp.code_page = value.parse()?;
            Ok(())
        }),
        Setting::new(
            "omp-key",
            "the decimal key of open.mp's mask, for a connection whose start is missing",
            |samp, value| {
                let reason = "needs a decimal number of 32 bits";
                samp.omp_key = Some(Secret(value.parse().map_err(|_| Error::invalid(reason))?));
                Ok(())
            },
        ),
    ];

    type Item = Item;
    type Connection = Connection;

    fn recognise(&self, sample: &Sample<'_>) -> Verdict {
        recognition::recognise(sample, self.server_port, self.omp_key.map(|key| key.0))
    }

    fn connect(&self, flow: &Flow) -> Connection {
        let connection = self.connection(Some(flow.server_port));
        if self.server_port.is_some() { connection } else { connection.doubting_port() }
    }

    fn flow_encoder(&self, flow: Option<&Flow>) -> Box<dyn FlowEncoder + '_> {
        Box::new(flow_encoder::Encoder { samp: self.clone(), is_log: flow.is_none() })
    }

    fn witness() -> Option<Box<dyn Witness<Item>>> {
        Some(Box::<sightings::Players>::default())
    }

    fn carriage(name: &str, fields: &dyn Struct) -> Carriage {
        match name {
            "detect_lost_connections" => Carriage::Upkeep,
            // One asks for the cookie, and the next answers it.
            "open_connection_request" => Carriage::Repeated(2),
            "open_connection_cookie"
            | "open_connection_reply"
            | "omp_key"
            | "no_free_incoming_connections"
            | "connection_banned" => Carriage::Repeated(1),
            "frame" => number(fields, "message_number").map_or(Carriage::Plain, Carriage::Numbered),
            _ => Carriage::Plain,
        }
    }

    fn role(item: &Item, _: Edition) -> Role {
        match item {
            // Only a fragment's record holds bytes without being a resend's.
            Item::Frame(frame) if frame.header.split.is_none() && !frame.data.is_empty() => {
                Role::Resend
            }
            Item::Datagram(_) | Item::Frame(_) | Item::Timestamp(_) | Item::Envelope(_) => {
                Role::Wrapper
            }
            _ => Role::Payload,
        }
    }
}
