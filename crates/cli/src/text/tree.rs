//! A finding's fields, each with its bits.

use std::fmt::{self, Write};
use std::ops::Range;

use anstyle::Style;
use gamewire::Finding;
use gamewire::gamewire_core::__private::Escaped;
use gamewire::gamewire_core::inspect::MASK;
use gamewire::gamewire_core::protocol::BitOrder;
use gamewire::gamewire_core::trace::Node;

use super::line::shown_error;
use super::{Look, Paint};

/// A field that touches more bytes has only its range, as its bits would not fit a line.
const MOST_DRAWN_BYTES: usize = 5;

struct Tree<'a> {
    data: &'a [u8],
    order: BitOrder,
    look: Look,
    /// Whether names take the colours of the dump below.
    keys_dump: bool,
    range_width: usize,
    reason: Option<String>,
    spans_seen: usize,
}

pub(super) fn write(
    finding: &Finding<'_>,
    look: Look,
    keys_dump: bool,
    out: &mut String,
) -> fmt::Result {
    let (Some(tree), Some(game)) = (finding.tree, finding.game) else { return Ok(()) };
    let reason = shown_error(finding, look.redact)
        .map(|it| Escaped::bare(&it.kind().to_string()).to_string());
    // An anonymised finding has no bytes.
    let end =
        tree.nodes().iter().map(|node| node.bits.end).fold(finding.data.len() * 8, usize::max);
    let range_width = end.to_string().len();
    let mut writer = Tree {
        data: finding.data,
        order: game.bit_order,
        look,
        keys_dump,
        range_width,
        reason,
        spans_seen: 0,
    };
    tree.nodes().iter().try_for_each(|node| writer.write(node, 0, out))
}

impl Tree<'_> {
    fn write(&mut self, node: &Node, depth: usize, out: &mut String) -> fmt::Result {
        let (palette, width) = (self.look.palette, self.range_width);
        let is_span =
            !node.bits.is_empty() && node.children.iter().all(|child| child.bits.is_empty());
        let style =
            if is_span && self.keys_dump { palette.span(self.spans_seen) } else { Style::new() };
        self.spans_seen += usize::from(is_span);

        let Range { start, end } = node.bits;
        let range =
            if start == end { String::new() } else { format!("{start:>width$}..{end:<width$}") };
        write!(
            out,
            "    {:1$}  {2:3$}",
            Paint(palette.faint(), range),
            2 * width + 2,
            "",
            depth * 2
        )?;
        let is_withheld = self.look.redact && (node.sensitive || node.value.is_none());
        if is_span && !is_withheld && !node.broken && !self.data.is_empty() {
            self.draw_bits(&node.bits, out)?;
        }
        write!(out, "{}", Paint(style, &node.name))?;
        match &node.value {
            Some(_) if is_withheld => write!(out, ": {MASK}")?,
            Some(value) => write!(out, ": {value}")?,
            None => {}
        }
        if let (true, Some(reason)) = (node.broken && node.children.is_empty(), &self.reason) {
            write!(out, "  {}", Paint(palette.error(), format_args!("<- {reason}")))?;
        }
        writeln!(out)?;
        node.children.iter().try_for_each(|child| self.write(child, depth + 1, out))
    }

    /// Draws a field that is not whole bytes as Wireshark does: its bytes as one number in the
    /// protocol's order, with a dot for each bit of another field.
    fn draw_bits(&self, bits: &Range<usize>, out: &mut String) -> fmt::Result {
        let bytes = bits.start / 8..bits.end.div_ceil(8);
        if bytes.len() * 8 == bits.len() || bytes.len() > MOST_DRAWN_BYTES {
            return Ok(());
        }
        for column in 0..bytes.len() * 8 {
            let (bit, shift) = match self.order {
                BitOrder::MostFirst => (bytes.start * 8 + column, 7 - column % 8),
                BitOrder::LeastFirst => (bytes.end * 8 - 1 - column, 7 - column % 8),
            };
            out.push(match self.data.get(bit / 8).filter(|_| bits.contains(&bit)) {
                Some(byte) => char::from(b'0' + (byte >> shift & 1)),
                None => '.',
            });
            if column % 4 == 3 {
                out.push(' ');
            }
        }
        write!(out, "= ")
    }
}
