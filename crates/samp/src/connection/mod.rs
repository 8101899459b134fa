mod datagrams;
pub(crate) mod events;
pub(crate) mod evidence;
mod guesses;
mod handshake;
mod port_search;
mod restart;

use gamewire_core::__private::Secret;
use gamewire_core::protocol::Output;
use gamewire_core::{CodePage, Context, Direction, Edition, Message, Observer};

use self::guesses::{Dialled, GuessedVersion, Mask};
use self::handshake::Handshake;
use self::port_search::PortSearch;
use self::restart::FirstFrames;
use crate::datagram::{AckRange, Datagram, Joiner, Resends};
use crate::query::{self, ClientQuery, ServerQuery};
use crate::{ClientVersion, Item, Obfuscation, offline};

/// Follows all that one client's port and a server's send each other, one UDP payload at a time.
///
/// Messages come in the order in which they arrive, and those of a resent frame only once. It
/// learns the client's version and open.mp's mask on the way, and can start in mid-connection.
/// Without a join it guesses the version from the first message whose layout depends on it.
///
/// ```
/// use gamewire_samp::offline::ClientOffline;
/// use gamewire_samp::{Connection, Direction, Item, Observer};
///
/// let found = Connection::new(7777).receive(Direction::ToServer, &[0x08, 0x1e, 0x77, 0xda]);
/// assert!(matches!(found[..], [Ok(Item::ClientOffline(ClientOffline::OpenConnectionRequest(_)))]));
/// ```
#[derive(Clone, Debug)]
pub struct Connection {
    server_port: u16,
    dialled: Dialled,
    code_page: CodePage,
    edition: Edition,
    /// What the user said, and what a join has said since.
    given_version: Option<ClientVersion>,
    joined_version: Option<ClientVersion>,
    guessed_version: Option<GuessedVersion>,
    omp_key: Option<Secret<u32>>,
    mask: Mask,
    handshake: Handshake,
    /// Whether it gets one payload only, so that nothing is guessed and no fragment is waited for.
    is_lone: bool,
    streams: [Stream; 2],
    /// The last datagram, kept so that the next one can reuse its list of acknowledgements.
    datagram: Datagram,
}

#[derive(Clone, Debug, Default)]
struct Stream {
    resends: Resends,
    first_frames: FirstFrames,
    joiner: Joiner,
}

impl Connection {
    /// A connection to the server on this port, which is the one that the client dialled.
    pub fn new(server_port: u16) -> Self {
        Self {
            server_port,
            dialled: Dialled::Known,
            code_page: CodePage::default(),
            edition: Edition::V1,
            given_version: None,
            joined_version: None,
            guessed_version: None,
            omp_key: None,
            mask: Mask::Unknown,
            handshake: Handshake::default(),
            is_lone: false,
            streams: Default::default(),
            datagram: Datagram::default(),
        }
    }

    /// The same connection, with text in this [code page](crate::code_page) and not Windows-1252.
    #[must_use]
    pub fn with_code_page(self, code_page: CodePage) -> Self {
        Self { code_page, ..self }
    }

    /// The same connection, with a client of this version until a join says otherwise.
    #[must_use]
    pub fn with_version(self, version: ClientVersion) -> Self {
        Self { given_version: Some(version), ..self }
    }

    /// The same connection, whose server masks its payloads with this key already.
    #[must_use]
    pub fn with_omp_key(self, key: u32) -> Self {
        Self { omp_key: Some(Secret(key)), ..self }
    }

    /// The same connection, which gives the messages of this edition.
    #[must_use]
    pub fn with_edition(self, edition: Edition) -> Self {
        Self { edition, ..self }
    }

    /// What messages that travel this way are read and written under at the moment.
    #[inline]
    pub fn context(&self, direction: Direction) -> Context {
        let version =
            self.version().or(self.guessed_version.map(|it| it.version)).unwrap_or_default();
        let context = Context::new(direction).with_edition(self.edition);
        context.with_version(version).with_code_page(self.code_page)
    }

