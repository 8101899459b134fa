use super::Change;
use super::changes::Lens;
use super::conversation::Said;
use crate::{Direction, Finding, Game};

/// A message that only one side has, or that the two have in different forms.
#[derive(Clone, Copy, Debug)]
pub struct Difference<'a> {
    kind: Kind,
    /// A's message, or else B's.
    first: Said<'a>,
    /// B's, if it is changed.
    second: Option<Said<'a>>,
    lens: Lens<'a>,
}

/// Which sides have a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Both, with other values.
    Changed,
    /// A alone.
    OnlyA,
    /// B alone.
    OnlyB,
}

impl Kind {
    /// `changed`, `only_a` or `only_b`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Changed => "changed",
            Self::OnlyA => "only_a",
            Self::OnlyB => "only_b",
        }
    }
}

impl<'a> Difference<'a> {
    pub(super) fn new(a: Option<Said<'a>>, b: Option<Said<'a>>, lens: Lens<'a>) -> Option<Self> {
        let (kind, first, second) = match a {
            Some(a) if b.is_some() => (Kind::Changed, a, b),
            Some(a) => (Kind::OnlyA, a, None),
            None => (Kind::OnlyB, b?, None),
        };
        Some(Self { kind, first, second, lens })
    }

    /// Which sides have the message.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Its protocol.
    pub fn game(&self) -> &'static Game {
        self.first.connection().game
    }

    /// The way that it travels.
    pub fn direction(&self) -> Direction {
        self.first.entry.direction
    }

    /// Its name. Bytes that are too malformed to have one are `malformed`.
    pub fn message(&self) -> &'static str {
        self.first.entry.name()
    }

    /// The message or the error as A and as B have it. It has its frame and its endpoints, but no
    /// time, and only an error has its bytes.
    pub fn findings(&self) -> [Option<Finding<'a>>; 2] {
        let first = Some(self.first.finding());
        if self.kind == Kind::OnlyB {
            [None, first]
        } else {
            [first, self.second.map(Said::finding)]
        }
    }

    /// The record that names what the message is about, if it has one: for one of Ghost Recon's
    /// commands, the `entity_commands` with its entity. It is A's, unless only B has the message.
    pub fn heading(&self) -> Option<Finding<'a>> {
        self.first.heading().map(Said::finding)
    }

    /// The values that differ in a changed message. They are worked out at each call.
    pub fn changes(&self) -> Vec<Change<'a>> {
        self.second.map(|second| self.lens.changes(self.first, second)).unwrap_or_default()
    }
}
