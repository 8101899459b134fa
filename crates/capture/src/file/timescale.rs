//! The clock of a pcapng interface.

use std::time::Duration;

const NANOS_PER_SECOND: u128 = 1_000_000_000;

#[derive(Clone, Copy)]
pub(super) struct Timescale {
    ticks_per_second: u128,
    offset_seconds: i64,
}

impl Timescale {
    /// From `if_tsresol`, a power of ten or (with the top bit set) of two, and `if_tsoffset`.
    pub(super) fn new(resolution: u8, offset_seconds: i64) -> Self {
        let base: u128 = if resolution & 0x80 == 0 { 10 } else { 2 };
        Self { ticks_per_second: base.saturating_pow((resolution & 0x7f).into()), offset_seconds }
    }

    /// The time since 1970, rounded down to a nanosecond.
    #[inline]
    pub(super) fn time(self, ticks: u64) -> Duration {
        let time = match self.ticks_per_second {
            // The usual units avoid a 128-bit division.
            1_000_000 => Duration::from_micros(ticks),
            NANOS_PER_SECOND => Duration::from_nanos(ticks),
            rate => Duration::from_nanos_u128(u128::from(ticks) * NANOS_PER_SECOND / rate),
        };
        let offset = Duration::from_secs(self.offset_seconds.unsigned_abs());
        if self.offset_seconds < 0 {
            time.saturating_sub(offset)
        } else {
            time.saturating_add(offset)
        }
    }
}
