//! Integers, flags and addresses as fields.

use std::net::Ipv4Addr;

use crate::codec::{
    BitReader, BitWriter, Decode, Encode, Field, Generator, Integer, Order, Sink, Source,
};
use crate::inspect::detail::Detail;
use crate::inspect::{Inspect, Shape, View};
use crate::record::{Input, Value};
use crate::{Error, Result};

/// Above this, tools that keep JSON numbers as doubles round them.
const LARGEST_EXACT: u128 = 1 << f64::MANTISSA_DIGITS;

macro_rules! integers {
    ($view:ident as $wide:ty: $($integer:ident)*) => {$(
        impl Inspect for $integer {
            #[inline]
            fn view(&self) -> View<'_> {
                View::$view(<$wide>::from(*self))
            }

            #[inline]
            fn raw(&self) -> Option<Value> {
                let rounds = i128::from(*self).unsigned_abs() > LARGEST_EXACT;
                rounds.then(|| Value::Text(self.to_string()))
            }
        }

        impl Field for $integer {
            const SHAPE: Shape = Shape::Scalar(stringify!($integer));
            const LEAST_BITS: usize = Self::BITS as usize;
            const IS_FIXED: bool = true;

            #[inline]
            fn initial() -> Self {
                0
            }

            fn generate(generator: &mut Generator<'_>) -> Self {
                Self::from_word(generator.word(Self::BITS))
            }

            fn from_input(input: &Input<'_>) -> Result<Self> {
                let value = exact_integer(input)?;
                let range = format_args!("{} to {}", Self::MIN, Self::MAX);
                value.try_into().map_err(|_| Error::out_of_range(value, range))
            }
        }

        impl Integer for $integer {
            const BITS: u32 = Self::BITS;
            const SIGNED: bool = Self::MIN != 0;

            #[inline(always)]
            fn to_word(self) -> u64 {
                self as u64
            }

            #[inline(always)]
            fn from_word(word: u64) -> Self {
                word as Self
            }
        }

        impl<S: Source> Decode<S> for $integer {
            #[inline(always)]
            fn read(source: &mut S) -> Result<Self> {
                Self::read_bits(source, Self::BITS)
            }
        }

        impl<S: Sink> Encode<S> for $integer {
            #[inline(always)]
            fn write(&self, sink: &mut S) -> Result<()> {
                self.write_bits(sink, Self::BITS)
            }
        }
    )*};
}

integers!(Unsigned as u64: u8 u16 u32 u64);
integers!(Signed as i64: i8 i16 i32 i64);

/// The integer of a record, or its raw form if the record holds what a tool rounded that to.
fn exact_integer(input: &Input<'_>) -> Result<i128> {
    let given: i128 = input.value().as_integer().ok_or_else(|| input.mismatch("an integer"))?;
    let exact = input.raw().and_then(|raw| raw.as_str()?.parse::<i128>().ok());
    Ok(exact.filter(|&exact| is_rounding_of(given, exact)).unwrap_or(given))
}

/// Whether `given` is the double nearest to `exact`, in full or in its shortest digits.
fn is_rounding_of(given: i128, exact: i128) -> bool {
    let double = exact as f64;
    given == double as i128 || given.to_string() == double.to_string()
}

impl Inspect for bool {
    #[inline]
    fn view(&self) -> View<'_> {
        View::Bool(*self)
    }
}

impl Field for bool {
    const SHAPE: Shape = Shape::Scalar("bool");
    const LEAST_BITS: usize = 1;
    const IS_FIXED: bool = true;

    #[inline]
    fn initial() -> Self {
        false
    }

    fn generate(generator: &mut Generator<'_>) -> Self {
        generator.one_in(2)
    }

    fn from_input(input: &Input<'_>) -> Result<Self> {
        match input.value() {
            Value::Bool(value) => Ok(*value),
            _ => Err(input.mismatch("true or false")),
        }
    }
}

impl<O: Order, const TRACED: bool> Decode<BitReader<'_, O, TRACED>> for bool {
    #[inline(always)]
    fn read(source: &mut BitReader<'_, O, TRACED>) -> Result<Self> {
        Ok(source.read_uint(1)? == 1)
    }
}

impl<O: Order> Encode<BitWriter<'_, O>> for bool {
    #[inline(always)]
    fn write(&self, sink: &mut BitWriter<'_, O>) -> Result<()> {
        sink.write_uint((*self).into(), 1)
    }
}

impl Inspect for Ipv4Addr {
    fn view(&self) -> View<'_> {
        View::Address(*self)
    }
}

impl Field for Ipv4Addr {
    const SHAPE: Shape = Shape::Scalar("ipv4");
    const DETAILS: &'static [Detail] = &[Detail::Bits(32)];
    const LEAST_BITS: usize = 32;

    fn initial() -> Self {
        Self::UNSPECIFIED
    }

    fn generate(generator: &mut Generator<'_>) -> Self {
        u32::generate(generator).into()
    }

    fn from_input(input: &Input<'_>) -> Result<Self> {
        let text = input.text()?;
        text.parse().map_err(|_| Error::invalid(format_args!("{text:?} is no IPv4 address")))
    }
}
