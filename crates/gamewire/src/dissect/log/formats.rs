//! The log formats of all games, and telling which one a file has.

use std::sync::LazyLock;

use gamewire_core::protocol::{Dumps, LogSyntax};
use regex::bytes::Regex;

use super::header::{Group, Pattern, compile};
use crate::GAMES;

/// A log whose every line is an entry shows that within this many.
const LINES_TO_TELL: u64 = 16;

static FORMATS: LazyLock<Vec<Format>> = LazyLock::new(|| {
    let of_game = |game: usize| {
        let formats = GAMES[game].logs().into_iter().enumerate();
        formats.map(move |(index, (name, syntax))| Format::new(game, index, name, syntax))
    };
    (0..GAMES.len()).flat_map(of_game).collect()
});

/// Matches what any header does. Most lines are none, and this tells so in one pass.
static ANY_HEADER: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let headers = FORMATS.iter().flat_map(|format| &format.headers);
    compile(&headers.map(Pattern::without_names).collect::<Vec<_>>().join("|"))
});

#[derive(Debug)]
pub(in crate::dissect) struct Format {
    /// An index into [`GAMES`].
    pub(super) game: usize,
    /// Its place among its game's formats.
    pub(super) index: usize,
    pub(in crate::dissect) name: &'static str,
    pub(super) syntax: LogSyntax,
    pub(super) headers: Vec<Pattern>,
    pub(super) length_line: Option<Pattern>,
    sign: Option<Regex>,
}

impl Format {
    fn new(game: usize, index: usize, name: &'static str, syntax: LogSyntax) -> Self {
        let mut format =
            Self { game, index, name, syntax, headers: Vec::new(), length_line: None, sign: None };
        match syntax {
            LogSyntax::Dumps(dumps) => {
                format.headers = dumps.headers.iter().copied().filter_map(Pattern::new).collect();
                format.length_line = dumps.length_line.and_then(Pattern::new);
            }
            LogSyntax::Lines { sign } => format.sign = compile(sign),
            _ => {}
        }
        format
    }

    pub(in crate::dissect) fn named(name: &str) -> Option<&'static Self> {
        FORMATS.iter().find(|format| format.name == name)
    }

    pub(in crate::dissect) fn is_binary(&self) -> bool {
        matches!(self.syntax, LogSyntax::Records { .. })
    }

    pub(super) fn dumps(&self) -> Option<Dumps> {
        if let LogSyntax::Dumps(dumps) = self.syntax { Some(dumps) } else { None }
    }

    /// Whether it is a proxy's, which logs what it passes on too.
    pub(super) fn has_relays(&self) -> bool {
        self.headers.iter().any(|header| header.has(Group::Relayed))
    }

    /// The binary format of a file that starts with these bytes.
    pub(in crate::dissect) fn of_start(bytes: &[u8]) -> Option<&'static Self> {
        FORMATS.iter().find(|format| matches!(format.syntax, LogSyntax::Records { start, .. } if start(bytes).is_some()))
    }

    /// The format that the line with this number shows a text to have.
    pub(in crate::dissect) fn of_line(line: &[u8], number: u64) -> Option<&'static Self> {
        let is_signed =
            |format: &&Self| format.sign.as_ref().is_some_and(|sign| sign.is_match(line));
        let signed = || FORMATS.iter().find(is_signed).filter(|_| number <= LINES_TO_TELL);
        Self::of_header(line.trim_ascii_start()).or_else(signed)
    }

    /// Whether a line of a log that is known to have this format starts an entry.
    pub(in crate::dissect) fn has_entry_at(&self, line: &[u8]) -> bool {
        let is_headless = |dumps: Dumps| dumps.headless.is_some() && super::is_first_row(line);
        self.dumps().is_none_or(is_headless)
            || self.headers.iter().any(|header| header.is_match(line.trim_ascii_start()))
    }

    /// The format whose entries start with such a line.
    pub(super) fn of_header(line: &[u8]) -> Option<&'static Self> {
        ANY_HEADER.as_ref().filter(|any| any.is_match(line))?;
        FORMATS.iter().find(|format| format.headers.iter().any(|header| header.is_match(line)))
    }
}
