//! The classic pcap format.

use std::time::Duration;

use super::record::{ByteOrder, within_limit};
use crate::Handler;
use crate::error::Halt;
use crate::frame::{Frame, Interface};
use crate::input::Input;
use crate::magic::{Magic, PcapKind};
use crate::pipeline::Pipeline;

const FILE_HEADER_BYTES: usize = 24;
const LINK_TYPE_AT: usize = 20;
/// Seconds, their fraction, captured length and original length.
const RECORD_HEADER_BYTES: usize = 16;
/// Those, then an interface, a protocol and a packet type, which are not needed.
const MODIFIED_RECORD_HEADER_BYTES: usize = 24;
/// Capture tools keep no more of a packet.
const USUAL_PACKET_BYTES: u32 = 256 << 10;

/// Reads to the end of the input, or to the start of a file that is joined to this one.
pub(super) fn read<H: Handler>(
    kind: PcapKind,
    input: &mut Input<'_>,
    pipeline: &mut Pipeline<'_, H>,
) -> Result<(), Halt> {
    let header = input.peek(FILE_HEADER_BYTES, pipeline.handler)?;
    // The most significant byte of every kind's magic number is the same.
    let order = if header.starts_with(&[0xa1]) { ByteOrder::Big } else { ByteOrder::Little };
    // The field's upper half describes the frame check sequence.
    let mut interface = Interface::new(0, order.u32(header, LINK_TYPE_AT) as u16);
    input.consume(FILE_HEADER_BYTES);
    let (nanos_per_tick, header_bytes) = match kind {
        PcapKind::Microseconds => (1000, RECORD_HEADER_BYTES),
        PcapKind::Nanoseconds => (1, RECORD_HEADER_BYTES),
        PcapKind::Modified => (1000, MODIFIED_RECORD_HEADER_BYTES),
    };

    while input.fill(1, pipeline.handler)? {
        let header = input.peek(RECORD_HEADER_BYTES, pipeline.handler)?;
        let (seconds, ticks) = (order.u32(header, 0), order.u32(header, 4));
        let (captured, original_length) = (order.u32(header, 8), order.u32(header, 12));
        // A record's time may look like a magic number, so its lengths have the first word.
        let is_usual =
            (1..=original_length).contains(&captured) && original_length <= USUAL_PACKET_BYTES;
        if !is_usual && Magic::of(header).is_some() {
            break;
        }
        let length = within_limit(header_bytes as u64 + u64::from(captured))?;
        let bytes = &input.peek(length, pipeline.handler)?[header_bytes..];
        let time = Duration::from_secs(seconds.into())
            + Duration::from_nanos(u64::from(ticks) * nanos_per_tick);
        pipeline.frame(&mut interface, &Frame { time: Some(time), bytes, original_length });
        input.consume(length);
    }
    Ok(())
}
