use std::ops::Range;

use bitvec::slice::BitSlice;
use bitvec::vec::BitVec;

use super::{BitReader, BitWriter, Order};
use crate::codec::{Decode, Encode, Field, Scope, Source};
use crate::inspect::View;
use crate::message::confirm;
use crate::{Bits, Context, Error, Result};

/// A message's traced reader also works without a tracer. The second copy of it, with no code for
/// tracing, is only faster, so a debug build does not compile it.
const HAS_UNTRACED_READERS: bool = !cfg!(debug_assertions);

/// A bit-level message, read from and written to an exact number of bits.
///
/// [`Message`](crate::Message) does the same with whole bytes.
pub trait BitMessage<O: Order>:
    Field
    + for<'a> Decode<BitReader<'a, O, false>>
    + for<'a> Decode<BitReader<'a, O, true>>
    + for<'a> Encode<BitWriter<'a, O>>
{
    /// Decodes exactly one message from all of `bits`.
    ///
    /// # Errors
    ///
    /// If the bits are malformed, or some are left over.
    fn decode_bits(bits: &BitSlice<u8, O>, context: impl Into<Context>) -> Result<Self> {
        let mut aligned = bits.to_bitvec();
        aligned.force_align();
        Self::read_within(aligned.as_raw_slice(), 0..bits.len(), Scope::new(&context.into()))
    }

    /// Decodes exactly one message from these bits of `bytes`, tracing as `scope` asks.
    ///
    /// # Errors
    ///
    /// If the bits are malformed, or some are left over.
    #[inline]
    fn read_within(bytes: &[u8], bits: Range<usize>, scope: Scope<'_>) -> Result<Self> {
        if scope.tracer().is_some() {
            return read_traced(BitReader::<O, true>::within(bytes, bits, scope));
        }
        let is_all = bits == (0..bytes.len() * 8);
        let read = |bytes: &[u8], context: &Context| read_part::<O, Self>(bytes, bits, context);
        if !is_all {
            return read(bytes, scope.context());
        }
        <Self as Decode<BitReader<'_, O, false>>>::read_fixed_member_or(
            bytes,
            scope.context(),
            read,
        )
    }

    /// Encodes the message, with no fill after its last bit.
    ///
    /// # Errors
    ///
    /// If a value does not fit its field, or the bits would decode as something else.
    fn encode_bits(&self, context: impl Into<Context>) -> Result<BitVec<u8, O>> {
        let (context, mut bytes) = (context.into(), Vec::new());
        let length = write_whole::<O, Self>(self, &context, &mut bytes)?;
        if self.may_be_ambiguous() {
            confirm(self, &context, |context| {
                Self::read_within(&bytes, 0..length, Scope::new(&context))
            })?;
        }
        let mut bits = BitVec::try_from_vec(bytes)
            .map_err(|_| Error::limit("the message", BitSlice::<u8, O>::MAX_BITS))?;
        bits.truncate(length);
        Ok(bits)
    }
}

impl<O: Order, T> BitMessage<O> for T where
    T: Field
        + for<'a> Decode<BitReader<'a, O, false>>
        + for<'a> Decode<BitReader<'a, O, true>>
        + for<'a> Encode<BitWriter<'a, O>>
{
}

/// `Message::read_from` of a bit-level message.
#[inline(always)]
pub(crate) fn read_whole<O: Order, T: BitMessage<O>>(bytes: &[u8], scope: Scope<'_>) -> Result<T> {
    if scope.tracer().is_some() {
        return read_traced(BitReader::<O, true>::new(bytes, scope));
    }
    <T as Decode<BitReader<'_, O, false>>>::read_fixed_member_or(
        bytes,
        scope.context(),
        #[inline(always)]
        |bytes, context| {
            if HAS_UNTRACED_READERS {
                read_all(BitReader::<O, false>::new(bytes, Scope::new(context)))
            } else {
                read_traced(BitReader::<O, true>::new(bytes, Scope::new(context)))
            }
        },
    )
}

/// Reads exactly these bits of `bytes`, without tracing.
fn read_part<O: Order, T: BitMessage<O>>(
    bytes: &[u8],
    bits: Range<usize>,
    context: &Context,
) -> Result<T> {
    if HAS_UNTRACED_READERS {
        read_all(BitReader::<O, false>::within(bytes, bits, Scope::new(context)))
    } else {
        read_traced(BitReader::<O, true>::within(bytes, bits, Scope::new(context)))
    }
}

