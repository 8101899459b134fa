//! Small forms that several packets use.

mod keywords;

use binrw::Endian;
use binrw::io::Cursor;
use gamewire_core::codec::form::{Form, ReadAs, WriteAs};
use gamewire_core::codec::{ByteSource, Generator, Integer, Scope, Sink, SliceSource, Source};
use gamewire_core::{Context, Error, Result};

pub(crate) use self::keywords::TwelveBits;

/// An integer that has only 16 bits under a condition.
#[derive(Clone, Copy)]
pub(crate) struct SixteenBitsIf(pub(crate) bool);

impl<T: Integer> Form<T> for SixteenBitsIf {
    fn generate(self, generator: &mut Generator<'_>) -> T {
        T::from_word(generator.word(if self.0 { 16 } else { T::BITS }))
    }
}

impl<S: Source, T: Integer> ReadAs<S, T> for SixteenBitsIf {
    #[inline]
    fn read(self, source: &mut S) -> Result<T> {
        if self.0 { T::read_bits(source, 16) } else { T::read_bits(source, T::BITS) }
    }
}

impl<S: Sink, T: Integer> WriteAs<S, T> for SixteenBitsIf {
    #[inline]
    fn write(self, value: &T, sink: &mut S) -> Result<()> {
        if self.0 { value.write_bits(sink, 16) } else { value.write_bits(sink, T::BITS) }
    }
}

/// The mark after a list that may also end with the packet, if the list has one. The field says
/// whether the mark is missing. The list itself stops in front of it, with [`peek`].
#[derive(Clone, Copy)]
pub(crate) struct EndMark<const BITS: u32>(pub(crate) Option<u32>);

impl<const BITS: u32> Form<bool> for EndMark<BITS> {
    fn generate(self, generator: &mut Generator<'_>) -> bool {
        self.0.is_some() && generator.one_in(4)
    }
}

impl<S: Source, const BITS: u32> ReadAs<S, bool> for EndMark<BITS> {
    #[inline]
    fn read(self, source: &mut S) -> Result<bool> {
        match self.0 {
            None => Ok(false),
            Some(_) if source.remaining() == 0 => Ok(true),
            Some(_) => source.read_uint(BITS).map(|_| false),
        }
    }
}

impl<S: Sink, const BITS: u32> WriteAs<S, bool> for EndMark<BITS> {
    #[inline]
    fn write(self, is_missing: &bool, sink: &mut S) -> Result<()> {
        match (self.0, is_missing) {
            (Some(mark), false) => sink.write_uint(mark.into(), BITS),
            (None, true) => Err(Error::ambiguous("this type has no end mark to leave out")),
            _ => Ok(()),
        }
    }
}

/// The integer that comes next, without reading past it; `None` at the end of the packet.
#[inline]
pub(super) fn peek(source: &mut impl Source, bits: u32) -> Result<Option<u32>> {
    if source.remaining() == 0 {
        return Ok(None);
    }
    let start = source.position();
    let word = source.read_uint(bits)?;
    source.rewind(start);
    Ok(Some(word as u32))
}

/// The bytes that have been read since `start`.
pub(super) fn bytes_since(source: &mut impl Source, start: usize) -> Result<Vec<u8>> {
    let length = (source.position() - start) / 8;
    source.rewind(start);
    source.read_vec(length as u64)
}

/// Lends an untraced source of `bytes`.
pub(super) fn with_source<T>(
    bytes: &[u8],
    context: &Context,
    read: impl FnOnce(&mut SliceSource<'_, '_>) -> T,
) -> T {
    read(&mut ByteSource::new(&mut Cursor::new(bytes), Endian::Big, Scope::new(context)))
}

/// Whether `bytes`, read to their end, still give `value`, so that they can be written in its place.
pub(super) fn still_holds<T: PartialEq>(
    bytes: &[u8],
    value: &T,
    context: &Context,
    read: impl FnOnce(&mut SliceSource<'_, '_>) -> Result<T>,
) -> bool {
    with_source(bytes, context, |source| {
        read(source).is_ok_and(|held| held == *value) && source.remaining() == 0
    })
}
