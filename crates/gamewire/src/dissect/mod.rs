//! From captures, logs and stored records to findings.

mod backlog;
mod carrier;
mod flows;
mod input_error;
mod inputs;
mod listener;
mod log;
mod probe;
mod report;
mod stored;
mod summary;
mod unread;

use std::io::Read;
use std::net::{IpAddr, SocketAddr};
use std::ops::ControlFlow;

use gamewire_capture as capture;

pub use self::input_error::InputError;
use self::inputs::Kind;
use self::listener::{Calls, CallsUntilStopped};
pub use self::listener::{Interest, Listener};
pub use self::summary::{FlowSummary, PortTraffic, SkippedFrames, Summary};
use crate::engine::Engine;
use crate::games::{self, index_of};
use crate::layouts::Layouts;
use crate::{Edition, Finding, GAMES, Game, UsageError};

/// Reads captures: finds each flow's protocol and its server's end, on any port, and follows it.
///
/// Threads may share one. The keys that it sees login servers hand out stay from one read to the
/// next, so that a login and its game may be in two files; for unrelated captures, make a new one.
///
/// ```no_run
/// use gamewire::{Dissector, Edition};
///
/// let file = std::fs::File::open("match.pcapng")?;
/// Dissector::new().with_edition(Edition::V2).read(file, |finding| {
///     if let Some(message) = finding.item() {
///         println!("{}", message.name());
///     }
/// })?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Dissector {
    /// One for each of [`GAMES`].
    pub(crate) engines: Vec<Box<dyn Engine>>,
    servers: Vec<GivenServer>,
    traced: bool,
    pub(crate) edition: Edition,
    pub(crate) layouts: Layouts,
    /// What every input is said to be.
    input_kind: Option<Kind>,
}

/// Where the user says that a game's server is.
#[derive(Debug)]
struct GivenServer {
    address: Option<IpAddr>,
    port: u16,
    /// An index into [`GAMES`].
    game: usize,
}

impl GivenServer {
    fn is_at(&self, end: SocketAddr) -> bool {
        self.port == end.port() && self.address.is_none_or(|address| address == end.ip())
    }
}

impl Dissector {
    /// A dissector for all of [`GAMES`].
    pub fn new() -> Self {
        Self {
            engines: games::engines(),
            servers: Vec::new(),
            traced: false,
            edition: Edition::V1,
            layouts: Layouts::default(),
            input_kind: None,
        }
    }

    /// The same dissector, with an option set.
    ///
    /// The key may start with a protocol's name and a dot. Without that it is set for all protocols that
    /// take the value, unless it means different things to two of them.
    ///
    /// # Errors
    ///
    /// If there is no such option, there are several, or it cannot take this value.
    pub fn with_option(mut self, key: &str, value: &str) -> Result<Self, UsageError> {
        let (games, key) = match key.split_once('.') {
            Some((protocol, key)) => (vec![Game::find(protocol)?], key),
            None => (games_with_option(key, value)?, key),
        };
        for game in games {
            game.set_option(&mut *self.engines[index_of(game)], key, value)?;
        }
        Ok(self)
    }

    /// The same dissector, which takes every server on `port` to speak `protocol`.
    ///
    /// # Errors
    ///
    /// If there is no such protocol.
    pub fn with_port(mut self, port: u16, protocol: &str) -> Result<Self, UsageError> {
        self.servers.push(GivenServer {
            address: None,
            port,
            game: index_of(Game::find(protocol)?),
        });
        Ok(self)
    }

    /// The same dissector, which takes `server` to speak `protocol`. That also tells the ends of a flow
    /// apart when both are on one port.
    ///
    /// # Errors
    ///
    /// If there is no such protocol.
    pub fn with_server(mut self, server: SocketAddr, protocol: &str) -> Result<Self, UsageError> {
        let game = index_of(Game::find(protocol)?);
        self.servers.push(GivenServer { address: Some(server.ip()), port: server.port(), game });
        Ok(self)
    }

