//! Packet logs, described as data. The `gamewire` crate reads them all with one reader.

use std::time::Duration;

use super::{Output, Protocol};
use crate::Direction;

type StartReader<P> = fn(&P) -> Box<dyn LogReader<<P as Protocol>::Item> + '_>;

/// The packet log of one program.
#[derive(Debug)]
pub struct LogFormat<P: Protocol> {
    name: &'static str,
    syntax: LogSyntax,
    start_reader: StartReader<P>,
}

impl<P: Protocol> LogFormat<P> {
    /// A format, from how its entries are found and what makes records of them.
    pub const fn new(name: &'static str, syntax: LogSyntax, start_reader: StartReader<P>) -> Self {
        Self { name, syntax, start_reader }
    }

    /// Its name on the command line.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// How its entries are found.
    pub const fn syntax(&self) -> LogSyntax {
        self.syntax
    }

    /// Starts to follow the entries of one connection.
    pub fn reader<'a>(&self, protocol: &'a P) -> Box<dyn LogReader<P::Item> + 'a> {
        (self.start_reader)(protocol)
    }
}

/// How the entries of a log are found.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum LogSyntax {
    /// Text, in which a header line starts each entry and rows of hex follow it.
    Dumps(Dumps),
    /// Text, in which each line is an entry as it stands.
    Lines {
        /// A regular expression for a line that shows its file to be such a log.
        sign: &'static str,
    },
    /// Binary records: a head of a fixed size, and then the packet.
    Records {
        /// Given a file's first [`SIGN_BYTES`](Self::SIGN_BYTES), how many come before its first record.
        /// `None` if the file is no such log.
        start: fn(&[u8]) -> Option<usize>,
        /// The size of a record's head.
        head_bytes: usize,
        /// What a head says, unless it is damaged.
        head: fn(&[u8]) -> Option<RecordHead>,
    },
}

impl LogSyntax {
    /// How many of a file's first bytes tell whether it is a binary log.
    pub const SIGN_BYTES: usize = 32;
}

/// What a binary log says of the packet that follows.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct RecordHead {
    /// The way that it travelled.
    pub direction: Direction,
    /// When, on the log's own clock.
    pub time: Duration,
    /// How many bytes of it the log has.
    pub length: usize,
}

impl RecordHead {
    /// A head from its parts.
    pub const fn new(direction: Direction, time: Duration, length: usize) -> Self {
        Self { direction, time, length }
    }
}

/// The syntax of a log of hex dumps.
///
/// Its patterns are regular expressions over the bytes of one line, from its first that is no white
/// space. One that needs no backtracking is several times as quick. Their named groups say what a line
/// tells:
///
/// | group | what it holds, or what its presence means |
/// | --- | --- |
/// | `c2s`, `s2c` | an entry starts, and travels this way |
/// | `skip` | an entry starts that repeats others, or is not plain |
/// | `relayed` | a proxy passes the entry on, so it may be a copy of one that came in |
/// | `blocked` | a proxy did not pass the entry on |
/// | `peer` | what tells one connection from the others |
/// | `length` | the entry's bytes, in decimal |
/// | `id`, `bits` | in decimal, for [`LogEntry`] |
/// | `hex` | the start of the entry's bytes, which fill the rest of the line |
/// | `clock`, `millis` | text whose last time of day counts, perhaps with a fraction or `PM`; milliseconds to add |
/// | `ymd`, `dmy` | the date, in this order |
/// | `ticks`, `delay` | milliseconds since any start, or since the entry before |
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Dumps {
    /// The patterns of the lines that start an entry.
    pub headers: &'static [&'static str],
    /// What its rows look like.
    pub rows: Rows,
    /// The pattern of a line that gives the `length` of an entry whose header does not.
    pub length_line: Option<&'static str>,
    /// The way that a dump with no header travels, if the writer leaves those headers out.
    pub headless: Option<Direction>,
}

impl Dumps {
    /// Entries that start with one of these lines, and have rows with offsets.
    pub const fn after(headers: &'static [&'static str]) -> Self {
        Self { headers, rows: Rows::WithOffsets, length_line: None, headless: None }
    }

    /// The same, with other rows.
    #[must_use]
    pub const fn with_rows(self, rows: Rows) -> Self {
        Self { rows, ..self }
    }

    /// The same, with a [`length_line`](Self::length_line).
    #[must_use]
    pub const fn with_length_line(self, pattern: &'static str) -> Self {
        Self { length_line: Some(pattern), ..self }
    }

    /// The same, with [`headless`](Self::headless) dumps.
    #[must_use]
    pub const fn with_headless(self, direction: Direction) -> Self {
        Self { headless: Some(direction), ..self }
    }
}

/// What the rows of a dump look like. A byte is two hex digits, perhaps with `0x` and a comma.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rows {
    /// An offset, up to 16 bytes, and perhaps those as text.
    WithOffsets,
    /// Bytes and nothing else.
    Bare,
    /// This many cells, each a byte or `--`, and then the bytes as text.
    Cells(usize),
    /// There are none: the header holds the bytes.
    None,
}

/// One whole entry of a log.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct LogEntry<'a> {
    /// The bytes of its dump, or its line.
    pub bytes: &'a [u8],
    /// The id that its header gives, where the bytes lack it.
    pub id: Option<u32>,
    /// How many bits of the bytes count, if its header says.
    pub bits: Option<usize>,
}

impl<'a> LogEntry<'a> {
    /// An entry of these bytes.
    pub const fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, id: None, bits: None }
    }
}

/// Makes records of the entries of one connection, and learns from them as an
/// [`Observer`](super::Observer) does.
pub trait LogReader<I> {
    /// Reports what an entry holds. If only its bytes tell the time, `on_time` is called first.
    fn read(
        &mut self,
        entry: LogEntry<'_>,
        on_time: &mut dyn FnMut(Duration),
        output: &mut Output<'_, I>,
    );

    /// Ends the output's direction, and reports what it still held.
    fn finish(&mut self, output: &mut Output<'_, I>) {
        let _ = output;
    }
}
