//! Zero bytes around a field.

use super::{Form, ReadAs, WriteAs};
use crate::codec::{Generator, Sink, Source};
use crate::inspect::View;
use crate::{Error, Result};

/// A field with zero bytes around it: binrw's `pad_before`, `pad_size_to` and `pad_after`.
///
/// Nothing keeps the padding, so reading any other byte there is an error.
#[derive(Clone, Copy, Debug)]
pub struct Padded<F> {
    /// The bytes in front of the field.
    pub before: usize,
    /// The size in bytes that a shorter field is filled up to.
    pub size_to: usize,
    /// The bytes that follow that.
    pub after: usize,
    /// The form of the field itself.
    pub inner: F,
}

impl<F> Padded<F> {
    fn bytes_after(&self, field_bits: usize) -> usize {
        self.size_to.saturating_sub(field_bits / 8).saturating_add(self.after)
    }
}

impl<T, F: Form<T>> Form<T> for Padded<F> {
    const LEAST_BITS: usize = F::LEAST_BITS;

    fn generate(self, generator: &mut Generator<'_>) -> T {
        self.inner.generate(generator)
    }
}

impl<S: Source, T, F: ReadAs<S, T>> ReadAs<S, T> for Padded<F> {
    fn read(self, source: &mut S) -> Result<T> {
        if self.before > 0 {
            read_zeros(source, self.before)?;
            source.mark_prefix("padding", View::Absent);
        }
        let start = source.position();
        let value = self.inner.read(source)?;
        let end = source.position();
        read_zeros(source, self.bytes_after(end - start))?;
        if let Some(tracer) = source.scope().tracer() {
            tracer.padding_from(end);
        }
        Ok(value)
    }
}

impl<S: Sink, T, F: WriteAs<S, T>> WriteAs<S, T> for Padded<F> {
    fn write(self, value: &T, sink: &mut S) -> Result<()> {
        write_zeros(sink, self.before)?;
        let start = sink.position();
        self.inner.write(value, sink)?;
        let field_bits = sink.position() - start;
        write_zeros(sink, self.bytes_after(field_bits))
    }
}

fn read_zeros(source: &mut impl Source, count: usize) -> Result<()> {
    for _ in 0..source.require(count as u64, 8).map_err(|error| error.in_field("padding"))? {
        let start = source.position();
        if let byte @ 1.. = source.read_uint(8)? {
            let allowed = "padding is zero; a `#[wire(hidden)]` field keeps any bytes";
            return Err(Error::out_of_range(byte, allowed).at(start).in_field("padding"));
        }
    }
    Ok(())
}

fn write_zeros(sink: &mut impl Sink, count: usize) -> Result<()> {
    (0..count).try_for_each(|_| sink.write_uint(0, 8))
}
