//! The values of a JSON text one at a time, each with its line.

use std::cell::Cell;
use std::io::{self, BufReader, Read};
use std::rc::Rc;

use gamewire_core::record::Value;
use gamewire_core::{Error, Result};
use serde_json::StreamDeserializer;
use serde_json::de::IoRead;

pub(super) struct Objects<R: Read> {
    values: StreamDeserializer<'static, IoRead<Counting<R>>, Value>,
    place: Rc<Place>,
    /// What is left of an array, and its line.
    elements: (std::vec::IntoIter<Value>, usize),
}

/// How far the parser has read.
struct Place {
    line: Cell<usize>,
    /// The line of the first byte of the latest value.
    value_line: Cell<Option<usize>>,
    /// The bytes that have been read since the values before them were let go.
    held: Cell<usize>,
    limit: usize,
}

impl<R: Read> Objects<R> {
    /// It refuses more than `limit` bytes between two calls of [`let_go`](Self::let_go).
    pub(super) fn new(input: R, limit: usize) -> Self {
        let place =
            Rc::new(Place { line: 1.into(), value_line: None.into(), held: 0.into(), limit });
        let input = Counting { input: BufReader::new(input), place: Rc::clone(&place) };
        Self {
            values: serde_json::Deserializer::from_reader(input).into_iter(),
            place,
            elements: Default::default(),
        }
    }

    /// The next value and its line. An outermost array stands for its elements.
    pub(super) fn next(&mut self) -> Result<Option<(Value, usize)>> {
        loop {
            if let Some(element) = self.elements.0.next() {
                return Ok(Some((element, self.elements.1)));
            }
            self.place.value_line.set(None);
            let Some(value) = self.values.next() else { return Ok(None) };
            let line = self.place.value_line.get().unwrap_or(self.place.line.get());
            match value {
                Ok(Value::List(elements)) => self.elements = (elements.into_iter(), line),
                Ok(value) => return Ok(Some((value, line))),
                Err(_) if self.place.held.get() > self.place.limit => {
                    let what = "the JSON that has to be held at once, in bytes,";
                    return Err(Error::limit(what, self.place.limit).on_line(line));
                }
                Err(error) if error.is_io() => return Err(Error::invalid(error)),
                Err(error) => return Err(Error::invalid(format_args!("not JSON: {error}"))),
            }
        }
    }

    /// Learns that the values so far are no longer in memory.
    pub(super) fn let_go(&self) {
        self.place.held.set(0);
    }
}

/// The parser reads a byte at a time, so this knows just where it is.
struct Counting<R> {
    input: BufReader<R>,
    place: Rc<Place>,
}

impl<R: Read> Read for Counting<R> {
    #[inline]
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (count, Place { line, value_line, held, limit }) =
            (self.input.read(buffer)?, &*self.place);
        for byte in &buffer[..count] {
            if value_line.get().is_none() && !byte.is_ascii_whitespace() {
                value_line.set(Some(line.get()));
            }
            line.update(|line| line + usize::from(*byte == b'\n'));
        }
        held.update(|held| held.saturating_add(count));
        if held.get() > *limit { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(count) }
    }
}
