//! The layouts of fields that no attribute describes, and what those have in common.

mod fitting;
mod keywords;
mod marked;
mod miscounted;

use binrw::Endian;
use gamewire_core::codec::{Scope, SliceSource, Source, read_slice};
use gamewire_core::{Context, Error, Result, zlib};

pub(crate) use self::fitting::AsManyAsFit;
pub(crate) use self::keywords::TwelveBits;
pub(crate) use self::marked::{NoCount, TaggedInteger, UnlessText};
pub(crate) use self::miscounted::{CharacterSlots, ContainedItems};

/// The integer that comes next, without reading past it; `None` at the end of the packet.
#[inline]
pub(super) fn peek(source: &mut impl Source, bits: u32) -> Result<Option<u32>> {
    let next = (source.remaining() > 0).then(|| source.peek(|source| source.read_uint(bits)));
    Ok(next.transpose()?.map(|word| word as u32))
}

/// The bytes that have been read since `start`.
pub(super) fn bytes_since(source: &mut impl Source, start: usize) -> Result<Vec<u8>> {
    let length = (source.position() - start) / 8;
    source.rewind(start);
    source.read_vec(length as u64)
}

/// What a zlib stream holds, which has to be the stated number of bytes.
pub(super) fn inflate_exactly(stream: &[u8], stated: usize) -> Result<Vec<u8>> {
    let (plain, _) = zlib::inflate(stream, stated)?;
    if plain.len() != stated {
        let length = plain.len();
        return Err(Error::invalid(format_args!("it inflates to {length} bytes, not {stated}")));
    }
    Ok(plain)
}

/// Lends an untraced source of `bytes`.
pub(super) fn with_source<T>(
    bytes: &[u8],
    context: &Context,
    read: impl FnOnce(&mut SliceSource<'_, '_>) -> T,
) -> T {
    read_slice(bytes, 0, Endian::Big, Scope::new(context), read)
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
