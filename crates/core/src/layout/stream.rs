//! One source and one sink for all four kinds of stream, so that layouts need only one reader and
//! one writer.

use std::ops::Range;

use bitvec::order::{Lsb0, Msb0};

use super::{FieldType, Framed, InOrder, OneBit, Stream};
use crate::codec::form::{Form, ReadAs, WriteAs};
use crate::codec::{
    BitReader, BitWriter, Decode, Encode, Field, Generator, Scope, Sink, Source, check_width,
};
use crate::inspect::assembled::Part;
use crate::{Context, Error, Result};

/// Reads any [`Stream`]. Whole bytes are bits from the low end, and big-endian numbers are swapped.
#[derive(Debug)]
pub enum Cursor<'a> {
    /// Low bit first, or little-endian.
    Low(BitReader<'a, Lsb0, true>),
    /// High bit first.
    High(BitReader<'a, Msb0, true>),
    /// Big-endian.
    Big(BitReader<'a, Lsb0, true>),
}

/// Writes what a [`Cursor`] reads.
#[derive(Debug)]
pub enum Pen<'a> {
    /// Low bit first, or little-endian.
    Low(BitWriter<'a, Lsb0>),
    /// High bit first.
    High(BitWriter<'a, Msb0>),
    /// Big-endian.
    Big(BitWriter<'a, Lsb0>),
}

/// Evaluates one expression for the reader or the writer inside, whichever type that has.
macro_rules! inner {
    ($stream:expr, $inner:ident => $work:expr) => {
        match $stream {
            Self::Low($inner) | Self::Big($inner) => $work,
            Self::High($inner) => $work,
        }
    };
}

impl<'a> Cursor<'a> {
    /// With `is_padded`, `bits` end where `bytes` do, and zeros there may be mere fill.
    pub(super) fn new(
        stream: Stream,
        bytes: &'a [u8],
        bits: Range<usize>,
        is_padded: bool,
        scope: Scope<'a>,
    ) -> Result<Self> {
        Ok(match stream {
            Stream::Lsb0 | Stream::Little => Self::Low(BitReader::within(bytes, bits, scope)),
            Stream::Big => Self::Big(BitReader::within(bytes, bits, scope)),
            Stream::Msb0 if is_padded => {
                let mut reader = BitReader::new(bytes, scope);
                reader.skip(bits.start as u64)?;
                Self::High(reader)
            }
            Stream::Msb0 => Self::High(BitReader::within(bytes, bits, scope)),
        })
    }
}

impl Stream {
    /// The unsigned integer in these bits of `bytes`, if they are there.
    pub fn uint_in(self, bytes: &[u8], bits: Range<usize>) -> Option<u64> {
        let width = bits.len().try_into().ok()?;
        Cursor::new(self, bytes, bits, false, Scope::default()).ok()?.read_uint(width).ok()
    }
}

impl FieldType {
    /// The value that starts these bits of `bytes`, and the bit where it ends.
    pub fn value_in(
        &self,
        stream: Stream,
        bytes: &[u8],
        bits: Range<usize>,
    ) -> Option<(Part, usize)> {
        let mut cursor = Cursor::new(stream, bytes, bits, false, Scope::default()).ok()?;
        Some(((self.read)(&mut cursor).ok()?, cursor.position()))
    }
}

impl Source for Cursor<'_> {
    const SHARES_FIELD_READERS: bool = true;

    fn scope(&self) -> Scope<'_> {
        inner!(self, reader => reader.scope())
    }

    fn position(&mut self) -> usize {
        inner!(self, reader => reader.position())
    }

    fn remaining(&mut self) -> usize {
        inner!(self, reader => reader.remaining())
    }

    fn rewind(&mut self, position: usize) {
        inner!(self, reader => reader.rewind(position));
    }

    fn read_uint(&mut self, bits: u32) -> Result<u64> {
        let word = inner!(self, reader => reader.read_uint(bits))?;
        Ok(if matches!(self, Self::Big(_)) { swapped(word, bits) } else { word })
    }

    fn read_bytes(&mut self, buffer: &mut [u8]) -> Result<()> {
        inner!(self, reader => reader.read_bytes(buffer))
    }
}

impl<'a> Pen<'a> {
    pub(super) fn new(stream: Stream, out: &'a mut Vec<u8>, context: &'a Context) -> Self {
        match stream {
            Stream::Lsb0 | Stream::Little => Self::Low(BitWriter::new(out, context)),
            Stream::Msb0 => Self::High(BitWriter::new(out, context)),
            Stream::Big => Self::Big(BitWriter::new(out, context)),
        }
    }

    /// Gives the number of bits.
    pub(super) fn finish(self) -> usize {
        inner!(self, writer => writer.finish())
    }
}

impl Sink for Pen<'_> {
    fn scope(&self) -> Scope<'_> {
        inner!(self, writer => writer.scope())
    }

    fn position(&mut self) -> usize {
        inner!(self, writer => writer.position())
    }

    fn write_uint(&mut self, value: u64, bits: u32) -> Result<()> {
        check_width(value, bits)?;
        let word = if matches!(self, Self::Big(_)) { swapped(value, bits) } else { value };
        inner!(self, writer => writer.write_uint(word, bits))
    }

    fn write_bytes(&mut self, bytes: &[u8]) -> Result<()> {
        inner!(self, writer => writer.write_bytes(bytes))
    }
}

