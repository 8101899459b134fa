use std::time::{Duration, Instant};

use gamewire_core::end::CloseReason;
use gamewire_core::end::parts::after;

use crate::limits::{CLOSE_TIMEOUT, HANDSHAKE_TIMEOUT};

/// How far a connection has come, and when it ends if nothing more happens.
#[derive(Clone, Debug)]
pub(in crate::end) struct Life {
    phase: Phase,
    timeout: Duration,
}

#[derive(Clone, Debug)]
enum Phase {
    Handshake {
        until: Instant,
    },
    Open,
    /// This side's farewell is queued. The next poll tells the time, and so sets the deadline.
    Closing {
        until: Option<Instant>,
    },
    /// The peer's farewell has come, and only acknowledgements are left to send.
    Parting(CloseReason),
    /// It holds the reason until that is reported.
    Closed(Option<CloseReason>),
}

impl Life {
    pub(super) fn new(now: Instant, timeout: Duration) -> Self {
        Self {
            phase: Phase::Handshake { until: after(now, timeout.min(HANDSHAKE_TIMEOUT)) },
            timeout,
        }
    }

    pub(in crate::end) fn is_in_handshake(&self) -> bool {
        matches!(self.phase, Phase::Handshake { .. })
    }

    pub(in crate::end) fn is_open(&self) -> bool {
        matches!(self.phase, Phase::Open)
    }

    /// Whether packets still flow, as they do while this side closes.
    pub(super) fn is_flowing(&self) -> bool {
        matches!(self.phase, Phase::Open | Phase::Closing { .. })
    }

    pub(in crate::end) fn is_closed(&self) -> bool {
        matches!(self.phase, Phase::Closed(_))
    }

    pub(super) fn open(&mut self) {
        self.phase = Phase::Open;
    }

    pub(super) fn begin_closing(&mut self) {
        self.phase = Phase::Closing { until: None };
    }

    /// Takes note that the peer is gone.
    pub(super) fn part(&mut self) {
        match self.phase {
            Phase::Handshake { .. } => self.finish(CloseReason::Remote),
            Phase::Open => self.phase = Phase::Parting(CloseReason::Remote),
            Phase::Closing { .. } => self.phase = Phase::Parting(CloseReason::Local),
            Phase::Parting(_) | Phase::Closed(_) => {}
        }
    }

    /// Takes note that no acknowledgement is owed, which is all that a parting waits for.
    pub(super) fn settle(&mut self) {
        if let Phase::Parting(reason) = &self.phase {
            self.finish(reason.clone());
        }
    }

    /// Ends the connection with nothing more sent.
    pub(in crate::end) fn finish(&mut self, reason: CloseReason) {
        if !self.is_closed() {
            self.phase = Phase::Closed(Some(reason));
        }
    }

    pub(super) fn has_reason(&self) -> bool {
        matches!(self.phase, Phase::Closed(Some(_)))
    }

    /// Why the connection is over. It says so once.
    pub(super) fn take_reason(&mut self) -> Option<CloseReason> {
        let Phase::Closed(reason) = &mut self.phase else { return None };
        reason.take()
    }

    /// Ends the connection if its [deadline](Self::deadline) has come.
    pub(super) fn advance(&mut self, now: Instant, waiting_since: Instant) {
        let mut reason = CloseReason::TimedOut;
        if let Phase::Closing { until } = &mut self.phase {
            until.get_or_insert(after(now, self.timeout.min(CLOSE_TIMEOUT)));
            reason = CloseReason::Local;
        }
        if self.deadline(waiting_since).is_some_and(|deadline| deadline <= now) {
            self.finish(reason);
        }
    }

    /// When the connection ends, given since when the peer has failed to answer.
    pub(super) fn deadline(&self, waiting_since: Instant) -> Option<Instant> {
        match self.phase {
            Phase::Handshake { until } => Some(until),
            Phase::Open => Some(after(waiting_since, self.timeout)),
            Phase::Closing { until } => until,
            Phase::Parting(_) | Phase::Closed(_) => None,
        }
    }
}
