//! The layouts of fields that no attribute describes.

use gamewire_core::Result;
use gamewire_core::codec::form::{Form, ReadAs, WriteAs};
use gamewire_core::codec::{Generator, Sink, Source};

/// A flag that is not on the wire: it is true if fewer than this many bits are left to read.
#[derive(Clone, Copy)]
pub(crate) struct FewerLeft(pub(crate) usize);

impl Form<bool> for FewerLeft {
    fn generate(self, generator: &mut Generator<'_>) -> bool {
        generator.one_in(2)
    }
}

impl<S: Source> ReadAs<S, bool> for FewerLeft {
    #[inline]
    fn read(self, source: &mut S) -> Result<bool> {
        Ok(source.remaining() < self.0)
    }
}

impl<S: Sink> WriteAs<S, bool> for FewerLeft {
    #[inline]
    fn write(self, _: &bool, _: &mut S) -> Result<()> {
        Ok(())
    }
}