/// Calls `read` without inlining it, so that the short cut in front of it needs no stack frame.
#[inline(never)]
pub fn read_apart<T>(
    bytes: &[u8],
    context: &Context,
    read: impl FnOnce(&[u8], &Context) -> Result<T>,
) -> Result<T> {
    read(bytes, context)
}

/// A union's id of `N` bytes, and the bytes after it. In both orders, its low byte is first.
#[inline(always)]
pub fn split_id<const N: usize>(bytes: &[u8]) -> Option<(u32, &[u8])> {
    let (id, body) = bytes.split_first_chunk::<N>()?;
    Some((id.iter().rfold(0, |id, &byte| id << 8 | u32::from(byte)), body))
}

/// A union's member from all of `body`, if that is just the fixed size of its fields.
#[inline(always)]
pub fn read_fixed_member<'a, O: Order, T: Field + Decode<BitReader<'a, O, false>>>(
    body: &'a [u8],
    context: &'a Context,
) -> Option<T> {
    if const { (T::IS_FIXED || T::IS_FIXED_AT_END) && T::LEAST_BITS.is_multiple_of(8) } {
        let fields = body.get(..T::LEAST_BITS / 8).filter(|fields| fields.len() == body.len())?;
        return Some(T::read_present(&mut BitReader::new(fields, Scope::new(context))));
    }
    None
}

/// The untraced `Message::read_from` of a message whose fields take a fixed number of whole bytes.
/// Gives it, and the bits after it.
///
/// The length is checked once, up front. The compiler can then drop each field's own check, and
/// copy it from a constant offset.
#[inline(always)]
pub fn read_fixed<O: Order, T: BitMessage<O>>(
    bytes: &[u8],
    context: &Context,
) -> Result<(T, Bits<O>)> {
    let Some((fields, rest)) = bytes.split_at_checked(T::LEAST_BITS / 8) else {
        return Err(too_short::<O, T>(bytes, *context));
    };
    let trailing = if rest.is_empty() { Bits::default() } else { rest.into() };
    let mut reader = BitReader::<O, false>::new(fields, Scope::new(context));
    Ok((T::read_present(&mut reader), trailing))
}

/// Finds the field that a short input ends in.
#[cold]
#[inline(never)]
fn too_short<O: Order, T: BitMessage<O>>(bytes: &[u8], context: Context) -> Error {
    let read = read_traced::<O, T>(BitReader::new(bytes, Scope::new(&context)));
    let whole = || T::SHAPE.blame(Error::truncated(T::LEAST_BITS as u64, bytes.len() * 8).at(0));
    read.err().unwrap_or_else(whole)
}

/// `Message::write_to` of a bit-level message. Gives the number of bits.
#[inline(always)]
pub(crate) fn write_whole<O: Order, T: BitMessage<O>>(
    value: &T,
    context: &Context,
    out: &mut Vec<u8>,
) -> Result<usize> {
    let mut writer = BitWriter::new(out, context);
    match value.write(&mut writer) {
        Ok(()) => Ok(writer.finish()),
        Err(error) => Err(T::SHAPE.blame(error)),
    }
}

#[cold]
#[inline(never)]
fn read_traced<'a, O: Order, T>(reader: BitReader<'a, O, true>) -> Result<T>
where
    T: Field + Decode<BitReader<'a, O, true>>,
{
    read_all(reader)
}

#[inline(always)]
fn read_all<'a, O: Order, T, const TRACED: bool>(mut reader: BitReader<'a, O, TRACED>) -> Result<T>
where
    T: Field + Decode<BitReader<'a, O, TRACED>>,
{
    let value = match T::read(&mut reader) {
        Ok(value) => value,
        Err(error) => return Err(T::SHAPE.blame(error)),
    };
    let (start, left) = (reader.position(), reader.remaining());
    if left == 0 {
        return Ok(value);
    }
    if reader.is_padded() && left < 8 && reader.read_uint(left as u32)? == 0 {
        reader.mark("fill", start, View::Unsigned(0));
        return Ok(value);
    }
    Err(leftover(value, start, left))
}

#[cold]
#[inline(never)]
#[expect(clippy::needless_pass_by_value, reason = "a borrow would keep the value out of registers")]
pub(crate) fn leftover<T: Field>(value: T, start: usize, bits: usize) -> Error {
    Error::leftover(bits).at(start).in_message(value.view().name().unwrap_or(T::SHAPE.name()))
}
