//! Gathers the entries of a log of hex dumps: a header, then its rows. Other text is skipped.

use std::collections::VecDeque;
use std::io::{self, BufRead};

use gamewire_core::Direction;
use gamewire_core::protocol::{Dumps, LogEntry, Rows};

use super::header::{Group, Header, Matcher};
use super::peers::Place;
use super::{Format, Log, plain, row};
use crate::limits::{LOG_ENTRY_BYTES, RELAYED_ENTRIES};
use crate::lines::Lines;

/// The entry whose rows are being read.
#[derive(Default)]
struct Entry {
    frame: u64,
    /// `None` for rows that have no header.
    direction: Option<Direction>,
    length: Option<usize>,
    id: Option<u32>,
    bits: Option<usize>,
    fate: Fate,
    /// Whether its offsets show that a row is missing.
    has_gap: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Fate {
    #[default]
    Read,
    Skipped,
    Relayed,
    Blocked,
}

struct Gatherer<'g, 'r, 'a> {
    log: &'g mut Log<'r, 'a>,
    format: &'static Format,
    syntax: Dumps,
    open: Option<Entry>,
    peer: Vec<u8>,
    bytes: Vec<u8>,
    /// For a proxy's log, the latest entries of each direction that it has not passed on yet.
    incoming: Option<[VecDeque<Vec<u8>>; 2]>,
}

/// A format's patterns, ready to match.
struct Matchers {
    headers: Vec<Matcher>,
    length_line: Option<Matcher>,
}

impl Matchers {
    fn new(format: &'static Format) -> Self {
        Self {
            headers: format.headers.iter().map(Matcher::new).collect(),
            length_line: format.length_line.as_ref().map(Matcher::new),
        }
    }
}

impl Log<'_, '_> {
    pub(super) fn read_dumps(
        &mut self,
        lines: &mut Lines<impl BufRead>,
        format: &'static Format,
        is_fixed: bool,
    ) -> io::Result<()> {
        let Some(mut gatherer) = Gatherer::new(self, format) else { return Ok(()) };
        let (mut matchers, mut row_bytes) = (Matchers::new(format), Vec::new());
        let outcome = loop {
            let (line, frame) = match lines.next(|| gatherer.log.listener.before_read()) {
                Ok(Some((line, number))) => (plain(line), gatherer.log.frames + number),
                end => break end.map(drop),
            };
            let line = line.trim_ascii_start();
            if line.is_empty()
                || gatherer.take(line, frame, &mut matchers, &mut row_bytes)
                || is_fixed
            {
                continue;
            }
            if let Some(other) = Format::of_header(line) {
                gatherer.switch_to(other, frame);
                matchers = Matchers::new(other);
                gatherer.take(line, frame, &mut matchers, &mut row_bytes);
            }
        };
        gatherer.close();
        outcome
    }
}

impl<'g, 'r, 'a> Gatherer<'g, 'r, 'a> {
    fn new(log: &'g mut Log<'r, 'a>, format: &'static Format) -> Option<Self> {
        let (syntax, incoming) = (format.dumps()?, format.has_relays().then(Default::default));
        Some(Self {
            log,
            format,
            syntax,
            open: None,
            peer: Vec::new(),
            bytes: Vec::new(),
            incoming,
        })
    }

    fn switch_to(&mut self, other: &'static Format, frame: u64) {
        self.close();
        let (before, after) = (self.format.name, other.name);
        let reason = format!(
            "the log changes its format here, from {before} to {after}, as if two were joined; --input-format reads one alone"
        );
        self.log.peers.warn_of_log(frame, &reason, &[], self.log.listener);
        (self.format, self.syntax) = (other, other.dumps().unwrap_or(self.syntax));
        self.incoming = other.has_relays().then(Default::default);
    }

    /// Takes a line, and tells whether it is a part of an entry.
    #[inline]
    fn take(
        &mut self,
        line: &[u8],
        frame: u64,
        matchers: &mut Matchers,
        row_bytes: &mut Vec<u8>,
    ) -> bool {
        if let Some(offset) = row::read(line, self.syntax.rows, row_bytes) {
            self.add_row(row_bytes, offset, frame);
        } else if let Some(header) = matchers.headers.iter_mut().find_map(|it| it.read(line)) {
            self.start(&header, frame);
        } else if let Some(entry) = &mut self.open
            && let Some(note) = matchers.length_line.as_mut().and_then(|it| it.read(line))
        {
            entry.length = note.number(Group::Length);
        } else {
            return false;
        }
        if self
            .open
            .as_ref()
            .and_then(|entry| entry.length)
            .is_some_and(|length| self.bytes.len() >= length)
        {
            self.close();
        }
        true
    }

