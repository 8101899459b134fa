use gamewire_core::codec::{Packed, Sink, Source};
use gamewire_core::inspect::View;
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
    // Up to 0xffff it is the pattern on the wire. Anything higher is the bit pattern of an `f32` that
    // was out of range, kept so that the encoder can refuse it by its value.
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
            // Too large, or a NaN. Its own bits are above 0xffff, which marks it as not fitting.
            _ => return Self(value.to_bits()),
        };
        Self(u32::from(sign_of(value)) | pattern)
    }
}

impl Packed for PackedFloat {
    const NAME: &str = "packed float";
    const FEWEST_BITS: usize = 16;
    const HAS_ONE_WIDTH: bool = true;

    #[inline(always)]
    fn unpack(source: &mut impl Source) -> Result<Self> {
        Ok(Self::from_bits(source.read()?))
    }

    #[inline(always)]
    fn pack(self, sink: &mut impl Sink) -> Result<()> {
        sink.write(
            &self.to_bits().ok_or_else(|| Error::out_of_range(self.get(), "-131008 to 131008"))?,
        )
    }

    fn shown(self) -> View<'static> {
        View::Float(self.get())
    }
}

gamewire_core::impl_packed!(PackedFloat as f32, Debug);
gamewire_core::impl_binrw!([] PackedFloat);
