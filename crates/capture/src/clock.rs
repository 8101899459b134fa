//! Capture time for timeouts, which unlike timestamps never runs backwards.

use std::time::Duration;

use crate::limits::SWEEP_INTERVAL;

/// The clock is set back after this many frames in a row that are well behind it, as when files
/// were joined or one timestamp was far ahead. Fewer may come from an interface whose clock lags.
const LATE_FRAMES_TO_RESET: u32 = 1000;

#[derive(Default)]
pub(crate) struct Clock {
    now: Duration,
    highest: Duration,
    late_frames: u32,
}

impl Clock {
    #[inline]
    pub(crate) fn now(&self) -> Duration {
        self.now
    }

    #[inline]
    pub(crate) fn advance(&mut self, timestamp: Duration) {
        if let Some(step) = timestamp.checked_sub(self.highest) {
            *self = Self { now: self.now.saturating_add(step), highest: timestamp, late_frames: 0 };
        } else if self.highest - timestamp > SWEEP_INTERVAL {
            self.late_frames += 1;
            if self.late_frames == LATE_FRAMES_TO_RESET {
                (self.highest, self.late_frames) = (timestamp, 0);
            }
        }
    }
}
