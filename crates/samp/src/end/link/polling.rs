//! The timers, and the next datagram to send.

use std::time::{Duration, Instant};

use gamewire_core::Result;
use gamewire_core::end::parts::{after, earliest};

use super::{KEEP_ALIVE_INTERVAL, Link, State};
use crate::datagram::Packer;
use crate::end::event::LinkEvent;
use crate::end::{CloseReason, Delivery};
use crate::packet::client::{DetectLostConnections, DisconnectionNotification, InternalPing};

const FIRST_RESEND_AFTER: Duration = Duration::from_millis(500);
const SOONEST_RESEND: Duration = Duration::from_millis(100);
const LATEST_RESEND: Duration = Duration::from_secs(3);
const KEPT_SCRATCH_BYTES: usize = 256;

impl<E: LinkEvent> Link<E> {
    /// Runs the timers, writes the next datagram to `plain`, and tells whether there is one.
    pub(in crate::end) fn poll_transmit(&mut self, now: Instant, plain: &mut Vec<u8>) -> bool {
        self.now = now;
        self.run_timers();
        let is_written = !self.is_closed()
            && self.pack(plain).unwrap_or_else(|error| {
                self.end(CloseReason::Broken(error));
                false
            });
        match &self.state {
            State::Ending(reason) if !is_written => {
                self.report(E::closed(reason.clone()));
                self.state = State::Closed;
            }
            State::Connected if self.sender.take_drained() => self.report(E::DRAINED),
            _ => {}
        }
        is_written
    }

    pub(in crate::end) fn next_timer(&self) -> Option<Instant> {
        let of_state = match self.state {
            State::Handshake => None,
            State::Connected => earliest([self.pings.next(), self.next_keep_alive]),
            State::Closing { until, .. } => earliest([self.pings.next(), until]),
            State::Ending(_) => return Some(self.now),
            State::Closed => return None,
        };
        earliest([of_state, self.expiry(), self.sender.next_due(self.resend_after())])
    }

    pub(in crate::end) fn poll_timeout(&self) -> Option<Instant> {
        if self.has_event() { Some(self.now) } else { self.next_timer() }
    }

    fn run_timers(&mut self) {
        let now = self.now;
        if self.expiry().is_some_and(|expiry| expiry <= now) {
            self.end(CloseReason::TimedOut);
        }
        if let State::Closing { owes_notification, until } = &mut self.state {
            let is_late = *until.get_or_insert(after(now, self.timeout.saturating_mul(2))) <= now;
            // The notification waits for the rest, or it could overtake an RPC that is resent.
            match (is_late, self.sender.is_idle()) {
                (false, false) => {}
                (false, true) if std::mem::take(owes_notification) => {
                    self.send_own(&[DisconnectionNotification::ID], Delivery::ordered(0));
                }
                _ => self.end(CloseReason::Local),
            }
        }
        if self.is_connected() && self.next_keep_alive.is_some_and(|next| next <= now) {
            self.next_keep_alive = Some(now + KEEP_ALIVE_INTERVAL);
            if self.sender.unacked_since().is_none() {
                self.send_own(&[DetectLostConnections::ID], Delivery::RELIABLE);
            }
            self.trim();
        }
        if let Some(time) = self.pings.poll(now) {
            self.send_unreliable(InternalPing::ID, &InternalPing { time, ..Default::default() });
        }
    }

    fn pack(&mut self, plain: &mut Vec<u8>) -> Result<bool> {
        // After most syncs there is nothing to send, and no datagram need be started.
        if !self.receiver.owes_acks() && self.sender.is_at_rest() {
            return Ok(false);
        }
        self.acks.reset();
        self.receiver.take_acks(&mut self.acks.acks);
        let mut packer = Packer::new(&self.acks, plain)?;
        if !matches!(self.state, State::Ending(_)) {
            // A server sends a client nothing of the game before a pong has proved its address.
            let is_open = self.outgoing.is_to_server() || self.pings.is_answered();
            self.sender.fill(self.now, self.resend_after(), is_open, &mut packer)?;
        }
        Ok(packer.finish())
    }

    /// There is no back-off, since RakNet gives up a missing frame after 10 seconds.
    fn resend_after(&self) -> Duration {
        let patience = self.pings.round_trip().patience();
        patience.map_or(FIRST_RESEND_AFTER, |time| time.clamp(SOONEST_RESEND, LATEST_RESEND))
    }

    fn expiry(&self) -> Option<Instant> {
        let unacked = self.sender.unacked_since().map(|since| after(since, self.timeout));
        earliest([self.deadline, unacked])
    }

    fn trim(&mut self) {
        self.events.trim();
        self.sender.trim();
        self.receiver.trim();
        self.acks.acks.clear();
        self.acks.acks.shrink_to(4);
        self.scratch.0.clear();
        self.scratch.0.shrink_to(KEPT_SCRATCH_BYTES);
    }
}
