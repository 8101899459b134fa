//! A message or a list's element in a few numbers, which is what gets aligned.
//!
//! Keys only guide the alignment. Whether two partners differ is decided by their fields.

use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;
use gamewire_core::inspect::View;

use super::tree::{Form, Node, Plain};

/// How many values of a message a key tells apart. Further ones share their places.
pub(super) const SKETCHED_VALUES: usize = 16;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Key {
    /// Only what is of one kind can be a changed form of the other.
    pub(super) kind: u64,
    /// It is the same for all that say the same.
    pub(super) content: u64,
    /// A hash of each value. With fewer bits, chance matches in a long run would outweigh a gap.
    sketch: [u16; SKETCHED_VALUES],
}

/// The values that one side may not know. Keys leave them out on both.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Withheld {
    /// Secret fields and opaque bytes.
    pub(super) secrets: bool,
    /// Personal fields and addresses.
    pub(super) personal: bool,
}

impl Withheld {
    fn covers(self, node: &Node<'_>) -> bool {
        let is_secret = node.is_secret || matches!(node.view, View::Bytes(_));
        (self.secrets && is_secret) || (self.personal && node.is_personal)
    }
}

pub(super) fn hash(value: impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}

impl Key {
    pub(super) fn new<'a>(
        kind: impl Hash,
        nodes: impl IntoIterator<Item = &'a Node<'a>>,
        withheld: Withheld,
    ) -> Self {
        let kind = hash(kind);
        let mut builder =
            Builder { key: Self { kind, content: kind, ..Self::default() }, values: 0, withheld };
        nodes.into_iter().for_each(|node| builder.add(node));
        builder.key
    }

    /// How many values differ, about.
    pub(super) fn distance(&self, other: &Self) -> u32 {
        self.sketch.iter().zip(&other.sketch).map(|(own, other)| u32::from(own != other)).sum()
    }
}

struct Builder {
    key: Key,
    values: usize,
    withheld: Withheld,
}

impl Builder {
    fn add(&mut self, node: &Node<'_>) {
        match &node.form {
            _ if self.withheld.covers(node) => self.add_value(Plain::Absent),
            Form::Any | Form::Opened => self.add_value(Plain::Absent),
            Form::Single | Form::Garbled(_) => self.add_value(Plain::of(node.view)),
            Form::List(elements) => {
                self.mix(elements.len());
                elements.iter().for_each(|element| self.add(element));
            }
            Form::Group(parts) => {
                for (name, part) in parts {
                    self.mix(name);
                    self.add(part);
                }
            }
        }
    }

    fn add_value(&mut self, value: Plain<'_>) {
        let value = hash((self.values, value));
        self.mix(value);
        self.key.sketch[self.values % SKETCHED_VALUES] ^= value as u16;
        self.values += 1;
    }

    fn mix(&mut self, value: impl Hash) {
        self.key.content = hash((self.key.content, value));
    }
}
