//! Capture file formats: bytes in, frames out.

mod foreign;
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
        _ => {
            input.fill(foreign::MAGIC_BYTES, pipeline.handler)?;
            let start = input.buffered();
            let start = start.get(..foreign::MAGIC_BYTES).unwrap_or(start);
            Err(foreign::identify(start).map_or(Halt::NotACapture, Halt::Refused))
        }
    }
}
