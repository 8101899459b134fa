//! A text as lines of words, each of which knows its place for the sake of errors.

use std::fmt::Display;

use gamewire_core::__private::Escaped;
use gamewire_core::record::suggestion;

use crate::limits::LAYOUT_NAME_BYTES;

/// A mistake in the text of some layouts.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {reason}")]
#[non_exhaustive]
pub struct LayoutsError {
    /// What is wrong, and what may have been meant. It is safe to print in a terminal.
    pub reason: String,
    /// The line, from 1.
    pub line: usize,
    /// The character in it, from 1.
    pub column: usize,
}

impl LayoutsError {
    /// An error just behind `text`.
    pub(super) fn at_end(text: &str, reason: impl Display) -> Self {
        let (number, line) = text.split('\n').enumerate().last().unwrap_or_default();
        Word { line, number: number + 1, text: line }.end().error(reason)
    }
}

pub(super) type Parsed<T> = Result<T, LayoutsError>;

/// A part of a line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Word<'a> {
    line: &'a str,
    pub(super) number: usize,
    pub(super) text: &'a str,
}

/// A line that defines something: `HEAD: BODY # COMMENT`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    pub(super) head: Word<'a>,
    /// What follows the first colon, if there is one.
    pub(super) body: Option<Word<'a>>,
    pub(super) comment: &'a str,
}

/// The lines of `text` but for blank ones, comments and the titles of topics.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let numbered = text.trim_start_matches('\u{feff}').lines().zip(1..);
    numbered.filter_map(|(line, number)| {
        let (code, comment) = line.split_once('#').unwrap_or((line, ""));
        let (head, body) = Word { line, number, text: code.trim() }.split_at(':');
        let is_blank = code.trim().is_empty() || head.text.starts_with("==");
        (!is_blank).then_some(Line { head, body, comment: comment.trim() })
    })
}

impl<'a> Line<'a> {
    /// The words after the colon.
    pub(super) fn items(&self) -> Parsed<impl Iterator<Item = Word<'a>> + use<'a>> {
        self.body.map(Word::words).ok_or_else(|| self.head.end().error("a `:` is missing here"))
    }
}

impl<'a> Word<'a> {
    /// `text` is a part of this word's.
    pub(super) fn part(self, text: &'a str) -> Self {
        Self { text, ..self }
    }

    /// The place just behind it.
    pub(super) fn end(self) -> Self {
        self.part(&self.text[self.text.len()..])
    }

    /// What stands before the first `mark`, and what follows that if it is there.
    pub(super) fn split_at(self, mark: char) -> (Self, Option<Self>) {
        let parts = self.text.split_once(mark);
        parts.map_or((self, None), |(before, after)| (self.part(before), Some(self.part(after))))
    }

    pub(super) fn words(self) -> impl Iterator<Item = Self> + Clone {
        self.text.split_whitespace().map(move |text| self.part(text))
    }

    /// Its words, which have to be as many as `form` has.
    pub(super) fn exactly<const N: usize>(self, form: &str) -> Parsed<[Self; N]> {
        let words: Vec<Self> = self.words().take(N + 1).collect();
        words.try_into().map_err(|words: Vec<Self>| match words.get(N) {
            Some(extra) => extra.error(format_args!("one word too many for `{form}`")),
            None => self.end().error(format_args!("a word is missing from `{form}`")),
        })
    }

    /// The word as a name that records, filters and Rust can all have.
    pub(super) fn name(self) -> Parsed<&'a str> {
        let is_plain = |it: u8| it.is_ascii_lowercase() || it.is_ascii_digit() || it == b'_';
        match self.text {
            "" => Err(self.error("a name is missing here")),
            "self" | "super" | "crate" => Err(self.error("Rust allows no such name")),
            long if long.len() > LAYOUT_NAME_BYTES => {
                Err(self.past_limit(LAYOUT_NAME_BYTES, "letters in a name"))
            }
            name if name.starts_with(|it: char| it.is_ascii_lowercase())
                && name.bytes().all(is_plain) =>
            {
                Ok(name)
            }
            _ => {
                Err(self
                    .error("a name has small letters, digits and `_`, and starts with a letter"))
            }
        }
    }

    /// The number that the word spells, in decimal or after `0x`.
    pub(super) fn number<T: TryFrom<u64>>(self) -> Parsed<T> {
        let number = match self.text.split_at_checked(2) {
            Some(("0x" | "0X", digits)) => u64::from_str_radix(digits, 16),
            _ => self.text.parse(),
        };
        let number = number.map_err(|_| self.error("a number belongs here, such as 12 or 0x0c"))?;
        number.try_into().map_err(|_| self.error("this number is too large"))
    }

    /// The error for a word that is no `what`.
    pub(super) fn unknown<'k>(
        self,
        what: &str,
        known: impl IntoIterator<Item = &'k str, IntoIter: Clone>,
    ) -> LayoutsError {
        const LISTED: usize = 24;
        let known = known.into_iter();
        let given = &self.text[..self.text.floor_char_boundary(LAYOUT_NAME_BYTES)];
        let mut hint = suggestion(given, known.clone());
        if hint.is_empty() && known.clone().next().is_some() {
            hint =
                format!("; the choices are {}", known.take(LISTED).collect::<Vec<_>>().join(", "));
        }
        self.error(format_args!("`{given}` is no {what}{hint}"))
    }

    pub(super) fn past_limit(self, limit: usize, what: &str) -> LayoutsError {
        self.error(format_args!("this passes the limit of {limit} {what}"))
    }

    pub(super) fn error(self, reason: impl Display) -> LayoutsError {
        let offset = self.text.as_ptr().addr().saturating_sub(self.line.as_ptr().addr());
        LayoutsError {
            reason: Escaped::bare(&reason.to_string()).to_string(),
            line: self.number,
            column: self.line.get(..offset).unwrap_or_default().chars().count() + 1,
        }
    }
}
