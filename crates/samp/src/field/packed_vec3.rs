use gamewire_core::codec::{Packed, Sink, Source};
use gamewire_core::inspect::View;
use gamewire_core::record::Value;
use gamewire_core::{Error, Result, Vec3};

/// A vector as its length and, unless that is next to nothing, 16 bits for each axis of its
/// direction.
///
/// A vector that is not finite is an error when it is encoded;
/// [`as_the_game_packs`](Self::as_the_game_packs) makes it zero.
///
/// ```
/// use gamewire_samp::Vec3;
/// use gamewire_samp::field::PackedVec3;
///
/// let packed = PackedVec3::from(Vec3::new(3.0, -4.0, 0.0));
/// assert!((packed.get().y + 4.0).abs() < 0.001);
/// assert_eq!(PackedVec3::from(packed.get()), packed);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[doc(alias("cvec", "CompressedVector"))]
pub struct PackedVec3 {
    /// The bits of an `f32`.
    length: u32,
    /// `None` for a negligible length, and in [`UNFIT`].
    direction: Option<[u16; 3]>,
}

/// Up to this length, open.mp writes no direction.
const NEGLIGIBLE: f32 = 0.00001;
/// The steps from -1 to 0.
const HALF: f32 = 32767.5;
/// What a vector that is not finite becomes. No bits decode to it, and the encoder refuses it.
const UNFIT: PackedVec3 = PackedVec3 { length: f32::INFINITY.to_bits(), direction: None };

impl PackedVec3 {
    /// Packs any vector with the arithmetic of open.mp. One that is not finite becomes zero.
    ///
    /// `from` differs in that it first looks for bits that unpack to exactly the vector.
    #[inline]
    pub fn as_the_game_packs(value: Vec3) -> Self {
        Self::truncated(value.into()).unwrap_or_default()
    }

    /// The vector that the game sees.
    #[inline]
    pub fn get(self) -> Vec3 {
        self.parts().into()
    }

    #[inline]
    fn parts(self) -> [f32; 3] {
        let length = f32::from_bits(self.length);
        match self.direction {
            Some(direction) => direction.map(|steps| length * unpack(steps)),
            None if self == UNFIT => [f32::NAN; 3],
            None => [0.0; 3],
        }
    }

    #[inline]
    fn truncated(parts: [f32; 3]) -> Option<Self> {
        let length = length_of(parts);
        let pack = |part: f32| ((part / length + 1.0) * HALF) as u16;
        let direction = (length > NEGLIGIBLE).then(|| parts.map(pack));
        length.is_finite().then_some(Self { length: length.to_bits(), direction })
    }

    /// The bits that unpack to exactly `parts`, if a writer can have made any.
    ///
    /// A packed direction is not quite of unit length, so the length of `parts` is not the one that
    /// was sent. But it puts the largest part within two steps, and each of those implies a length.
    fn exact(parts: [f32; 3]) -> Option<Self> {
        let nearest = |part: f32, length: f32| ((part / length + 1.0) * HALF + 0.5) as u16;
        let largest = parts.into_iter().max_by(|a, b| a.abs().total_cmp(&b.abs()))?;
        let estimate = nearest(largest, length_of(parts));
        [0, -1, 1, -2, 2].into_iter().find_map(|offset| {
            let length = largest / unpack(estimate.checked_add_signed(offset)?);
            let direction = Some(parts.map(|part| nearest(part, length)));
            [length, length.next_down(), length.next_up()]
                .into_iter()
                .filter(|&length| length > NEGLIGIBLE && length.is_finite())
                .map(|length| Self { length: length.to_bits(), direction })
                .find(|candidate| candidate.parts() == parts)
        })
    }
}

#[inline]
fn unpack(steps: u16) -> f32 {
    f32::from(steps) / HALF - 1.0
}

#[inline]
fn length_of([x, y, z]: [f32; 3]) -> f32 {
    (x * x + y * y + z * z).sqrt()
}

impl From<Vec3> for PackedVec3 {
    fn from(value: Vec3) -> Self {
        match <[f32; 3]>::from(value) {
            [0.0, 0.0, 0.0] => Self::default(),
            parts => Self::exact(parts).or_else(|| Self::truncated(parts)).unwrap_or(UNFIT),
        }
    }
}

impl Packed for PackedVec3 {
    const NAME: &str = "packed vector";
    const FEWEST_BITS: usize = 32;

    #[inline(always)]
    fn unpack(source: &mut impl Source) -> Result<Self> {
        let length: u32 = source.read()?;
        let steps =
            (f32::from_bits(length) > NEGLIGIBLE).then(|| source.read_uint(48)).transpose()?;
        Ok(Self {
            length,
            direction: steps.map(|steps| [0, 16, 32].map(|shift| (steps >> shift) as u16)),
        })
    }

    #[inline(always)]
    fn pack(self, sink: &mut impl Sink) -> Result<()> {
        if self == UNFIT {
            return Err(Error::invalid("needs a finite length"));
        }
        sink.write(&self.length)?;
        let Some([x, y, z]) = self.direction.map(|steps| steps.map(u64::from)) else {
            return Ok(());
        };
        sink.write_uint(x | y << 16 | z << 32, 48)
    }

    fn shown(self) -> View<'static> {
        let [x, y, z] = self.parts();
        View::Vector(&["x", "y", "z"], [x, y, z, 0.0])
    }

    /// The bytes on the wire, where the vector would pack to others.
    fn raw_form(self) -> Option<Value> {
        (Self::from(self.get()) != self).then(|| {
            let direction = self.direction.into_iter().flatten().flat_map(u16::to_le_bytes);
            Value::hex(self.length.to_le_bytes().into_iter().chain(direction).collect::<Vec<u8>>())
        })
    }

    fn with_raw_form(self, raw: &Value) -> Option<Self> {
        let bytes = raw.as_bytes()?;
        let (&length, direction) = bytes.split_first_chunk()?;
        let direction = match (f32::from_le_bytes(length) > NEGLIGIBLE, direction.as_chunks()) {
            (true, (&[x, y, z], [])) => Some([x, y, z].map(u16::from_le_bytes)),
            (false, ([], [])) => None,
            _ => return None,
        };
        Some(Self { length: u32::from_le_bytes(length), direction })
    }
}

gamewire_core::impl_packed!(PackedVec3 as Vec3, Debug);
