pub(crate) mod events;

use std::fmt;

use gamewire_core::inspect::View;
use gamewire_core::protocol::Output;
use gamewire_core::trace::Tracer;
use gamewire_core::{CodePage, Context, Direction, Edition, Error, Message, Observer, Role};

use crate::datagram::{AckRange, Datagram, Frame, FrameRecord, Joiner, Pending, Resends};
use crate::offline::{self, ClientOffline, ServerOffline};
use crate::query::{self, ClientQuery, ServerQuery};
use crate::{Body, ClientVersion, Item, Obfuscation};

/// A list of acknowledgements is kept for the next datagram unless it has room for more than this.
const MOST_ACKS_KEPT: usize = 64;

/// Follows all that one client's port and a server's send each other, one UDP payload at a time.
///
/// Messages come in the order in which they arrive, and those of a resent frame only once. It
/// learns the client's version and open.mp's mask on the way, and can start in mid-connection.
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
    code_page: CodePage,
    edition: Edition,
    /// What the user said, and what a join has said since.
    given_version: Option<ClientVersion>,
    joined_version: Option<ClientVersion>,
    omp_key: Option<u32>,
    stage: Stage,
    /// Whether it gets one payload only, so that fragments are not expected to complete.
    is_lone: bool,
    streams: [Stream; 2],
    /// The last datagram, kept so that the next one can reuse its list of acknowledgements.
    datagram: Datagram,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    Unknown,
    Unconnected,
    Connected,
    /// Connected since before the first payload, so that a mask's key may have been missed.
    Resumed,
}

#[derive(Clone, Debug, Default)]
struct Stream {
    resends: Resends,
    joiner: Joiner,
}

