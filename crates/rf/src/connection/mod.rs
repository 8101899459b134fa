//! Following both directions of a flow from outside.

mod resends;

use gamewire_core::inspect::Inspect;
use gamewire_core::protocol::Output;
use gamewire_core::{CodePage, Context, Edition, Message, Observer, Role};

use self::resends::Resends;
use crate::batch::{self, Piece};
use crate::extension::JoinRequestExtension;
use crate::field::GameVersion;
use crate::layers::datagram::Opened;
use crate::packet::JoinRequest;
use crate::protocol::layouts;
use crate::{Item, Packet, Reliable, Signature, Tracker};

/// Follows the datagrams between a client and a server or the tracker, from anywhere on.
///
/// It reads on after a malformed packet, and gives the packets of a resent datagram only once.
///
/// ```
/// use gamewire_rf::packet::EndGame;
/// use gamewire_rf::{Connection, Datagram, Direction, Item, Observer, Packet};
///
/// let datagram = Datagram::reliable(0, 1000, EndGame::default()).encode(Direction::ToClient)?;
/// let mut connection = Connection::new();
/// let found = connection.receive(Direction::ToClient, &datagram);
/// assert!(matches!(&found[..], [Ok(Item::Packet(Packet::EndGame(_)))]));
/// assert!(connection.receive(Direction::ToClient, &datagram).is_empty());
/// # Ok::<(), gamewire_rf::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Connection {
    resends: [Resends; 2],
    client_version: Option<String>,
    edition: Edition,
    code_page: CodePage,
}

impl Connection {
    /// A connection that has seen nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same connection, which gives the messages of this edition.
    #[must_use]
    pub fn with_edition(self, edition: Edition) -> Self {
        Self { edition, ..self }
    }

    /// The same connection, with text in this code page and not Windows-1252.
    #[must_use]
    pub fn with_code_page(self, code_page: CodePage) -> Self {
        Self { code_page, ..self }
    }

    /// Reports the packets that fill `bytes` after `lead` bytes that have no record.
    pub(crate) fn read_batch(&mut self, bytes: &[u8], lead: usize, output: &mut Output<'_, Item>) {
        let context = output.context().with_code_page(self.code_page);
        for (index, piece) in batch::split(&bytes[lead..]).enumerate() {
            let Piece::Packet(data) = piece else {
                output.decode::<Signature>(piece.bytes(), &context);
                continue;
            };
            let (with_lead, lead) =
                if index == 0 { (&bytes[..lead + data.len()], lead) } else { (data, 0) };
            if output.overlay().is_some() && layouts::report(with_lead, lead, &context, output) {
                continue;
            }
            let tracer = output.tracer();
            match Packet::read_from(data, tracer.scope(&context)) {
                Ok(packet) => {
                    if let Packet::JoinRequest(request) = &packet {
                        self.client_version = Some(version_of(request));
                    }
                    output.message(&packet.into(), Role::Payload, data, tracer);
                }
                Err(_) if lead > 0 => report_with_channel(with_lead, &context, output),
                Err(error) => output.error(&error, data, tracer),
            }
        }
    }

    fn role_of(&mut self, message: &Reliable, packets: &[u8], context: &Context) -> Role {
        match message {
            Reliable::ReliableData(_) | Reliable::ReliableDataAlt(_) => {
                let resends = &mut self.resends[context.direction().index()];
                if resends.repeats(message.header().sequence, packets) {
                    Role::Resend
                } else {
                    Role::Wrapper
                }
            }
            Reliable::ReliableAck(_) => Role::Wrapper,
            Reliable::ReliableConnectRequest(_) => {
                self.resends = Default::default();
                Role::Payload
            }
            _ => Role::Payload,
        }
    }
}

impl Observer for Connection {
    type Item = Item;

    fn read(&mut self, datagram: &[u8], output: &mut Output<'_, Item>) {
        let output = &mut output.in_edition(self.edition);
        let (context, tracer) = (output.context().with_code_page(self.code_page), output.tracer());
        match Opened::read(datagram, tracer.scope(&context)) {
            Ok(Opened::Unreliable(_)) => self.read_batch(datagram, 1, output),
            Ok(Opened::Reliable(mut message, packets)) => {
                let role = self.role_of(&message, packets, &context);
                if role == Role::Resend {
                    message.keep(packets);
                }
                output.message(&message.into(), role, datagram, tracer);
                if role != Role::Resend {
                    self.read_batch(packets, 0, &mut output.inside());
                }
            }
            Ok(Opened::Tracker(message)) => {
                let is_ack =
                    matches!(message, Tracker::TrackerAck(_) | Tracker::TrackerClientAck(_));
                let role = if is_ack { Role::Wrapper } else { Role::Payload };
                output.message(&message.into(), role, datagram, tracer);
            }
            Err(error) => output.error(&error, datagram, tracer),
        }
    }

    fn rest(&mut self) {
        self.resends = Default::default();
    }

    /// Nothing spans datagrams, so nothing is left to report.
    fn finish(&mut self, _: &mut Output<'_, Item>) {}

    fn held_bytes(&self) -> usize {
        let resends: usize = self.resends.iter().map(Resends::held_bytes).sum();
        resends + self.client_version.as_ref().map_or(0, String::capacity)
    }

    fn client_version(&self) -> Option<String> {
        self.client_version.clone()
    }
}

/// Reports a malformed packet at the start of an unreliable datagram. Its record keeps the channel
/// byte, or the encoder could not tell it from that of a whole datagram.
#[cold]
fn report_with_channel(data: &[u8], context: &Context, output: &mut Output<'_, Item>) {
    let tracer = output.tracer();
    tracer.span("channel", 0..8, data[0].view());
    if let Err(error) = Packet::read_within(data, 1, tracer.scope(context)) {
        output.error(&error, data, tracer);
    }
}

#[cold]
fn version_of(request: &JoinRequest) -> String {
    let (patch, major, minor) = match (&request.extension, request.version) {
        (Some(JoinRequestExtension::Dash(dash)), _) => {
            ("Dash", dash.version_major, dash.version_minor)
        }
        (Some(JoinRequestExtension::Alpine(alpine)), _) => {
            ("Alpine", alpine.version.version_major, alpine.version.version_minor)
        }
        (None, GameVersion::V1_0) => return "1.0 or 1.1".to_owned(),
        (None, GameVersion::V1_2) => return "1.2".to_owned(),
        (None, GameVersion::V1_3) => return "1.3".to_owned(),
        (None, other) => return format!("protocol {other}"),
    };
    format!("{patch} Faction {major}.{minor}")
}
