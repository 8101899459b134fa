use std::time::{Duration, Instant};

use crate::limits;

const PERIODS_A_SECOND: u32 = 10;

/// Counts a client's frames, since open.mp bans one that sends over 500 in a second.
#[derive(Clone, Debug, Default)]
pub(super) struct Pace {
    /// `None` on a server, which is not paced.
    period_end: Option<Instant>,
    count: usize,
}

impl Pace {
    pub(super) fn of_client(now: Instant) -> Self {
        Self { period_end: Some(now), count: 0 }
    }

    pub(super) fn advance(&mut self, now: Instant) {
        if let Some(end) = self.period_end.as_mut().filter(|end| **end <= now) {
            (*end, self.count) = (now + Duration::from_secs(1) / PERIODS_A_SECOND, 0);
        }
    }

    pub(super) fn count_frame(&mut self) {
        self.count = self.count.saturating_add(1);
    }

    /// When the next frame may go, if that is not now.
    pub(super) fn held_until(&self) -> Option<Instant> {
        let allowed = limits::CLIENT_FRAMES_A_SECOND / PERIODS_A_SECOND as usize;
        self.period_end.filter(|_| self.count >= allowed)
    }
}
