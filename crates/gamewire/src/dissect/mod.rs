//! From a capture file to findings.

mod backlog;
mod carrier;
mod flows;
mod listener;
mod log;
mod probe;
mod report;
mod summary;
mod unread;

use std::io::Read;
use std::net::{IpAddr, SocketAddr};
use std::ops::ControlFlow;

use gamewire_capture as capture;

use self::flows::Flows;
pub use self::listener::Listener;
use self::listener::{Calls, CallsUntilStopped};
pub use self::summary::{FlowSummary, PortTraffic, SkippedFrames, Summary};
use crate::engine::Engine;
use crate::games::{self, index_of};
use crate::{Edition, Finding, GAMES, Game, UsageError};

/// How many of a file's first bytes tell its format.
const MAGIC_BYTES: u64 = 8;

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
    engines: Vec<Box<dyn Engine>>,
    servers: Vec<GivenServer>,
    traced: bool,
    edition: Edition,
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
        Self { engines: games::engines(), servers: Vec::new(), traced: false, edition: Edition::V1 }
    }

    /// The same dissector, with an option set.
    ///
    /// The key may start with a protocol's name and a dot, and has to if it means different things
    /// to two protocols. One that means the same, as `encoding` does, is set for all that take the
    /// value.
    ///
    /// # Errors
    ///
    /// If there is no such option, there are several, or it cannot take this value.
    pub fn with_option(mut self, key: &str, value: &str) -> Result<Self, UsageError> {
        let (games, key) = match key.split_once('.') {
            Some((protocol, key)) => (vec![Game::find(protocol)?], key),
            None => (games_with_option(key)?, key),
        };
        let set = |game: &Game| game.set_option(&mut *self.engines[index_of(game)], key, value);
        games.into_iter().map(set).reduce(Result::or).transpose()?;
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

    /// Reads a capture or a game's text log, and calls `on_finding` with all that it holds.
    ///
    /// `input` needs no buffering, and may be a pipe that is still being written.
    ///
    /// # Errors
    ///
    /// If the input is no capture, or is damaged or cut short. All before that has been reported.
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
        mut input: impl Read,
        listener: &mut dyn Listener,
    ) -> Result<Summary, capture::Error> {
        self.read_erased(&mut input, listener)
    }

    // Not generic, so that it is compiled once, here.
    fn read_erased(
        &self,
        input: &mut dyn Read,
        listener: &mut dyn Listener,
    ) -> Result<Summary, capture::Error> {
        let mut start = Vec::new();
        input.take(MAGIC_BYTES).read_to_end(&mut start)?;
        if log::may_start_one(&start) {
            match log::read(start.as_slice().chain(&mut *input), self, listener) {
                // The capture reader names the formats whose magic numbers are letters.
                Err(capture::Error::NotACapture) => {}
                outcome => return outcome,
            }
        }
        let input = start.as_slice().chain(input);
        let mut flows = Flows::new(self, listener);
        let outcome = capture::read(input, &mut flows);
        let summary = flows.finish();
        outcome.map(|()| summary)
    }
}

impl Default for Dissector {
    fn default() -> Self {
        Self::new()
    }
}

/// The games that have an option, if it means the same to all of them.
fn games_with_option(key: &str) -> Result<Vec<&'static Game>, UsageError> {
    let option_of = |game: &Game| game.options().into_iter().find(|option| option.key == key);
    let games: Vec<&Game> = GAMES.iter().filter(|game| option_of(game).is_some()).collect();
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
