use std::time::{Duration, Instant};

const LONGEST_INTERVAL: Duration = Duration::from_secs(5);
const SHORTEST_INTERVAL: Duration = Duration::from_millis(50);
const INTERVALS_IN_TIMEOUT: u32 = 6;
/// A ping that goes unanswered is followed sooner, so that a few losses cannot end an idle connection.
const TRIES_IN_INTERVAL: u32 = 5;

/// When to ping, and with which number.
#[derive(Clone, Debug)]
pub(super) struct Pings {
    interval: Duration,
    number: u16,
    last_at: Instant,
    is_answered: bool,
}

impl Pings {
    pub(super) fn new(now: Instant, timeout: Duration) -> Self {
        let interval = (timeout / INTERVALS_IN_TIMEOUT).clamp(SHORTEST_INTERVAL, LONGEST_INTERVAL);
        Self { interval, number: 0, last_at: now, is_answered: true }
    }

    pub(super) fn due_at(&self) -> Instant {
        self.last_at + self.interval / if self.is_answered { 1 } else { TRIES_IN_INTERVAL }
    }

    /// The number of the ping to send, if one is due.
    pub(super) fn take_due(&mut self, now: Instant) -> Option<u16> {
        if now < self.due_at() {
            return None;
        }
        (self.number, self.last_at, self.is_answered) = (self.number.wrapping_add(1), now, false);
        Some(self.number)
    }

    /// Takes an ack, and gives the round trip if it is the first of the latest ping.
    pub(super) fn acknowledge(&mut self, now: Instant, number: u16) -> Option<Duration> {
        let is_first = number == self.number && !std::mem::replace(&mut self.is_answered, true);
        is_first.then(|| now.duration_since(self.last_at))
    }
}
