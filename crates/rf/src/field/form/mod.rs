//! The layouts of fields that no attribute describes.

mod extension;

use gamewire_core::codec::form::{Form, Plain, ReadAs, UntilEnd, WriteAs};
use gamewire_core::codec::{Decode, Encode, Field, Generator, Integer, Sink, Source};
use gamewire_core::inspect::View;
use gamewire_core::{Error, Result};

pub(crate) use self::extension::{Extended, Extension};
use super::Str;

/// A signed enumeration in a byte with no sign, as Alpine Faction sends weapons.
#[derive(Clone, Copy, Debug)]
pub(crate) struct UnsignedByte;

impl<T: Integer> Form<T> for UnsignedByte {
    const LEAST_BITS: usize = 8;

    fn generate(self, generator: &mut Generator<'_>) -> T {
        T::from_word(generator.word(8))
    }
}

impl<S: Source, T: Integer> ReadAs<S, T> for UnsignedByte {
    #[inline(always)]
    fn read(self, source: &mut S) -> Result<T> {
        source.read_uint(8).map(T::from_word)
    }
}

impl<S: Sink, T: Integer> WriteAs<S, T> for UnsignedByte {
    #[inline(always)]
    fn write(self, value: &T, sink: &mut S) -> Result<()> {
        let value = value.to_word().cast_signed();
        let byte = u8::try_from(value);
        sink.write(&byte.map_err(|_| Error::out_of_range(value, "0 to 255"))?)
    }
}

/// A list with a zero byte in front of each element. Any other byte is the next field's.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Roster;

/// An element of a [`Roster`].
#[derive(Clone, Copy, Debug)]
struct Tagged;

impl<T: Field> Form<Vec<T>> for Roster {
    fn generate(self, generator: &mut Generator<'_>) -> Vec<T> {
        Vec::generate(generator)
    }
}

impl<S: Source, T: Field + Decode<S>> ReadAs<S, Vec<T>> for Roster {
    fn read(self, source: &mut S) -> Result<Vec<T>> {
        let mut list = Vec::new();
        while source.peek(|source| source.read_uint(8)) == Ok(0) {
            source.push_item(&mut list, Tagged)?;
        }
        Ok(list)
    }
}

impl<S: Sink, T: Field + Encode<S>> WriteAs<S, Vec<T>> for Roster {
    fn write(self, list: &Vec<T>, sink: &mut S) -> Result<()> {
        UntilEnd(Tagged).write(list, sink)
    }
}

impl<T: Field> Form<T> for Tagged {
    fn generate(self, generator: &mut Generator<'_>) -> T {
        T::generate(generator)
    }
}

impl<S: Source, T: Field + Decode<S>> ReadAs<S, T> for Tagged {
    fn read(self, source: &mut S) -> Result<T> {
        let tag = source.read_uint(8)?;
        source.mark_prefix("tag", View::Unsigned(tag));
        source.read()
    }
}

impl<S: Sink, T: Field + Encode<S>> WriteAs<S, T> for Tagged {
    fn write(self, value: &T, sink: &mut S) -> Result<()> {
        sink.write(&0_u8)?;
        sink.write(value)
    }
}

/// A list that runs to the end of its packet, or to three zero bytes there.
#[derive(Clone, Copy, Debug)]
pub(crate) struct UntilPadding;

impl<T: Field> Form<Vec<T>> for UntilPadding {
    fn generate(self, generator: &mut Generator<'_>) -> Vec<T> {
        Vec::generate(generator)
    }
}

impl<S: Source, T: Field + Decode<S>> ReadAs<S, Vec<T>> for UntilPadding {
    fn read(self, source: &mut S) -> Result<Vec<T>> {
        const { assert!(T::LEAST_BITS > 0, "a list of elements that can be empty has no end") };
        let is_padding = |source: &mut S| source.remaining() == 24 && source.read_uint(24) == Ok(0);
        let mut list = Vec::new();
        while source.remaining() > 0 && !source.peek(is_padding) {
            source.push_item(&mut list, Plain)?;
        }
        Ok(list)
    }
}

impl<S: Sink, T: Field + Encode<S>> WriteAs<S, Vec<T>> for UntilPadding {
    fn write(self, list: &Vec<T>, sink: &mut S) -> Result<()> {
        UntilEnd(Plain).write(list, sink)
    }
}

/// A text that is there if a zero byte is left to end it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct IfTerminated;

impl Form<Option<Str>> for IfTerminated {
    fn generate(self, generator: &mut Generator<'_>) -> Option<Str> {
        Option::generate(generator)
    }
}

impl<S: Source> ReadAs<S, Option<Str>> for IfTerminated {
    fn read(self, source: &mut S) -> Result<Option<Str>> {
        let is_there = source.peek(|source| source.read::<Str>().is_ok());
        is_there.then(|| source.read()).transpose()
    }
}

impl<S: Sink> WriteAs<S, Option<Str>> for IfTerminated {
    fn write(self, text: &Option<Str>, sink: &mut S) -> Result<()> {
        text.as_ref().map_or(Ok(()), |text| sink.write(text))
    }
}
