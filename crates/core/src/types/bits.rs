//! What follows the last field of a bit-level message.

use std::fmt;
use std::ops::Deref;

use bitvec::slice::BitSlice;
use bitvec::vec::BitVec;

use crate::codec::{BitReader, BitWriter, Decode, Encode, Field, Generator, Order, Sink, Source};
use crate::inspect::detail::Detail;
use crate::inspect::{Inspect, Shape, View};
use crate::record::{Input, Value};
use crate::{Error, Result};

/// Opaque bits, to the end of the message. It derefs to a [`BitSlice`].
///
/// Records show them as hex, with the last byte filled up. Zero bits that only fill the last byte of
/// the input are not among them.
pub struct Bits<O: Order>(
    // Boxed and optional, so that the usual case of no bits takes one word and nothing to drop.
    Option<Box<BitVec<u8, O>>>,
);

impl<O: Order> Bits<O> {
    /// The first `count` bits of `bytes`, or all of them if they are fewer.
    pub fn from_bytes(bytes: &[u8], count: usize) -> Self {
        let mut bits = BitVec::try_from_slice(bytes).unwrap_or_default();
        bits.truncate(count);
        bits.into()
    }

    /// The bits in bytes, the last of them filled up with zeros.
    pub fn as_bytes(&self) -> &[u8] {
        self.0.as_ref().map_or(&[], |bits| bits.as_raw_slice())
    }

    /// Whether there are no bits.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    #[cold]
    #[inline(never)]
    fn read_some<const TRACED: bool>(mut reader: BitReader<'_, O, TRACED>) -> Result<Self> {
        let left = reader.remaining();
        let mut bits = reader.read_bit_vec(left as u64)?;
        if reader.is_padded() && bits[left / 8 * 8..].not_any() {
            bits.truncate(left / 8 * 8);
        }
        Ok(bits.into())
    }
}

impl<O: Order> From<BitVec<u8, O>> for Bits<O> {
    fn from(mut bits: BitVec<u8, O>) -> Self {
        bits.force_align();
        bits.set_uninitialized(false);
        Self((!bits.is_empty()).then(|| Box::new(bits)))
    }
}

impl<O: Order> From<&BitSlice<u8, O>> for Bits<O> {
    fn from(bits: &BitSlice<u8, O>) -> Self {
        bits.to_bitvec().into()
    }
}

impl<O: Order> From<&[u8]> for Bits<O> {
    fn from(bytes: &[u8]) -> Self {
        Self::from_bytes(bytes, usize::MAX)
    }
}

impl<O: Order> Deref for Bits<O> {
    type Target = BitSlice<u8, O>;

    fn deref(&self) -> &BitSlice<u8, O> {
        self.0.as_ref().map_or(BitSlice::empty(), |bits| bits)
    }
}

impl<O: Order> Default for Bits<O> {
    #[inline(always)]
    fn default() -> Self {
        Self(None)
    }
}

impl<O: Order> Clone for Bits<O> {
    fn clone(&self) -> Self {
        Self::from(&**self)
    }
}

impl<O: Order> PartialEq for Bits<O> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<O: Order> Eq for Bits<O> {}

impl<O: Order> fmt::Debug for Bits<O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Bits({}; {})", hex::encode(self.as_bytes()), self.len())
    }
}

impl<O: Order> Inspect for Bits<O> {
    #[inline]
    fn view(&self) -> View<'_> {
        View::Bytes(self.as_bytes())
    }

    /// The number of bits, where they are not whole bytes.
    #[inline]
    fn raw(&self) -> Option<Value> {
        let count = self.0.as_ref()?.len();
        (!count.is_multiple_of(8)).then_some(Value::Integer(count as i128))
    }
}

impl<O: Order> Field for Bits<O> {
    const SHAPE: Shape = Shape::Scalar("bits");
    const DETAILS: &'static [Detail] = &[Detail::UntilEnd];

    #[inline(always)]
    fn takes_the_rest(&self) -> bool {
        true
    }

    #[inline(always)]
    fn initial() -> Self {
        Self::default()
    }

    fn generate(generator: &mut Generator<'_>) -> Self {
        Vec::<u8>::generate(generator).as_slice().into()
    }

    fn from_input(input: &Input<'_>) -> Result<Self> {
        let bytes = input.bytes()?;
        let exact = input.restored(|count| Some(Self::from_bytes(&bytes, count.as_integer()?)));
        Ok(exact.unwrap_or_else(|| bytes.as_slice().into()))
    }
}

impl<O: Order, const TRACED: bool> Decode<BitReader<'_, O, TRACED>> for Bits<O> {
    #[inline(always)]
    fn read(reader: &mut BitReader<'_, O, TRACED>) -> Result<Self> {
        if reader.remaining() == 0 {
            return Ok(Self::default());
        }
        // The slow path gets a copy: a borrow would keep the reader out of registers.
        let (rest, left) = (reader.clone(), reader.remaining());
        let is_fill = reader.is_padded() && left < 8 && reader.clone().read_uint(left as u32)? == 0;
        let bits = if is_fill { Self::default() } else { Self::read_some(rest)? };
        reader.skip(if is_fill { 0 } else { bits.len() as u64 })?;
        Ok(bits)
    }
}

impl<O: Order> Encode<BitWriter<'_, O>> for Bits<O> {
    #[inline(always)]
    fn write(&self, writer: &mut BitWriter<'_, O>) -> Result<()> {
        if let Some(bits) = &self.0 {
            writer.write_first_bits(bits.as_raw_slice(), bits.len());
        }
        Ok(())
    }
}

/// The value of the up to seven bits that fill a message's last byte. Senders write zeros.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Fill(pub u8);

impl Inspect for Fill {
    #[inline]
    fn view(&self) -> View<'_> {
        self.0.view()
    }
}

impl Field for Fill {
    const SHAPE: Shape = u8::SHAPE;
    const DETAILS: &'static [Detail] = &[Detail::Form("to the end of the byte")];

    #[inline]
    fn initial() -> Self {
        Self(0)
    }

    fn generate(generator: &mut Generator<'_>) -> Self {
        Self(generator.one_in(8).into())
    }

    fn from_input(input: &Input<'_>) -> Result<Self> {
        u8::from_input(input).map(Self)
    }
}

impl<O: Order, const TRACED: bool> Decode<BitReader<'_, O, TRACED>> for Fill {
    #[inline(always)]
    fn read(reader: &mut BitReader<'_, O, TRACED>) -> Result<Self> {
        let bits = reader.position().wrapping_neg() % 8;
        Ok(Self(reader.read_uint(bits as u32)? as u8))
    }
}

impl<O: Order> Encode<BitWriter<'_, O>> for Fill {
    #[inline(always)]
    fn write(&self, writer: &mut BitWriter<'_, O>) -> Result<(), Error> {
        let bits = writer.position().wrapping_neg() % 8;
        writer.write_uint(self.0.into(), bits as u32)
    }
}

crate::impl_serde!([O: Order] Bits<O>);
