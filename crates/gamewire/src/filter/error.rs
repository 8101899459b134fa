use std::fmt::Display;
use std::ops::Range;

use gamewire_core::__private::Escaped;

/// A mistake in the text of a filter, a path or a moment.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("column {column}: {reason}")]
#[non_exhaustive]
pub struct FilterError {
    /// What is wrong, and what may have been meant. It is safe to print in a terminal.
    pub reason: String,
    /// The bytes of the text that it is about. They are none where something is missing.
    pub place: Range<usize>,
    /// The character that those start at, from 1.
    pub column: usize,
}

/// A part of the text, which knows its place for the sake of errors.
#[derive(Clone, Copy, Debug)]
pub(super) struct Word<'a> {
    pub(super) before: &'a str,
    pub(super) text: &'a str,
}

impl<'a> Word<'a> {
    pub(super) fn new(whole: &'a str, place: Range<usize>) -> Self {
        let before = whole.get(..place.start).unwrap_or(whole);
        Self { before, text: whole.get(place).unwrap_or_default() }
    }

    pub(super) fn error(self, reason: impl Display) -> FilterError {
        FilterError {
            reason: Escaped::bare(&reason.to_string()).to_string(),
            place: self.before.len()..self.before.len() + self.text.len(),
            column: self.before.chars().count() + 1,
        }
    }

    /// Refuses the word if it brings a count past its limit.
    pub(super) fn within(self, what: &str, count: usize, limit: usize) -> Result<(), FilterError> {
        if count <= limit {
            return Ok(());
        }
        Err(self.error(format_args!("this passes the limit of {limit} {what}")))
    }
}
