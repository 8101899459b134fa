//! Finds the id of a client whose join was not captured, in a capture at the server: the server passes
//! the client's positions on to others bit for bit, with its id in front.

use std::hash::Hash;

use foldhash::HashMap;
use gamewire_core::protocol::sightings::Spot;

use super::track::{ConnectionId, is_near};
use super::unit::UnitId;

/// How many different positions have to be passed on. One could be a spawn point that two players share.
const PROOFS: usize = 3;

/// How many positions wait to be passed on, and how many pairs to be proved.
const MOST_WAITING: usize = 1 << 14;

type Bits = [u32; 3];

/// Whose position a message has, which connection it is on, and when.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mention {
    pub(super) unit: UnitId,
    pub(super) connection: ConnectionId,
    pub(super) time: u64,
}

#[derive(Debug, Default)]
pub(super) struct Echoes<S> {
    /// What clients with no id have reported to a server. `None` where two reported the same.
    waiting: HashMap<(S, Bits), Option<Mention>>,
    /// The positions of such a client that were passed on as those of a unit.
    matches: HashMap<(UnitId, UnitId), Vec<Bits>>,
}

impl<S: Eq + Hash> Echoes<S> {
    /// A client with no id reports itself.
    pub(super) fn note(&mut self, server: S, spot: &Spot<'_>, report: Mention) {
        if self.waiting.len() >= MOST_WAITING {
            self.waiting.clear();
        }
        let earlier = self.waiting.entry((server, bits_of(spot))).or_insert(Some(report));
        *earlier = earlier.filter(|it| it.unit == report.unit).and(Some(report));
    }

    /// A server tells where a unit is. The answer is the client that this proves it to be.
    pub(super) fn hear(&mut self, server: S, spot: &Spot<'_>, echo: Mention) -> Option<UnitId> {
        let bits = bits_of(spot);
        let is_its_source =
            |it: &Mention| it.connection != echo.connection && is_near(it.time, echo.time);
        let client = self.waiting.remove(&(server, bits))?.filter(is_its_source)?.unit;
        if self.matches.len() >= MOST_WAITING {
            self.matches.clear();
        }
        let matches = self.matches.entry((client, echo.unit)).or_default();
        if matches.len() < PROOFS && !matches.contains(&bits) {
            matches.push(bits);
        }
        (matches.len() == PROOFS).then_some(client)
    }
}

fn bits_of(spot: &Spot<'_>) -> Bits {
    spot.coordinates.map(f32::to_bits)
}
