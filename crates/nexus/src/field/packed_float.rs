use std::fmt;

use gamewire_core::codec::{Decode, Encode, Field, Generator, Sink, Source};
use gamewire_core::inspect::{Inspect, Shape, View};
use gamewire_core::record::Input;
use gamewire_core::{Error, Result};

/// The game's 16-bit float.
///
/// It has the fields of an IEEE half but is not one: the top exponent holds ordinary numbers, up to
/// 131008, and ties round away from zero. A larger `f32` or a NaN is an error when it is encoded;
/// [`as_the_game_packs`](Self::as_the_game_packs) does what the game does with one.
///
/// ```
/// use gamewire_nexus::field::PackedFloat;
///
/// assert_eq!(PackedFloat::from(2049.0).get(), 2050.0);
/// assert_eq!(PackedFloat::from_bits(0x7c00).get(), 65536.0);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[doc(alias = "pf")]
pub struct PackedFloat(
    // Wider than the wire, to remember a value that does not fit.
    u32,
);

const SIGN: u16 = 0x8000;
const FRACTION_BITS: u32 = 10;
/// The fraction bits that an `f32` has and this has not.
const DROPPED_BITS: u32 = 23 - FRACTION_BITS;
/// The difference between the two exponent biases, in the place of an `f32`'s exponent.
const REBIAS: u32 = (127 - 15) << 23;
/// 2^-24.
const SMALLEST: f32 = 1.0 / 16_777_216.0;
/// 2^-14.
const SMALLEST_NORMAL: f32 = SMALLEST * 1024.0;
/// The first magnitude that would round past the largest pattern.
const TOO_LARGE: f32 = 131_040.0;
/// What the game writes for such a magnitude. It reads back as 3.998.
const OVERFLOW: u16 = 0x43ff;

impl PackedFloat {
    /// The value with this pattern on the wire.
    #[inline]
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits as u32)
    }

    /// The pattern on the wire, unless the value does not fit.
    #[inline]
    pub fn to_bits(self) -> Option<u16> {
        self.0.try_into().ok()
    }

    /// Packs any `f32` as the game does, which turns one that is too large into about ±4.
    pub fn as_the_game_packs(value: f32) -> Self {
        Self::from_bits(Self::from(value).to_bits().unwrap_or(sign_of(value) | OVERFLOW))
    }

    /// The number that the game sees. It is exact.
    #[inline]
    pub fn get(self) -> f32 {
        let Some(bits) = self.to_bits() else { return f32::from_bits(self.0) };
        let magnitude = match u32::from(bits & !SIGN) {
            subnormal @ ..1024 => subnormal as f32 * SMALLEST,
            normal => f32::from_bits((normal << DROPPED_BITS) + REBIAS),
        };
        if bits & SIGN == 0 { magnitude } else { -magnitude }
    }

    #[inline(always)]
    fn checked_bits(self) -> Result<u16> {
        self.to_bits().ok_or_else(|| Error::out_of_range(self.get(), "-131008 to 131008"))
    }
}

fn sign_of(value: f32) -> u16 {
    if value.is_sign_negative() { SIGN } else { 0 }
}

impl From<f32> for PackedFloat {
    #[inline]
    fn from(value: f32) -> Self {
        let pattern = match value.abs() {
            ..SMALLEST => 0,
            subnormal @ ..SMALLEST_NORMAL => (subnormal / SMALLEST).round() as u32,
            normal @ ..TOO_LARGE => {
                (normal.to_bits() - REBIAS + (1 << (DROPPED_BITS - 1))) >> DROPPED_BITS
            }
            // The bits of so large an `f32` cannot be taken for a pattern.
            _ => return Self(value.to_bits()),
        };
        Self(u32::from(sign_of(value)) | pattern)
    }
}

impl From<PackedFloat> for f32 {
    #[inline]
    fn from(value: PackedFloat) -> Self {
        value.get()
    }
}

impl fmt::Debug for PackedFloat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.get(), f)
    }
}

impl Inspect for PackedFloat {
    fn view(&self) -> View<'_> {
        View::Float(self.get())
    }
}

impl Field for PackedFloat {
    const SHAPE: Shape = Shape::Scalar("packed float");
    const LEAST_BITS: usize = 16;

    fn initial() -> Self {
        Self::default()
    }

    fn generate(generator: &mut Generator<'_>) -> Self {
        Self::from_bits(u16::generate(generator))
    }

    fn from_input(input: &Input<'_>) -> Result<Self> {
        Self::from(f32::from_input(input)?).checked_bits().map(Self::from_bits)
    }
}

impl<S: Source> Decode<S> for PackedFloat {
    #[inline(always)]
    fn read(source: &mut S) -> Result<Self> {
        Ok(Self::from_bits(source.read()?))
    }
}

impl<S: Sink> Encode<S> for PackedFloat {
    #[inline(always)]
    fn write(&self, sink: &mut S) -> Result<()> {
        sink.write(&self.checked_bits()?)
    }
}

gamewire_core::impl_serde!([] PackedFloat);
