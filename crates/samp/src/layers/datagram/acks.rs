//! The start of a datagram.

use std::ops::RangeInclusive;

use gamewire_core::bitvec::order::Msb0;
use gamewire_core::codec::form::{Exactly, Plain};
use gamewire_core::codec::{
    BitReader, BitWriter, Decode, Encode, Scope, Sink, Source, all_or_nothing,
};
use gamewire_core::inspect::View;
use gamewire_core::{Context, Error, Result, message};

use super::frame::LEAST_FRAME_BITS;
use super::{Frame, Frames};
use crate::field::{read_compressed, write_compressed};

const LEAST_RANGE_BITS: usize = 17;

/// A run of the other end's reliable message numbers that have arrived.
#[message(manual, least_bits = LEAST_RANGE_BITS)]
#[derive(Copy, Eq)]
pub struct AckRange {
    /// The lowest of them.
    pub first: u16,
    /// The highest of them.
    pub last: u16,
    /// Whether a run of one was written with both its ends.
    #[wire(hidden)]
    is_spelt_out: bool,
}

impl From<RangeInclusive<u16>> for AckRange {
    fn from(numbers: RangeInclusive<u16>) -> Self {
        Self { first: *numbers.start(), last: *numbers.end(), is_spelt_out: false }
    }
}

impl From<u16> for AckRange {
    fn from(number: u16) -> Self {
        (number..=number).into()
    }
}

impl AckRange {
    #[inline]
    fn check_order(&self) -> Result<()> {
        if self.first <= self.last {
            return Ok(());
        }
        Err(Error::out_of_range(self.last, format_args!("at least {}", self.first))
            .in_field("last"))
    }
}

impl<const TRACED: bool> Decode<BitReader<'_, Msb0, TRACED>> for AckRange {
    #[inline]
    fn read(reader: &mut BitReader<'_, Msb0, TRACED>) -> Result<Self> {
        let is_single: bool = reader.field("is_single")?;
        let (first, start) = (reader.field("first")?, reader.position());
        let last = if is_single { first } else { reader.field("last")? };
        let range = Self { first, last, is_spelt_out: !is_single && first == last };
        range.check_order().map_err(|error| error.at(start))?;
        Ok(range)
    }
}

impl Encode<BitWriter<'_, Msb0>> for AckRange {
    fn write(&self, writer: &mut BitWriter<'_, Msb0>) -> Result<()> {
        self.check_order()?;
        let is_single = self.first == self.last && !self.is_spelt_out;
        writer.write(&is_single)?;
        writer.write(&self.first)?;
        if is_single { Ok(()) } else { writer.write(&self.last) }
    }
}

/// The start of a datagram: what it acknowledges, in front of its frames.
#[message(manual)]
pub struct Datagram {
    /// What it acknowledges, as it was sent: neighbouring runs are not always merged.
    pub acks: Vec<AckRange>,
    /// Whether it announces acknowledgements and then counts none.
    #[wire(hidden)]
    counts_none: bool,
    /// The bytes that the count was written in, if that is more than it needs.
    #[wire(hidden)]
    count_form: u8,
    /// With no frames: the value of the bits after the acknowledgements.
    #[wire(hidden)]
    spare: u16,
    /// With no frames: whether those bits go on for a byte after filling one.
    #[wire(hidden)]
    has_spare_byte: bool,
}

impl Datagram {
    /// A datagram that acknowledges these numbers. The default acknowledges none.
    pub fn new(acks: impl IntoIterator<Item = AckRange>) -> Self {
        Self { acks: acks.into_iter().collect(), ..Self::default() }
    }

    /// The datagram in a plain UDP payload, and its frames.
    ///
    /// # Errors
    ///
    /// If its acknowledgements are malformed, or it has neither those nor frames.
    #[inline]
    pub fn read(plain: &[u8]) -> Result<(Self, Frames<'_>)> {
        let mut datagram = Self::default();
        let frames = datagram.read_anew(plain, Scope::new(&Context::ANY))?;
        Ok((datagram, frames))
    }

