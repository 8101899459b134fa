use gamewire_core::binrw::Endian;
use gamewire_core::codec::form::{Form, ReadAs, WriteAs};
use gamewire_core::codec::{Decode, Encode, Field, Generator, Sink, SliceSink, Source, write_vec};
use gamewire_core::inspect::View;
use gamewire_core::{Error, Result};

/// The form of a big-endian value after a byte with its length, which it has to fill.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot;

impl<T: Field> Form<T> for Slot {
    const LEAST_BITS: usize = 8 + T::LEAST_BITS;

    fn generate(self, generator: &mut Generator<'_>) -> T {
        T::generate(generator)
    }
}

impl<S: Source, T: Field + Decode<S>> ReadAs<S, T> for Slot {
    fn read(self, source: &mut S) -> Result<T> {
        let length = source.read_uint(u8::BITS)?;
        source.mark_prefix("length", View::Unsigned(length));
        read_filling(source, length)
    }
}

impl<S: Sink, T: Field + for<'a, 'b> Encode<SliceSink<'a, 'b>>> WriteAs<S, T> for Slot {
    fn write(self, value: &T, sink: &mut S) -> Result<()> {
        let mut bytes = Vec::new();
        write_vec(&mut bytes, Endian::Big, sink.context(), |inner| value.write(inner))?;
        sink.write_count(bytes.len(), u8::BITS)?;
        sink.write_bytes(&bytes)
    }
}

/// Reads a value that has to take exactly so many `bytes`.
pub(crate) fn read_filling<S: Source, T: Decode<S>>(source: &mut S, bytes: u64) -> Result<T> {
    let (start, stated) = (source.position(), source.require(bytes, 8)? * 8);
    let value = source.read()?;
    match source.position() - start {
        taken if taken > stated => Err(Error::truncated(taken as u64, stated).at(start)),
        taken if taken < stated => Err(Error::leftover(stated - taken).at(start + taken)),
        _ => Ok(value),
    }
}