    /// The context of the output's direction and edition.
    #[inline]
    pub(crate) fn context_of(&self, output: &Output<'_, Item>) -> Context {
        self.context(output.direction()).with_edition(output.edition())
    }

    /// What hides the payloads that travel this way at the moment, if anything does.
    #[inline]
    pub fn obfuscation(&self, direction: Direction) -> Option<Obfuscation> {
        match direction {
            Direction::ToServer => Some(Obfuscation::Client { server_port: self.server_port }),
            Direction::ToClient => self.omp_key.map(|Secret(key)| Obfuscation::OmpMask { key }),
        }
    }

    /// The same connection, which looks for another port if the client's checksums call for one.
    pub(crate) fn doubting_port(self) -> Self {
        Self { dialled: Dialled::Assumed(PortSearch::default()), ..self }
    }

    /// Reports a payload that has no others before or after it.
    pub(crate) fn read_lone(mut self, payload: &[u8], output: &mut Output<'_, Item>) {
        self.is_lone = true;
        self.read(payload, output);
    }

    #[inline]
    fn version(&self) -> Option<ClientVersion> {
        self.joined_version.or(self.given_version)
    }
}

impl Observer for Connection {
    type Item = Item;

    fn read(&mut self, payload: &[u8], output: &mut Output<'_, Item>) {
        let output = &mut output.in_edition(self.edition);
        if query::matches(payload) {
            report_either::<ClientQuery, ServerQuery>(payload, self, output);
            return;
        }
        match output.direction() {
            Direction::ToClient if offline::is_omp_key(payload) => {
                return self.report_offline(payload, output);
            }
            Direction::ToClient => {
                let may_lack_key = self.mask != Mask::Absent && self.omp_key.is_none();
                if may_lack_key && !self.is_lone && self.refuse_masked(payload, output) {
                    return;
                }
            }
            Direction::ToServer if matches!(self.dialled, Dialled::Known) => {}
            Direction::ToServer => {
                self.tell_port(false, output);
                self.check_port(payload);
                self.tell_port(true, output);
            }
        }
        let Some(obfuscation) = self.obfuscation(output.direction()) else {
            return self.report_plain(payload, payload, output);
        };
        let report = |plain: &[u8]| self.report_plain(plain, payload, output);
        if let Err(error) = obfuscation.with_revealed(payload, report) {
            output.error(&error, payload, output.tracer());
        }
    }

    fn preview(&mut self, direction: Direction, payload: &[u8]) -> bool {
        if direction == Direction::ToServer && !query::matches(payload) {
            self.check_port(payload);
        }
        matches!(&self.dialled, Dialled::Assumed(search) if search.is_under_way())
    }

    fn rest(&mut self) {
        for stream in &mut self.streams {
            (stream.resends, stream.first_frames) = Default::default();
        }
    }

    fn finish(&mut self, output: &mut Output<'_, Item>) {
        self.reset(format_args!("the input ended"), &mut output.in_edition(self.edition));
    }

    fn held_bytes(&self) -> usize {
        let held = |stream: &Stream| {
            stream.resends.held_bytes()
                + stream.first_frames.held_bytes()
                + stream.joiner.held_bytes()
        };
        let acks = self.datagram.acks.capacity() * size_of::<AckRange>();
        let search =
            if let Dialled::Assumed(search) = &self.dialled { search.held_bytes() } else { 0 };
        acks + search + self.streams.iter().map(held).sum::<usize>()
    }

    fn client_version(&self) -> Option<String> {
        self.version().map(|version| version.to_string())
    }
}

/// Reports `bytes` as a `C` from a client, or as an `S` from a server.
fn report_either<C: Message + Into<Item>, S: Message + Into<Item>>(
    bytes: &[u8],
    connection: &Connection,
    output: &mut Output<'_, Item>,
) -> Option<Item> {
    let context = connection.context_of(output);
    match output.direction() {
        Direction::ToServer => output.decode::<C>(bytes, &context),
        Direction::ToClient => output.decode::<S>(bytes, &context),
    }
}
