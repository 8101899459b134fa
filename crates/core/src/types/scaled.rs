//! Numbers that travel as a count of equal steps.

use std::ops::RangeInclusive;

use crate::codec::{Generator, Integer, Sink, Source};
use crate::{Error, Result};

/// Declares quantised numbers: `offset + steps * step`, with `steps` an integer of `bits` bits.
///
/// The type is built from an `f32`, which it rounds to the nearest step, or towards step 0 if
/// `truncates: true` follows the offset. One that is out of range is an error when it is encoded;
/// `saturating` clamps it instead. For types of whole bytes, it takes `#![binrw]` as
/// [`enumeration!`](crate::enumeration) does.
///
/// ```
/// gamewire_core::scaled! {
///     /// A share from 0 to 1.
///     pub struct Ratio { bits: 8, signed: false, step: 1.0 / 255.0, offset: 0.0 }
/// }
///
/// assert_eq!(Ratio::from(0.2).steps(), 51);
/// assert_eq!(Ratio::saturating(7.0).get(), 1.0);
/// ```
#[macro_export]
macro_rules! scaled {
    (#![binrw] $($types:tt)*) => {
        $crate::scaled! { $($types)* }
        $crate::impl_binrw_for_each! { $($types)* }
    };
    ($(
        $(#[$meta:meta])*
        $vis:vis struct $name:ident {
            bits: $bits:expr, signed: $signed:expr, step: $step:expr, offset: $offset:expr
            $(, truncates: $truncates:expr)? $(,)?
        }
    )*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $vis struct $name(i32);

        const _: () = {
            use ::std::fmt;
            use $crate::codec::{Decode, Encode, Field, Generator, Sink, Source};
            use $crate::inspect::{Inspect, Shape, View};
            use $crate::__private::{Detail, Scale};

            const SCALE: Scale = Scale::new($bits, $signed, $step, $offset)$(.truncating($truncates))?;

            impl $name {
                /// The number that the game sees.
                #[inline]
                pub fn get(self) -> f32 {
                    SCALE.value(self.0)
                }

                /// The value, rounded to a step and clamped to what the field can hold.
                pub fn saturating(value: f32) -> Self {
                    Self(SCALE.clamped_steps(value))
                }

                /// The value with this integer on the wire.
                #[inline]
                pub const fn from_steps(steps: i32) -> Self {
                    Self(steps)
                }

                /// The integer on the wire.
                #[inline]
                pub const fn steps(self) -> i32 {
                    self.0
                }
            }

            impl From<f32> for $name {
                #[inline]
                fn from(value: f32) -> Self {
                    Self(SCALE.steps(value.into()))
                }
            }

            impl From<$name> for f32 {
                #[inline]
                fn from(value: $name) -> Self {
                    value.get()
                }
            }

            impl Default for $name {
                fn default() -> Self {
                    Self::saturating(0.0)
                }
            }

            impl fmt::Debug for $name {
                fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                    fmt::Debug::fmt(&self.get(), f)
                }
            }

            impl Inspect for $name {
                #[inline]
                fn view(&self) -> View<'_> {
                    View::Float(self.get())
                }
            }

            impl Field for $name {
                const SHAPE: Shape = Shape::Scalar("scaled number");
                const DETAILS: &'static [Detail] = &[
                    Detail::Plain(&<f32 as Field>::SHAPE),
                    Detail::Bits($bits),
                    Detail::Scale { step: $step, offset: $offset, is_signed: $signed },
                ];
                const LEAST_BITS: usize = $bits;
                const IS_FIXED: bool = true;

                fn initial() -> Self {
                    Self::default()
                }

                fn generate(generator: &mut Generator<'_>) -> Self {
                    Self(SCALE.generate(generator))
                }

                fn from_input(input: &$crate::record::Input<'_>) -> $crate::Result<Self> {
                    SCALE.checked_steps(input.number()?).map(Self)
                }
            }

            impl<S: Source> Decode<S> for $name {
                #[inline(always)]
                fn read(source: &mut S) -> $crate::Result<Self> {
                    Ok(Self(SCALE.read(source)?))
                }
            }

            impl<S: Sink> Encode<S> for $name {
                #[inline(always)]
                fn write(&self, sink: &mut S) -> $crate::Result<()> {
                    SCALE.write(self.0, sink)
                }
            }

            $crate::impl_serde!([] $name);
        };
    )*};
}

/// The arithmetic behind a [`scaled!`] type.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Scale {
    bits: u32,
    signed: bool,
    step: f64,
    offset: f64,
    truncates: bool,
}

impl Scale {
    pub const fn new(bits: u32, signed: bool, step: f64, offset: f64) -> Self {
        assert!(0 < bits && bits <= 22, "an `f32` tells apart no more than 22 bits of steps");
        Self { bits, signed, step, offset, truncates: false }
    }

    pub const fn truncating(self, truncates: bool) -> Self {
        Self { truncates, ..self }
    }

    #[inline]
    pub fn value(self, steps: i32) -> f32 {
        (f64::from(steps) * self.step + self.offset) as f32
    }

    /// The count of steps. That of a NaN is out of every range.
    #[inline]
    pub fn steps(self, value: f64) -> i32 {
        if value.is_nan() {
            return i32::MAX;
        }
        let steps = (value - self.offset) / self.step;
        let nearest = steps.round() as i32;
        // A step's own `f32` may lie just short of it, and still has to give that step.
        if self.truncates && self.value(nearest) != value as f32 { steps as i32 } else { nearest }
    }

    pub fn clamped_steps(self, value: f32) -> i32 {
        self.steps(value.into()).clamp(*self.range().start(), *self.range().end())
    }

    pub fn checked_steps(self, value: f64) -> Result<i32> {
        let steps = self.steps(value);
        if self.range().contains(&steps) { Ok(steps) } else { Err(self.out_of_range(value as f32)) }
    }

    pub fn generate(self, generator: &mut Generator<'_>) -> i32 {
        self.range().start() + generator.word(self.bits) as i32
    }

    #[inline(always)]
    pub fn read(self, source: &mut impl Source) -> Result<i32> {
        if self.signed {
            i32::read_bits(source, self.bits)
        } else {
            Ok(source.read_uint(self.bits)? as i32)
        }
    }

    #[inline(always)]
    pub fn write(self, steps: i32, sink: &mut impl Sink) -> Result<()> {
        if !self.range().contains(&steps) {
            return Err(self.out_of_range(self.value(steps)));
        }
        sink.write_uint(u64::from(steps.cast_unsigned() & ((1 << self.bits) - 1)), self.bits)
    }

    #[inline(always)]
    fn range(self) -> RangeInclusive<i32> {
        let least = if self.signed { -(1 << (self.bits - 1)) } else { 0 };
        least..=least + (1 << self.bits) - 1
    }

    #[cold]
    fn out_of_range(self, value: f32) -> Error {
        let (least, most) = (self.value(*self.range().start()), self.value(*self.range().end()));
        Error::out_of_range(value, format_args!("{least} to {most}"))
    }
}
