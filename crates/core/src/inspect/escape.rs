//! Text from the wire, made safe for a terminal.

use std::fmt::{self, Write};

/// Shows text with Rust's escapes for all that a terminal would act on or hide. Combining marks stay
/// on their letters, as Thai and Devanagari need.
#[derive(Clone, Copy, Debug)]
pub struct Escaped<'a> {
    text: &'a str,
    /// What Rust would escape too, but is left as it is.
    spared: &'static [char],
}

impl<'a> Escaped<'a> {
    /// For text that stands between double quotes.
    pub const fn in_quotes(text: &'a str) -> Self {
        Self { text, spared: &['\''] }
    }

    /// For a sentence, whose quotes and backslashes need no escapes.
    pub const fn bare(text: &'a str) -> Self {
        Self { text, spared: &['\'', '"', '\\'] }
    }
}

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.text.bytes().all(|byte| matches!(byte, b' '..=b'~') && !b"\"\\".contains(&byte)) {
            return f.write_str(self.text);
        }
        self.text.split_inclusive(self.spared).try_for_each(|piece| {
            let before = piece.strip_suffix(self.spared).unwrap_or(piece);
            before.escape_debug().try_for_each(|letter| f.write_char(letter))?;
            f.write_str(&piece[before.len()..])
        })
    }
}
