//! The classic pcap format.

use std::time::Duration;

use pcap_parser::{parse_pcap_frame, parse_pcap_frame_be, parse_pcap_header};

use super::record::{ByteOrder, within_limit};
use crate::error::Halt;
use crate::frame::{Frame, Interface};
use crate::input::Input;
use crate::pipeline::Pipeline;
use crate::{Error, Handler};

/// Microseconds and nanoseconds, in each byte order.
pub(super) const MAGICS: [u32; 4] = [0xa1b2_c3d4, 0xd4c3_b2a1, 0xa1b2_3c4d, 0x4d3c_b2a1];

const FILE_HEADER_BYTES: usize = 24;
const RECORD_HEADER_BYTES: usize = 16;
const CAPTURED_LENGTH_AT: usize = 8;

pub(super) fn read<H: Handler>(
    input: &mut Input<'_>,
    pipeline: &mut Pipeline<'_, H>,
) -> Result<(), Halt> {
    let header = input.peek(FILE_HEADER_BYTES, pipeline.handler)?;
    let (_, header) = parse_pcap_header(header).map_err(|_| Halt::Refused(Error::NotACapture))?;
    input.consume(FILE_HEADER_BYTES);
    let order = if header.is_bigendian() { ByteOrder::Big } else { ByteOrder::Little };
    let nanos_per_tick = if header.is_nanosecond_precision() { 1 } else { 1000 };
    // The field's upper half describes the frame check sequence.
    let mut interface = Interface { number: 0, link_type: header.network.0 as u16, warned: false };

    while input.fill(1, pipeline.handler)? {
        let header = input.peek(RECORD_HEADER_BYTES, pipeline.handler)?;
        let captured = order.u32(header, CAPTURED_LENGTH_AT);
        let length = within_limit(RECORD_HEADER_BYTES as u64 + u64::from(captured))?;
        let record = input.peek(length, pipeline.handler)?;
        let (_, record) = match order {
            ByteOrder::Little => parse_pcap_frame(record),
            ByteOrder::Big => parse_pcap_frame_be(record),
        }
        .map_err(|_| Halt::CutShort)?;
        let time = Duration::from_secs(record.ts_sec.into())
            + Duration::from_nanos(u64::from(record.ts_usec) * nanos_per_tick);
        let frame = Frame { time: Some(time), bytes: record.data, original_length: record.origlen };
        pipeline.frame(&mut interface, &frame);
        input.consume(length);
    }
    Ok(())
}
