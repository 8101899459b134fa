use std::fmt;

use gamewire_core::codec::{Decode, Encode, Field, Generator, Sink, Source};
use gamewire_core::inspect::{Inspect, Shape, View};
use gamewire_core::record::Input;
use gamewire_core::{Error, Result};

/// Health or armour in four bits: a multiple of 7, or 100.
///
/// A number is rounded up, as open.mp does it, so that the living never look dead. One that is not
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
    // The steps, or the bits of an `f32` that does not fit, which are never so few.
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
        Self(((value / STEP).ceil() as u32).min(MOST_STEPS))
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

    #[inline(always)]
    fn checked_steps(self) -> Result<u8> {
        self.steps().ok_or_else(|| Error::out_of_range(self.get(), "0 to 100"))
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

impl From<PackedHealth> for f32 {
    #[inline]
    fn from(value: PackedHealth) -> Self {
        value.get()
    }
}

impl fmt::Debug for PackedHealth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.get(), f)
    }
}

impl Inspect for PackedHealth {
    fn view(&self) -> View<'_> {
        match self.steps() {
            Some(_) => View::Unsigned(self.get() as u64),
            None => View::Float(self.get()),
        }
    }
}

impl Field for PackedHealth {
    const SHAPE: Shape = Shape::Scalar("packed health");
    const LEAST_BITS: usize = BITS as usize;

    fn initial() -> Self {
        Self::default()
    }

    fn generate(generator: &mut Generator<'_>) -> Self {
        Self(generator.word(BITS) as u32)
    }

    fn from_input(input: &Input<'_>) -> Result<Self> {
        Self::from(f32::from_input(input)?).checked_steps().map(|steps| Self(steps.into()))
    }
}

impl<S: Source> Decode<S> for PackedHealth {
    #[inline(always)]
    fn read(source: &mut S) -> Result<Self> {
        Ok(Self(source.read_uint(BITS)? as u32))
    }
}

impl<S: Sink> Encode<S> for PackedHealth {
    #[inline(always)]
    fn write(&self, sink: &mut S) -> Result<()> {
        sink.write_uint(self.checked_steps()?.into(), BITS)
    }
}

gamewire_core::impl_serde!([] PackedHealth);
