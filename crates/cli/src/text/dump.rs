//! A finding's bytes, coloured by field.

use std::fmt::{self, Write};

use anstyle::Style;
use gamewire::gamewire_core::trace::Tree;
use gamewire::{Content, Finding};

use super::{Look, Paint};

const ROW_BYTES: usize = 16;

pub(super) fn write(
    finding: &Finding<'_>,
    Look { palette, redact }: Look,
    out: &mut String,
) -> fmt::Result {
    if finding.is_redacted() || redact && !finding.data.is_empty() {
        return writeln!(out, "    {}", Paint(palette.faint(), "(the bytes are withheld)"));
    }
    let spans = finding.tree.map(Tree::spans).unwrap_or_default();
    let broken_byte = match finding.content {
        Content::Error(error) => error.bit().map(|bit| bit / 8),
        _ => None,
    };
    // A byte that several fields share takes the colour of the first.
    let style = |index: usize| match spans.partition_point(|span| span.bits.end <= index * 8) {
        _ if broken_byte == Some(index) => palette.error(),
        span if span < spans.len() => palette.span(span),
        _ => Style::new(),
    };
    for (row, bytes) in finding.data.chunks(ROW_BYTES).enumerate() {
        let first = row * ROW_BYTES;
        write!(out, "    {} ", Paint(palette.faint(), format_args!("{first:04x}")))?;
        for (index, byte) in (first..).zip(bytes) {
            write!(out, " {}", Paint(style(index), format_args!("{byte:02x}")))?;
        }
        write!(out, "{:1$}", "", (ROW_BYTES - bytes.len()) * 3 + 3)?;
        for (index, &byte) in (first..).zip(bytes) {
            write!(
                out,
                "{}",
                Paint(style(index), if byte.is_ascii_graphic() { byte.into() } else { '.' })
            )?;
        }
        writeln!(out)?;
        // An error at the very end points just past the last byte.
        let is_here = |byte: &usize| (*byte).min(finding.data.len() - 1) / ROW_BYTES == row;
        if let Some(byte) = broken_byte.filter(is_here) {
            writeln!(out, "{:1$}{2}", "", 10 + (byte - first) * 3, Paint(palette.error(), "^^"))?;
        }
    }
    Ok(())
}
