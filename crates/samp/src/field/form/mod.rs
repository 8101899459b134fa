//! Forms for the few integers that their type does not describe.

use gamewire_core::codec::form::{Form, ReadAs, WriteAs};
use gamewire_core::codec::{Generator, Integer, Sink, Source};
use gamewire_core::{Error, Result};

/// An unsigned integer of this many bits.
#[derive(Clone, Copy)]
pub(crate) struct Wide(pub(crate) u32);

impl<T: Integer> Form<T> for Wide {
    fn generate(self, generator: &mut Generator<'_>) -> T {
        T::from_word(generator.word(self.0))
    }
}

impl<S: Source, T: Integer> ReadAs<S, T> for Wide {
    #[inline]
    fn read(self, source: &mut S) -> Result<T> {
        T::read_bits(source, self.0)
    }
}

impl<S: Sink, T: Integer> WriteAs<S, T> for Wide {
    #[inline]
    fn write(self, value: &T, sink: &mut S) -> Result<()> {
        value.write_bits(sink, self.0)
    }
}

/// Whether fewer than this many bits are left. It takes none itself.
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

/// A `u32` that has to have this value.
#[derive(Clone, Copy)]
pub(crate) struct Constant(pub(crate) u32);

impl Constant {
    fn check(self, value: u32) -> Result<u32> {
        if value == self.0 {
            return Ok(value);
        }
        Err(Error::out_of_range(format_args!("{value:#x}"), format_args!("only {:#x}", self.0)))
    }
}

impl Form<u32> for Constant {
    fn generate(self, _: &mut Generator<'_>) -> u32 {
        self.0
    }
}

impl<S: Source> ReadAs<S, u32> for Constant {
    fn read(self, source: &mut S) -> Result<u32> {
        self.check(source.read()?)
    }
}

impl<S: Sink> WriteAs<S, u32> for Constant {
    fn write(self, value: &u32, sink: &mut S) -> Result<()> {
        sink.write(&self.check(*value)?)
    }
}
