use binrw::Endian;
use binrw::io::{Cursor, ErrorKind, Read, Seek, SeekFrom, TakeSeek, TakeSeekExt};

use super::not_whole_bytes;
use crate::codec::{Scope, Source};
use crate::{Error, Result};

/// A [`ByteSource`] over a slice.
pub type SliceSource<'a, 'b> = ByteSource<'a, Cursor<&'b [u8]>>;

/// Lends `read` a source of `bytes` that stands at the offset `start`. Spans and errors count from
/// the start of `bytes`.
#[inline(always)]
pub fn read_slice<T>(
    bytes: &[u8],
    start: usize,
    endian: Endian,
    scope: Scope<'_>,
    read: impl FnOnce(&mut SliceSource<'_, '_>) -> T,
) -> T {
    let mut stream = Cursor::new(bytes);
    stream.set_position(start as u64);
    read(&mut ByteSource::new(&mut stream, endian, scope))
}

/// Reads fields from one of binrw's streams. Its methods are those of [`Source`].
///
/// A field that runs to the end of the message runs to the end of the stream.
#[derive(Debug)]
pub struct ByteSource<'a, R> {
    pub(super) stream: &'a mut R,
    pub(super) endian: Endian,
    pub(super) scope: Scope<'a>,
}

impl<'a, R: Read + Seek> ByteSource<'a, R> {
    /// A source that goes on from where `stream` stands.
    #[inline(always)]
    pub fn new(stream: &'a mut R, endian: Endian, scope: Scope<'a>) -> Self {
        Self { stream, endian, scope }
    }

    /// Lends `read` a source that ends after the next `bytes`, or sooner if this one does. Positions
    /// count on, and this source goes on from where `read` stopped.
    #[inline]
    pub fn limited<T>(
        &mut self,
        bytes: usize,
        read: impl FnOnce(&mut ByteSource<'_, TakeSeek<&mut R>>) -> T,
    ) -> T {
        let bytes = bytes.min(self.remaining() / 8) as u64;
        read(&mut ByteSource::new(&mut self.stream.take_seek(bytes), self.endian, self.scope))
    }

    /// The same source, for a struct that has this byte order.
    #[doc(hidden)]
    #[inline(always)]
    pub fn in_order(&mut self, endian: Endian) -> ByteSource<'_, R> {
        ByteSource::new(self.stream, endian, self.scope)
    }

    /// A copy to hand to a call, so that this one can stay in registers.
    #[doc(hidden)]
    #[inline(always)]
    pub fn reborrow(&mut self) -> ByteSource<'_, R> {
        self.in_order(self.endian)
    }

    #[inline(always)]
    pub(crate) fn replace_argument(&mut self, argument: u64) -> u64 {
        let outer = self.scope.argument();
        self.scope = self.scope.with_argument(argument);
        outer
    }
}

// A stream that cannot seek counts as empty, and the read that follows reports it.
impl<R: Read + Seek> Source for ByteSource<'_, R> {
    #[inline(always)]
    fn scope(&self) -> Scope<'_> {
        self.scope
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn position(&mut self) -> usize {
        (self.stream.stream_position().unwrap_or(0) as usize).wrapping_mul(8)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn remaining(&mut self) -> usize {
        (bytes_left(self.stream).unwrap_or(0) as usize).saturating_mul(8)
    }

    #[inline(always)]
    fn rewind(&mut self, position: usize) {
        self.stream.seek(SeekFrom::Start(position as u64 / 8)).ok();
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_uint(&mut self, bits: u32) -> Result<u64> {
        if !bits.is_multiple_of(8) || bits > u64::BITS {
            return Err(not_whole_bytes(bits));
        }
        let (mut word, length) = ([0; 8], bits as usize / 8);
        match self.endian {
            Endian::Little => {
                self.read_bytes(&mut word[..length])?;
                Ok(u64::from_le_bytes(word))
            }
            Endian::Big => {
                self.read_bytes(&mut word[..length])?;
                Ok(u64::from_be_bytes(word).unbounded_shr(u64::BITS - bits))
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_bytes(&mut self, buffer: &mut [u8]) -> Result<()> {
        let start = self.position();
        match self.stream.read_exact(buffer) {
            Ok(()) => Ok(()),
            Err(error) => Err(failed_read(self.stream, error, buffer.len(), start)),
        }
    }
}

#[inline(always)]
fn bytes_left(stream: &mut impl Seek) -> std::io::Result<u64> {
    let here = stream.stream_position()?;
    let end = stream.seek(SeekFrom::End(0))?;
    stream.seek(SeekFrom::Start(here))?;
    Ok(end.saturating_sub(here))
}

/// Goes back to the bit `start`, and says why so many `bytes` could not be read from there.
#[cold]
#[inline(never)]
fn failed_read(stream: &mut impl Seek, error: std::io::Error, bytes: usize, start: usize) -> Error {
    stream.seek(SeekFrom::Start(start as u64 / 8)).ok();
    let left = (bytes_left(stream).unwrap_or(0) as usize).saturating_mul(8);
    match error.kind() {
        ErrorKind::UnexpectedEof => Error::truncated(bytes as u64 * 8, left).at(start),
        _ => Error::invalid(error).at(start),
    }
}
