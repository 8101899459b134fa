//! The items of Wireshark's tree, as the plug-in reads them.
//!
//! An item is a line with tabs between its *kind*, its offset, its length, its value and a remark. The
//! remark goes after the item's label, or in its place if it starts with `=`.
//!
//! A kind is all that many lines share, so that the plug-in takes it apart only once. It has the slot of
//! the item's parent, the slot that the item goes into, its source, what it shows, and the number of a
//! hidden field that gets the same value.

use std::fmt::{self, Display, Write};

use super::places::Place;

/// Wireshark gives up on a frame with very many items, and nobody could read them.
const MOST_LINES: usize = 50_000;

/// The slot of the tree itself.
pub(super) const ROOT: usize = 0;

#[derive(Clone, Copy)]
pub(super) enum Shown {
    /// The field with this number.
    Field(usize),
    /// The protocol that the value names.
    Protocol,
    Text,
    Error,
    Warning,
    Nothing,
}

#[derive(Clone, Copy)]
pub(super) struct Item {
    pub(super) parent: usize,
    pub(super) slot: usize,
    pub(super) shown: Shown,
    pub(super) hidden: Option<usize>,
}

#[derive(Default)]
pub(super) struct Lines {
    pub(super) text: String,
    count: usize,
}

impl Shown {
    pub(super) fn under(self, parent: usize) -> Item {
        Item { parent, slot: parent + 1, shown: self, hidden: None }
    }
}

impl Display for Shown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Field(number) => return number.fmt(f),
            Self::Protocol => "protocol",
            Self::Text => "text",
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Nothing => "nothing",
        })
    }
}

impl Item {
    pub(super) fn hiding(self, hidden: Option<usize>) -> Self {
        Self { hidden, ..self }
    }
}

impl Lines {
    /// Neither the value nor the remark may hold a tab or a line feed.
    pub(super) fn add(
        &mut self,
        item: Item,
        place: &Place,
        value: impl Display,
        remark: impl Display,
    ) {
        self.count += 1;
        if self.count < MOST_LINES {
            self.write(item, place, &value, &remark);
        } else if self.count == MOST_LINES {
            let reason = format!(
                "this frame passes the limit of {MOST_LINES} items; `gamewire dissect -V` shows them all"
            );
            self.write(Shown::Warning.under(ROOT), place, &reason, &"");
        }
    }

    fn write(
        &mut self,
        item: Item,
        Place { source, bytes }: &Place,
        value: &dyn Display,
        remark: &dyn Display,
    ) {
        let Item { parent, slot, shown, hidden } = item;
        let (hidden, start, length) = (hidden.unwrap_or(0), bytes.start, bytes.len());
        // Writing to a `String` cannot fail.
        writeln!(
            self.text,
            "{parent} {slot} {source} {shown} {hidden}\t{start}\t{length}\t{value}\t{remark}"
        )
        .ok();
    }
}
