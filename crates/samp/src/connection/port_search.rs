//! Finding the port that a client dialled, which keys its scrambling. Behind NAT it is not the one that
//! the capture shows.

use super::evidence::{Evidence, weigh_scrambled};
use crate::{PORT, limits};

/// Narrows the 256 keys down to the one under which every datagram is sound.
#[derive(Clone, Debug, Default)]
pub(super) struct PortSearch {
    /// The low bytes that are left, and whether each has given a known message.
    candidates: Vec<(u8, bool)>,
    /// How many datagrams all of those suit.
    agreeing: usize,
    /// How many datagrams have been tried under every key.
    searched: usize,
}

/// How a search ends.
pub(super) enum Outcome {
    /// The port in use is right, or no better one can be found.
    Kept,
    Found(u16),
}

impl PortSearch {
    /// Takes a client's payload, while `port` is in use.
    pub(super) fn narrow(&mut self, payload: &[u8], port: u16) -> Option<Outcome> {
        match weigh_scrambled(payload, port) {
            Evidence::Message => return Some(Outcome::Kept),
            _ if self.searched == limits::PORT_SEARCH_DATAGRAMS => return Some(Outcome::Kept),
            Evidence::None => {}
            _ if self.is_under_way() => {}
            _ => return None,
        }
        self.searched += 1;
        let suits = |(low, had_message): (u8, bool)| {
            let evidence = weigh_scrambled(payload, low.into());
            (evidence > Evidence::None)
                .then_some((low, had_message || evidence == Evidence::Message))
        };
        self.candidates = self.candidates.iter().copied().filter_map(suits).collect();
        self.agreeing += 1;
        if self.candidates.is_empty() {
            self.candidates = (0..=u8::MAX).filter_map(|low| suits((low, false))).collect();
            self.agreeing = 1;
        }
        // One datagram alone may be a damaged one that another key happens to suit.
        let (&[(low, true)], 2..) = (self.candidates.as_slice(), self.agreeing) else {
            return None;
        };
        let like = if low == PORT as u8 { PORT } else { port };
        Some(Outcome::Found(like & 0xff00 | u16::from(low)))
    }

    /// Whether a datagram has failed under the port in use.
    pub(super) fn is_under_way(&self) -> bool {
        self.searched > 0
    }

    pub(super) fn held_bytes(&self) -> usize {
        self.candidates.capacity() * size_of::<(u8, bool)>()
    }
}
