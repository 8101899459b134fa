//! Hex and text as people paste and save them.

mod array;
mod choice;
mod dump;
mod entry;
mod list;
mod literal;

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use self::entry::Entry;
use crate::limits;

const BLANKS: [char; 3] = [' ', '\t', '\u{a0}'];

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
    /// Rows that each start with an offset, or show their bytes as letters too, or both.
    Dump,
    /// A string of `\x..`.
    Escapes,
    /// An array as in source code, whose numbers are decimal unless they have a prefix.
    Array,
}

/// The bytes that some text spells, and what its reader should be told about them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pasted {
    /// The bytes.
    pub bytes: Vec<u8>,
    /// What was assumed in choosing the syntax, if another would give other bytes.
    pub syntax_guess: Option<&'static str>,
    /// A sentence about anything else that was assumed or added.
    pub caveat: Option<&'static str>,
}

impl Pasted {
    fn new(bytes: Vec<u8>) -> Self {
        Self { bytes, syntax_guess: None, caveat: None }
    }
}

impl Syntax {
    /// The one that `text` seems to be in. A single row such as `0000  05` could be two of them, and
    /// is taken for a dump.
    pub fn of(text: &str) -> Self {
        choice::choose(&Entry::split(&with_line_feeds(text.trim_start_matches('\u{feff}')))).0
    }
}

/// The bytes that `text` spells.
///
/// It may be digits in either case with any of the usual separators, an array from source code, a
/// string of `\x..`, an entry of a packet log, or a dump by `xxd`, `hexdump`, `od`, tcpdump or
/// Wireshark. [`interpret`] also tells what was guessed.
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
    interpret(text, None).map(|pasted| pasted.bytes)
}

/// The bytes that `text` spells in this syntax.
///
/// # Errors
///
/// As for [`parse_hex`].
pub fn parse_hex_as(text: &str, syntax: Syntax) -> Result<Vec<u8>, HexError> {
    interpret(text, Some(syntax)).map(|pasted| pasted.bytes)
}

/// The bytes that `text` spells in this syntax, or else in the one that it seems to be in, with what
/// had to be guessed.
///
/// ```
/// use gamewire::paste::{Syntax, interpret};
///
/// let pasted = interpret("[12, 34]", None)?;
/// assert!(pasted.bytes == [0x12, 0x34] && pasted.syntax_guess.is_some());
/// assert_eq!(interpret("[12, 34]", Some(Syntax::Array))?.bytes, [12, 34]);
/// # Ok::<(), gamewire::paste::HexError>(())
/// ```
///
/// # Errors
///
/// As for [`parse_hex`].
pub fn interpret(text: &str, syntax: Option<Syntax>) -> Result<Pasted, HexError> {
    let text = text.trim_start_matches('\u{feff}');
    parse(&with_line_feeds(text), syntax).map_err(|Fault(rest, reason)| {
        let before = &text[..text.len() - rest.len()];
        let in_line = before.rsplit('\n').next().unwrap_or_default();
        HexError {
            line: before.matches('\n').count() + 1,
            column: in_line.chars().count() + 1,
            reason,
        }
    })
}

fn parse(text: &str, syntax: Option<Syntax>) -> Result<Pasted, Fault<'_>> {
    let entry = Entry::split(text);
    let (syntax, syntax_guess) = syntax.map_or_else(|| choice::choose(&entry), |it| (it, None));
    // What stands above a dump was only taken for a heading because a dump follows.
    let body = if entry.is_dump && syntax != Syntax::Dump { text } else { entry.body };
    let mut pasted = match syntax {
        Syntax::Digits => Pasted::new(list::parse(body)?),
        Syntax::Dump => dump::parse(body)?,
        Syntax::Escapes => Pasted::new(literal::parse(body)?),
        Syntax::Array => Pasted::new(array::parse(body)?),
    };
    if let Some(id) = entry.rpc_id() {
        pasted.bytes.insert(0, id);
        pasted.caveat = Some("the RPC's id is put before its payload, as the layer `rpc` needs it");
    }
    Ok(Pasted { syntax_guess, ..pasted })
}

/// Reads text that is UTF-8, or UTF-16 with a byte-order mark as Windows shells write it. Any other
/// byte, as in a dump's column of letters, becomes U+FFFD.
///
/// # Errors
///
/// If the input fails.
pub fn read_text(input: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    as_utf8(input).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

pub(crate) fn as_utf8(input: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)
}

/// `text` with line feeds, if its lines end in carriage returns alone. Among line feeds, a carriage
/// return may be one of a row's letters.
fn with_line_feeds(text: &str) -> Cow<'_, str> {
    let inner = text.trim();
    if inner.contains('\r') && !inner.contains('\n') {
        return text.replace('\r', "\n").into();
    }
    text.into()
}

/// Each line that is not blank, as the text from its first character to the end of all.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    let starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1));
    starts.map(|start| text[start..].trim_start_matches(BLANKS)).filter(|line| !ends_line(line))
}

fn first_line(text: &str) -> &str {
    text.split_once('\n').map_or(text, |(line, _)| line)
}

fn ends_line(text: &str) -> bool {
    text.is_empty() || text.starts_with(['\r', '\n'])
}

/// The hex digits at the start of `text`, and what follows them.
fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.find(|letter: char| !letter.is_ascii_hexdigit()).unwrap_or(text.len()))
}

/// Whether more digits come first than an offset or a name has. That spares megabytes of plain hex
/// the search for other syntaxes.
fn starts_with_long_run(text: &str) -> bool {
    let start = text.trim_start().as_bytes().first_chunk::<64>();
    start.is_some_and(|start| start.iter().all(u8::is_ascii_hexdigit))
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
    let reason = match rest.chars().next().unwrap_or_default() {
        char::REPLACEMENT_CHARACTER => "a byte that is not UTF-8 is not a hex digit".to_owned(),
        letter => format!("{letter:?} is not a hex digit"),
    };
    Fault(rest, reason)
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
