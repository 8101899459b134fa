//! Appending to a `Vec`: a run of fields at once, and text that is ASCII as a rule.

use gamewire::gamewire_core::CodePage;

/// Appends arrays of bytes with one check of the `Vec`'s capacity.
macro_rules! put {
    ($out:ident: $($part:expr),+ $(,)?) => {{
        let (mut run, mut filled) = ([0; 32], 0);
        $(
            let part = $part;
            run[filled..filled + part.len()].copy_from_slice(&part);
            filled += part.len();
        )+
        $out.extend_from_slice(&run[..filled]);
    }};
}
pub(super) use put;

/// For text that a NUL would end.
#[inline(always)]
pub(super) fn windows_1252(text: &str, out: &mut Vec<u8>) -> Option<()> {
    if text.bytes().all(|byte| matches!(byte, 1..0x80)) {
        out.extend_from_slice(text.as_bytes());
        return Some(());
    }
    for letter in text.chars() {
        out.push(CodePage::WINDOWS_1252.encode(letter).filter(|&byte| byte != 0)?);
    }
    Some(())
}

#[inline(always)]
pub(super) fn utf_16(text: &str, to_bytes: impl Fn(u16) -> [u8; 2], out: &mut Vec<u8>) {
    if text.is_ascii() {
        out.extend(text.bytes().flat_map(|byte| to_bytes(byte.into())));
    } else {
        out.extend(text.encode_utf16().flat_map(to_bytes));
    }
}

/// Leaves a `Vec` alone if there is nothing to append, as there mostly is not after a last field.
#[inline(always)]
pub(super) fn rest(bytes: &[u8], out: &mut Vec<u8>) {
    if !bytes.is_empty() {
        out.extend_from_slice(bytes);
    }
}
