use std::cell::RefCell;
use std::ops::Range;

use super::{Node, Tree};
use crate::Context;
use crate::codec::Scope;
use crate::inspect::{Inspect, View};

/// Builds the [`Tree`] of one message while it is read. One that is switched off does nothing.
#[derive(Debug, Default)]
pub struct Tracer(Option<Box<RefCell<Progress>>>);

#[derive(Debug, Default)]
struct Progress {
    done: Vec<Node>,
    open: Vec<Open>,
}

#[derive(Debug)]
struct Open {
    node: Node,
    flattened: bool,
    /// Where its value ends, if padding follows that.
    padding_from: Option<usize>,
}

impl Tracer {
    /// A tracer that is switched on or off.
    #[inline]
    pub fn new(on: bool) -> Self {
        Self(on.then(Box::default))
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
            progress.borrow_mut().span(name, bits, value);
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
    pub(crate) fn enter_field(&self, name: &str, secret: bool, flattened: bool, start: usize) {
        let Some(progress) = &self.0 else { return };
        let (mut progress, name) = (progress.borrow_mut(), name.to_owned());
        let sensitive = secret || progress.is_in_secret();
        let node = Node { name, bits: start..start, sensitive, ..Node::default() };
        progress.open.push(Open { node, flattened, padding_from: None });
    }

    #[cold]
    pub(crate) fn enter_item(&self, index: usize, start: usize) {
        self.enter_field(&format!("[{index}]"), false, false, start);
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

    /// Splits what has been read of the innermost open field off as a sibling before it.
    #[cold]
    pub(crate) fn prefix(&self, name: &'static str, end: usize, value: View<'_>) {
        let Some(progress) = &self.0 else { return };
        let mut progress = progress.borrow_mut();
        let Some(mut open) = progress.open.pop() else {
            let start = progress.done.last().map_or(0, |node| node.bits.end);
            return progress.span(name, start..end, value);
        };
        let name = format!("{}.{name}", open.node.name);
        let prefix = leaf(name, open.node.bits.start..end, value, open.node.sensitive);
        progress.siblings().push(prefix);
        open.node.bits = end..end;
        progress.open.push(open);
    }
}

impl Progress {
    fn is_in_secret(&self) -> bool {
        self.open.last().is_some_and(|open| open.node.sensitive)
    }

    fn siblings(&mut self) -> &mut Vec<Node> {
        self.open.last_mut().map_or(&mut self.done, |open| &mut open.node.children)
    }

    #[cold]
    fn span(&mut self, name: &'static str, bits: Range<usize>, value: View<'_>) {
        if !bits.is_empty() {
            let node = leaf(name.to_owned(), bits, value, self.is_in_secret());
            self.siblings().push(node);
        }
    }

    fn leave(&mut self, end: usize, value: View<'_>) {
        let Some(Open { node, flattened, padding_from }) = self.open.pop() else { return };
        let padding = padding_from
            .filter(|&start| start < end)
            .map(|start| leaf(format!("{}.padding", node.name), start..end, View::Absent, false));
        self.close(node, flattened, padding_from.unwrap_or(end), value);
        self.siblings().extend(padding);
    }

    fn close(&mut self, mut node: Node, flattened: bool, end: usize, value: View<'_>) {
        node.bits.end = end;
        match value {
            View::Absent | View::Bytes([]) if node.bits.is_empty() => return,
            View::Choice(member, _) if !node.children.is_empty() => {
                node.value = Some(member.to_owned());
            }
            _ if node.children.is_empty() => {
                node = leaf(node.name, node.bits, value, node.sensitive);
            }
            _ => {}
        }
        self.add(node, flattened);
    }

    fn add(&mut self, node: Node, flattened: bool) {
        if flattened && !node.children.is_empty() {
            self.siblings().extend(node.children);
        } else {
            self.siblings().push(node);
        }
    }

    #[cold]
    fn finish(mut self) -> Tree {
        while let Some(Open { mut node, flattened, .. }) = self.open.pop() {
            node.broken = true;
            node.bits.end = node.children.last().map_or(node.bits.start, |last| last.bits.end);
            self.add(node, flattened);
        }
        Tree { nodes: self.done }
    }
}

fn leaf(name: String, bits: Range<usize>, value: View<'_>, secret: bool) -> Node {
    let sensitive = secret || value.may_hold_secret();
    let value = (!matches!(value, View::Absent)).then(|| value.to_string());
    Node { name, bits, value, sensitive, ..Node::default() }
}
