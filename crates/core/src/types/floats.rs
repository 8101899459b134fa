//! Floats as fields. They keep their bits, those of a NaN too.

use crate::codec::{Decode, Encode, Field, Generator, Sink, Source};
use crate::inspect::{Inspect, Shape, View};
use crate::record::{Input, Value};
use crate::{Error, Result};

/// The one finite magnitude whose shortest digits, read as a double, round to another `f32`.
const MISREAD_THROUGH_A_DOUBLE: u32 = 0x15ae_43fd;

/// The NaN that a record's `"NaN"` stands for. Rust does not promise the bits of `f32::NAN`.
const USUAL_NAN: u32 = 0x7fc0_0000;
const USUAL_DOUBLE_NAN: u64 = 0x7ff8 << 48;

impl Inspect for f32 {
    #[inline]
    fn view(&self) -> View<'_> {
        View::Float(*self)
    }

    #[inline]
    fn raw(&self) -> Option<Value> {
        let odd_nan = self.is_nan() && self.to_bits() != USUAL_NAN;
        (odd_nan || self.abs().to_bits() == MISREAD_THROUGH_A_DOUBLE)
            .then(|| Value::hex(self.to_be_bytes()))
    }
}

impl Field for f32 {
    const SHAPE: Shape = Shape::Scalar("f32");
    const LEAST_BITS: usize = 32;
    const IS_FIXED: bool = true;

    #[inline]
    fn initial() -> Self {
        0.0
    }

    fn generate(generator: &mut Generator<'_>) -> Self {
        // A NaN would make a message unequal to itself.
        Some(Self::from_bits(u32::generate(generator))).filter(|v| !v.is_nan()).unwrap_or(1.5)
    }

    fn from_input(input: &Input<'_>) -> Result<Self> {
        let given = input.number()?;
        let raw = input.raw().and_then(|raw| raw.as_bytes()?.try_into().ok());
        let agrees =
            |raw: &Self| raw.is_nan() && given.is_nan() || raw.to_string().parse() == Ok(given);
        match (raw.map(Self::from_be_bytes).filter(agrees), given as Self) {
            (Some(raw), _) => Ok(raw),
            (None, _) if given.is_nan() => Ok(Self::from_bits(USUAL_NAN)),
            (None, value) if value.is_finite() == given.is_finite() => Ok(value),
            (None, _) => Err(Error::out_of_range(format_args!("{given:e}"), "it is no f32")),
        }
    }
}

impl<S: Source> Decode<S> for f32 {
    #[inline(always)]
    fn read(source: &mut S) -> Result<Self> {
        Ok(Self::from_bits(source.read()?))
    }
}

impl<S: Sink> Encode<S> for f32 {
    #[inline(always)]
    fn write(&self, sink: &mut S) -> Result<()> {
        sink.write(&self.to_bits())
    }
}

impl Inspect for f64 {
    #[inline]
    fn view(&self) -> View<'_> {
        View::Double(*self)
    }

    fn raw(&self) -> Option<Value> {
        (self.is_nan() && self.to_bits() != USUAL_DOUBLE_NAN)
            .then(|| Value::hex(self.to_be_bytes()))
    }
}

impl Field for f64 {
    const SHAPE: Shape = Shape::Scalar("f64");
    const LEAST_BITS: usize = 64;
    const IS_FIXED: bool = true;

    #[inline]
    fn initial() -> Self {
        0.0
    }

    fn generate(generator: &mut Generator<'_>) -> Self {
        Some(Self::from_bits(u64::generate(generator))).filter(|v| !v.is_nan()).unwrap_or(1.5)
    }

    fn from_input(input: &Input<'_>) -> Result<Self> {
        let given = input.number()?;
        let odd_nan =
            input.restored(|raw| Some(Self::from_be_bytes(raw.as_bytes()?.try_into().ok()?)));
        Ok(if given.is_nan() {
            odd_nan.unwrap_or(Self::from_bits(USUAL_DOUBLE_NAN))
        } else {
            given
        })
    }
}

impl<S: Source> Decode<S> for f64 {
    #[inline(always)]
    fn read(source: &mut S) -> Result<Self> {
        Ok(Self::from_bits(source.read()?))
    }
}

impl<S: Sink> Encode<S> for f64 {
    #[inline(always)]
    fn write(&self, sink: &mut S) -> Result<()> {
        sink.write(&self.to_bits())
    }
}
