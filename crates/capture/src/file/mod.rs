//! Capture file formats: bytes in, frames out.

mod pcap;
mod pcapng;
mod timescale;

use std::time::Duration;

use crate::Handler;
use crate::error::Halt;
use crate::input::Input;
use crate::limits::RECORD_BYTES;
use crate::pipeline::Pipeline;

/// A packet as the file has it.
pub(crate) struct Frame<'a> {
    pub(crate) time: Option<Duration>,
    pub(crate) bytes: &'a [u8],
    /// Its length on the wire.
    pub(crate) original_length: u32,
}

/// Where frames were captured.
pub(crate) struct Interface {
    pub(crate) number: u32,
    pub(crate) link_type: u16,
    /// Whether the user knows that its link type or snap length makes packets unreadable.
    pub(crate) warned: bool,
}

/// Feeds every frame of `input` to `pipeline`.
pub(crate) fn read<H: Handler>(
    input: &mut Input<'_>,
    pipeline: &mut Pipeline<'_, H>,
) -> Result<(), Halt> {
    input.decompress(pipeline.handler)?;
    input.fill(4, pipeline.handler)?;
    let magic = input.buffered().first_chunk().ok_or(Halt::NotACapture)?;
    match u32::from_le_bytes(*magic) {
        pcap_parser::SHB_MAGIC => pcapng::read(input, pipeline),
        magic if pcap::MAGICS.contains(&magic) => pcap::read(input, pipeline),
        _ => Err(Halt::NotACapture),
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ByteOrder {
    Little,
    Big,
}

impl ByteOrder {
    /// The `N` bytes at `at`, least significant first. Callers have checked the length.
    #[inline]
    fn field<const N: usize>(self, bytes: &[u8], at: usize) -> [u8; N] {
        let mut field = bytes.get(at..).and_then(<[u8]>::first_chunk).copied().unwrap_or([0; N]);
        if self == Self::Big {
            field.reverse();
        }
        field
    }

    #[inline]
    fn u32(self, bytes: &[u8], at: usize) -> u32 {
        u32::from_le_bytes(self.field(bytes, at))
    }
}

/// Checks a record's length before any of it is buffered.
#[inline]
fn within_limit(length: u64) -> Result<usize, Halt> {
    if length > RECORD_BYTES as u64 {
        return Err(Halt::damaged(format_args!(
            "a record claims {length} bytes, and the limit is {RECORD_BYTES}"
        )));
    }
    Ok(length as usize)
}
