//! Neighbouring fields of a byte-level struct, moved as one array.
//!
//! A stream checks its bounds and updates its position for each field. Over an array of a known
//! size, the compiler drops all that and copies each field from or to a constant offset.

use binrw::io::{Cursor, Read, Seek, SeekFrom, Write};

use super::{ByteSink, ByteSource, SliceSource};
use crate::codec::form::{ReadAs, WriteAs};
use crate::codec::{Label, Scope, Sink, Source, read_field_apart};
use crate::inspect::Inspect;
use crate::{Error, Result};

/// The array is on the stack, so a longer run goes field by field.
const MOST_BYTES: usize = 256;

/// The `BYTES` of a [`Run`] whose fields take at least so many bits.
pub const fn run_bytes(are_fixed: bool, bits: usize) -> usize {
    if are_fixed && bits <= MOST_BYTES * 8 { bits / 8 } else { 0 }
}

/// Fields that always take `BYTES` together. It is 0 if their size varies, which the macro cannot
/// tell from the names of their types.
///
/// Spans, and a stream that ends inside the run, need the fields one by one. As that is rare, it is done in
/// code that all structs share.
#[derive(Clone, Copy, Debug)]
pub struct Run<const BYTES: usize>;

impl<const BYTES: usize> Run<BYTES> {
    const IS_FIXED: bool = BYTES > 0;

    /// What `read` makes of the run's bytes. `None` has read nothing, and leaves it to
    /// [`read_field`](Self::read_field).
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn read<R: Read + Seek, T>(
        self,
        source: &mut ByteSource<'_, R>,
        read: impl FnOnce(&mut SliceSource<'_, '_>) -> T,
    ) -> Option<T> {
        if Self::IS_FIXED {
            let mut bytes = [0; BYTES];
            if source.read_untraced(&mut bytes) {
                let scope = Scope::new(source.context()).with_argument(source.scope.argument());
                let stream = &mut Cursor::new(bytes.as_slice());
                return Some(read(&mut ByteSource::new(stream, source.endian, scope)));
            }
        }
        None
    }

    /// [`Source::field_as`] for a field of the run.
    #[inline(always)]
    pub fn read_field<S: Source, T: Inspect>(
        self,
        source: &mut S,
        label: impl Into<Label>,
        form: impl ReadAs<S, T>,
    ) -> Result<T> {
        if Self::IS_FIXED {
            read_field_apart(source, &label.into(), form)
        } else {
            source.field_as(label, form)
        }
    }

    /// Writes what `write` puts in an array. `false` has written nothing, and leaves it to
    /// [`write_field`](Self::write_field).
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn write<W: Write + Seek>(
        self,
        sink: &mut ByteSink<'_, W>,
        write: impl FnOnce(&mut ByteSink<'_, Cursor<&mut [u8]>>) -> Result<()>,
    ) -> Result<bool> {
        if Self::IS_FIXED {
            let mut bytes = [0; BYTES];
            let stream = &mut Cursor::new(bytes.as_mut_slice());
            return match write(&mut ByteSink::new(stream, sink.endian, sink.scope)) {
                Ok(()) => write_whole(sink.stream, &bytes),
                Err(error) => Err(error.after(sink.position())),
            };
        }
        Ok(false)
    }

    /// [`Sink::field_as`] for a field of the run.
    #[inline(always)]
    pub fn write_field<S: Sink, T>(
        self,
        sink: &mut S,
        label: impl Into<Label>,
        value: &T,
        form: impl WriteAs<S, T>,
    ) -> Result<()> {
        if Self::IS_FIXED {
            write_field_apart(sink, label.into().path(), value, form)
        } else {
            sink.field_as(label, value, form)
        }
    }
}

impl<R: Read + Seek> ByteSource<'_, R> {
    /// Fills `bytes` and says so, unless spans are wanted or the stream has too few.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_untraced(&mut self, bytes: &mut [u8]) -> bool {
        if self.scope.tracer().is_some() {
            return false;
        }
        let start = self.position();
        let is_read = self.stream.read_exact(bytes).is_ok();
        if !is_read {
            self.rewind(start);
        }
        is_read
    }
}

/// Takes a short write back where it can, so that a stream's error names the field that it is in.
#[cfg_attr(not(debug_assertions), inline(always))]
fn write_whole(stream: &mut (impl Write + Seek), bytes: &[u8]) -> Result<bool> {
    match stream.write(bytes).unwrap_or(0) {
        0 => Ok(false),
        written if written >= bytes.len() => Ok(true),
        written if stream.seek(SeekFrom::Current(-(written as i64))).is_ok() => Ok(false),
        written => stream.write_all(&bytes[written..]).map(|()| true).map_err(Error::invalid),
    }
}

#[cold]
#[inline(never)]
fn write_field_apart<S: Sink, T>(
    sink: &mut S,
    path: &'static str,
    value: &T,
    form: impl WriteAs<S, T>,
) -> Result<()> {
    sink.field_as(path, value, form)
}
