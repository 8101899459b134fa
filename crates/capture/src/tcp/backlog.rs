//! The segments that wait behind a hole.

use std::collections::BTreeMap;

use crate::LossCause;
use crate::limits::HELD_SEGMENT_OVERHEAD;
use crate::packet::Payload;

pub(super) struct Held {
    bytes: Box<[u8]>,
    missing: u32,
    cause: LossCause,
    /// A single byte that had already been acknowledged, and so is probably a keep-alive's.
    pub(super) is_suspect: bool,
}

impl Held {
    pub(super) fn payload(&self) -> Payload<'_> {
        Payload { captured: &self.bytes, missing: self.missing, cause: self.cause }
    }

    fn cost(&self) -> usize {
        self.bytes.len() + HELD_SEGMENT_OVERHEAD
    }
}

/// Segments by their position in the stream. They may overlap; the space between takes no memory.
#[derive(Default)]
pub(super) struct Backlog {
    segments: BTreeMap<i64, Held>,
    cost: usize,
}

impl Backlog {
    #[inline]
    pub(super) fn held_bytes(&self) -> usize {
        self.cost
    }

    #[inline]
    pub(super) fn first(&self) -> Option<(i64, &Held)> {
        self.segments.first_key_value().map(|(&position, held)| (position, held))
    }

    /// Of two segments at one position, keeps the longer, or else the earlier.
    pub(super) fn insert(&mut self, position: i64, payload: Payload<'_>, is_suspect: bool) {
        let size = |payload: Payload<'_>| (payload.captured.len(), payload.missing);
        if self.segments.get(&position).is_some_and(|held| size(held.payload()) >= size(payload)) {
            return;
        }
        let Payload { captured, missing, cause } = payload;
        let held = Held { bytes: captured.into(), missing, cause, is_suspect };
        self.cost += held.cost();
        self.cost -= self.segments.insert(position, held).map_or(0, |shorter| shorter.cost());
    }

    /// Takes the first segment, if it starts at or before `limit`.
    #[inline]
    pub(super) fn pop_up_to(&mut self, limit: i64) -> Option<(i64, Held)> {
        let (position, held) =
            self.segments.first_entry().filter(|first| *first.key() <= limit)?.remove_entry();
        self.cost -= held.cost();
        Some((position, held))
    }
}
