//! A tree as one flat list, which takes no allocation for each field.

use std::ops::Range;

use super::Node;

const KEPT_ENTRIES: usize = 32;
const KEPT_VALUE_BYTES: usize = 512;

/// The nodes of a tree in wire order, each before its children.
#[derive(Clone, Debug, Default)]
pub(super) struct Outline {
    pub(super) entries: Vec<Entry>,
    /// The texts of all their values.
    pub(super) values: String,
}

/// A [`Node`] without its children.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub(super) name: Name,
    /// What it is of the field that it is named after, such as the `count`.
    pub(super) part: &'static str,
    pub(super) bits: Range<usize>,
    /// Its place in the outline's `values`.
    pub(super) value: Option<Range<u32>>,
    pub(super) depth: u16,
    pub(super) sensitive: bool,
    pub(super) broken: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Name {
    Field(&'static str),
    Item(usize),
}

impl Entry {
    pub(super) fn new(name: Name, bits: Range<usize>, depth: u16, sensitive: bool) -> Self {
        Self { name, part: "", bits, value: None, depth, sensitive, broken: false }
    }

    fn write_name(&self, out: &mut String) {
        match self.name {
            Name::Field(name) => out.push_str(name),
            Name::Item(index) => out.extend(["[", itoa::Buffer::new().format(index), "]"]),
        }
        if !self.part.is_empty() {
            out.extend([".", self.part]);
        }
    }
}

/// Each of the outermost entries, with all those inside it.
pub(super) fn families(mut entries: &[Entry]) -> impl Iterator<Item = (&Entry, &[Entry])> + Clone {
    std::iter::from_fn(move || {
        let first = entries.split_off_first()?;
        let count = entries.iter().take_while(|entry| entry.depth > first.depth).count();
        Some((first, entries.split_off(..count)?))
    })
}

impl Outline {
    /// Becomes a copy. It keeps its buffers unless they are of an unusual size, so that an outline which is
    /// used again and again does not hold the memory of the largest.
    pub(super) fn refill(&mut self, source: &Self) {
        if self.entries.capacity() > KEPT_ENTRIES || self.values.capacity() > KEPT_VALUE_BYTES {
            *self = Self::default();
        }
        self.entries.clone_from(&source.entries);
        self.values.clone_from(&source.values);
    }

    pub(super) fn to_nodes(&self) -> Vec<Node> {
        self.nodes_of(&self.entries)
    }

    fn nodes_of(&self, entries: &[Entry]) -> Vec<Node> {
        let node = |(entry, inner): (&Entry, &[Entry])| {
            let (mut name, &Entry { sensitive, broken, .. }) = (String::new(), entry);
            entry.write_name(&mut name);
            let value = entry.value.as_ref().map(|it| it.start as usize..it.end as usize);
            let value = value.and_then(|place| self.values.get(place)).map(str::to_owned);
            let (bits, children) = (entry.bits.clone(), self.nodes_of(inner));
            Node { name, bits, value, sensitive, broken, children }
        };
        families(entries).map(node).collect()
    }
}

/// Calls `visit` with the path and the bits of each span among `entries`, whose parent's is `path`.
pub(super) fn visit_spans(
    entries: &[Entry],
    path: &mut String,
    visit: &mut impl FnMut(&str, Range<usize>),
) {
    let parent = path.len();
    for (entry, inner) in families(entries).filter(|(entry, _)| !entry.bits.is_empty()) {
        if parent > 0 && matches!(entry.name, Name::Field(_)) {
            path.push('.');
        }
        entry.write_name(path);
        if families(inner).all(|(child, _)| child.bits.is_empty()) {
            visit(path, entry.bits.clone());
        } else {
            visit_spans(inner, path, visit);
        }
        path.truncate(parent);
    }
}
