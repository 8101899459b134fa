use std::cell::RefCell;
use std::ops::Range;

use super::Tree;
use super::outline::{Entry, Name, Outline, families};
use crate::Context;
use crate::codec::Scope;
use crate::inspect::{Inspect, Shown, View};

/// Most messages have fewer fields.
const USUAL_ENTRIES: usize = 12;

/// Builds the [`Tree`] of one message while it is read. One that is switched off does nothing.
#[derive(Debug, Default)]
pub struct Tracer(Option<Box<RefCell<Progress>>>);

#[derive(Debug)]
struct Progress {
    outline: Outline,
    open: Vec<Open>,
    has_values: bool,
}

/// A field that has been entered and not left.
#[derive(Debug)]
struct Open {
    /// Its index in the outline. All entries after it are inside it.
    at: usize,
    flattened: bool,
    /// Where its value ends, if padding follows that.
    padding_from: Option<usize>,
}

impl Tracer {
    /// A tracer that is switched on or off.
    #[inline]
    pub fn new(on: bool) -> Self {
        if on { Self::switched_on(true) } else { Self(None) }
    }

    /// Without values it is much faster, and its tree is good for the spans.
    #[cold]
    pub(crate) fn switched_on(has_values: bool) -> Self {
        let outline = Outline { entries: Vec::with_capacity(USUAL_ENTRIES), ..Outline::default() };
        Self(Some(Box::new(RefCell::new(Progress { outline, open: Vec::new(), has_values }))))
    }

    /// A scope that traces into this, if it is switched on.
    #[inline(always)]
    pub fn scope<'a>(&'a self, context: &'a Context) -> Scope<'a> {
        Scope::traced(context, self.0.is_some().then_some(self))
    }

    /// Adds a part that was read without a [`Source`](crate::codec::Source).
    #[inline(always)]
    pub fn span(&self, name: &'static str, bits: Range<usize>, value: View<'_>) {
        if let Some(progress) = &self.0 {
            progress.borrow_mut().span(name, "", bits, value);
        }
    }

    /// The tree, if the tracer is switched on. Fields that were not finished are marked broken.
    #[inline]
    pub fn finish(self) -> Option<Tree> {
        self.0.map(|progress| progress.into_inner().finish())
    }

    // The label comes in parts: as one struct, callers would build it in memory even when not
    // tracing.
    #[cold]
    pub(crate) fn enter_field(
        &self,
        name: &'static str,
        secret: bool,
        flattened: bool,
        start: usize,
    ) {
        if let Some(progress) = &self.0 {
            progress.borrow_mut().enter(Name::Field(name), secret, flattened, start);
        }
    }

    #[cold]
    pub(crate) fn enter_item(&self, index: usize, start: usize) {
        if let Some(progress) = &self.0 {
            progress.borrow_mut().enter(Name::Item(index), false, false, start);
        }
    }

    /// Ends the innermost open field.
    #[cold]
    pub(crate) fn leave(&self, end: usize, value: &dyn Inspect) {
        if let Some(progress) = &self.0 {
            progress.borrow_mut().leave(end, value.view());
        }
    }

    /// Ends the innermost open field, and hands its value back. Borrowing the value instead would
    /// keep it out of registers even when nothing is traced.
    #[cold]
    #[inline(never)]
    pub(crate) fn leave_with<T: Inspect>(&self, end: usize, value: T) -> T {
        self.leave(end, &value);
        value
    }

    /// Notes that the innermost open field has only padding from this bit on.
    #[cold]
    pub(crate) fn padding_from(&self, bit: usize) {
        let Some(progress) = &self.0 else { return };
        if let Some(open) = progress.borrow_mut().open.last_mut() {
            open.padding_from = Some(bit);
        }
    }

    /// Adds the count of a list that is yet to come.
    pub(crate) fn count_of(&self, list: &'static str, bits: Range<usize>, count: u64) {
        if let Some(progress) = &self.0 {
            progress.borrow_mut().span(list, "count", bits, View::Unsigned(count));
        }
    }

