use gamewire_core::codec::{Packed, Sink, Source};
use gamewire_core::inspect::View;
use gamewire_core::{Error, Result};

/// Health or armour in four bits: a multiple of 7, or 100.
///
/// As in open.mp, a number loses its fraction and is then rounded up to a step. One that is not
/// between 0 and 100 is an error when it is encoded; [`as_the_game_packs`](Self::as_the_game_packs)
/// clamps it.
///
/// ```
/// use gamewire_samp::field::PackedHealth;
///
/// assert_eq!(PackedHealth::from(1).get(), 7.0);
/// assert_eq!(PackedHealth::as_the_game_packs(250.0).get(), 100.0);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[doc(alias = "hp4")]
pub struct PackedHealth(
    // Up to 15 it is the number on the wire. Anything higher is the bit pattern of an `f32` that was
    // out of range, kept so that the encoder can refuse it by its value.
    u32,
);

const BITS: u32 = 4;
const MOST_STEPS: u32 = 15;
const STEP: f32 = 7.0;
const FULL: f32 = 100.0;

impl PackedHealth {
    /// Packs any number. A NaN becomes 0.
    #[inline]
    pub fn as_the_game_packs(value: f32) -> Self {
        Self(((value.trunc() / STEP).ceil() as u32).min(MOST_STEPS))
    }

    /// The integer on the wire, unless the value does not fit.
    #[inline]
    pub fn steps(self) -> Option<u8> {
        (self.0 <= MOST_STEPS).then_some(self.0 as u8)
    }

    /// The number that the game sees.
    #[inline]
    pub fn get(self) -> f32 {
        self.steps().map_or(f32::from_bits(self.0), |steps| (f32::from(steps) * STEP).min(FULL))
    }
}

impl From<f32> for PackedHealth {
    #[inline]
    fn from(value: f32) -> Self {
        let fits = (0.0..=FULL).contains(&value);
        if fits { Self::as_the_game_packs(value) } else { Self(value.to_bits()) }
    }
}

impl From<u8> for PackedHealth {
    #[inline]
    fn from(value: u8) -> Self {
        f32::from(value).into()
    }
}

impl Packed for PackedHealth {
    const NAME: &str = "packed health";
    const FEWEST_BITS: usize = BITS as usize;
    const HAS_ONE_WIDTH: bool = true;

    #[inline(always)]
    fn unpack(source: &mut impl Source) -> Result<Self> {
        Ok(Self(source.read_uint(BITS)? as u32))
    }

    #[inline(always)]
    fn pack(self, sink: &mut impl Sink) -> Result<()> {
        let steps = self.steps().ok_or_else(|| Error::out_of_range(self.get(), "0 to 100"))?;
        sink.write_uint(steps.into(), BITS)
    }

    fn shown(self) -> View<'static> {
        self.steps().map_or(View::Float(self.get()), |_| View::Unsigned(self.get() as u64))
    }
}

gamewire_core::impl_packed!(PackedHealth as f32, Debug);
