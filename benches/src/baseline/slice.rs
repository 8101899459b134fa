//! A cursor over a slice, and text that is ASCII as a rule.

use gamewire::gamewire_core::{Bytes, CodePage, Text};

pub(super) struct Slice<'a>(pub(super) &'a [u8]);

impl<'a> Slice<'a> {
    #[inline(always)]
    pub(super) fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (array, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(*array)
    }

    #[inline(always)]
    pub(super) fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    #[inline(always)]
    pub(super) fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    #[inline(always)]
    pub(super) fn rest(&mut self) -> Bytes {
        if self.0.is_empty() { Bytes::default() } else { std::mem::take(&mut self.0).into() }
    }
}

#[inline(always)]
pub(super) fn before_nul(bytes: &[u8]) -> Option<&[u8]> {
    std::ffi::CStr::from_bytes_until_nul(bytes).ok().map(std::ffi::CStr::to_bytes)
}

#[inline(always)]
pub(super) fn windows_1252<F>(bytes: &[u8]) -> Text<F> {
    match str::from_utf8(bytes) {
        Ok(text) if text.is_ascii() => text.into(),
        _ => {
            bytes.iter().map(|&byte| CodePage::WINDOWS_1252.decode(byte)).collect::<String>().into()
        }
    }
}

#[inline(always)]
pub(super) fn utf_16<F>(pairs: &[[u8; 2]], to_unit: impl Fn([u8; 2]) -> u16) -> Option<Text<F>> {
    let (units, mut ascii) = (pairs.iter().map(|&pair| to_unit(pair)), [0; 128]);
    if let Some(ascii) = ascii.get_mut(..pairs.len())
        && units.clone().fold(0, |all, unit| all | unit) < 0x80
    {
        ascii.iter_mut().zip(units).for_each(|(byte, unit)| *byte = unit as u8);
        return Some(str::from_utf8(ascii).ok()?.into());
    }
    Some(char::decode_utf16(units).collect::<Result<String, _>>().ok()?.into())
}
