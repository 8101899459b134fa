//! Cuts JSON into texts that are parsed apart, so that a damaged line costs one record and not the rest.

use std::collections::BTreeMap;
use std::io::{self, BufRead};
use std::ops::ControlFlow;

use gamewire_core::{Error, Result};
use serde_json::value::RawValue;

use super::Stored;
use crate::limits::HELD_JSON_BYTES;
use crate::lines::Lines;

/// Whether a text whose first line that is not blank is this one may hold records.
pub(crate) fn may_start_records(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    let inside = line.strip_prefix(b"[").map(<[u8]>::trim_ascii_start);
    match inside.unwrap_or(line) {
        [b'{', rest @ ..] => matches!(rest.trim_ascii_start(), [] | [b'"', ..]),
        [] | [b']'] => inside.is_some(),
        _ => false,
    }
}

/// Whether a line shows its text to hold records even after other lines, such as a comment.
pub(crate) fn is_record(line: &[u8]) -> bool {
    let has_key = |key: &str| memchr::memmem::find(line, key.as_bytes()).is_some();
    line.starts_with(b"{") && has_key("\"protocol\"") && has_key("\"direction\"")
}

pub(crate) struct Texts<R> {
    lines: Lines<R>,
    /// The start of the next text, where only that has shown the one before it to be cut.
    next: Text,
}

/// A line of JSON Lines, a pretty-printed object, or an array.
#[derive(Default)]
pub(crate) struct Text {
    bytes: Vec<u8>,
    first_line: u64,
    /// How long it is. Past the limit, `bytes` has only its start.
    length: usize,
}

impl<R: BufRead> Texts<R> {
    pub(crate) fn new(input: R) -> Self {
        Self { lines: Lines::new(input), next: Text::default() }
    }

    pub(crate) fn next(
        &mut self,
        mut before_read: impl FnMut() -> ControlFlow<()>,
    ) -> io::Result<Option<Text>> {
        let mut text = std::mem::take(&mut self.next);
        let (mut is_whole, mut previous) = (text.is_whole_line(), text.first_line);
        while !is_whole && let Some((line, number)) = self.lines.next(&mut before_read)? {
            let starts_line = std::mem::replace(&mut previous, number) != number;
            if text.length == 0 && line.trim_ascii().is_empty() {
                continue;
            }
            let closer = if text.bytes.trim_ascii_start().starts_with(b"[") { b']' } else { b'}' };
            if text.length > 0 && starts_line && closer == b'}' && line.starts_with(b"{") {
                self.next.push(line, number);
                break;
            }
            text.push(line, number);
            // Pretty-printing indents all but the outermost brackets.
            is_whole = if number == text.first_line {
                text.is_whole_line()
            } else {
                starts_line && line.trim_ascii_end() == [closer]
            };
        }
        Ok(Some(text).filter(|text| text.length > 0))
    }
}

impl Text {
    fn push(&mut self, line: &[u8], number: u64) {
        if self.length == 0 {
            self.first_line = number;
        }
        self.length = self.length.saturating_add(line.len());
        if self.length <= HELD_JSON_BYTES {
            self.bytes.extend_from_slice(line);
        }
    }

    /// Whether it is one whole line, and no start of something pretty-printed.
    fn is_whole_line(&self) -> bool {
        let is_open = matches!(
            self.bytes.trim_ascii(),
            [b'{' | b'[', .., b',' | b'{' | b'['] | [b'{' | b'['] | [b'[', .., b'}']
        );
        matches!(self.bytes.last(), Some(b'\n' | b'\r')) && !is_open
    }

    pub(crate) fn len(&self) -> usize {
        self.length
    }

    /// Calls `on_record` with each record that it holds, or with what is wrong in its place.
    pub(crate) fn for_each_record(&self, on_record: &mut dyn FnMut(Result<Stored>)) {
        let (mut line, mut counted) = (self.first_line as usize, 0);
        if self.length > HELD_JSON_BYTES {
            let error =
                Error::limit("the JSON that has to be held at once, in bytes,", HELD_JSON_BYTES);
            return on_record(Err(error.on_line(line)));
        }
        let mut take = |object: &RawValue, on_record: &mut dyn FnMut(Result<Stored>)| {
            let start = object.get().as_ptr().addr() - self.bytes.as_ptr().addr();
            line += memchr::memchr_iter(b'\n', &self.bytes[counted..start]).count();
            counted = start;
            on_record(parse(object, line).map_err(|error| error.on_line(line)));
        };
        for value in serde_json::Deserializer::from_slice(&self.bytes).into_iter::<&RawValue>() {
            match value.map(|value| (value, serde_json::from_str::<Vec<&RawValue>>(value.get()))) {
                Ok((_, Ok(elements))) => {
                    elements.into_iter().for_each(|element| take(element, on_record))
                }
                Ok((object, Err(_))) => take(object, on_record),
                Err(error) => return on_record(Err(self.not_json(&error))),
            }
        }
    }

    fn not_json(&self, error: &serde_json::Error) -> Error {
        // The parser's own line counts from the start of this text.
        let reason = error.to_string();
        let reason = reason.split(" at line ").next().unwrap_or_default();
        let lines_in = if error.is_eof() { 0 } else { error.line().saturating_sub(1) };
        Error::invalid(format_args!("not JSON: {reason}"))
            .on_line(self.first_line as usize + lines_in)
    }
}

fn parse(object: &RawValue, line: usize) -> Result<Stored> {
    let value = serde_json::from_str(object.get())
        .map_err(|error| Error::invalid(format_args!("not JSON: {error}")))?;
    let texts: BTreeMap<&str, &RawValue> = serde_json::from_str(object.get()).unwrap_or_default();
    Stored::new(value, texts.get("time").map(|time| time.get()), line)
}
