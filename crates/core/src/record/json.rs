//! A record's `fields` as JSON, straight into a buffer. Names need no escapes, which serde cannot know.

use std::io::{self, Write};
use std::ops::ControlFlow;

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use super::value::non_finite_name;
use crate::inspect::{Inspect, MASK, Struct, View};

/// Appends a message's fields as a JSON object. With `redact`, secret fields and opaque bytes are
/// masked.
///
/// Gives whether [`raw_forms`](super::raw_forms) has anything to add, which saves a second walk
/// through an ordinary message.
pub fn write_fields(fields: &dyn Struct, redact: bool, out: &mut Vec<u8>) -> bool {
    write_fields_as(fields, redact, false, out)
}

/// The same. With `by_name`, a value that has a name is written as that.
#[doc(hidden)]
pub fn write_fields_as(
    fields: &dyn Struct,
    redact: bool,
    by_name: bool,
    out: &mut Vec<u8>,
) -> bool {
    Writer::lend(out, redact, by_name, |writer| {
        writer.object(None, fields);
        writer.met_raw || fields.raw().is_some()
    })
}

/// Appends a JSON object that has the names of a message's fields, and none of their values.
#[doc(hidden)]
pub fn write_masked_fields(fields: &dyn Struct, out: &mut Vec<u8>) {
    Writer::lend(out, true, false, |writer| {
        writer.out.push(b'{');
        let _: ControlFlow<()> = fields.visit(&mut |info, _| {
            writer.key(info.name());
            writer.value(View::Text(MASK));
            ControlFlow::Continue(())
        });
        writer.close(b'}');
    });
}

/// Appends `before`, and then one value as a record has it. An absent one is `null`.
#[doc(hidden)]
pub fn write_view(out: &mut Vec<u8>, before: &str, view: View<'_>, redact: bool) {
    out.extend_from_slice(before.as_bytes());
    Writer::lend(out, redact, false, |writer| writer.value(view));
    out.pop();
}

/// It writes a comma after every value, and overwrites the last one with the closing bracket.
struct Writer {
    /// Behind a reference, its length would be loaded again after every byte that is stored.
    out: Vec<u8>,
    redact: bool,
    by_name: bool,
    met_raw: bool,
}

impl Writer {
    #[inline(always)]
    fn lend<T>(
        out: &mut Vec<u8>,
        redact: bool,
        by_name: bool,
        write: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let mut writer = Self { out: std::mem::take(out), redact, by_name, met_raw: false };
        let outcome = write(&mut writer);
        *out = writer.out;
        outcome
    }

    fn object(&mut self, kind: Option<&str>, fields: &dyn Struct) {
        self.out.push(b'{');
        if let Some(kind) = kind {
            self.key("kind");
            write_plain_text(&mut self.out, "", kind);
            self.out.push(b',');
        }
        self.entries(fields);
        self.close(b'}');
    }

    fn entries(&mut self, fields: &dyn Struct) {
        for (info, field) in fields.declared() {
            match self.view(field) {
                View::Struct(group) if info.is_flattened() => self.entries(group),
                view if !info.shows(view) => self.met_raw |= !view.is_blank(),
                view => {
                    self.key(info.name());
                    self.value(if self.redact && info.is_secret() {
                        View::Text(MASK)
                    } else {
                        view
                    });
                }
            }
        }
    }

    #[inline(always)]
    fn view<'a>(&mut self, value: &'a dyn Inspect) -> View<'a> {
        self.met_raw |= value.has_raw();
        value.view()
    }

    #[inline(always)]
    fn value(&mut self, view: View<'_>) {
        match view {
            View::Unsigned(digit @ ..10) => self.out.push(b'0' + digit as u8),
            View::Unsigned(value) => write_integer(&mut self.out, "", value),
            View::Named(value, names) if self.by_name && names.has_name_for(value) => {
                write_plain_text(&mut self.out, "", &view.to_string());
            }
            View::Signed(value) | View::Named(value, _) => write_integer(&mut self.out, "", value),
            View::Float(value) => self.float(value),
            View::Struct(fields) => self.object(None, fields),
            other => self.other(other),
        }
        self.out.push(b',');
    }

    fn other(&mut self, view: View<'_>) {
        match view {
            View::Bool(true) => self.out.extend_from_slice(b"true"),
            View::Bool(false) => self.out.extend_from_slice(b"false"),
            View::Double(value) => self.float(value),
            View::Text(text) if is_plain(text) => write_plain_text(&mut self.out, "", text),
            View::Text(text) => write_value(&mut self.out, "", text),
            View::Bytes([_, ..]) if self.redact => write_plain_text(&mut self.out, "", MASK),
            View::Bytes(bytes) => write_hex(bytes, &mut self.out),
            View::Address(address) => write_plain_text(&mut self.out, "", &address.to_string()),
            View::Choice(kind, fields) => self.object(Some(kind), fields),
            View::Vector(names, values) => {
                self.out.push(b'{');
                for (name, part) in names.iter().zip(values) {
                    self.key(name);
                    self.value(View::Float(part));
                }
                self.close(b'}');
            }
            View::List(list) => {
                self.out.push(b'[');
                for item in list.items() {
                    let view = self.view(item);
                    self.value(view);
                }
                self.close(b']');
            }
            _ => self.out.extend_from_slice(b"null"),
        }
    }

    #[inline(always)]
    fn key(&mut self, name: &str) {
        self.out.push(b'"');
        append(&mut self.out, name.as_bytes());
        self.out.extend_from_slice(b"\":");
    }

    fn float(&mut self, value: impl zmij::Float + Into<f64> + Copy) {
        match non_finite_name(value.into()) {
            None => append(&mut self.out, zmij::Buffer::new().format_finite(value).as_bytes()),
            Some(name) => write_plain_text(&mut self.out, "", name),
        }
    }

    #[inline(always)]
    fn close(&mut self, bracket: u8) {
        match self.out.last_mut() {
            Some(comma @ b',') => *comma = bracket,
            _ => self.out.push(bracket),
        }
    }
}

