//! Following both directions of a connection from outside.

mod carrier;

pub(crate) mod events;
pub(crate) mod resync;
mod session;
mod state;
mod staying;
mod without_login;

use gamewire_core::protocol::{Flow, Output};
use gamewire_core::{CodePage, Direction, Edition, Observer};

use self::carrier::Carrier;
use self::state::Session;
use crate::layers::known_version::KnownVersion;
use crate::layers::relay_keys::RelayKeys;
use crate::{Item, PORT};

/// Follows one connection to a login server or a game server, over TCP or WebSocket.
///
/// It detects the ciphers, learns the client's version, and knows where compression starts. Those
/// that one [`Uo`](crate::Uo) has made also carry the version from a login connection to its game
/// connection.
///
/// How the bytes are cut makes no difference until the framing is lost. Then it goes on, with a
/// warning, at the next place from which sound packets follow.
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
    /// How many segments of each direction have been previewed.
    previewed: [u8; 2],
}

impl Connection {
    /// A connection from its first byte.
    pub fn new() -> Self {
        Self::default()
    }

    /// A connection from anywhere after its start, which has to be fed one TCP segment at a time.
    pub fn resumed() -> Self {
        Self::sharing(RelayKeys::default(), KnownVersion::Unknown, &Flow::new(PORT, false))
    }

    /// The same connection, which gives the messages of this edition.
    #[must_use]
    pub fn with_edition(self, edition: Edition) -> Self {
        Self { edition, ..self }
    }

    /// The same connection, with 8-bit text in this code page and not Windows-1252.
    #[must_use]
    pub fn with_code_page(mut self, code_page: CodePage) -> Self {
        self.session.code_page = code_page;
        self
    }

    /// The same connection, which tries a shard's own login keys before the stock client's.
    #[must_use]
    pub fn with_login_keys(mut self, keys: [u32; 2]) -> Self {
        self.session.login_keys = Some(keys);
        self
    }

    pub(crate) fn sharing(keys: RelayKeys, version: KnownVersion, flow: &Flow) -> Self {
        let session = Session { keys, version, client_address: flow.client, ..Session::default() };
        let session = if flow.from_start { session } else { session.resumed() };
        Self { session, ..Self::default() }
    }

    fn is_peer_bridged(&self, direction: Direction) -> bool {
        self.carriers[direction.reversed().index()].is_websocket()
    }
}

impl Observer for Connection {
    type Item = Item;

    fn read(&mut self, bytes: &[u8], output: &mut Output<'_, Item>) {
        let output = &mut output.in_edition(self.edition);
        let (direction, is_peer_bridged) =
            (output.direction(), self.is_peer_bridged(output.direction()));
        let carrier = &mut self.carriers[direction.index()];
        if self.session.is_resumed {
            carrier.suspect_websocket(bytes, direction, is_peer_bridged);
        }
        carrier.read(bytes, &mut self.session, output);
    }

    fn skip(&mut self, missing: u64, output: &mut Output<'_, Item>) {
        let output = &mut output.in_edition(self.edition);
        let is_peer_bridged = self.is_peer_bridged(output.direction());
        self.carriers[output.direction().index()].skip(
            missing,
            is_peer_bridged,
            &mut self.session,
            output,
        );
    }

    /// A capture may have a server's first segment just before the client's that it answers. After a
    /// second one, the client is taken to be missing.
    fn preview(&mut self, direction: Direction, _: &[u8]) -> bool {
        let count = &mut self.previewed[direction.index()];
        *count = count.saturating_add(1);
        self.session.is_client_missing = self.previewed[Direction::ToServer.index()] == 0;
        self.session.is_client_missing && !self.session.is_resumed && self.previewed == [0, 1]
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
