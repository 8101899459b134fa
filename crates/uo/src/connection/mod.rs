//! Following both directions of a connection from outside.

mod carrier;

pub(crate) mod events;
pub(crate) mod relay_keys;
pub(crate) mod resync;
mod session;
mod state;

use gamewire_core::protocol::Output;
use gamewire_core::{Edition, Observer};

use self::carrier::Carrier;
use self::state::Session;
use crate::Item;
use crate::connection::relay_keys::RelayKeys;
use crate::layers::known_version::KnownVersion;

/// Follows one connection to a login server or a game server, over TCP or WebSocket.
///
/// It detects the ciphers, learns the client's version, and knows where compression starts. Those
/// that one [`Uo`](crate::Uo) has made also carry the version from a login connection to its game
/// connection.
///
/// How the bytes are cut makes no difference until the framing is lost. Then it goes on, with a
/// warning, at a later piece that reads as sound packets.
///
/// ```
/// use gamewire_uo::{ClientPacket, Connection, Direction, Item, Observer};
///
/// let mut connection = Connection::new();
/// let seed = [0xef, 1, 2, 3, 4, 0, 0, 0, 7, 0, 0, 0, 0, 0, 0, 0, 50, 0, 0, 0, 0];
/// assert!(connection.receive(Direction::ToServer, &seed[..1]).is_empty());
/// let found = connection.receive(Direction::ToServer, &seed[1..]);
/// assert!(matches!(found[..], [Ok(Item::ClientPacket(ClientPacket::LoginSeed(_)))]));
/// assert_eq!(connection.client_version().as_deref(), Some("7.0.50.0"));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Connection {
    carriers: [Carrier; 2],
    session: Session,
    edition: Edition,
}

impl Connection {
    /// A connection from its first byte.
    pub fn new() -> Self {
        Self::default()
    }

    /// A connection from anywhere after its start, which has to be fed one TCP segment at a time.
    pub fn resumed() -> Self {
        Self::sharing(RelayKeys::default(), KnownVersion::Unknown, false)
    }

    /// The same connection, which gives the messages of this edition.
    #[must_use]
    pub fn with_edition(self, edition: Edition) -> Self {
        Self { edition, ..self }
    }

    pub(crate) fn sharing(keys: RelayKeys, version: KnownVersion, from_start: bool) -> Self {
        let session = Session::new(keys, version);
        let session = if from_start { session } else { session.resumed() };
        Self { session, ..Self::default() }
    }
}

impl Observer for Connection {
    type Item = Item;

    fn read(&mut self, bytes: &[u8], output: &mut Output<'_, Item>) {
        let output = &mut output.in_edition(self.edition);
        self.carriers[output.direction().index()].read(bytes, &mut self.session, output);
    }

    fn skip(&mut self, missing: u64, output: &mut Output<'_, Item>) {
        let output = &mut output.in_edition(self.edition);
        self.carriers[output.direction().index()].skip(missing, &mut self.session, output);
    }

    fn finish(&mut self, output: &mut Output<'_, Item>) {
        let output = &mut output.in_edition(self.edition);
        self.carriers[output.direction().index()].finish(&mut self.session, output);
    }

    fn held_bytes(&self) -> usize {
        self.session.held_bytes() + self.carriers.iter().map(Carrier::held_bytes).sum::<usize>()
    }

    fn client_version(&self) -> Option<String> {
        self.session.version.certain().map(|version| version.to_string())
    }
}
