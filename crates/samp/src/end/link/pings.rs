use std::time::{Duration, Instant};

use gamewire_core::end::parts::RoundTrip;

const INTERVAL: Duration = Duration::from_secs(5);
const INTERVAL_UNTIL_ANSWERED: Duration = Duration::from_millis(500);
const REMEMBERED: usize = 8;

/// An end's clock, and the pings that measure the round trip.
///
/// The clock starts at a secret number. So a pong shows that the peer really receives at its
/// address, which a cookie of 16 bits does not.
#[derive(Clone, Debug)]
pub(super) struct Pings {
    start: Instant,
    start_time: u32,
    /// The times of the latest pings that have no answer, the newest first.
    unanswered: [Option<u32>; REMEMBERED],
    /// `None` until the handshake is done.
    next: Option<Instant>,
    round_trip: RoundTrip,
}

impl Pings {
    pub(super) fn new(start: Instant, start_time: u32) -> Self {
        let (unanswered, round_trip) = ([None; REMEMBERED], RoundTrip::default());
        Self { start, start_time, unanswered, next: None, round_trip }
    }

    pub(super) fn begin(&mut self, now: Instant) {
        self.next = Some(now);
    }

    /// Milliseconds on this end's clock.
    pub(super) fn time(&self, now: Instant) -> u32 {
        self.start_time.wrapping_add(now.duration_since(self.start).as_millis() as u32)
    }

    /// The time to put in a ping, if one is due.
    pub(super) fn poll(&mut self, now: Instant) -> Option<u32> {
        self.next.filter(|next| *next <= now)?;
        self.next = Some(now + if self.is_answered() { INTERVAL } else { INTERVAL_UNTIL_ANSWERED });
        self.unanswered.rotate_right(1);
        self.unanswered[0] = Some(self.time(now));
        self.unanswered[0]
    }

    /// Takes the time that a pong echoes.
    pub(super) fn answer(&mut self, now: Instant, time: u32) {
        if self.unanswered.iter_mut().any(|ping| ping.take_if(|ping| *ping == time).is_some()) {
            self.round_trip.add(Duration::from_millis(self.time(now).wrapping_sub(time).into()));
        }
    }

    pub(super) fn is_answered(&self) -> bool {
        self.round_trip.get().is_some()
    }

    pub(super) fn round_trip(&self) -> &RoundTrip {
        &self.round_trip
    }

    pub(super) fn next(&self) -> Option<Instant> {
        self.next
    }
}
