//! What a header line tells, by the named groups of its format's pattern.

use std::str::FromStr;

use gamewire_core::Direction;
use regex::bytes::{CaptureLocations, Regex, RegexBuilder};

/// The groups that [`Dumps`](gamewire_core::protocol::Dumps) explains.
#[derive(Clone, Copy)]
pub(super) enum Group {
    C2s,
    S2c,
    Skip,
    Relayed,
    Blocked,
    Peer,
    Length,
    Id,
    Bits,
    Hex,
    Clock,
    Millis,
    Ymd,
    Dmy,
    Ticks,
    Delay,
}

/// In the order of [`Group`].
const NAMES: [&str; 16] = [
    "c2s", "s2c", "skip", "relayed", "blocked", "peer", "length", "id", "bits", "hex", "clock",
    "millis", "ymd", "dmy", "ticks", "delay",
];

#[derive(Debug)]
pub(super) struct Pattern {
    source: &'static str,
    regex: Regex,
    /// The number that each [`Group`] has in `regex`, looked up once.
    numbers: [Option<usize>; NAMES.len()],
}

/// A regular expression that matches from the start of a line of any bytes.
pub(super) fn compile(pattern: &str) -> Option<Regex> {
    RegexBuilder::new(&format!("^(?:{pattern})")).unicode(false).build().ok()
}

impl Pattern {
    pub(super) fn new(source: &'static str) -> Option<Self> {
        let regex = compile(source)?;
        let numbers = NAMES.map(|name| regex.capture_names().position(|it| it == Some(name)));
        Some(Self { source, regex, numbers })
    }

    /// Its source with no group named, since a name may stand in a regular expression only once.
    pub(super) fn without_names(&self) -> String {
        NAMES.iter().fold(self.source.to_owned(), |source, name| {
            source.replace(&format!("(?<{name}>"), "(?:")
        })
    }

    pub(super) fn has(&self, group: Group) -> bool {
        self.numbers[group as usize].is_some()
    }

    pub(super) fn is_match(&self, line: &[u8]) -> bool {
        self.regex.is_match(line)
    }
}

/// A pattern with room for its matches, so that reading a line allocates nothing.
pub(super) struct Matcher {
    pattern: &'static Pattern,
    places: CaptureLocations,
}

impl Matcher {
    pub(super) fn new(pattern: &'static Pattern) -> Self {
        Self { pattern, places: pattern.regex.capture_locations() }
    }

    pub(super) fn read<'a>(&'a mut self, line: &'a [u8]) -> Option<Header<'a>> {
        self.pattern.regex.captures_read(&mut self.places, line)?;
        Some(Header { matcher: self, line })
    }
}

/// A line that has matched.
pub(super) struct Header<'a> {
    matcher: &'a Matcher,
    line: &'a [u8],
}

impl<'a> Header<'a> {
    fn place(&self, group: Group) -> Option<(usize, usize)> {
        self.matcher.places.get(self.matcher.pattern.numbers[group as usize]?)
    }

    pub(super) fn has(&self, group: Group) -> bool {
        self.place(group).is_some()
    }

    pub(super) fn bytes(&self, group: Group) -> Option<&'a [u8]> {
        self.place(group).map(|(start, end)| &self.line[start..end])
    }

    /// The line from the start of a group.
    pub(super) fn rest(&self, group: Group) -> Option<&'a [u8]> {
        self.place(group).map(|(start, _)| &self.line[start..])
    }

    pub(super) fn text(&self, group: Group) -> Option<&'a str> {
        str::from_utf8(self.bytes(group)?).ok()
    }

    pub(super) fn number<T: FromStr>(&self, group: Group) -> Option<T> {
        self.text(group)?.parse().ok()
    }

    pub(super) fn direction(&self) -> Option<Direction> {
        let to_client = || self.has(Group::S2c).then_some(Direction::ToClient);
        self.has(Group::C2s).then_some(Direction::ToServer).or_else(to_client)
    }
}
