//! One side of a comparison, as it is held in memory.

use std::net::SocketAddr;
use std::num::NonZeroU64;
use std::ops::RangeInclusive;
use std::time::Duration;

use gamewire_core::protocol::Item;

use crate::{Content, Direction, Edition, Error, Finding, Game, Origin, Role, Source};

/// The name of a malformed message whose error has none.
const NAMELESS: &str = "malformed";

/// What was said in one input, as a [`Recorder`](super::Recorder) has kept it.
#[derive(Debug, Default)]
pub struct Conversation {
    /// In the order in which they were found.
    pub(super) entries: Vec<Entry>,
    /// The messages that only name what others are about.
    pub(super) headings: Vec<Entry>,
    pub(super) connections: Vec<Connection>,
    pub(super) editions: Option<RangeInclusive<Edition>>,
    pub(super) warnings: Vec<Warning>,
    pub(super) warning_count: u64,
    /// A hash of the bytes that went unread, or 0 for none.
    pub(super) unread: u64,
}

/// Something that an input lacks, or a guess in reading it. It may cause a difference, or hide one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// Where it arose, if the input has frames.
    pub frame: Option<u64>,
    /// The warning's text.
    pub reason: String,
}

/// The client and the server. All of a game's messages that have none count as one connection.
pub(super) type Ends = Option<(SocketAddr, SocketAddr)>;

#[derive(Clone, Copy, Debug)]
pub(super) struct Connection {
    pub(super) game: &'static Game,
    pub(super) ends: Ends,
}

#[derive(Debug)]
pub(super) struct Entry {
    pub(super) body: Body,
    pub(super) frame: Option<NonZeroU64>,
    /// Its wrapper's place in the sender's order, if that is numbered.
    pub(super) place: Option<NonZeroU64>,
    pub(super) connection: u32,
    pub(super) heading: Option<u32>,
    pub(super) direction: Direction,
    pub(super) depth: u8,
    pub(super) edition: Edition,
    pub(super) source: Source,
    pub(super) may_be_misframed: bool,
    pub(super) is_anonymised: bool,
    /// Whether other entries spell out what its opaque bytes hold.
    pub(super) is_opened: bool,
}

#[derive(Debug)]
pub(super) enum Body {
    Message(Box<dyn Item>, Role),
    Malformed(Box<Malformed>),
}

#[derive(Debug)]
pub(super) struct Malformed {
    pub(super) error: Error,
    pub(super) reason: String,
    pub(super) data: Vec<u8>,
}

/// An entry, with the conversation that knows its connection and its heading.
#[derive(Clone, Copy, Debug)]
pub(super) struct Said<'a> {
    pub(super) conversation: &'a Conversation,
    pub(super) entry: &'a Entry,
}

impl Conversation {
    /// How many messages it has, malformed ones included.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether it has no message.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The oldest and the newest edition of its input's messages, if there were any.
    ///
    /// Stored records may be older than the recorder's edition. Then record both sides anew under
    /// the oldest, or a message that one has typed and the other opaque is a difference.
    pub fn editions(&self) -> Option<RangeInclusive<Edition>> {
        self.editions.clone()
    }

    /// The [first few](crate::limits::COMPARED_WARNINGS) of its input's warnings.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// How many there were in all.
    pub fn warning_count(&self) -> u64 {
        self.warning_count
    }

    /// Whether some of its values are masks or stand-ins, which equal any value.
    pub fn is_redacted(&self) -> bool {
        self.entries.iter().any(Entry::is_redacted)
    }

    /// Whether both have bytes that went unread, as for want of a key, and the very same ones.
    pub fn shares_unread_bytes(&self, other: &Self) -> bool {
        self.unread != 0 && self.unread == other.unread
    }

    pub(super) fn said(&self, index: usize) -> Said<'_> {
        Said { conversation: self, entry: &self.entries[index] }
    }
}

impl Entry {
    pub(super) fn name(&self) -> &'static str {
        match &self.body {
            Body::Message(item, _) => item.name(),
            Body::Malformed(malformed) => malformed.error.message().unwrap_or(NAMELESS),
        }
    }

    pub(super) fn item(&self) -> Option<&dyn Item> {
        match &self.body {
            Body::Message(item, _) => Some(&**item),
            Body::Malformed(_) => None,
        }
    }

    pub(super) fn is_redacted(&self) -> bool {
        self.is_anonymised || self.source == Source::RedactedRecord
    }
}

impl<'a> Said<'a> {
    pub(super) fn connection(self) -> Connection {
        self.conversation.connections[self.entry.connection as usize]
    }

    pub(super) fn heading(self) -> Option<Self> {
        Some(Self { entry: &self.conversation.headings[self.entry.heading? as usize], ..self })
    }

    pub(super) fn finding(self) -> Finding<'a> {
        let Entry { frame, direction, depth, edition, source, may_be_misframed, .. } = *self.entry;
        let Connection { game, ends } = self.connection();
        let (content, data): (Content<'a, dyn Item>, &[u8]) = match &self.entry.body {
            Body::Message(item, role) => (Content::Message(&**item, *role), &[]),
            Body::Malformed(malformed) => (Content::Error(&malformed.error), &malformed.data),
        };
        let origin = frame.map(|frame| Origin {
            frame: frame.get(),
            time: Duration::ZERO,
            elapsed: Duration::ZERO,
            endpoints: ends.map(|(client, server)| match direction {
                Direction::ToServer => (client, server),
                Direction::ToClient => (server, client),
            }),
            is_timed: false,
        });
        Finding {
            origin,
            game: Some(game),
            direction: Some(direction),
            depth: depth.into(),
            content,
            data,
            tree: None,
            body: None,
            edition,
            may_be_misframed,
            source,
            is_anonymised: self.entry.is_anonymised,
        }
    }
}