/// A number of `bits` bits with its bytes in the opposite order.
fn swapped(word: u64, bits: u32) -> u64 {
    word.swap_bytes().unbounded_shr(u64::BITS - bits)
}

impl Form<bool> for OneBit {
    const LEAST_BITS: usize = 1;

    fn generate(self, generator: &mut Generator<'_>) -> bool {
        bool::generate(generator)
    }
}

impl ReadAs<Cursor<'_>, bool> for OneBit {
    fn read(self, cursor: &mut Cursor<'_>) -> Result<bool> {
        Ok(cursor.read_uint(1)? == 1)
    }
}

impl WriteAs<Pen<'_>, bool> for OneBit {
    fn write(self, flag: &bool, pen: &mut Pen<'_>) -> Result<()> {
        pen.write_uint((*flag).into(), 1)
    }
}

impl Form<bool> for Framed {
    fn generate(self, _: &mut Generator<'_>) -> bool {
        false
    }
}

impl ReadAs<Cursor<'_>, bool> for Framed {
    fn read(self, _: &mut Cursor<'_>) -> Result<bool> {
        Ok(false)
    }
}

impl WriteAs<Pen<'_>, bool> for Framed {
    fn write(self, _: &bool, _: &mut Pen<'_>) -> Result<()> {
        Ok(())
    }
}

impl<T: Field, O: Copy> Form<T> for InOrder<O> {
    const LEAST_BITS: usize = T::LEAST_BITS;

    fn generate(self, generator: &mut Generator<'_>) -> T {
        T::generate(generator)
    }
}

macro_rules! in_order {
    ($($order:ident: $variant:ident),*) => {$(
        impl<'a, T: Field + Decode<BitReader<'a, $order, true>>> ReadAs<Cursor<'a>, T> for InOrder<$order> {
            fn read(self, cursor: &mut Cursor<'a>) -> Result<T> {
                if let Cursor::$variant(reader) = cursor { T::read(reader) } else { Err(other_order()) }
            }
        }

        impl<'a, T: Field + Encode<BitWriter<'a, $order>>> WriteAs<Pen<'a>, T> for InOrder<$order> {
            fn write(self, value: &T, pen: &mut Pen<'a>) -> Result<()> {
                if let Pen::$variant(writer) = pen { value.write(writer) } else { Err(other_order()) }
            }
        }
    )*};
}

in_order!(Lsb0: Low, Msb0: High);

fn other_order() -> Error {
    Error::invalid("its type belongs to another order of bits")
}
