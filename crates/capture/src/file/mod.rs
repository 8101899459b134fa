//! Capture file formats: bytes in, frames out.

mod pcap;
mod pcapng;
mod record;
mod timescale;

use crate::Handler;
use crate::error::Halt;
use crate::input::Input;

use crate::pipeline::Pipeline;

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