/// Whether a text needs no escape. It has no early exit, so that it is checked many bytes at a time.
fn is_plain(text: &str) -> bool {
    let is_plain = |byte: u8| (b' '..=b'~').contains(&byte) & (byte != b'"') & (byte != b'\\');
    text.bytes().fold(true, |are_all, byte| are_all & is_plain(byte))
}

/// Appends bytes that are mostly few. Two copies of a fixed size, which may overlap, take less time than
/// a call of `memcpy`.
#[inline(always)]
fn append(out: &mut Vec<u8>, bytes: &[u8]) {
    #[inline(always)]
    fn by_ends<const N: usize>(out: &mut Vec<u8>, bytes: &[u8]) {
        let end = out.len() + bytes.len();
        out.extend_from_slice(&bytes[..N]);
        out.truncate(end - N);
        out.extend_from_slice(&bytes[bytes.len() - N..]);
    }

    match bytes.len() {
        1 => out.push(bytes[0]),
        2..4 => by_ends::<2>(out, bytes),
        4..8 => by_ends::<4>(out, bytes),
        8..=16 => by_ends::<8>(out, bytes),
        _ => out.extend_from_slice(bytes),
    }
}

/// Appends `before`, and then any value. Its strings are safe to print in a terminal.
#[doc(hidden)]
#[inline]
pub fn write_value(out: &mut Vec<u8>, before: &str, value: &(impl Serialize + ?Sized)) {
    out.extend_from_slice(before.as_bytes());
    // Neither a `Vec` nor any value of a record can fail.
    value.serialize(&mut Serializer::with_formatter(out, TerminalSafe)).ok();
}

/// Also escapes the characters that JSON allows, but that steer a terminal or reorder a line.
struct TerminalSafe;

impl Formatter for TerminalSafe {
    #[inline]
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        let mut written = 0;
        for (at, letter) in text.char_indices().filter(|&(_, letter)| steers_display(letter)) {
            write!(out, "{}\\u{:04x}", &text[written..at], u32::from(letter))?;
            written = at + letter.len_utf8();
        }
        out.write_all(&text.as_bytes()[written..])
    }
}

/// DEL and the C1 controls, the line and paragraph separators, and the bidirectional controls.
#[inline]
fn steers_display(letter: char) -> bool {
    matches!(letter, '\x7f'..='\u{9f}' | '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Appends `before`, and then an integer.
#[doc(hidden)]
#[inline(always)]
pub fn write_integer(out: &mut Vec<u8>, before: &str, value: impl itoa::Integer) {
    out.extend_from_slice(before.as_bytes());
    append(out, itoa::Buffer::new().format(value).as_bytes());
}

/// Appends `before`, and then a string that needs no escapes.
#[doc(hidden)]
#[inline(always)]
pub fn write_plain_text(out: &mut Vec<u8>, before: &str, text: &str) {
    out.extend_from_slice(before.as_bytes());
    out.push(b'"');
    append(out, text.as_bytes());
    out.push(b'"');
}

/// Appends bytes as a JSON string of hex digits.
pub fn write_hex(bytes: &[u8], out: &mut Vec<u8>) {
    let start = out.len() + 1;
    out.resize(start + bytes.len() * 2 + 1, b'"');
    // Arithmetic in place of a table lets the compiler make many digits at once.
    let digit = |nibble: u8| nibble + if nibble < 10 { b'0' } else { b'a' - 10 };
    for (digits, byte) in out[start..].as_chunks_mut().0.iter_mut().zip(bytes) {
        *digits = [digit(byte >> 4), digit(byte & 0xf)];
    }
}
