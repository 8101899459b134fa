use super::{Field, Sink, Source};
use crate::{Error, Result};

/// An integer, or a newtype of one, whose width a declaration can narrow with `bits`.
#[diagnostic::on_unimplemented(message = "`bits` needs an integer type, and `{Self}` is none")]
pub trait Integer: Field + Copy {
    /// The type's own width.
    const BITS: u32;

    /// Whether it is in two's complement.
    const SIGNED: bool;

    /// The value in 64 bits, with its sign extended.
    fn to_word(self) -> u64;

    /// The value in the low bits of `word`.
    fn from_word(word: u64) -> Self;

    /// Reads a value of 1 to [`BITS`](Self::BITS) bits.
    ///
    /// # Errors
    ///
    /// If too few bits are left.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_bits(source: &mut impl Source, bits: u32) -> Result<Self> {
        let word = source.read_uint(bits)?;
        Ok(Self::from_word(if Self::SIGNED { extend_sign(word, bits) } else { word }))
    }

    /// Writes the value in 1 to [`BITS`](Self::BITS) bits.
    ///
    /// # Errors
    ///
    /// If it needs more.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write_bits(self, sink: &mut impl Sink, bits: u32) -> Result<()> {
        let word = self.to_word();
        if !Self::SIGNED {
            return sink.write_uint(word, bits);
        }
        if extend_sign(word, bits) != word {
            return Err(too_wide(word.cast_signed(), bits));
        }
        sink.write_uint(word & (u64::MAX >> spare(bits)), bits)
    }
}

#[inline(always)]
const fn spare(bits: u32) -> u32 {
    u64::BITS.saturating_sub(bits) % u64::BITS
}

#[inline(always)]
pub(super) const fn extend_sign(word: u64, bits: u32) -> u64 {
    ((word << spare(bits)).cast_signed() >> spare(bits)).cast_unsigned()
}

#[cold]
#[inline(never)]
fn too_wide(value: i64, bits: u32) -> Error {
    let most = i64::MAX >> spare(bits);
    Error::out_of_range(value, format_args!("{bits} bits hold {} to {most}", -most - 1))
}
