//! What the records of both formats have in common.

use crate::error::Halt;
use crate::limits::RECORD_BYTES;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ByteOrder {
    Little,
    Big,
}

impl ByteOrder {
    /// The `N` bytes at `at`, least significant first. Callers have checked the length.
    #[inline]
    pub(super) fn field<const N: usize>(self, bytes: &[u8], at: usize) -> [u8; N] {
        let mut field = bytes.get(at..).and_then(<[u8]>::first_chunk).copied().unwrap_or([0; N]);
        if self == Self::Big {
            field.reverse();
        }
        field
    }

    #[inline]
    pub(super) fn u32(self, bytes: &[u8], at: usize) -> u32 {
        u32::from_le_bytes(self.field(bytes, at))
    }
}

/// Checks a record's length before any of it is buffered.
#[inline]
pub(super) fn within_limit(length: u64) -> Result<usize, Halt> {
    if length > RECORD_BYTES as u64 {
        return Err(Halt::damaged(format_args!(
            "a record claims {length} bytes, and the limit is {RECORD_BYTES}"
        )));
    }
    Ok(length as usize)
}
