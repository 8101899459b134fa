//! Hex and text as people paste and save them.

mod dump;
mod list;
mod literal;

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::limits;

/// Why some text is not hex, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {reason}")]
#[non_exhaustive]
pub struct HexError {
    /// The line, counted from 1.
    pub line: usize,
    /// The character in that line, counted from 1.
    pub column: usize,
    /// What is wrong.
    pub reason: String,
}

/// A [`HexError`] before its line and column are worked out: the text from the fault on, and the
/// reason.
struct Fault<'a>(&'a str, String);

/// A way to write bytes as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Syntax {
    /// Digits with any separators, or a list of `0x..`. Every digit counts.
    Digits,
    /// Rows that each start with an offset, and may end with the bytes as letters.
    Dump,
    /// A string of `\x..`.
    Escapes,
}

impl Syntax {
    /// The one that `text` seems to be in. A single row such as `0000  05` could be two of them, and
    /// is taken for a dump.
    pub fn of(text: &str) -> Self {
        if dump::is_one(text.trim_start_matches('\u{feff}')) {
            Self::Dump
        } else if text.contains("\\x") {
            Self::Escapes
        } else {
            Self::Digits
        }
    }
}

/// The bytes that `text` spells.
///
/// It may be digits in either case with any of the usual separators, a list of `0x..` with or without
/// its declaration, a string of `\x..`, or a dump by `xxd`, `hexdump -C`, `od`, tcpdump or Wireshark.
///
/// ```
/// use gamewire::paste::parse_hex;
///
/// for text in ["CD:E8:03", "{ 0xcd, 0xe8, 0x3 }", r"\xcd\xe8\x03", "00000000: cde8 03  ..."] {
///     assert_eq!(parse_hex(text)?, [0xcd, 0xe8, 0x03]);
/// }
/// # Ok::<(), gamewire::paste::HexError>(())
/// ```
///
/// # Errors
///
/// If a digit is odd or no digit, a dump's offsets do not add up, or the bytes pass
/// [`PASTED_BYTES`](limits::PASTED_BYTES).
pub fn parse_hex(text: &str) -> Result<Vec<u8>, HexError> {
    parse_hex_as(text, Syntax::of(text))
}

/// The bytes that `text` spells in this syntax.
///
/// # Errors
///
/// As for [`parse_hex`].
pub fn parse_hex_as(text: &str, syntax: Syntax) -> Result<Vec<u8>, HexError> {
    let text = text.trim_start_matches('\u{feff}');
    let parsed = match syntax {
        Syntax::Digits => list::parse(text),
        Syntax::Dump => dump::parse(text),
        Syntax::Escapes => literal::parse(text),
    };
    parsed.map_err(|Fault(rest, reason)| {
        let before = &text[..text.len() - rest.len()];
        let in_line = before.rsplit('\n').next().unwrap_or_default();
        HexError {
            line: before.matches('\n').count() + 1,
            column: in_line.chars().count() + 1,
            reason,
        }
    })
}

/// Reads text that is UTF-8, or UTF-16 with a byte-order mark as Windows shells write it.
///
/// # Errors
///
/// If the input fails, or is neither.
pub fn read_text(input: impl Read) -> io::Result<String> {
    io::read_to_string(as_utf8(input))
}

pub(crate) fn as_utf8(input: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)
}

/// The hex digits at the start of `text`, and what follows them.
fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.find(|letter: char| !letter.is_ascii_hexdigit()).unwrap_or(text.len()))
}

fn strip_hex_prefix(text: &str) -> Option<&str> {
    text.strip_prefix("0x").or_else(|| text.strip_prefix("0X"))
}

/// Refuses a number of bytes that passes the limit, at the place `rest`.
fn check_length(bytes: usize, rest: &str) -> Result<(), Fault<'_>> {
    if bytes <= limits::PASTED_BYTES {
        return Ok(());
    }
    Err(Fault(rest, format!("the hex passes the limit of {} bytes", limits::PASTED_BYTES)))
}

fn not_a_digit(rest: &str) -> Fault<'_> {
    Fault(rest, format!("{:?} is not a hex digit", rest.chars().next().unwrap_or_default()))
}

/// The text after a comment at its start, if there is one.
fn skip_comment(text: &str) -> Option<&str> {
    let (comment, end) = match text.strip_prefix("/*") {
        Some(comment) => (comment, "*/"),
        None => (text.strip_prefix("//").or_else(|| text.strip_prefix('#'))?, "\n"),
    };
    Some(comment.split_once(end).map_or("", |(_, rest)| rest))
}

/// The text after a declaration such as `char data[] =`, or all of it if it has none.
fn skip_declaration(text: &str) -> &str {
    let mut rest = text.trim_start();
    while let Some(after) = skip_comment(rest) {
        rest = after.trim_start();
    }
    let is_name = |before: &str| {
        !["\n", "0x", "\\", "\"", "'", "#", "/"].iter().any(|part| before.contains(part))
    };
    rest.split_once('=').filter(|(before, _)| is_name(before)).map_or(text, |(_, value)| value)
}
