//! Noticing a new connection whose opening was not captured. Its frames are numbered from 0 again, and
//! would otherwise pass for resends.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use gamewire_core::protocol::Output;

use super::Connection;
use super::handshake::is_connection_request;
use crate::datagram::Frame;
use crate::{Body, Item};

/// How many reliable frames have their content remembered.
const FIRST_FRAMES: usize = 128;

/// A request to connect is answered long before the client has sent this many other frames.
const LATEST_REQUEST: u64 = 128;

/// What the first reliable frames of one direction held. They have the lowest numbers, so a count that
/// starts again runs into them first.
#[derive(Clone, Debug, Default)]
pub(super) struct FirstFrames {
    /// How often the numbers have wrapped. Each time, other frames are the first.
    lap: u64,
    /// A message number and the fingerprint of its body.
    fingerprints: Vec<(u16, u16)>,
}

impl FirstFrames {
    /// Takes note of a reliable frame, and tells whether its number came with another body before.
    #[inline]
    fn is_contradicted_by(&mut self, frame: &Frame<'_>, lap: u64, is_repeated: bool) -> bool {
        if lap < self.lap {
            return false;
        }
        if lap > self.lap {
            self.lap = lap;
            self.fingerprints.clear();
        }
        let number = frame.header.message_number;
        if is_repeated {
            let earlier = self.fingerprints.iter().find(|earlier| earlier.0 == number);
            return earlier.is_some_and(|earlier| earlier.1 != fingerprint(&frame.body));
        }
        if self.fingerprints.len() < FIRST_FRAMES {
            self.fingerprints.push((number, fingerprint(&frame.body)));
        }
        false
    }

    pub(super) fn held_bytes(&self) -> usize {
        self.fingerprints.capacity() * size_of::<(u16, u16)>()
    }
}

/// Two bodies that share one by chance only put the discovery off until the next frame.
#[cold]
fn fingerprint(body: &Body<'_>) -> u16 {
    // The bits that fill up the last byte are whatever the sender's buffer held.
    let content = body.bytes().split_last().map(|(last, others)| (others, last ^ body.unused()));
    BuildHasherDefault::<DefaultHasher>::default().hash_one(content) as u16
}

impl Connection {
    /// Takes note of a frame, and tells whether this connection has sent it before.
    #[inline]
    pub(super) fn is_resend(&mut self, frame: &Frame<'_>, output: &mut Output<'_, Item>) -> bool {
        let direction = output.direction();
        let stream = &mut self.streams[direction.index()];
        let is_repeated = stream.resends.is_resend(&frame.header);
        if !frame.header.reliability.is_reliable() || self.is_lone {
            return is_repeated;
        }
        let (lap, behind) = stream.resends.lap_and_age(&frame.header);
        let sign = if stream.first_frames.is_contradicted_by(frame, lap, is_repeated) {
            "has come before with other content"
        } else if behind >= LATEST_REQUEST && is_connection_request(frame, direction) {
            "asks to connect"
        } else {
            return is_repeated;
        };
        self.restart_at(frame, sign, output);
        false
    }

    /// The version stays, as a client on the same address and port is most likely the same program.
    #[cold]
    #[inline(never)]
    fn restart_at(&mut self, frame: &Frame<'_>, sign: &str, output: &mut Output<'_, Item>) {
        let number = frame.header.message_number;
        let assumed = format_args!(
            "the client has connected again, though the opening is missing: message {number} {sign}"
        );
        output.guess(assumed, None);
        self.forget_frames(output);
        self.is_resend(frame, output);
    }
}
