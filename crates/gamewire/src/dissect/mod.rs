//! From a capture file to findings.

mod flows;
#[cfg(feature = "nexus")]
mod log;
mod probe;
mod summary;

use std::io::Read;
use std::ops::ControlFlow;

use gamewire_capture as capture;

use self::flows::Flows;
pub use self::summary::{FlowSummary, PortTraffic, Summary};
use crate::engine::Engine;
use crate::{Finding, GAMES, Game, UsageError};

/// Reads captures: finds each flow's protocol and its server's end, on any port, and follows it.
///
/// ```no_run
/// use gamewire::Dissector;
///
/// let file = std::fs::File::open("match.pcapng")?;
/// Dissector::new().read(file, |finding| {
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
    /// A port, and the index of the protocol that the user says is on it.
    ports: Vec<(u16, usize)>,
    traced: bool,
}

/// Takes what a [`Dissector`] finds, where a closure is not enough.
pub trait Listener {
    /// A message, an error or a warning.
    fn finding(&mut self, finding: &Finding<'_>);

    /// A game's flow has ended.
    fn flow(&mut self, flow: &FlowSummary) {
        let _ = flow;
    }

    /// More input is about to be read, which may block: the moment to flush output. `Break` ends the
    /// reading.
    fn before_read(&mut self) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}

impl Dissector {
    /// A dissector for all of [`GAMES`].
    pub fn new() -> Self {
        let engines = GAMES.iter().map(|game| (game.new_engine)()).collect();
        Self { engines, ports: Vec::new(), traced: false }
    }

    /// The same dissector, with an option set.
    ///
    /// The key may start with a protocol's name and a dot, and has to if two protocols share it.
    ///
    /// # Errors
    ///
    /// If there is no such option, there are several, or it cannot take this value.
    pub fn with_option(mut self, key: &str, value: &str) -> Result<Self, UsageError> {
        let (game, key) = match key.split_once('.') {
            Some((protocol, key)) => (Game::find(protocol)?, key),
            None => (only_game_with_option(key)?, key),
        };
        game.set_option(&mut *self.engines[index_of(game)], key, value)?;
        Ok(self)
    }

    /// The same dissector, which takes every server on `port` to speak `protocol`.
    ///
    /// # Errors
    ///
    /// If there is no such protocol.
    pub fn with_port(mut self, port: u16, protocol: &str) -> Result<Self, UsageError> {
        self.ports.push((port, index_of(Game::find(protocol)?)));
        Ok(self)
    }

    /// The same dissector, with or without a field tree in each finding.
    #[must_use]
    pub fn traced(self, traced: bool) -> Self {
        Self { traced, ..self }
    }

    /// Reads a capture, or a WildStar `.awps` log, and calls `on_finding` with all that it holds.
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
        struct Calls<F>(F);

        impl<F: FnMut(&Finding<'_>)> Listener for Calls<F> {
            fn finding(&mut self, finding: &Finding<'_>) {
                self.0(finding);
            }
        }

        self.read_into(input, &mut Calls(on_finding))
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
        input.take(4).read_to_end(&mut start)?;
        let input = start.as_slice().chain(input);
        #[cfg(feature = "nexus")]
        if log::may_start_one(&start) {
            return log::read(input, self.traced, listener);
        }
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

fn index_of(game: &Game) -> usize {
    GAMES.iter().position(|other| other.name == game.name).unwrap_or_default()
}

fn only_game_with_option(key: &str) -> Result<&'static Game, UsageError> {
    let games: Vec<&Game> = GAMES.iter().filter(|game| game.option_keys().contains(&key)).collect();
    match games[..] {
        [game] => Ok(game),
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
