//! The capture's bytes: decompressed, and buffered without ever waiting for more than is needed.

mod compressed;
mod decompressed;
mod gzip;
mod source;
mod zstd;

use std::io::{self, Read};
use std::mem;

use self::compressed::Compressed;
pub use self::decompressed::Decompressed;
use self::gzip::Gzip;
use self::source::Source;
use self::zstd::Zstd;
use crate::Handler;
use crate::error::Halt;

/// Large enough to make system calls rare, small enough to stay in the cache.
const BUFFER_BYTES: usize = 64 << 10;

pub(crate) struct Input<'a> {
    source: Box<dyn Source + 'a>,
    buffer: Vec<u8>,
    /// `buffer[start..end]` is read and not yet consumed.
    start: usize,
    end: usize,
    consumed: u64,
}

impl<'a> Input<'a> {
    pub(crate) fn new(reader: impl Read + 'a) -> Self {
        let buffer = vec![0; BUFFER_BYTES];
        Self { source: Box::new(reader), buffer, start: 0, end: 0, consumed: 0 }
    }

    /// Puts a decompressor in front of the input if its first bytes call for one.
    pub(crate) fn decompress(&mut self, handler: &mut impl Handler) -> Result<(), Halt> {
        self.fill(4, handler)?;
        self.source = match self.buffered() {
            [0x1f, 0x8b, ..] => Box::new(Gzip::new(self.take_source())),
            // A frame, or a skippable frame.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
                Box::new(Zstd::new(self.take_source()))
            }
            _ => return Ok(()),
        };
        Ok(())
    }

    fn take_source(&mut self) -> Compressed<'a> {
        let source = mem::replace(&mut self.source, Box::new(io::empty()));
        let buffer = mem::replace(&mut self.buffer, vec![0; BUFFER_BYTES]);
        Compressed::new(source, buffer, mem::take(&mut self.end))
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
        let read = self.source.pull(&mut self.buffer[self.end..])?;
        if read == 0 {
            // A terminal that is read again after its end waits for another.
            self.source = Box::new(io::empty());
        }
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