    /// The names that [`with_input_format`](Self::with_input_format) takes.
    pub fn input_formats() -> Vec<&'static str> {
        Kind::OWN_NAMES.into_iter().chain(GAMES.iter().flat_map(Game::log_formats)).collect()
    }

    /// The same dissector, which takes every input that is no capture to have this format, whatever
    /// it looks like.
    ///
    /// # Errors
    ///
    /// If there is no such format.
    pub fn with_input_format(self, name: &str) -> Result<Self, UsageError> {
        let unknown = || UsageError::unknown("input format", name, &Self::input_formats());
        Ok(Self { input_kind: Some(Kind::named(name).ok_or_else(unknown)?), ..self })
    }

    /// The same dissector, with or without a field tree in each finding.
    #[must_use]
    pub fn traced(self, traced: bool) -> Self {
        Self { traced, ..self }
    }

    /// The same dissector, which finds the messages of this edition.
    #[must_use]
    pub fn with_edition(self, edition: Edition) -> Self {
        Self { edition, ..self }
    }

    /// The same dissector, which reads the messages of these layouts in every edition and from every
    /// kind of input.
    #[must_use]
    pub fn with_layouts(self, layouts: Layouts) -> Self {
        Self { layouts, ..self }
    }

    /// Reads a capture, a packet log or JSON records, and calls `on_finding` with all that it holds.
    ///
    /// `input` needs no buffering, and may be a pipe that is still being written.
    ///
    /// # Errors
    ///
    /// If the input is none of these, or is damaged or cut short. All before that has been reported.
    /// A malformed message in a sound capture is a finding.
    pub fn read(
        &self,
        input: impl Read,
        on_finding: impl FnMut(&Finding<'_>),
    ) -> Result<Summary, capture::Error> {
        self.read_into(input, &mut Calls(on_finding))
    }

    /// Reads as [`read`](Self::read) does, until `on_finding` fails or breaks. It is not called again
    /// after that, and the summary covers what had been read.
    ///
    /// ```no_run
    /// use std::io::{self, Write};
    /// use std::ops::ControlFlow;
    ///
    /// gamewire::Dissector::new().try_read(io::stdin(), |finding| {
    ///     let Some(message) = finding.item() else { return Ok(ControlFlow::Continue(())) };
    ///     writeln!(io::stdout(), "the first message is {}", message.name())?;
    ///     Ok::<_, Box<dyn std::error::Error>>(ControlFlow::Break(()))
    /// })?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// That of `on_finding`, or else as for [`read`](Self::read).
    pub fn try_read<E: From<capture::Error>>(
        &self,
        input: impl Read,
        on_finding: impl FnMut(&Finding<'_>) -> Result<ControlFlow<()>, E>,
    ) -> Result<Summary, E> {
        let mut calls =
            CallsUntilStopped { on_finding, last_answer: Ok(ControlFlow::Continue(())) };
        let outcome = self.read_into(input, &mut calls);
        Ok(match calls.last_answer? {
            // What is wrong with the input after the stop is of no concern.
            ControlFlow::Break(()) => outcome.unwrap_or_default(),
            ControlFlow::Continue(()) => outcome?,
        })
    }

    /// Reads as [`read`](Self::read) does, for a [`Listener`].
    ///
    /// # Errors
    ///
    /// As for [`read`](Self::read).
    pub fn read_into(
        &self,
        input: impl Read,
        listener: &mut dyn Listener,
    ) -> Result<Summary, capture::Error> {
        let mut first_error = None;
        let summary = self.read_all([input], listener, |_, error| {
            first_error.get_or_insert(error);
        });
        match first_error {
            None => Ok(summary),
            // It is JSON of some other kind.
            Some(InputError::Record(_)) if summary.stored_records == 0 => {
                Err(capture::Error::NotACapture)
            }
            Some(error) => Err(error.into()),
        }
    }

    /// Reads several inputs in turn as one: flows, keys and frame numbers carry on from each to the
    /// next. Each is taken from `inputs` when the one before it has ended.
    ///
    /// `on_error` is told what could not be read, with the index of its input. The rest is still read.
    pub fn read_all<'i>(
        &self,
        inputs: impl IntoIterator<Item = impl Read + 'i>,
        listener: &mut dyn Listener,
        mut on_error: impl FnMut(usize, InputError),
    ) -> Summary {
        // The work is not generic, so that it is compiled once, here.
        let mut inputs = inputs.into_iter().map(|input| Box::new(input) as Box<dyn Read + 'i>);
        inputs::read(self, &mut inputs, listener, &mut on_error)
    }
}

impl Default for Dissector {
    fn default() -> Self {
        Self::new()
    }
}

/// The games that take this value for an option, if it means the same to all of them. If none takes it,
/// those that have the option.
fn games_with_option(key: &str, value: &str) -> Result<Vec<&'static Game>, UsageError> {
    let option_of = |game: &Game| game.options().into_iter().find(|option| option.key == key);
    let mut spares = games::engines();
    let (taking, refusing): (Vec<&Game>, Vec<&Game>) = GAMES
        .iter()
        .filter(|game| option_of(game).is_some())
        .partition(|game| game.set_option(&mut *spares[index_of(game)], key, value).is_ok());
    let games = if taking.is_empty() { refusing } else { taking };
    match games[..] {
        [first, ..] if games.iter().all(|game| option_of(game) == option_of(first)) => Ok(games),
        [] => {
            let mut known: Vec<&str> = GAMES.iter().flat_map(Game::option_keys).collect();
            known.sort_unstable();
            known.dedup();
            Err(UsageError::unknown("option", key, &known))
        }
        _ => {
            let keys: Vec<String> =
                games.iter().map(|game| format!("{}.{key}", game.name)).collect();
            Err(UsageError(format!("several protocols have {key:?}: say {}", keys.join(" or "))))
        }
    }
}
