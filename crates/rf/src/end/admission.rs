use std::time::{Duration, Instant};

use gamewire_core::__private::Secret;
use gamewire_core::end::parts::after;

use super::link::FIRST_RESEND_WAIT;
use super::wire;
use crate::Reliable;
use crate::limits::{PROOF_ATTEMPTS, UNPROVED_BYTES};
use crate::reliable::ReliableAck;

/// The number of the probe, which is a server's first data.
pub(super) const PROBE_NUMBER: u16 = 0;

/// A server's handshake with a client that it has accepted.
///
/// All of the game's own steps can be done blind, from a forged address. So one more follows them:
/// a *probe*, which is data with no packets in it. The game acknowledges that like any other, and
/// so echoes its `send_time`, a secret.
#[derive(Clone, Debug)]
pub(super) struct Admission {
    /// The datagram of the `join_accept`.
    verdict: Vec<u8>,
    is_verdict_due: bool,
    ack: Option<ReliableAck>,
    /// Every resend of the probe has this same time, so that only one guess can be right.
    secret: Secret<u32>,
    probe: Probe,
    attempts_left: u8,
    bytes_left: usize,
}

#[derive(Clone, Copy, Debug)]
enum Probe {
    /// The client has not confirmed the channel yet.
    Unwanted,
    Due,
    Sent {
        at: Instant,
        is_resend: bool,
    },
}

/// The address has proved itself.
pub(super) struct Proof {
    pub(super) round_trip: Option<Duration>,
}

impl Admission {
    pub(super) fn new(verdict: Vec<u8>, secret: u32) -> Self {
        Self {
            verdict,
            is_verdict_due: true,
            ack: None,
            secret: Secret(secret),
            probe: Probe::Unwanted,
            attempts_left: PROOF_ATTEMPTS,
            bytes_left: UNPROVED_BYTES,
        }
    }

    pub(super) fn repeat_verdict(&mut self) {
        self.is_verdict_due = true;
    }

    pub(super) fn is_confirmed(&self) -> bool {
        !matches!(self.probe, Probe::Unwanted)
    }

    pub(super) fn receive(&mut self, now: Instant, message: &Reliable) -> Option<Proof> {
        match (message, self.probe) {
            (Reliable::ReliableConnectConfirm(_), Probe::Unwanted) => {
                (self.ack, self.probe) = (message.ack(), Probe::Due);
            }
            (Reliable::ReliableConnectRequest(_) | Reliable::ReliableConnectConfirm(_), _) => {
                self.ack = message.ack();
            }
            (Reliable::ReliableAck(ack), Probe::Sent { at, is_resend })
                if wire::acked_number(ack) == Some(PROBE_NUMBER) =>
            {
                self.attempts_left = self.attempts_left.checked_sub(1)?;
                let round_trip = (!is_resend).then(|| now.duration_since(at));
                return (ack.header.send_time == self.secret.0).then_some(Proof { round_trip });
            }
            _ => {}
        }
        None
    }

    /// Writes the next datagram that the allowance covers, and tells whether there was one.
    pub(super) fn poll_transmit(&mut self, now: Instant, datagram: &mut Vec<u8>) -> bool {
        while self.write_next(now, datagram) {
            if self.spend(datagram) {
                return true;
            }
        }
        false
    }

    /// Whether the allowance covers this datagram, which then counts.
    pub(super) fn spend(&mut self, datagram: &[u8]) -> bool {
        let left = self.bytes_left.checked_sub(datagram.len());
        self.bytes_left = left.unwrap_or(self.bytes_left);
        left.is_some()
    }

    pub(super) fn next_timer(&self) -> Option<Instant> {
        let Probe::Sent { at, .. } = self.probe else { return None };
        Some(after(at, FIRST_RESEND_WAIT))
    }

    fn write_next(&mut self, now: Instant, datagram: &mut Vec<u8>) -> bool {
        let is_resend = self.next_timer().is_some_and(|due| due <= now);
        // The probe goes before the answer to the confirmation. The game listens closely only until
        // it has either, and may then be busy loading the level.
        if is_resend || matches!(self.probe, Probe::Due) {
            self.probe = Probe::Sent { at: now, is_resend };
            wire::write_data(PROBE_NUMBER, self.secret.0, &[], datagram);
        } else if std::mem::take(&mut self.is_verdict_due) {
            datagram.clone_from(&self.verdict);
        } else if let Some(ack) = self.ack.take() {
            wire::write(ack, datagram);
        } else {
            return false;
        }
        true
    }
}
