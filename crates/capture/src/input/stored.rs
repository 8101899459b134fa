//! An input's bytes as they are stored, before any decompression.

use std::fmt::Display;
use std::io::{self, BufRead, Read};
use std::ops::Range;

use super::BUFFER_BYTES;
use crate::error::Halt;

/// A buffered reader that remembers how it ended, which decompressors hide in their own errors.
#[derive(Default)]
pub(super) struct Stored<'a> {
    /// Dropped at its end: a terminal that is read again would wait for another.
    source: Option<Box<dyn Read + 'a>>,
    buffer: Vec<u8>,
    unread: Range<usize>,
    ending: Option<Halt>,
}

impl<'a> Stored<'a> {
    pub(super) fn new(source: impl Read + 'a) -> Self {
        Self { source: Some(Box::new(source)), ..Self::default() }
    }

    /// The bytes that can be had without blocking.
    pub(super) fn buffered(&self) -> &[u8] {
        &self.buffer[self.unread.clone()]
    }

    /// Puts back bytes that have been pulled.
    pub(super) fn put_back(&mut self, bytes: &[u8]) {
        self.buffer = [bytes, self.buffered()].concat();
        self.unread = 0..self.buffer.len();
    }

    /// Waits until a few bytes, `count` or more, are buffered. False if the input ends first.
    pub(super) fn has(&mut self, count: usize) -> Result<bool, Halt> {
        while self.unread.len() < count {
            self.buffer.copy_within(self.unread.clone(), 0);
            self.buffer.resize(BUFFER_BYTES, 0);
            self.unread = 0..self.unread.len();
            match read_from(&mut self.source, &mut self.buffer[self.unread.end..])? {
                0 => return Ok(false),
                read => self.unread.end += read,
            }
        }
        Ok(true)
    }

    /// Fills some of `out`, past the buffer once that is empty. Returns 0 at the end.
    pub(super) fn pull(&mut self, out: &mut [u8]) -> Result<usize, Halt> {
        if self.unread.is_empty() {
            read_from(&mut self.source, out)
        } else {
            self.read(out).map_err(Halt::Io)
        }
    }

    /// The input's own failure or end, if a decompressor has run into it.
    pub(super) fn take_ending(&mut self) -> Option<Halt> {
        self.ending.take()
    }

    /// The real cause of a decompressor's `error`.
    pub(super) fn blame(&mut self, format: &str, error: impl Display) -> Halt {
        self.take_ending().unwrap_or_else(|| Halt::damaged(format_args!("{format}: {error}")))
    }
}

fn read_from(source: &mut Option<impl Read>, out: &mut [u8]) -> Result<usize, Halt> {
    while let Some(reader) = source {
        match reader.read(out) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Ok(0) => *source = None,
            result => return result.map_err(Halt::Io),
        }
    }
    Ok(0)
}

impl BufRead for Stored<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        match self.has(1) {
            Ok(true) => {}
            Ok(false) => self.ending = Some(Halt::CutShort),
            Err(halt) => {
                self.ending = Some(halt);
                return Err(io::ErrorKind::Other.into());
            }
        }
        Ok(self.buffered())
    }

    fn consume(&mut self, count: usize) {
        self.unread.start += count;
    }
}

impl Read for Stored<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(out)?;
        self.consume(count);
        Ok(count)
    }
}
