//! RakNet's compressed integers: a 1 bit for each zero byte at the top, and then the other bytes.
//! One more 1 bit leaves only four bits of the last byte.

use gamewire_core::codec::{Packed, Sink, Source};
use gamewire_core::inspect::View;
use gamewire_core::record::Value;
use gamewire_core::{Error, Result};

/// Reads an integer of `BYTES` bytes. Also gives its form: 0 for the shortest, which is the one
/// that writers use, or else the number of bytes that it was written in.
#[inline(always)]
pub(crate) fn read_compressed<const BYTES: u8>(source: &mut impl Source) -> Result<(u32, u8)> {
    let mut bytes = BYTES;
    while bytes > 0 && source.read_uint(1)? == 1 {
        bytes -= 1;
    }
    // A constant width in each arm lets the reader's shifts fold away.
    let value = match bytes {
        0 => source.read_uint(4),
        1 => source.read_uint(8),
        2 => source.read_uint(16),
        3 => source.read_uint(24),
        _ => source.read_uint(32),
    }? as u32;
    Ok((value, if bytes == fewest_bytes(value) { 0 } else { bytes }))
}

/// Writes an integer of `BYTES` bytes, in `form` if it fits that.
#[inline]
pub(crate) fn write_compressed<const BYTES: u8>(
    value: usize,
    form: u8,
    sink: &mut impl Sink,
) -> Result<()> {
    let most = u32::MAX >> (32 - 8 * BYTES);
    let Some(value) = u32::try_from(value).ok().filter(|&value| value <= most) else {
        return Err(Error::out_of_range(value, format_args!("at most {most}")));
    };
    let bytes = fewest_bytes(value).max(form.min(BYTES));
    let skipped = u32::from(BYTES - bytes);
    sink.write_uint((1 << skipped) - 1, skipped)?;
    if bytes == 0 {
        return sink.write_uint(value.into(), 4);
    }
    sink.write_uint(0, 1)?;
    sink.write_uint(value.into(), u32::from(bytes) * 8)
}

#[inline(always)]
fn fewest_bytes(value: u32) -> u8 {
    if value < 16 { 0 } else { (value.ilog2() / 8 + 1) as u8 }
}

/// A `u32` that takes fewer bits when it is small. One that was read in a longer form than it needs
/// keeps that form.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[doc(alias = "WriteCompressed")]
pub struct CompressedU32 {
    value: u32,
    form: u8,
}

impl CompressedU32 {
    /// The number.
    #[inline]
    pub const fn get(self) -> u32 {
        self.value
    }
}

impl From<u32> for CompressedU32 {
    #[inline]
    fn from(value: u32) -> Self {
        Self { value, form: 0 }
    }
}

impl Packed for CompressedU32 {
    const NAME: &str = "compressed u32";
    const FEWEST_BITS: usize = 8;

    #[inline(always)]
    fn unpack(source: &mut impl Source) -> Result<Self> {
        read_compressed::<4>(source).map(|(value, form)| Self { value, form })
    }

    #[inline(always)]
    fn pack(self, sink: &mut impl Sink) -> Result<()> {
        write_compressed::<4>(self.value as usize, self.form, sink)
    }

    fn shown(self) -> View<'static> {
        View::Unsigned(self.value.into())
    }

    fn raw_form(self) -> Option<Value> {
        (self.form != 0).then(|| Value::Integer(self.form.into()))
    }

    fn with_raw_form(self, raw: &Value) -> Option<Self> {
        let is_longer = |form: &u8| (fewest_bytes(self.value) + 1..=4).contains(form);
        Some(Self { form: raw.as_integer().filter(is_longer)?, ..self })
    }
}

gamewire_core::impl_packed!(CompressedU32 as u32, Debug);