    fn start(&mut self, header: &Header<'_>, frame: u64) {
        self.close();
        self.log.peers.clock_of(self.format).read(header);
        self.peer.clear();
        self.peer.extend(header.bytes(Group::Peer).into_iter().flatten());
        let fates = [
            (Group::Skip, Fate::Skipped),
            (Group::Relayed, Fate::Relayed),
            (Group::Blocked, Fate::Blocked),
        ];
        self.open = Some(Entry {
            frame,
            direction: header.direction(),
            length: header.number(Group::Length),
            id: header.number(Group::Id),
            bits: header.number(Group::Bits),
            fate: fates
                .into_iter()
                .find(|&(group, _)| header.has(group))
                .map_or(Fate::Read, |it| it.1),
            has_gap: false,
        });
        if let Some(hex) = header.rest(Group::Hex) {
            let is_whole = row::read_all(hex, &mut self.bytes);
            self.open.iter_mut().for_each(|entry| entry.has_gap = !is_whole);
            self.close();
        }
    }

    fn add_row(&mut self, bytes: &[u8], offset: Option<usize>, frame: u64) {
        if bytes.is_empty() {
            return;
        }
        if offset == Some(0) && !self.bytes.is_empty() {
            self.close();
        }
        let direction = self.syntax.headless.filter(|_| offset == Some(0));
        let entry = self.open.get_or_insert(Entry { frame, direction, ..Entry::default() });
        entry.has_gap |= offset.is_some_and(|offset| offset != self.bytes.len());
        self.bytes.extend_from_slice(bytes);
        let is_last_row = self.syntax.rows == Rows::WithOffsets && bytes.len() < row::WIDTH;
        // Where the length is stated, the rows after a damaged one still belong to this entry.
        if (is_last_row && entry.length.is_none()) || self.bytes.len() > LOG_ENTRY_BYTES {
            self.close();
        }
    }

    fn close(&mut self) {
        if let Some(entry) = self.open.take().filter(|entry| entry.fate != Fate::Skipped) {
            self.report(&entry);
        }
        self.bytes.clear();
    }

    fn report(&mut self, entry: &Entry) {
        let Log { peers, listener, .. } = self.log;
        let Some(direction) = entry.direction else {
            let reason = format!(
                "{} bytes are unread: their rows have no header of an entry above them",
                self.bytes.len()
            );
            return peers.warn_of_log(entry.frame, &reason, &self.bytes, *listener);
        };
        let place = Place { format: self.format, frame: entry.frame, direction };
        if let Some(fault) = entry.fault(self.bytes.len()) {
            return peers.warn(place, &fault, &self.bytes, *listener);
        }
        if let Some(incoming) = &mut self.incoming
            && is_relayed_copy(&mut incoming[direction.index()], entry.fate, &self.bytes)
        {
            return;
        }
        let mut whole = LogEntry::new(&self.bytes);
        (whole.id, whole.bits) = (entry.id, entry.bits);
        peers.read(place, &self.peer, whole, *listener);
        if entry.fate == Fate::Blocked {
            peers.warn(place, "the packet above was blocked, and never arrived", &[], *listener);
        }
    }
}

impl Entry {
    /// Why it cannot be read, with this many bytes in its dump.
    fn fault(&self, count: usize) -> Option<String> {
        Some(match self.length {
            _ if count > LOG_ENTRY_BYTES => {
                format!("the entry is unread: it passes the limit of {LOG_ENTRY_BYTES} bytes")
            }
            Some(0) if count == 0 => return None,
            Some(length) if count == 0 => {
                format!("the log withholds the {length} bytes of this entry")
            }
            None if count == 0 => "the log withholds the bytes of this entry".to_owned(),
            Some(length) if count < length => {
                format!("the entry is cut: its dump has {count} of its {length} bytes")
            }
            Some(length) if count > length => format!(
                "the entry is unread: its dump has {count} bytes, but its header says {length}"
            ),
            _ if self.has_gap => {
                "the entry is unread: a part of its dump is missing or damaged".to_owned()
            }
            _ => return None,
        })
    }
}

/// Whether a proxy passes on an entry that came in, and not one of its own making.
fn is_relayed_copy(incoming: &mut VecDeque<Vec<u8>>, fate: Fate, bytes: &[u8]) -> bool {
    if fate != Fate::Relayed {
        if incoming.len() == RELAYED_ENTRIES {
            incoming.pop_front();
        }
        incoming.push_back(bytes.to_vec());
        return false;
    }
    // A proxy keeps the order, so it has dropped those before this one.
    incoming.iter().position(|it| it == bytes).map(|index| incoming.drain(..=index)).is_some()
}
