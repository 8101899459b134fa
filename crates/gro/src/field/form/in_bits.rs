use gamewire_core::bitvec::order::Lsb0;
use gamewire_core::codec::form::{Form, ReadAs, WriteAs};
use gamewire_core::codec::{BitReader, Decode, Field, Generator, Sink, Source};
use gamewire_core::{Message, Result};

/// The form of a bit-level struct in a byte-level one. It has to be of a fixed size, in whole bytes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct InBits;

impl<T: Field> Form<T> for InBits {
    const LEAST_BITS: usize = T::LEAST_BITS;

    fn generate(self, generator: &mut Generator<'_>) -> T {
        T::generate(generator)
    }
}

impl<S: Source, T: Field + for<'a> Decode<BitReader<'a, Lsb0, true>>> ReadAs<S, T> for InBits {
    fn read(self, source: &mut S) -> Result<T> {
        const { assert!(T::IS_FIXED && T::LEAST_BITS.is_multiple_of(8)) };
        // Spans count from the start of the source, so the copy keeps its place where they are wanted.
        let start = if source.scope().tracer().is_some() { source.position() } else { 0 };
        let mut bytes = vec![0; (start + T::LEAST_BITS) / 8];
        source.read_bytes(&mut bytes[start / 8..])?;
        BitReader::within(&bytes, start..start + T::LEAST_BITS, source.scope()).read()
    }
}

impl<S: Sink, T: Message> WriteAs<S, T> for InBits {
    fn write(self, value: &T, sink: &mut S) -> Result<()> {
        let bytes = value.encode(sink.context())?;
        sink.write_bytes(&bytes)
    }
}
