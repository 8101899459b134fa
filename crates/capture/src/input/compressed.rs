//! The bytes that a decompressor reads.

use std::fmt::Display;
use std::io::{self, BufRead, Read};
use std::ops::Range;

use super::source::Source;
use crate::error::Halt;

/// A buffered reader that remembers how it ended, which decompressors hide in their own errors.
pub(super) struct Compressed<'a> {
    source: Box<dyn Source + 'a>,
    buffer: Vec<u8>,
    unread: Range<usize>,
    ending: Option<Halt>,
}

impl<'a> Compressed<'a> {
    /// `buffer[..filled]` has already been read from `source`.
    pub(super) fn new(source: Box<dyn Source + 'a>, buffer: Vec<u8>, filled: usize) -> Self {
        Self { source, buffer, unread: 0..filled, ending: None }
    }

    /// The bytes that can be had without blocking.
    pub(super) fn buffered(&self) -> &[u8] {
        &self.buffer[self.unread.clone()]
    }

    /// Waits for a byte. False at the end of the input.
    pub(super) fn has_more(&mut self) -> Result<bool, Halt> {
        if self.unread.is_empty() {
            self.unread = 0..self.source.pull(&mut self.buffer)?;
        }
        Ok(!self.unread.is_empty())
    }

    /// The real cause of a decompressor's `error`.
    pub(super) fn blame(&mut self, format: &str, error: impl Display) -> Halt {
        self.ending.take().unwrap_or_else(|| Halt::damaged(format_args!("{format}: {error}")))
    }
}

impl BufRead for Compressed<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        match self.has_more() {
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

impl Read for Compressed<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(out)?;
        self.consume(count);
        Ok(count)
    }
}
