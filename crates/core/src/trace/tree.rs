use std::ops::Range;

/// The fields of one message with their bits, in wire order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tree {
    pub(super) nodes: Vec<Node>,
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
    /// The outermost fields.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The same, for replacing their values.
    #[doc(hidden)]
    pub fn nodes_mut(&mut self) -> &mut [Node] {
        &mut self.nodes
    }

    /// The innermost fields that have bits. They cover the bytes with no gap and no overlap.
    pub fn spans(&self) -> Vec<Span> {
        let mut spans = Vec::new();
        collect_spans(&self.nodes, "", &mut spans);
        spans
    }

    /// Adds what decoding did not reach, up to bit `end`, to the field that it failed in.
    pub(crate) fn mark_unread(&mut self, end: usize) {
        mark_unread(&mut self.nodes, 0, end);
    }

    /// Counts from the byte that `bits` start in, and accounts for the neighbours' bits in the
    /// first and last byte.
    pub(crate) fn crop(&mut self, bits: Range<usize>) {
        let outside = |name: &str, bits: Range<usize>| {
            (!bits.is_empty()).then(|| Node { name: name.to_owned(), bits, ..Node::default() })
        };
        let first = bits.start / 8 * 8;
        self.nodes.splice(0..0, outside("(before)", first..bits.start));
        self.nodes.extend(outside("(after)", bits.end..bits.end.next_multiple_of(8)));
        shift_back(&mut self.nodes, first);
    }
}

fn collect_spans(nodes: &[Node], parent: &str, spans: &mut Vec<Span>) {
    for node in nodes.iter().filter(|node| !node.bits.is_empty()) {
        let dot = if parent.is_empty() || node.name.starts_with('[') { "" } else { "." };
        let path = format!("{parent}{dot}{}", node.name);
        if node.children.iter().all(|child| child.bits.is_empty()) {
            spans.push(Span { path, bits: node.bits.clone() });
        } else {
            collect_spans(&node.children, &path, spans);
        }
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

fn shift_back(nodes: &mut [Node], bits: usize) {
    for node in nodes {
        node.bits = node.bits.start.saturating_sub(bits)..node.bits.end.saturating_sub(bits);
        shift_back(&mut node.children, bits);
    }
}
