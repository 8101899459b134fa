use gamewire_core::codec::{Packed, Sink, Source};
use gamewire_core::inspect::View;
use gamewire_core::{Error, Quat, Result};

/// A unit quaternion in 52 bits: four signs, and the sizes of `x`, `y` and `z`.
///
/// Of `w` only the sign travels, as its size follows from the others. A part above 1 or a NaN is an
/// error when it is encoded; [`as_the_game_packs`](Self::as_the_game_packs) clamps it.
///
/// ```
/// use gamewire_samp::Quat;
/// use gamewire_samp::field::PackedQuat;
///
/// let packed = PackedQuat::from(Quat::new(-0.8, 0.0, 0.0, 0.6));
/// assert!((packed.get().w + 0.8).abs() < 0.0001);
/// assert_eq!(PackedQuat::from(packed.get()), packed);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[doc(alias("nquat", "NormQuat"))]
pub struct PackedQuat {
    /// From `w` in bit 3 to `z` in bit 0.
    signs: u8,
    /// Up to 65535 each is the number on the wire. Anything higher is the bit pattern of an `f32`
    /// that was out of range, kept so that the encoder can refuse it by its value.
    sizes: [u32; 3],
}

const STEPS: f32 = u16::MAX as f32;

impl PackedQuat {
    /// Packs any quaternion, to the very bits that open.mp sends for it. A NaN becomes 0.
    #[inline]
    pub fn as_the_game_packs(value: Quat) -> Self {
        Self::truncating(value.map(|part| if part.is_nan() { 0.0 } else { part.clamp(-1.0, 1.0) }))
    }

    #[inline]
    fn truncating(Quat { w, x, y, z }: Quat) -> Self {
        let add_sign = |signs: u8, part: f32| signs << 1 | u8::from(part.is_sign_negative());
        Self { signs: [w, x, y, z].into_iter().fold(0, add_sign), sizes: [x, y, z].map(truncate) }
    }

    /// The rotation that the game sees. A zero keeps its sign, so `From` packs this to the same
    /// bits again.
    #[inline]
    pub fn get(self) -> Quat {
        let [x, y, z] = self.sizes.map(unpack);
        // Near a half turn the difference is tiny, and `f32` would lose most of it.
        let squares: f64 = self.sizes.iter().map(|&steps| f64::from(steps).powi(2)).sum();
        let w = (1.0 - squares / f64::from(STEPS).powi(2)).max(0.0).sqrt() as f32;
        let signed = |size: f32, bit: u8| if self.signs >> bit & 1 == 0 { size } else { -size };
        Quat { w: signed(w, 3), x: signed(x, 2), y: signed(y, 1), z: signed(z, 0) }
    }
}

#[inline]
fn unpack(size: u32) -> f32 {
    u16::try_from(size).map_or(f32::from_bits(size), |steps| f32::from(steps) / STEPS)
}

/// The step below a part's size. The game multiplies in double precision.
#[inline]
fn truncate(part: f32) -> u32 {
    let scaled = f64::from(part.abs()) * f64::from(STEPS);
    if scaled < f64::from(STEPS) + 1.0 { scaled as u32 } else { part.abs().to_bits() }
}

/// Packs as the game does, unless `x`, `y` and `z` all lie exactly on steps. Such a value was unpacked,
/// and its rounding would make the game's way pack it one step lower.
impl From<Quat> for PackedQuat {
    #[inline]
    fn from(value: Quat) -> Self {
        let sizes = [value.x, value.y, value.z].map(f32::abs);
        let nearest = sizes.map(|size| u32::from((size * STEPS).round() as u16));
        let truncated = Self::truncating(value);
        if nearest.map(unpack) == sizes { Self { sizes: nearest, ..truncated } } else { truncated }
    }
}

impl Packed for PackedQuat {
    const NAME: &str = "packed quaternion";
    const FEWEST_BITS: usize = 52;
    const HAS_ONE_WIDTH: bool = true;

    #[inline(always)]
    fn unpack(source: &mut impl Source) -> Result<Self> {
        source.require(1, Self::FEWEST_BITS)?;
        let (signs, sizes) = (source.read_uint(4)? as u8, source.read_uint(48)?);
        Ok(Self { signs, sizes: [0, 16, 32].map(|shift| u32::from((sizes >> shift) as u16)) })
    }

    #[inline(always)]
    fn pack(self, sink: &mut impl Sink) -> Result<()> {
        if let Some(size) = self.sizes.into_iter().find(|&size| size > u16::MAX.into()) {
            return Err(Error::out_of_range(unpack(size), "each part is -1 to 1"));
        }
        let [x, y, z] = self.sizes.map(u64::from);
        sink.write_uint(self.signs.into(), 4)?;
        sink.write_uint(x | y << 16 | z << 32, 48)
    }

    fn shown(self) -> View<'static> {
        View::Vector(&["w", "x", "y", "z"], self.get().into())
    }
}

gamewire_core::impl_packed!(PackedQuat as Quat, Debug);
