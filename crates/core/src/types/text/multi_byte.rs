//! The code pages in which a character may take several bytes.

use std::borrow::Cow;

use compact_str::CompactString;
use encoding_rs::{BIG5, EUC_JP, EUC_KR, Encoding, GB18030, GBK, SHIFT_JIS, UTF_8};

/// In each of these, ASCII text is its own bytes and a zero byte is always a NUL. Text fields rely on
/// both, which rules out UTF-16 and ISO-2022-JP.
static ENCODINGS: [&Encoding; 7] = [UTF_8, GBK, GB18030, BIG5, SHIFT_JIS, EUC_KR, EUC_JP];

/// One of [`ENCODINGS`], by its index.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct MultiByte(u8);

impl MultiByte {
    pub(super) fn of(encoding: &Encoding) -> Option<Self> {
        ENCODINGS.iter().position(|&own| own == encoding).map(|index| Self(index as u8))
    }

    pub(super) fn encoding(self) -> &'static Encoding {
        ENCODINGS[usize::from(self.0)]
    }

    /// The text, and whether it encodes to the same bytes. Even valid text may not: some characters
    /// have two codes, and some can only be read.
    pub(super) fn decode(self, bytes: &[u8]) -> (CompactString, bool) {
        let (text, is_malformed) = self.encoding().decode_without_bom_handling(bytes);
        let is_exact = !is_malformed && self.encoding().encode(&text).0 == bytes;
        (text.into(), is_exact)
    }

    /// The bytes that read as `text` again, if there are any. The encoder alone would write `&#233;`
    /// for an `é` that it lacks, and a backslash for `¥`.
    pub(super) fn encode(self, text: &str) -> Option<Cow<'_, [u8]>> {
        let (bytes, ..) = self.encoding().encode(text);
        (self.encoding().decode_without_bom_handling(&bytes).0 == text).then_some(bytes)
    }
}
