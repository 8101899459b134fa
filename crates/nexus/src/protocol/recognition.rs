//! Telling the game's connections from others.

use gamewire_core::protocol::{Sample, Verdict};

use crate::connection::resync::{SIGNATURE_BYTES, Signature, signature};

const PING_BYTES: usize = 7;

pub(crate) fn recognise(sample: &Sample<'_>) -> Verdict {
    let Some(direction) = sample.opening else {
        let unsearched = sample.seen.saturating_sub(SIGNATURE_BYTES)..sample.bytes.len();
        let mut frames = unsearched.filter_map(|at| signature(&sample.bytes[at..]));
        return frames.find_map(Signature::direction).map_or(Verdict::Undecided, Verdict::Sure);
    };
    let mut rest = sample.bytes;
    while let (Some(Signature::Ping), Some(after)) = (signature(rest), rest.get(PING_BYTES..)) {
        rest = after;
    }
    match signature(rest).and_then(Signature::direction) {
        Some(sent) if sent == direction => Verdict::Sure(direction),
        _ if rest.len() < SIGNATURE_BYTES => Verdict::Undecided,
        _ => Verdict::Never,
    }
}
