use binrw::Endian;
use binrw::io::{self, Seek, SeekFrom, Write};

use super::not_whole_bytes;
use crate::codec::{Scope, Sink, check_width};
use crate::{Context, Error, Result};

/// A [`ByteSink`] that appends to a `Vec`.
pub type SliceSink<'a, 'b> = ByteSink<'a, Appender<'b>>;

/// Lends `write` a sink that appends to `out`. Errors count from where it starts.
#[inline(always)]
pub fn write_vec<T>(
    out: &mut Vec<u8>,
    endian: Endian,
    context: &Context,
    write: impl FnOnce(&mut SliceSink<'_, '_>) -> T,
) -> T {
    write(&mut ByteSink::new(&mut Appender::new(out), endian, Scope::new(context)))
}

impl SliceSink<'_, '_> {
    /// The `Vec` itself, for an encoder that appends to one.
    #[inline(always)]
    pub fn buffer(&mut self) -> &mut Vec<u8> {
        self.stream.out
    }
}

/// Writes fields to one of binrw's streams. Its methods are those of [`Sink`].
#[derive(Debug)]
pub struct ByteSink<'a, W> {
    pub(super) stream: &'a mut W,
    pub(super) endian: Endian,
    pub(super) scope: Scope<'a>,
}

impl<'a, W: Write + Seek> ByteSink<'a, W> {
    /// A sink that goes on from where `stream` stands.
    #[inline(always)]
    pub fn new(stream: &'a mut W, endian: Endian, scope: Scope<'a>) -> Self {
        Self { stream, endian, scope }
    }

    /// The same sink, for a struct that has this byte order.
    #[doc(hidden)]
    #[inline(always)]
    pub fn in_order(&mut self, endian: Endian) -> ByteSink<'_, W> {
        ByteSink::new(self.stream, endian, self.scope)
    }

    /// A copy to hand to a call, so that this one can stay in registers.
    #[doc(hidden)]
    #[inline(always)]
    pub fn reborrow(&mut self) -> ByteSink<'_, W> {
        self.in_order(self.endian)
    }

    #[inline(always)]
    pub(crate) fn replace_argument(&mut self, argument: u64) -> u64 {
        let outer = self.scope.argument();
        self.scope = self.scope.with_argument(argument);
        outer
    }
}

impl<W: Write + Seek> Sink for ByteSink<'_, W> {
    #[inline(always)]
    fn scope(&self) -> Scope<'_> {
        self.scope
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn position(&mut self) -> usize {
        (self.stream.stream_position().unwrap_or(0) as usize).wrapping_mul(8)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write_uint(&mut self, value: u64, bits: u32) -> Result<()> {
        if !bits.is_multiple_of(8) || bits > u64::BITS {
            return Err(not_whole_bytes(bits));
        }
        check_width(value, bits)?;
        let word = match self.endian {
            Endian::Little => value.to_le_bytes(),
            Endian::Big => value.unbounded_shl(u64::BITS - bits).to_be_bytes(),
        };
        self.write_bytes(&word[..bits as usize / 8])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write_bytes(&mut self, bytes: &[u8]) -> Result<()> {
        self.stream.write_all(bytes).map_err(Error::invalid)
    }
}

/// A stream that only appends to a `Vec`, which is several times faster than a `Cursor`.
///
/// It tells its position, counted from where it started, and refuses to move.
#[derive(Debug)]
pub struct Appender<'a> {
    out: &'a mut Vec<u8>,
    start: usize,
}

impl<'a> Appender<'a> {
    /// A stream that starts at the end of `out`.
    #[inline(always)]
    pub fn new(out: &'a mut Vec<u8>) -> Self {
        Self { start: out.len(), out }
    }
}

impl Write for Appender<'_> {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline(always)]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.out.extend_from_slice(bytes);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for Appender<'_> {
    #[inline]
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        let here = self.stream_position()?;
        match target {
            SeekFrom::Current(0) | SeekFrom::End(0) => Ok(here),
            SeekFrom::Start(target) if target == here => Ok(here),
            _ => Err(io::ErrorKind::Unsupported.into()),
        }
    }

    #[inline(always)]
    fn stream_position(&mut self) -> io::Result<u64> {
        Ok((self.out.len() - self.start) as u64)
    }
}
