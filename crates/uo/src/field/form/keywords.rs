//! The keywords of speech: a count and that many numbers, of 12 bits each.

use gamewire_core::codec::form::{Form, ReadAs, WriteAs};
use gamewire_core::codec::{Generator, Sink, Source};
use gamewire_core::{Error, Result};

use super::{peek, still_holds};
use crate::field::PackedList;

const LARGEST: u16 = 0xfff;

#[derive(Clone, Copy)]
pub(crate) struct TwelveBits;

impl Form<PackedList<u16>> for TwelveBits {
    fn generate(self, generator: &mut Generator<'_>) -> PackedList<u16> {
        (0..generator.length()).map(|_| generator.word(12) as u16).collect()
    }
}

impl<S: Source> ReadAs<S, PackedList<u16>> for TwelveBits {
    fn read(self, source: &mut S) -> Result<PackedList<u16>> {
        read_keywords(source)
    }
}

fn read_keywords(source: &mut impl Source) -> Result<PackedList<u16>> {
    let count = peek(source, 16)?.unwrap_or(0) as usize >> 4;
    let bytes = source.read_vec(((count + 1) * 3).div_ceil(2) as u64)?;
    let number = |index: usize| {
        let pair = u16::from_be_bytes([bytes[index * 3 / 2], bytes[index * 3 / 2 + 1]]);
        if index.is_multiple_of(2) { pair >> 4 } else { pair & LARGEST }
    };
    let mut keywords: PackedList<u16> = (1..=count).map(number).collect();
    let has_dirty_padding = count.is_multiple_of(2) && bytes.last().is_some_and(|it| it & 0xf != 0);
    if has_dirty_padding {
        keywords.remember(bytes);
    }
    Ok(keywords)
}

impl<S: Sink> WriteAs<S, PackedList<u16>> for TwelveBits {
    fn write(self, keywords: &PackedList<u16>, sink: &mut S) -> Result<()> {
        if let Some(bytes) = keywords.wire_form()
            && still_holds(bytes, keywords, sink.context(), |source| read_keywords(source))
        {
            return sink.write_bytes(bytes);
        }
        if keywords.len() > LARGEST.into() {
            let length = format_args!("a length of {}", keywords.len());
            return Err(Error::out_of_range(length, "at most 4095"));
        }
        if let Some(index) = keywords.iter().position(|&keyword| keyword > LARGEST) {
            let error = Error::out_of_range(keywords[index], "12 bits hold 0 to 4095");
            return Err(error.in_item(index));
        }
        let mut numbers = [keywords.len() as u16].into_iter().chain(keywords.iter().copied());
        while let Some(first) = numbers.next().map(u64::from) {
            match numbers.next() {
                Some(second) => sink.write_uint(first << 12 | u64::from(second), 24)?,
                None => sink.write_uint(first << 4, 16)?,
            }
        }
        Ok(())
    }
}
