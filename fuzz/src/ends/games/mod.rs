//! Each game's ends, and what their applications do.

mod gro;
mod nexus;
mod rf;
mod samp;
mod uo;

use std::time::Instant;

use gamewire::Direction;
use gamewire::gamewire_core::end::Config;

use super::party::Party;
use crate::Fuzzed;

pub trait Played: Fuzzed {
    /// The most that the server and the client may hold, as the protocol's page states it.
    const MEMORY_BYTES: [i64; 2];

    /// What events that are not taken may add to that.
    const EVENT_BYTES: i64 = 0;

    /// The server and the client.
    fn parties(now: Instant, variant: u8) -> [Box<dyn Party>; 2];

    /// Edits real bytes under their checksums and codings; `None` where those are not in the way.
    fn reseal(direction: Direction, real: &[u8], edit: impl Fn(&mut Vec<u8>)) -> Option<Vec<u8>> {
        let layer = Self::WIRE_LAYER[direction.index()];
        let mut plain = Self::unseal(layer, direction, real)?;
        edit(&mut plain);
        Some(Self::seal(layer, direction, &plain))
    }
}

/// A fixed key lets a finding be repeated.
const KEY: [u8; 16] = [7; 16];

/// There is room for a stranger besides the client.
fn config() -> Config {
    let mut config = Config::default();
    (config.key, config.peers) = (KEY.into(), 2);
    config
}
