use gamewire_core::Result;
use gamewire_core::codec::form::{Exactly, Form, Plain, ReadAs, WriteAs};
use gamewire_core::codec::{Decode, Encode, Field, Generator, Sink, Source};

/// As many elements, of this many bytes each, as the rest of the packet has room for.
#[derive(Clone, Copy)]
pub(crate) struct AsManyAsFit(pub(crate) usize);

impl<T: Field> Form<Vec<T>> for AsManyAsFit {
    fn generate(self, generator: &mut Generator<'_>) -> Vec<T> {
        Vec::generate(generator)
    }
}

impl<S: Source, T: Field + Decode<S>> ReadAs<S, Vec<T>> for AsManyAsFit {
    fn read(self, source: &mut S) -> Result<Vec<T>> {
        Exactly((source.remaining() / 8 / self.0) as u64, Plain).read(source)
    }
}

impl<S: Sink, T: Field + Encode<S>> WriteAs<S, Vec<T>> for AsManyAsFit {
    fn write(self, list: &Vec<T>, sink: &mut S) -> Result<()> {
        Exactly(list.len() as u64, Plain).write(list, sink)
    }
}
