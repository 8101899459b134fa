use std::borrow::Cow;

use compact_str::CompactString;

use super::CodePage;
use crate::{Context, Error, Result};

/// How characters become bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Charset {
    /// The code page of the [`Context`].
    CodePage,
    /// ISO 8859-1, whatever the context says.
    Latin1,
    /// UTF-8.
    Utf8,
    /// UTF-16, little-endian.
    Utf16Le,
    /// UTF-16, big-endian.
    Utf16Be,
}

impl Charset {
    /// The bytes of one code unit.
    #[inline(always)]
    pub(crate) const fn unit(self) -> usize {
        match self {
            Self::Utf16Le | Self::Utf16Be => 2,
            Self::CodePage | Self::Latin1 | Self::Utf8 => 1,
        }
    }

    /// The text if it is all ASCII, as most are. UTF-16 is narrowed into `room`, and has to fit.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn ascii<'a>(self, bytes: &'a [u8], room: &'a mut Room) -> Option<&'a str> {
        match self {
            Self::CodePage | Self::Latin1 | Self::Utf8 => {
                str::from_utf8(bytes).ok().filter(|text| text.is_ascii())
            }
            Self::Utf16Le => narrow_ascii(bytes, u16::from_le_bytes, room),
            Self::Utf16Be => narrow_ascii(bytes, u16::from_be_bytes, room),
        }
    }

    /// The text, and whether it encodes to the same bytes. What is not valid becomes U+FFFD.
    pub(super) fn decode(self, bytes: &[u8], context: &Context) -> (CompactString, bool) {
        if let Some(text) = self.ascii(bytes, &mut Room([0; _])) {
            return (text.into(), true);
        }
        match self {
            Self::CodePage => decode_by_page(bytes, context.code_page()),
            Self::Latin1 => decode_by_page(bytes, CodePage::LATIN_1),
            Self::Utf8 => match str::from_utf8(bytes) {
                Ok(text) => (text.into(), true),
                Err(_) => (CompactString::from_utf8_lossy(bytes), false),
            },
            Self::Utf16Le => decode_utf_16(bytes, u16::from_le_bytes),
            Self::Utf16Be => decode_utf_16(bytes, u16::from_be_bytes),
        }
    }

    /// The UTF-16 of `text` without an allocation, if it is ASCII and fits in `room`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn widen_ascii<'a>(self, text: &str, room: &'a mut [u8]) -> Option<&'a [u8]> {
        match self {
            Self::Utf16Le => widen_ascii(text, room, u16::to_le_bytes),
            Self::Utf16Be => widen_ascii(text, room, u16::to_be_bytes),
            Self::CodePage | Self::Latin1 | Self::Utf8 => None,
        }
    }

    /// The bytes of `text`.
    ///
    /// # Errors
    ///
    /// If the code page lacks one of its characters.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn encode<'a>(self, text: &'a str, context: &Context) -> Result<Cow<'a, [u8]>> {
        Ok(match self {
            Self::Utf8 => text.as_bytes().into(),
            Self::CodePage | Self::Latin1 if text.is_ascii() => text.as_bytes().into(),
            Self::CodePage => encode_8_bit(text, context.code_page())?,
            Self::Latin1 => encode_8_bit(text, CodePage::LATIN_1)?,
            Self::Utf16Le => encode_utf_16(text, u16::to_le_bytes).into(),
            Self::Utf16Be => encode_utf_16(text, u16::to_be_bytes).into(),
        })
    }
}

fn decode_by_page(bytes: &[u8], page: CodePage) -> (CompactString, bool) {
    match page.multi_byte() {
        Some(page) => page.decode(bytes),
        None => (bytes.iter().map(|&byte| page.decode(byte)).collect::<String>().into(), true),
    }
}

fn encode_8_bit(text: &str, page: CodePage) -> Result<Cow<'_, [u8]>> {
    let missing =
        |letter: char| Error::out_of_range(format_args!("{letter:?}"), "the code page lacks it");
    let Some(page) = page.multi_byte() else {
        let mut bytes = Vec::with_capacity(text.len());
        for letter in text.chars() {
            bytes.push(page.encode(letter).ok_or_else(|| missing(letter))?);
        }
        return Ok(bytes.into());
    };
    page.encode(text).ok_or_else(|| {
        let is_missing = |letter: &char| page.encode(letter.encode_utf8(&mut [0; 4])).is_none();
        missing(text.chars().find(is_missing).unwrap_or(char::REPLACEMENT_CHARACTER))
    })
}

#[inline]
fn decode_utf_16(bytes: &[u8], to_unit: impl Fn([u8; 2]) -> u16) -> (CompactString, bool) {
    let (pairs, odd_byte) = bytes.as_chunks();
    let units = pairs.iter().map(|&pair| to_unit(pair));
    let mut exact = odd_byte.is_empty();
    let mut replace = |_| {
        exact = false;
        char::REPLACEMENT_CHARACTER
    };
    let text =
        char::decode_utf16(units).map(|letter| letter.unwrap_or_else(&mut replace)).collect();
    (text, exact)
}

/// For a short text. The check for UTF-8 takes 16 aligned bytes at once, and any others one by one.
#[repr(align(16))]
pub(super) struct Room(pub(super) [u8; 128]);

#[inline(always)]
fn narrow_ascii<'a>(
    bytes: &[u8],
    to_unit: impl Fn([u8; 2]) -> u16,
    Room(room): &'a mut Room,
) -> Option<&'a str> {
    let (pairs, []) = bytes.as_chunks() else { return None };
    let mut all = 0;
    for (byte, &pair) in room.get_mut(..pairs.len())?.iter_mut().zip(pairs) {
        (*byte, all) = (to_unit(pair) as u8, all | to_unit(pair));
    }
    let padded = room.get(..pairs.len().next_multiple_of(16)).filter(|_| all < 0x80)?;
    str::from_utf8(padded).ok()?.get(..pairs.len())
}

#[inline]
fn widen_ascii<'a>(
    text: &str,
    room: &'a mut [u8],
    to_bytes: impl Fn(u16) -> [u8; 2],
) -> Option<&'a [u8]> {
    let (units, mut all) = (room.as_chunks_mut().0.get_mut(..text.len())?, 0);
    for (unit, byte) in units.iter_mut().zip(text.bytes()) {
        (*unit, all) = (to_bytes(byte.into()), all | byte);
    }
    all.is_ascii().then_some(units.as_flattened())
}

#[inline]
fn encode_utf_16(text: &str, to_bytes: impl Fn(u16) -> [u8; 2]) -> Vec<u8> {
    if text.is_ascii() {
        return text.bytes().map(|byte| to_bytes(byte.into())).collect::<Vec<_>>().into_flattened();
    }
    text.encode_utf16().flat_map(to_bytes).collect()
}
