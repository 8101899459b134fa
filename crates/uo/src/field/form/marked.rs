//! Values that a byte or a word in front of them announces.

use gamewire_core::Result;
use gamewire_core::codec::form::{Constant, Form, ReadAs, WriteAs};
use gamewire_core::codec::{Field, Generator, Sink, Source};
use gamewire_core::inspect::View;

use super::peek;

/// An argument of a command of id 0xd7: the tag of an integer, which is 0, and then the integer.
#[derive(Clone, Copy)]
pub(crate) struct TaggedInteger;

impl Form<i32> for TaggedInteger {
    fn generate(self, generator: &mut Generator<'_>) -> i32 {
        i32::generate(generator)
    }
}

impl<S: Source> ReadAs<S, i32> for TaggedInteger {
    fn read(self, source: &mut S) -> Result<i32> {
        Constant(0_u8).read(source).map_err(|error| error.in_field("tag"))?;
        source.mark_prefix("tag", View::Unsigned(0));
        source.read()
    }
}

impl<S: Sink> WriteAs<S, i32> for TaggedInteger {
    fn write(self, value: &i32, sink: &mut S) -> Result<()> {
        sink.write(&0_u8)?;
        sink.write(value)
    }
}

/// Whether 0xffff stands in place of the count that would come next. If not, it takes no bytes.
#[derive(Clone, Copy)]
pub(crate) struct NoCount;

impl Form<bool> for NoCount {
    fn generate(self, generator: &mut Generator<'_>) -> bool {
        generator.one_in(4)
    }
}

impl<S: Source> ReadAs<S, bool> for NoCount {
    fn read(self, source: &mut S) -> Result<bool> {
        match peek(source, 16)? {
            Some(0xffff) => source.read_uint(16).map(|_| true),
            _ => Ok(false),
        }
    }
}

impl<S: Sink> WriteAs<S, bool> for NoCount {
    fn write(self, is_marked: &bool, sink: &mut S) -> Result<()> {
        if *is_marked { sink.write(&u16::MAX) } else { Ok(()) }
    }
}

/// A `u32` that is there if the next byte is 0, which no text starts with.
#[derive(Clone, Copy)]
pub(crate) struct UnlessText;

impl Form<Option<u32>> for UnlessText {
    fn generate(self, generator: &mut Generator<'_>) -> Option<u32> {
        generator.one_in(2).then(|| generator.word(24) as u32)
    }
}

impl<S: Source> ReadAs<S, Option<u32>> for UnlessText {
    fn read(self, source: &mut S) -> Result<Option<u32>> {
        let is_there = source.remaining() >= 32 && peek(source, 8)? == Some(0);
        is_there.then(|| source.read()).transpose()
    }
}

impl<S: Sink> WriteAs<S, Option<u32>> for UnlessText {
    fn write(self, value: &Option<u32>, sink: &mut S) -> Result<()> {
        value.map_or(Ok(()), |value| sink.write(&value))
    }
}
