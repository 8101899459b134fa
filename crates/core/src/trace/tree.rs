use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

use super::outline::{self, Entry, Name, Outline};

/// The fields of one message with their bits, in wire order.
#[derive(Default)]
pub struct Tree {
    /// It is emptied if the nodes are changed.
    outline: Outline,
    /// They are made from the outline when they are first asked for.
    nodes: OnceLock<Vec<Node>>,
}

/// One field of a [`Tree`], or a part that is no field: an id, a count, padding, a wrapper's body.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Node {
    /// Its name, such as `position`, `[2]` or `players.count`.
    pub name: String,
    /// Its bits, counted from the start of the message's bytes. A derived field has none.
    pub bits: Range<usize>,
    /// Its value as people read it, or the name of a union's member. A group has none.
    pub value: Option<String>,
    /// Whether the value or the bits could give a password or a key away.
    pub sensitive: bool,
    /// Whether decoding failed in it.
    pub broken: bool,
    /// What it is made of.
    pub children: Vec<Node>,
}

/// A run of bits that belongs to one field.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Span {
    /// The field, such as `players[5].ping`.
    pub path: String,
    /// Its bits, counted from the start of the message's bytes.
    pub bits: Range<usize>,
}

impl Tree {
    pub(super) fn of(outline: Outline) -> Self {
        Self { outline, nodes: OnceLock::new() }
    }

    /// The outermost fields.
    pub fn nodes(&self) -> &[Node] {
        self.nodes.get_or_init(|| self.outline.to_nodes())
    }

    /// The same, for replacing their values.
    #[doc(hidden)]
    pub fn nodes_mut(&mut self) -> &mut [Node] {
        self.change_nodes(|_| {});
        self.nodes.get_mut().map_or(&mut [], Vec::as_mut_slice)
    }

    fn change_nodes(&mut self, change: impl FnOnce(&mut Vec<Node>)) {
        let outline = std::mem::take(&mut self.outline);
        let mut nodes = self.nodes.take().unwrap_or_else(|| outline.to_nodes());
        change(&mut nodes);
        self.nodes = nodes.into();
    }

    /// The innermost fields that have bits. They cover the bytes with no gap and no overlap.
    pub fn spans(&self) -> Vec<Span> {
        let mut spans = Vec::new();
        self.visit_spans(&mut String::new(), |path, bits| {
            spans.push(Span { path: path.to_owned(), bits })
        });
        spans
    }

    /// Calls `visit` with the path and the bits of each of the [`spans`](Self::spans). The paths are put
    /// together in `room`, which is empty.
    #[doc(hidden)]
    pub fn visit_spans(&self, room: &mut String, mut visit: impl FnMut(&str, Range<usize>)) {
        match &self.outline.entries[..] {
            [] => visit_spans(self.nodes(), room, &mut visit),
            entries => outline::visit_spans(entries, room, &mut visit),
        }
    }

    /// Adds what decoding did not reach, up to bit `end`, to the field that it failed in.
    pub(crate) fn mark_unread(&mut self, end: usize) {
        self.change_nodes(|nodes| mark_unread(nodes, 0, end));
    }

    /// Counts from the byte that `bits` start in, and accounts for the neighbours' bits in the
    /// first and last byte. The tree is fresh from its tracer.
    pub(crate) fn crop(&mut self, bits: Range<usize>) {
        let outside = |name: &'static str, bits: Range<usize>| {
            (!bits.is_empty()).then(|| Entry::new(Name::Field(name), bits, 0, false))
        };
        let (first, entries) = (bits.start / 8 * 8, &mut self.outline.entries);
        outside("(before)", first..bits.start).into_iter().for_each(|it| entries.insert(0, it));
        entries.extend(outside("(after)", bits.end..bits.end.next_multiple_of(8)));
        for Entry { bits, .. } in entries {
            *bits = bits.start.saturating_sub(first)..bits.end.saturating_sub(first);
        }
    }
}

impl Clone for Tree {
    fn clone(&self) -> Self {
        Self { outline: self.outline.clone(), nodes: self.nodes.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.outline.refill(&source.outline);
        self.nodes.clone_from(&source.nodes);
    }
}

impl fmt::Debug for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tree").field("nodes", &self.nodes()).finish()
    }
}

impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        self.nodes() == other.nodes()
    }
}

impl Eq for Tree {}

fn visit_spans(nodes: &[Node], path: &mut String, visit: &mut impl FnMut(&str, Range<usize>)) {
    let parent = path.len();
    for node in nodes.iter().filter(|node| !node.bits.is_empty()) {
        path.extend([if parent == 0 || node.name.starts_with('[') { "" } else { "." }, &node.name]);
        if node.children.iter().all(|child| child.bits.is_empty()) {
            visit(path, node.bits.clone());
        } else {
            visit_spans(&node.children, path, visit);
        }
        path.truncate(parent);
    }
}

fn mark_unread(nodes: &mut Vec<Node>, start: usize, end: usize) {
    // A wrapper's stated length may reach past the bytes that are there.
    nodes.retain(|node| node.bits.start <= end);
    match nodes.last_mut() {
        Some(last) if last.broken || last.bits.end > end => {
            (last.broken, last.bits.end) = (true, end);
            if !last.children.is_empty() {
                mark_unread(&mut last.children, last.bits.start, end);
            }
        }
        last => {
            let bits = last.map_or(start, |last| last.bits.end)..end;
            nodes.push(Node { name: "(unread)".to_owned(), bits, broken: true, ..Node::default() });
        }
    }
}
