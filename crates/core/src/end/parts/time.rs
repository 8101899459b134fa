//! Deadlines, and the estimate that they are set by.

use std::time::{Duration, Instant};

/// The deadline `wait` after `start`. A wait of over a year counts as one, so that a setting such
/// as `Duration::MAX` cannot overflow.
#[inline]
pub fn after(start: Instant, wait: Duration) -> Instant {
    start + wait.min(Duration::from_hours(365 * 24))
}

/// The first of the deadlines that are set.
#[inline]
pub fn earliest<const N: usize>(deadlines: [Option<Instant>; N]) -> Option<Instant> {
    deadlines.into_iter().flatten().min()
}

/// A smoothed round-trip time and its variation, with the weights of TCP (RFC 6298).
#[derive(Clone, Copy, Debug, Default)]
pub struct RoundTrip {
    smoothed: Option<Duration>,
    variation: Duration,
}

impl RoundTrip {
    /// A peer can delay an answer for as long as it likes; more than this says nothing of the path.
    const LONGEST_SAMPLE: Duration = Duration::from_secs(10);

    /// Takes a measurement.
    pub fn add(&mut self, sample: Duration) {
        let sample = sample.min(Self::LONGEST_SAMPLE);
        (self.smoothed, self.variation) = match self.smoothed {
            None => (Some(sample), sample / 2),
            Some(old) => {
                (Some((old * 7 + sample) / 8), (self.variation * 3 + old.abs_diff(sample)) / 4)
            }
        };
    }

    /// The estimate, once there is a measurement.
    pub fn get(&self) -> Option<Duration> {
        self.smoothed
    }

    /// How long an answer may take before it is more likely lost than late.
    pub fn patience(&self) -> Option<Duration> {
        self.smoothed.map(|smoothed| smoothed + self.variation * 4)
    }
}
