//! When an end gives up on its peer.

use std::time::{Duration, Instant};

use gamewire_core::end::parts::{after, earliest};

use crate::limits;

/// They start with the first [`run`](Self::run), since nothing else tells an end the time.
#[derive(Clone, Debug)]
pub(super) struct Timers {
    pub(super) login_timeout: Duration,
    pub(super) idle_timeout: Duration,
    pub(super) is_logged_in: bool,
    started: Option<Instant>,
    heard: Option<Instant>,
    /// Whether bytes have come since the last run.
    is_heard: bool,
}

impl Default for Timers {
    fn default() -> Self {
        Self {
            login_timeout: limits::LOGIN_TIMEOUT,
            idle_timeout: limits::IDLE_TIMEOUT,
            is_logged_in: false,
            started: None,
            heard: None,
            is_heard: false,
        }
    }
}

impl Timers {
    pub(super) fn hear(&mut self) {
        self.is_heard = true;
    }

    /// Tells whether the time is up.
    pub(super) fn run(&mut self, now: Instant) -> bool {
        self.started.get_or_insert(now);
        if std::mem::take(&mut self.is_heard) || self.heard.is_none() {
            self.heard = Some(now);
        }
        self.deadline().is_some_and(|deadline| deadline <= now)
    }

    pub(super) fn deadline(&self) -> Option<Instant> {
        let login = self.started.filter(|_| !self.is_logged_in);
        earliest([
            login.map(|started| after(started, self.login_timeout)),
            self.heard.map(|heard| after(heard, self.idle_timeout)),
        ])
    }
}
