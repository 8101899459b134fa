//! Players' text in a picture.

use std::fmt::{self, Write};

use gamewire_core::__private::Escaped;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// The width of a letter, at 12 pixels of any of the usual fonts of fixed width.
const COLUMN: f64 = 7.3;

/// Text that shows what it holds and does nothing else. It is displayed as XML.
#[derive(Debug)]
pub(super) struct Text(String);

impl Text {
    /// Spells out all that XML forbids or that turns the direction of writing, and cuts what is too wide.
    pub(super) fn new(text: &str, most_columns: usize) -> Self {
        let (mut text, mut columns) = (Escaped::bare(text).to_string(), 0);
        // A combining mark counts too, or a heap of them would have no bound.
        let end = text.char_indices().find(|(_, letter)| {
            columns += letter.width().unwrap_or(1).max(1);
            columns > most_columns
        });
        if let Some((end, _)) = end {
            text.replace_range(end.., "…");
        }
        Self(text)
    }

    /// In pixels.
    pub(super) fn width(&self) -> f64 {
        self.0.width() as f64 * COLUMN
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match letter {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            _ => f.write_char(letter),
        })
    }
}