    /// Splits what has been read of the innermost open field off as a sibling before it.
    #[cold]
    pub(crate) fn prefix(&self, name: &'static str, end: usize, value: View<'_>) {
        let Some(progress) = &self.0 else { return };
        let progress = &mut *progress.borrow_mut();
        let Some(open) = progress.open.last_mut() else {
            let start = end_of_last(&progress.outline.entries).unwrap_or(0);
            return progress.span(name, "", start..end, value);
        };
        let (at, entries) = (open.at, &mut progress.outline.entries);
        let bits = std::mem::replace(&mut entries[at].bits, end..end).start..end;
        entries.insert(at, Entry { part: name, bits, ..entries[at].clone() });
        open.at += 1;
        progress.set_value(at, value);
    }
}

impl Progress {
    /// Adds an entry inside the innermost open field, and gives its index.
    fn push(&mut self, name: Name, bits: Range<usize>, is_secret: bool) -> usize {
        let entries = &mut self.outline.entries;
        let sensitive =
            is_secret || self.open.last().is_some_and(|open| entries[open.at].sensitive);
        entries.push(Entry::new(name, bits, self.open.len() as u16, sensitive));
        entries.len() - 1
    }

    fn enter(&mut self, name: Name, is_secret: bool, flattened: bool, start: usize) {
        let at = self.push(name, start..start, is_secret);
        self.open.push(Open { at, flattened, padding_from: None });
    }

    #[cold]
    fn span(
        &mut self,
        name: &'static str,
        part: &'static str,
        bits: Range<usize>,
        value: View<'_>,
    ) {
        if !bits.is_empty() {
            let at = self.push(Name::Field(name), bits, false);
            self.outline.entries[at].part = part;
            self.set_value(at, value);
        }
    }

    /// Gives an entry with no children its value.
    fn set_value(&mut self, at: usize, value: View<'_>) {
        self.outline.entries[at].sensitive |= !self.has_values || value.may_hold_secret();
        if self.has_values && !matches!(value, View::Absent) {
            // Writing to a `String` cannot fail.
            self.set_text(at, |text| Shown::new(value, false).write_to(text).unwrap_or_default());
        }
    }

    fn set_text(&mut self, at: usize, write: impl FnOnce(&mut String)) {
        let Outline { entries, values } = &mut self.outline;
        let start = values.len() as u32;
        write(values);
        entries[at].value = Some(start..values.len() as u32);
    }

    fn leave(&mut self, end: usize, value: View<'_>) {
        let Some(Open { at, flattened, padding_from }) = self.open.pop() else { return };
        let entries = &mut self.outline.entries;
        let (&Entry { name, depth, .. }, has_children) = (&entries[at], entries.len() > at + 1);
        entries[at].bits.end = padding_from.unwrap_or(end);
        match value {
            View::Absent | View::Bytes([]) if entries[at].bits.is_empty() => entries.truncate(at),
            _ if !has_children => self.set_value(at, value),
            _ if flattened => self.flatten(at),
            View::Choice(member, _) => self.set_text(at, |text| text.push_str(member)),
            _ => {}
        }
        if let Some(start) = padding_from.filter(|&start| start < end) {
            let padding = Entry::new(name, start..end, depth, false);
            self.outline.entries.push(Entry { part: "padding", ..padding });
        }
    }

    /// Puts all that is inside an entry in its place.
    fn flatten(&mut self, at: usize) {
        self.outline.entries.remove(at);
        self.outline.entries[at..].iter_mut().for_each(|entry| entry.depth -= 1);
    }

    #[cold]
    fn finish(mut self) -> Tree {
        while let Some(Open { at, flattened, .. }) = self.open.pop() {
            let reached = end_of_last(&self.outline.entries[at + 1..]);
            let entry = &mut self.outline.entries[at];
            (entry.broken, entry.bits.end) = (true, reached.unwrap_or(entry.bits.start));
            if flattened && reached.is_some() {
                self.flatten(at);
            }
        }
        Tree::of(self.outline)
    }
}

/// Where the last of the outermost entries ends.
fn end_of_last(entries: &[Entry]) -> Option<usize> {
    families(entries).last().map(|(last, _)| last.bits.end)
}
