//! The capture's bytes: decompressed, and buffered without ever waiting for more than is needed.

mod decompressed;
mod gzip;
mod lz4;
mod parts;
mod stored;
mod zstd;

use std::io::Read;
use std::mem;

pub use self::decompressed::Decompressed;
use self::parts::Parts;
use crate::Handler;
use crate::error::Halt;
use crate::magic::Magic;

/// Large enough to make system calls rare, small enough to stay in the cache.
const BUFFER_BYTES: usize = 64 << 10;

pub(crate) struct Input<'a> {
    parts: Parts<'a>,
    buffer: Vec<u8>,
    /// `buffer[start..end]` is read and not yet consumed.
    start: usize,
    end: usize,
    consumed: u64,
}

impl<'a> Input<'a> {
    pub(crate) fn new(reader: impl Read + 'a) -> Self {
        let buffer = vec![0; BUFFER_BYTES];
        Self { parts: Parts::new(reader), buffer, start: 0, end: 0, consumed: 0 }
    }

    /// Decompresses from here on if the next bytes call for it, and are not decompressed already.
    pub(crate) fn decompress(&mut self, handler: &mut impl Handler) -> Result<(), Halt> {
        let is_stored = self.parts.is_plain();
        self.fill(Magic::BYTES, handler)?;
        if is_stored && Magic::of(self.buffered()).is_some_and(Magic::is_compression) {
            self.parts.end_plain(&self.buffer[self.start..self.end]);
            self.end = self.start;
        }
        Ok(())
    }

    /// The offset of the first byte not consumed.
    pub(crate) fn offset(&self) -> u64 {
        self.consumed
    }

    #[inline]
    pub(crate) fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Reads until `count` bytes are buffered. False if the input ends first.
    #[inline]
    pub(crate) fn fill(&mut self, count: usize, handler: &mut impl Handler) -> Result<bool, Halt> {
        while self.end - self.start < count {
            if handler.before_read().is_break() {
                return Err(Halt::Requested);
            }
            if self.read_towards(count)? == 0 {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn read_towards(&mut self, count: usize) -> Result<usize, Halt> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            self.end -= mem::take(&mut self.start);
        }
        if self.buffer.len() < count {
            self.buffer.resize(count, 0);
        }
        let read = self.parts.pull(&mut self.buffer[self.end..])?;
        self.end += read;
        Ok(read)
    }

    /// The next `count` bytes, which the file must have.
    #[inline]
    pub(crate) fn peek(&mut self, count: usize, handler: &mut impl Handler) -> Result<&[u8], Halt> {
        if self.fill(count, handler)? { Ok(&self.buffered()[..count]) } else { Err(Halt::CutShort) }
    }

    /// Drops `count` bytes that have been peeked.
    #[inline]
    pub(crate) fn consume(&mut self, count: usize) {
        self.start += count;
        self.consumed += count as u64;
    }

    /// Drops `count` bytes without holding them all at once.
    pub(crate) fn skip(
        &mut self,
        mut count: usize,
        handler: &mut impl Handler,
    ) -> Result<(), Halt> {
        while count > 0 {
            self.peek(1, handler)?;
            let step = count.min(self.buffered().len());
            self.consume(step);
            count -= step;
        }
        Ok(())
    }
}
