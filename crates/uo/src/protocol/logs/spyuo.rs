//! The binary log of `SpyUO`. Its numbers are little-endian.

use std::time::Duration;

use gamewire_core::Direction;
use gamewire_core::protocol::{LogSyntax, RecordHead};

use crate::limits;

/// A version, which is 0, and the number of records.
const START_BYTES: usize = 8;
/// Whether the client sent the packet, the time, and the length.
const HEAD_BYTES: usize = 1 + 8 + 4;

/// .NET counts 100 ns from the year 1.
const TICKS_A_SECOND: u64 = 10_000_000;
const TICKS_AT_1970: u64 = 62_135_596_800 * TICKS_A_SECOND;
const SECONDS_AT_2200: u64 = 7_258_118_400;

pub(super) const SYNTAX: LogSyntax = LogSyntax::Records { start, head_bytes: HEAD_BYTES, head };

/// The format has no magic number, so the first record has to make sense too.
fn start(file: &[u8]) -> Option<usize> {
    let (&[0, 0, 0, 0, count @ ..], records) = file.split_first_chunk::<START_BYTES>()? else {
        return None;
    };
    (i32::from_le_bytes(count) > 0 && head(records).is_some()).then_some(START_BYTES)
}

fn head(bytes: &[u8]) -> Option<RecordHead> {
    let (direction, rest) = match bytes {
        [0, rest @ ..] => (Direction::ToClient, rest),
        [1, rest @ ..] => (Direction::ToServer, rest),
        _ => return None,
    };
    let (&ticks, rest) = rest.split_first_chunk()?;
    let ticks = u64::from_le_bytes(ticks).checked_sub(TICKS_AT_1970)?;
    let time = Duration::from_secs(ticks / TICKS_A_SECOND)
        + Duration::from_nanos(ticks % TICKS_A_SECOND * 100);
    let length = usize::try_from(u32::from_le_bytes(*rest.first_chunk()?)).ok()?;
    (length <= limits::PACKET_BYTES && time.as_secs() < SECONDS_AT_2200)
        .then_some(RecordHead::new(direction, time, length))
}
