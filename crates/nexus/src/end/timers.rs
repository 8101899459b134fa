//! How long a peer may take to log in, and to stay silent after that.

use std::time::{Duration, Instant};

use gamewire_core::end::parts::after;

use crate::limits;

#[derive(Clone, Debug)]
pub(super) struct Timers {
    pub(super) login: Duration,
    pub(super) idle: Duration,
    /// The time of the first poll.
    started: Option<Instant>,
    heard: Option<Instant>,
    /// Whether bytes have come since the last poll. Receiving is not told the time.
    has_news: bool,
}

impl Timers {
    pub(super) fn new() -> Self {
        let (login, idle) = (limits::LOGIN_TIMEOUT, limits::IDLE_TIMEOUT);
        Self { login, idle, started: None, heard: None, has_news: true }
    }

    /// Starts the idle time afresh, from the next poll.
    pub(super) fn hear(&mut self) {
        self.has_news = true;
    }

    pub(super) fn poll(&mut self, now: Instant) {
        self.started.get_or_insert(now);
        if std::mem::take(&mut self.has_news) {
            self.heard = Some(now);
        }
    }

    pub(super) fn login_deadline(&self) -> Option<Instant> {
        self.started.map(|started| after(started, self.login))
    }

    pub(super) fn idle_deadline(&self) -> Option<Instant> {
        self.heard.map(|heard| after(heard, self.idle))
    }
}
