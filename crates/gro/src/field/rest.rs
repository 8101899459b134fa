use std::ops::Deref;

use gamewire_core::__private::spare;
use gamewire_core::bitvec::order::Lsb0;
use gamewire_core::bitvec::slice::BitSlice;
use gamewire_core::bitvec::vec::BitVec;
use gamewire_core::codec::form::{Form, ReadAs, WriteAs};
use gamewire_core::codec::{BitReader, BitWriter, Generator, Source};
use gamewire_core::inspect::View;
use gamewire_core::{Bytes, Error, Result, message};

/// Bits with no known layout, to the end of their buffer. It derefs to a [`BitSlice`], and is built
/// from one, from a [`BitVec`] or from bytes.
#[message(manual)]
pub struct Rest {
    /// How many bits there are.
    rest_bits: u64,
    /// The bits, packed from bit 0, with the last byte filled up with zeros.
    rest: Bytes,
}

impl Rest {
    /// The bits in bytes, the last of them filled up with zeros.
    pub fn as_bytes(&self) -> &[u8] {
        &self.rest
    }

    pub(crate) fn into_bytes(self) -> Bytes {
        self.rest
    }

    /// Checks that the count of bits suits the bytes. An edited record can make them disagree.
    fn check(&self) -> Result<()> {
        let (count, length) = (self.rest_bits, self.rest.len());
        let (needed, used) = (count.div_ceil(8), count % 8);
        if needed != length as u64 {
            let reason =
                format_args!("`rest_bits` is {count}, which is {needed} bytes, not {length}");
            return Err(Error::invalid(reason));
        }
        if used != 0 && self.rest.last().is_some_and(|last| last >> used != 0) {
            return Err(Error::invalid(format_args!("has bits set after the first {count}")));
        }
        Ok(())
    }
}

impl Deref for Rest {
    type Target = BitSlice<u8, Lsb0>;

    fn deref(&self) -> &Self::Target {
        let bits = BitSlice::try_from_slice(&self.rest).unwrap_or_default();
        bits.get(..self.rest_bits as usize).unwrap_or(bits)
    }
}

impl From<BitVec<u8, Lsb0>> for Rest {
    fn from(mut bits: BitVec<u8, Lsb0>) -> Self {
        bits.force_align();
        bits.set_uninitialized(false);
        Self { rest_bits: bits.len() as u64, rest: bits.into_vec().into() }
    }
}

impl From<&BitSlice<u8, Lsb0>> for Rest {
    fn from(bits: &BitSlice<u8, Lsb0>) -> Self {
        bits.to_bitvec().into()
    }
}

impl From<&[u8]> for Rest {
    fn from(bytes: &[u8]) -> Self {
        Self { rest_bits: bytes.len() as u64 * 8, rest: bytes.into() }
    }
}

/// The form of a [`Rest`]. Zero bits that only fill up an input of whole bytes are not part of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AllLeft;

impl Form<Rest> for AllLeft {
    fn generate(self, generator: &mut Generator<'_>) -> Rest {
        let count = if generator.one_in(2) { generator.below(40) } else { generator.length() * 8 };
        (0..count).map(|_| generator.one_in(2)).collect::<BitVec<u8, Lsb0>>().into()
    }
}

impl<const TRACED: bool> ReadAs<BitReader<'_, Lsb0, TRACED>, Rest> for AllLeft {
    fn read(self, reader: &mut BitReader<'_, Lsb0, TRACED>) -> Result<Rest> {
        let (start, left) = (reader.position(), reader.remaining());
        let mut bytes = spare::zeros(left.div_ceil(8));
        reader.read_bytes(&mut bytes[..left / 8])?;
        if let Some(last) = bytes.get_mut(left / 8) {
            *last = reader.read_uint(left as u32 % 8)? as u8;
            if *last == 0 && reader.is_padded() {
                bytes.pop();
                reader.rewind(start + left / 8 * 8);
            }
        }
        reader.mark("rest", start, View::Bytes(&bytes));
        Ok(Rest { rest_bits: (reader.position() - start) as u64, rest: bytes.into() })
    }
}

impl WriteAs<BitWriter<'_, Lsb0>, Rest> for AllLeft {
    fn write(self, rest: &Rest, writer: &mut BitWriter<'_, Lsb0>) -> Result<()> {
        rest.check().map_err(|error| error.in_field("rest"))?;
        writer.write_first_bits(&rest.rest, rest.rest_bits as usize);
        Ok(())
    }
}
