//! Capture file formats: bytes in, frames out.

mod foreign;
mod pcap;
mod pcapng;
mod record;
mod timescale;

use crate::Handler;
use crate::error::Halt;
use crate::input::Input;
use crate::magic::Magic;
use crate::pipeline::Pipeline;

/// Feeds every frame of `input` to `pipeline`. The input may be several files, joined end to end.
pub(crate) fn read<H: Handler>(
    input: &mut Input<'_>,
    pipeline: &mut Pipeline<'_, H>,
) -> Result<(), Halt> {
    loop {
        input.decompress(pipeline.handler)?;
        input.fill(Magic::BYTES, pipeline.handler)?;
        match Magic::of(input.buffered()) {
            Some(Magic::Pcapng) => pcapng::read(input, pipeline)?,
            Some(Magic::Pcap(kind)) => pcap::read(kind, input, pipeline)?,
            _ if input.offset() == 0 => return Err(refusal(input, pipeline.handler)?),
            _ if input.buffered().is_empty() => {}
            _ => return Err(Halt::damaged("what is joined to it is not a capture")),
        }
        if input.buffered().is_empty() {
            return Ok(());
        }
    }
}

/// Why an input that starts as no capture does is not read.
fn refusal(input: &mut Input<'_>, handler: &mut impl Handler) -> Result<Halt, Halt> {
    input.fill(foreign::MAGIC_BYTES, handler)?;
    let start = input.buffered();
    let start = start.get(..foreign::MAGIC_BYTES).unwrap_or(start);
    Ok(foreign::identify(start).map_or(Halt::NotACapture, Halt::Refused))
}