impl Connection {
    /// A connection to the server on this port, which is the one that the client dialled.
    pub fn new(server_port: u16) -> Self {
        Self {
            server_port,
            code_page: CodePage::default(),
            edition: Edition::V1,
            given_version: None,
            joined_version: None,
            omp_key: None,
            stage: Stage::Unknown,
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
        Self { omp_key: Some(key), ..self }
    }

    /// The same connection, which gives the messages of this edition.
    #[must_use]
    pub fn with_edition(self, edition: Edition) -> Self {
        Self { edition, ..self }
    }

    /// What messages that travel this way are read and written under at the moment.
    #[inline]
    pub fn context(&self, direction: Direction) -> Context {
        let version = self.version().unwrap_or_default();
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
            Direction::ToClient => self.omp_key.map(|key| Obfuscation::OmpMask { key }),
        }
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

    /// Reports `plain`, which is what `payload` holds.
    fn report_plain(&mut self, plain: &[u8], payload: &[u8], output: &mut Output<'_, Item>) {
        let context = self.context_of(output);
        if offline::is_offline(plain, output.direction(), self.stage == Stage::Unconnected) {
            return self.report_offline(plain, output);
        }
        let tracer = output.tracer();
        let mut frames = match self.datagram.read_anew(plain, tracer.scope(&context)) {
            Ok(frames) => frames,
            Err(error) => {
                report_bad_datagram(error, plain, payload, tracer, output);
                return self.suspect_mask(payload, output);
            }
        };
        self.stage = match self.stage {
            Stage::Unknown | Stage::Resumed => Stage::Resumed,
            Stage::Unconnected | Stage::Connected => Stage::Connected,
        };
        let item = Item::Datagram(std::mem::take(&mut self.datagram));
        output.message(&item, Role::Wrapper, plain, tracer);
        if let Item::Datagram(datagram) = item
            && datagram.acks.capacity() <= MOST_ACKS_KEPT
        {
            self.datagram = datagram;
        }
        while !frames.is_empty() {
            let tracer = output.tracer();
            match frames.read(tracer.scope(&context)) {
                (Ok(frame), data) => self.report_frame(&frame, data, tracer, &mut output.inside()),
                (Err(error), data) => {
                    output.inside().error(&error, data, tracer);
                    self.suspect_mask(payload, output);
                }
            }
        }
    }

    #[inline]
    fn report_frame(
        &mut self,
        frame: &Frame<'_>,
        data: &[u8],
        tracer: Tracer,
        output: &mut Output<'_, Item>,
    ) {
        let is_resend = self.streams[output.direction().index()].resends.is_resend(&frame.header);
        let is_fragment = frame.header.split.is_some();
        let record = FrameRecord::of(frame, is_resend || is_fragment).into();
        output.message(&record, if is_resend { Role::Resend } else { Role::Wrapper }, data, tracer);
        match (is_resend, is_fragment) {
            (true, _) => {}
            (false, true) => self.report_fragment(frame, &mut output.inside()),
            (false, false) => self.report_body(&frame.body, &mut output.inside()),
        }
    }

    fn report_fragment(&mut self, frame: &Frame<'_>, output: &mut Output<'_, Item>) {
        let joiner = &mut self.streams[output.direction().index()].joiner;
        match joiner.join_or_give_up(frame, |packet, why| give_up(&packet, why, output)) {
            Ok(Some(body)) => self.report_body(&body, output),
            Err(error) if !self.is_lone => {
                output.error(&error.at(0), frame.body.bytes(), output.tracer());
            }
            Ok(None) | Err(_) => {}
        }
    }

    #[inline]
    fn report_body(&mut self, body: &Body<'_>, output: &mut Output<'_, Item>) {
        if let Some(version) = events::report(body, &self.context_of(output), output) {
            self.joined_version = Some(version);
        }
    }

    fn report_offline(&mut self, plain: &[u8], output: &mut Output<'_, Item>) {
        match report_either::<ClientOffline, ServerOffline>(plain, self, output) {
            Some(Item::ClientOffline(ClientOffline::OpenConnectionRequest(_))) => {
                for direction in Direction::BOTH {
                    self.reset(
                        format_args!("a new connection began"),
                        &mut output.towards(direction),
                    );
                }
                (self.joined_version, self.omp_key, self.stage) = (None, None, Stage::Unconnected);
            }
            Some(Item::ServerOffline(ServerOffline::OmpKey(message))) => {
                self.omp_key = Some(message.key);
            }
            Some(Item::ServerOffline(ServerOffline::OpenConnectionReply(_))) => {
                self.stage = Stage::Connected;
            }
            Some(Item::ClientOffline(_)) if self.stage == Stage::Unknown => {
                self.stage = Stage::Unconnected;
            }
            _ => {}
        }
    }

    /// Forgets the frames of the output's direction.
    fn reset(&mut self, why: fmt::Arguments<'_>, output: &mut Output<'_, Item>) {
        let mut stream = std::mem::take(&mut self.streams[output.direction().index()]);
        for packet in stream.joiner.take_pending() {
            give_up(&packet, why, output);
        }
    }

    /// Says once what a server's malformed payload may be, if the start of the connection was
    /// missed.
    #[cold]
    fn suspect_mask(&mut self, payload: &[u8], output: &mut Output<'_, Item>) {
        let is_bare = self.obfuscation(output.direction()).is_none();
        if is_bare
            && self.stage == Stage::Resumed
            && !self.is_lone
            && Obfuscation::may_hide(payload)
        {
            let reason = "the connection's start was not captured: if the server's datagrams make no \
                          sense, they may be under open.mp's mask, and need the option `omp-key`";
            output.warning(reason, &[]);
            self.stage = Stage::Connected;
        }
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
        if output.direction() == Direction::ToClient && offline::is_omp_key(payload) {
            return self.report_offline(payload, output);
        }
        let Some(obfuscation) = self.obfuscation(output.direction()) else {
            return self.report_plain(payload, payload, output);
        };
        let report = |plain: &[u8]| self.report_plain(plain, payload, output);
        if let Err(error) = obfuscation.with_revealed(payload, report) {
            output.error(&error, payload, output.tracer());
        }
    }

    fn finish(&mut self, output: &mut Output<'_, Item>) {
        self.reset(format_args!("the input ended"), &mut output.in_edition(self.edition));
    }

    fn held_bytes(&self) -> usize {
        let held = |stream: &Stream| stream.resends.held_bytes() + stream.joiner.held_bytes();
        let acks = self.datagram.acks.capacity() * size_of::<AckRange>();
        acks + self.streams.iter().map(held).sum::<usize>()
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

/// An outermost error keeps the payload as it was captured, so that it can be written back.
#[cold]
fn report_bad_datagram(
    error: Error,
    plain: &[u8],
    payload: &[u8],
    tracer: Tracer,
    output: &mut Output<'_, Item>,
) {
    let Some(&checksum) = payload.first().filter(|_| payload.len() > plain.len()) else {
        return output.error(&error, payload, tracer);
    };
    let tracer = output.tracer();
    tracer.span("checksum", 0..8, View::Unsigned(checksum.into()));
    output.error(&error.after(8), payload, tracer);
}

fn give_up(packet: &Pending, why: fmt::Arguments<'_>, output: &mut Output<'_, Item>) {
    output.warning(format_args!("{packet} when {why}"), packet.joined().bytes());
}