    /// The plain UDP payload of this datagram with these frames.
    ///
    /// # Errors
    ///
    /// If a value does not fit its field, or there are neither acknowledgements nor frames.
    pub fn write(&self, frames: &[Frame<'_>]) -> Result<Vec<u8>> {
        let mut plain = Vec::new();
        self.write_into(frames, &mut plain)?;
        Ok(plain)
    }

    /// Appends what [`write`](Self::write) gives to `out`, which is left as it was after an error.
    ///
    /// # Errors
    ///
    /// As for [`write`](Self::write).
    pub fn write_into(&self, frames: &[Frame<'_>], out: &mut Vec<u8>) -> Result<()> {
        all_or_nothing(out, |out| self.write_before(frames, None, out))
    }

    /// Whether `plain` is a datagram, whatever its frames hold.
    pub(crate) fn is_well_framed(plain: &[u8]) -> bool {
        Self::check(plain).is_ok()
    }

    /// What is wrong with the acknowledgements or the frames of `plain`, whatever those hold.
    pub(crate) fn check(plain: &[u8]) -> Result<()> {
        Self::read(plain)?.1.try_for_each(|frame| frame.map(drop))
    }

    /// Makes it the default one, but keeps the memory of `acks`.
    pub(crate) fn reset(&mut self) {
        self.acks.clear();
        *self = Self { acks: std::mem::take(&mut self.acks), ..Self::default() };
    }

    /// Whether it is written as RakNet writes it.
    pub(crate) fn is_usual(&self) -> bool {
        let is_plain = !self.counts_none && self.count_form == 0 && self.spare == 0;
        is_plain && !self.has_spare_byte && self.acks.iter().all(|range| !range.is_spelt_out)
    }

    /// Overwrites this datagram with the one in `plain`, reusing the memory of `acks`.
    #[inline]
    pub(crate) fn read_anew<'a>(
        &mut self,
        plain: &'a [u8],
        scope: Scope<'_>,
    ) -> Result<Frames<'a>> {
        match scope.tracer() {
            None => self.read_with(BitReader::<_, false>::new(plain, scope), plain),
            Some(_) => self.read_with(BitReader::<_, true>::new(plain, scope), plain),
        }
        .map_err(|error| error.in_message("datagram"))
    }

    #[inline]
    fn read_with<'a, const TRACED: bool>(
        &mut self,
        mut reader: BitReader<'_, Msb0, TRACED>,
        plain: &'a [u8],
    ) -> Result<Frames<'a>> {
        self.acks.clear();
        (self.count_form, self.spare, self.has_spare_byte) = (0, 0, false);
        let has_acks: bool = reader.field("has_acks")?;
        if has_acks {
            self.read_acks(&mut reader)?;
        }
        self.counts_none = has_acks && self.acks.is_empty();

        let (start, left) = (reader.position(), reader.remaining());
        if left >= LEAST_FRAME_BITS {
            reader.skip(left as u64)?;
            reader.mark("frames", start, View::Bytes(&plain[start / 8..]));
            return Ok(Frames::new(plain, start));
        }
        if self.acks.is_empty() {
            return Err(nothing_inside().at(start));
        }
        let spare = reader.read_uint(left as u32)? as u16;
        reader.mark("fill", start, View::Unsigned(spare.into()));
        (self.spare, self.has_spare_byte) = (spare, left >= 8);
        Ok(Frames::new(plain, plain.len() * 8))
    }

    fn read_acks<const TRACED: bool>(
        &mut self,
        reader: &mut BitReader<'_, Msb0, TRACED>,
    ) -> Result<()> {
        let (start, in_acks) = (reader.position(), |error: Error| error.in_field("acks"));
        let (count, count_form) = read_compressed::<2>(reader).map_err(in_acks)?;
        reader.mark("acks.count", start, View::Unsigned(count.into()));
        self.count_form = count_form;
        if TRACED {
            self.acks = reader.field_as("acks", Exactly(count.into(), Plain))?;
            return Ok(());
        }
        for index in 0..reader.require(count.into(), LEAST_RANGE_BITS).map_err(in_acks)? {
            self.acks.push(reader.item_as(index, Plain).map_err(in_acks)?);
        }
        Ok(())
    }

    /// Appends the datagram. `malformed` is what follows its frames, from the byte that it starts
    /// in.
    pub(crate) fn write_before(
        &self,
        frames: &[Frame<'_>],
        malformed: Option<&[u8]>,
        out: &mut Vec<u8>,
    ) -> Result<()> {
        let has_frames = !frames.is_empty() || malformed.is_some();
        let mut writer = BitWriter::new(out, &Context::ANY);
        self.write_acks(has_frames, &mut writer).map_err(|error| error.in_message("datagram"))?;
        for (index, frame) in frames.iter().enumerate() {
            frame.write(index + 1 == frames.len() && malformed.is_none(), &mut writer)?;
        }
        if let Some((&first, rest)) = malformed.and_then(<[u8]>::split_first) {
            let taken = (writer.position() % 8) as u32;
            writer.write_uint((first & u8::MAX >> taken).into(), 8 - taken)?;
            writer.write_bytes(rest)?;
        }
        writer.finish();
        Ok(())
    }

    pub(super) fn write_acks(
        &self,
        has_frames: bool,
        writer: &mut BitWriter<'_, Msb0>,
    ) -> Result<()> {
        if self.acks.is_empty() && !has_frames {
            return Err(nothing_inside());
        }
        let has_acks = !self.acks.is_empty() || self.counts_none;
        writer.write(&has_acks)?;
        if has_acks {
            write_compressed::<2>(self.acks.len(), self.count_form, writer)
                .map_err(|error| error.in_field("acks"))?;
            writer.field_as("acks", &self.acks, Exactly(self.acks.len() as u64, Plain))?;
        }
        if has_frames {
            return Ok(());
        }
        let bits = writer.position().wrapping_neg() % 8 + usize::from(self.has_spare_byte) * 8;
        writer.write_uint(u64::from(self.spare) & ((1 << bits) - 1), bits as u32)
    }
}

fn nothing_inside() -> Error {
    Error::invalid("has neither acks nor frames")
}
