//! Follows one direction of a connection, to tell what was said from how it was carried.

use std::num::NonZeroU64;

use gamewire_core::protocol::carriage::Carriage;

use super::key::{Key, Withheld, hash};
use super::tree::Node;
use crate::{Content, Finding, Role};

/// How far the places of a new count lie past those of the one before: more than any can step back.
const NEW_COUNT: u64 = 1 << 32;

/// A record that others may lie inside.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outer {
    frame: Option<u64>,
    depth: usize,
}

impl Outer {
    pub(super) fn of(finding: &Finding<'_>) -> Self {
        Self { frame: finding.origin.map(|origin| origin.frame), depth: finding.depth }
    }

    /// Whether a finding that follows it is inside it.
    pub(super) fn holds(self, finding: &Finding<'_>) -> bool {
        let inner = Self::of(finding);
        inner.frame == self.frame && inner.depth > self.depth
    }
}

#[derive(Debug, Default)]
pub(super) struct Sequence {
    /// The number of the latest wrapper, unless the count starts anew.
    number: Option<u16>,
    /// The same as a count that never wraps.
    place: Option<NonZeroU64>,
    /// The content of the latest message if that is one which gets repeated, and how often it came.
    run: Option<(u64, usize)>,
    /// The latest of that run.
    repeated: Option<Outer>,
    /// The record whose contents are left out with it.
    pub(super) dropped: Option<Outer>,
    /// The latest heading and its index, while its contents follow.
    pub(super) heading: Option<(Outer, u32)>,
    /// The latest entry and its index, while its contents may follow.
    pub(super) latest: Option<(Outer, usize)>,
    /// The entry that a further piece of a stream belongs to, and that stream's bytes so far.
    pub(super) stream: Option<(usize, Vec<u8>)>,
    /// A hash of the bytes that went unread, however they were cut.
    pub(super) unread: u64,
}

impl Sequence {
    /// Leaves the records that this one is not inside.
    pub(super) fn step_to(&mut self, finding: &Finding<'_>) {
        self.dropped.take_if(|outer| !outer.holds(finding));
        self.repeated.take_if(|outer| !outer.holds(finding));
        self.heading.take_if(|(outer, _)| !outer.holds(finding));
        self.latest.take_if(|(outer, _)| !outer.holds(finding));
    }

    /// Takes note of a message, and tells whether it is a resend or inside one.
    pub(super) fn is_resent(&mut self, finding: &Finding<'_>, carriage: Carriage) -> bool {
        match (finding.content, carriage) {
            (Content::Message(_, Role::Resend), _) => return true,
            (Content::Message(item, Role::Payload), Carriage::Repeated(usual)) => {
                let content =
                    Key::new(item.name(), [&Node::of_item(item)], Withheld::default()).content;
                let earlier = self.run.filter(|run| run.0 == content).map_or(0, |run| run.1);
                (self.run, self.repeated) =
                    (Some((content, earlier + 1)), Some(Outer::of(finding)));
                if earlier >= usual {
                    self.dropped = self.repeated;
                    return true;
                }
                // These are the steps of a handshake, after which wrappers are counted anew.
                self.number = None;
            }
            (Content::Message(_, Role::Wrapper), Carriage::Numbered(number)) => self.count(number),
            (Content::Message(_, Role::Wrapper), _) | (_, Carriage::Upkeep) => {}
            _ if self.repeated.is_some() => {}
            _ => self.run = None,
        }
        false
    }

    /// The place of the latest finding in its sender's order, if a wrapper tells it.
    pub(super) fn place_of(&self, finding: &Finding<'_>) -> Option<NonZeroU64> {
        self.place.filter(|_| finding.depth > 0 && self.number.is_some())
    }

    pub(super) fn add_unread(&mut self, bytes: &[u8]) {
        self.unread = bytes.iter().fold(self.unread, |sum, &byte| hash((sum, byte)));
    }

    fn count(&mut self, number: u16) {
        let place = self.place.map_or(0, NonZeroU64::get);
        self.place = NonZeroU64::new(match self.number.replace(number) {
            Some(before) => {
                place.saturating_add_signed(number.wrapping_sub(before).cast_signed().into())
            }
            None => place.saturating_add(NEW_COUNT),
        });
    }
}
