//! The items of Wireshark's tree, as the plug-in reads them.
//!
//! An item is a line with tabs between its *kind*, its offset, its length, its value and a remark. The
//! remark goes after the item's label, or in its place if it starts with `=`.
//!
//! A kind is all that many lines share, so that the plug-in takes it apart only once. It has the slot of
//! the item's parent, the slot that the item goes into, its source, what it shows, and the number of a
//! hidden field that gets the same value.

use std::fmt::Display;
use std::io::Write;

use gamewire::gamewire_core::record::json::write_integer;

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
    pub(super) text: Vec<u8>,
    count: usize,
}

impl Shown {
    pub(super) fn under(self, parent: usize) -> Item {
        Item { parent, slot: parent + 1, shown: self, hidden: None }
    }

    fn write(self, out: &mut Vec<u8>) {
        out.extend_from_slice(match self {
            Self::Field(number) => return write_integer(out, " ", number),
            Self::Protocol => b" protocol",
            Self::Text => b" text",
            Self::Error => b" error",
            Self::Warning => b" warning",
            Self::Nothing => b" nothing",
        });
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
        let out = &mut self.text;
        // There are ten lines to a record, and `write!` is slow over their numbers.
        for (before, number) in [("", parent), (" ", slot), (" ", *source)] {
            write_integer(out, before, number);
        }
        shown.write(out);
        for (before, number) in
            [(" ", hidden.unwrap_or(0)), ("\t", bytes.start), ("\t", bytes.len())]
        {
            write_integer(out, before, number);
        }
        // Writing to a `Vec` cannot fail.
        writeln!(out, "\t{value}\t{remark}").ok();
    }
}
