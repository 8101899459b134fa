//! Findings as text for people.

mod dump;
mod line;
mod palette;
mod place;
mod table;
mod tree;

use std::fmt;

use gamewire::{Finding, Source};

use self::line::Lines;
pub(crate) use self::line::{summary, summary_within};
pub(crate) use self::palette::{Paint, Palette};
pub(crate) use self::table::{Align, Table};
use crate::arguments::{Clock, View};

/// The settings that the line, the tree and the dump share.
#[derive(Clone, Copy)]
struct Look {
    palette: Palette,
    redact: bool,
}

#[derive(Clone)]
pub(crate) struct Writer {
    look: Look,
    lines: Lines,
    tree: bool,
    bytes: bool,
    text: String,
}

impl Writer {
    pub(crate) fn new(view: &View, palette: Palette, indents: bool, clock: Clock) -> Self {
        let look = Look { palette, redact: view.redact };
        let (tree, lines) = (view.tree || view.spans, Lines::new(view.wide, indents, clock));
        Self { look, lines, tree, bytes: view.bytes, text: String::new() }
    }

    pub(crate) fn write(&mut self, finding: &Finding<'_>, out: &mut Vec<u8>) {
        self.text.clear();
        // Writing to a `String` cannot fail.
        self.compose(finding).ok();
        out.extend_from_slice(self.text.as_bytes());
    }

    /// Changes as [`write`](Self::write) would.
    #[inline]
    pub(crate) fn pass(&mut self, finding: &Finding<'_>) {
        self.lines.places.pass(finding);
    }

    fn compose(&mut self, finding: &Finding<'_>) -> fmt::Result {
        let look = Look { redact: self.look.redact || finding.is_redacted(), ..self.look };
        let has_tree = self.tree
            && finding.source == Source::Bytes
            && !(look.redact && finding.may_be_misframed);
        self.lines.write(finding, look, !has_tree, &mut self.text)?;
        if has_tree {
            tree::write(finding, look, self.bytes, &mut self.text)?;
        }
        if self.bytes {
            dump::write(finding, look, &mut self.text)?;
        }
        if self.tree || self.bytes {
            self.text.push('\n');
        }
        Ok(())
    }
}

pub(crate) fn byte_count(bytes: u64) -> String {
    indicatif::HumanBytes(bytes).to_string()
}

#[inline]
fn push_spaces(count: usize, out: &mut String) {
    const SPACES: &str = "                                ";
    (0..count / SPACES.len()).for_each(|_| out.push_str(SPACES));
    out.push_str(&SPACES[..count % SPACES.len()]);
}
