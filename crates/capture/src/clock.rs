//! Capture time for timeouts, which unlike timestamps never runs backwards.

use std::time::Duration;

use crate::limits::SWEEP_INTERVAL;

/// The clock is set back after this many frames in a row that are well behind it, as when files
/// were joined. Fewer may come from an interface whose clock lags.
const LATE_FRAMES_TO_RESET: u32 = 1000;

#[derive(Default)]
pub(crate) struct Clock {
    confirmed: Duration,
    highest: Duration,
    late_frames: u32,
    /// Whether a leap counts only once a second frame confirms it.
    doubts_leaps: bool,
    /// How far the latest frame was ahead, if that is in doubt.
    leap: Duration,
}

impl Clock {
    pub(crate) fn new(doubts_leaps: bool) -> Self {
        Self { doubts_leaps, ..Self::default() }
    }

    /// The time of the latest frame, even if that may be a stray one.
    #[inline]
    pub(crate) fn now(&self) -> Duration {
        self.confirmed.saturating_add(self.leap)
    }

    /// The time that has surely passed, which is what timeouts go by.
    #[inline]
    pub(crate) fn confirmed(&self) -> Duration {
        self.confirmed
    }

    #[inline]
    pub(crate) fn advance(&mut self, timestamp: Duration) {
        let earlier_leap = std::mem::take(&mut self.leap);
        if let Some(ahead) = timestamp.checked_sub(self.highest) {
            let is_in_doubt =
                self.doubts_leaps && ahead.saturating_sub(earlier_leap) > SWEEP_INTERVAL;
            let step = if is_in_doubt { earlier_leap } else { ahead };
            self.confirmed = self.confirmed.saturating_add(step);
            (self.highest, self.leap, self.late_frames) = (self.highest + step, ahead - step, 0);
        } else if self.highest - timestamp > SWEEP_INTERVAL {
            self.late_frames += 1;
            if self.late_frames == LATE_FRAMES_TO_RESET {
                (self.highest, self.late_frames) = (timestamp, 0);
            }
        }
    }
}
