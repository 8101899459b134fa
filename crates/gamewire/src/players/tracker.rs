//! From findings to players.

use std::collections::hash_map::Entry;
use std::fmt;
use std::net::SocketAddr;
use std::ops::ControlFlow;

use foldhash::HashMap;

use super::roster::Roster;
use super::track::ConnectionId;
use super::viewer::Viewer;
use super::{AnyWitness, Player};
use crate::json::typed_but_for_bytes;
use crate::limits::{
    TRACKED_CONNECTIONS, TRACKED_MAPS, TRACKED_POSITIONS, TRACKED_TIES, TRACKED_UNITS,
};
use crate::{Edition, Finding, FlowSummary, Listener, Origin, Source};

/// A protocol, a client and a server. A log does not say which client a packet is of.
type Key = (&'static str, Option<(SocketAddr, SocketAddr)>);

/// Gathers [`Player`]s from findings. It is a [`Listener`].
pub struct Tracker {
    edition: Edition,
    most_positions: usize,
    /// How many positions may be held before they are thinned.
    next_thinning: usize,
    has_thinned: bool,
    connections: HashMap<Key, (Box<dyn AnyWitness>, Viewer)>,
    last_connection: ConnectionId,
    roster: Roster,
}

impl Tracker {
    /// A tracker of the latest edition, which keeps up to [`TRACKED_POSITIONS`].
    pub fn new() -> Self {
        Self {
            edition: Edition::LATEST,
            most_positions: TRACKED_POSITIONS,
            next_thinning: TRACKED_POSITIONS,
            has_thinned: false,
            connections: HashMap::default(),
            last_connection: 0,
            roster: Roster::default(),
        }
    }

    /// The same, with another edition. The opaque messages of findings that are older are read under it.
    #[must_use]
    pub fn with_edition(self, edition: Edition) -> Self {
        Self { edition, ..self }
    }

    /// The same, but it keeps about this many positions. Past that the longest tracks are thinned.
    #[must_use]
    pub fn with_position_limit(self, most_positions: usize) -> Self {
        Self { most_positions, next_thinning: most_positions, ..self }
    }

    /// Takes all that a finding tells.
    pub fn add(&mut self, finding: &Finding<'_>) {
        self.read(finding, true);
    }

    /// Takes only what a finding tells of names, ids and maps, as for one that a filter has left out. It
    /// adds no position, and no player to the result.
    pub fn pass_over(&mut self, finding: &Finding<'_>) {
        self.read(finding, false);
    }

    /// Whether positions have been dropped for lack of room. The counts still include them.
    pub fn has_thinned(&self) -> bool {
        self.has_thinned
    }

    /// Whether it holds as many units, connections or maps as [its limits](crate::limits) allow, and so
    /// takes no more findings.
    pub fn is_full(&self) -> bool {
        self.roster.units.len() >= TRACKED_UNITS
            || self.roster.ties() >= TRACKED_TIES
            || self.roster.map_count() >= TRACKED_MAPS
            || self.connections.len() >= TRACKED_CONNECTIONS
    }

    /// The players and the units, by protocol and server, then by kind, and then as they appeared.
    pub fn finish(self) -> Vec<Player> {
        let mut players = self.roster.finish();
        players.sort_by_key(|it| (it.game.name, it.server, it.kind));
        for player in &mut players {
            // A flow that was held back until it was recognised told its first positions late.
            if player.server.is_some() {
                player.track.points.sort_by_key(|point| point.time);
            }
        }
        players
    }

    fn read(&mut self, finding: &Finding<'_>, is_wanted: bool) {
        let (Some(game), Some(direction), Some(item)) =
            (finding.game, finding.direction, finding.item())
        else {
            return;
        };
        // Bytes that are cut at the wrong place could give a password as a name.
        if finding.may_be_misframed || self.is_full() {
            return;
        }
        let origin = finding.origin.unwrap_or(Origin::NOWHERE);
        let ends = origin.client_and_server(direction);
        let (witness, viewer) = match self.connections.entry((game.name, ends)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let Some(witness) = game.witness() else { return };
                self.last_connection += 1;
                let (id, terrain, views) =
                    (self.last_connection, witness.terrain(), HashMap::default());
                new.insert((witness, Viewer { id, game, terrain, ends, views, origin, is_wanted }))
            }
        };
        (viewer.origin, viewer.is_wanted) = (origin, is_wanted);
        // Of a redacted record, all but the opaque bytes can be read.
        let item = typed_but_for_bytes(item);
        let upgrades = finding.edition < self.edition && finding.source != Source::RedactedRecord;
        witness
            .watch(item, direction, upgrades, &mut |sighting| self.roster.take(sighting, viewer));
        if self.roster.points > self.next_thinning {
            self.thin();
        }
    }

    fn thin(&mut self) {
        let Roster { units, points, .. } = &mut self.roster;
        let in_use = units.iter().filter(|unit| !unit.player.track.points.is_empty()).count();
        // A track always keeps its two ends.
        let longest_spared = (self.most_positions / in_use.max(1) / 2).max(2);
        for track in units.iter_mut().map(|unit| &mut unit.player.track) {
            if track.points.len() > longest_spared {
                *points -= track.points.len();
                track.halve();
                *points += track.points.len();
                self.has_thinned = true;
            }
        }
        self.next_thinning = self.most_positions.max(*points + *points / 8);
    }
}

impl Default for Tracker {
    fn default() -> Self {
        Self::new()
    }
}

impl Listener for Tracker {
    fn finding(&mut self, finding: &Finding<'_>) {
        self.add(finding);
    }

    fn flow(&mut self, flow: &FlowSummary) {
        // A tracker that is full has missed findings, so it stays full.
        if !self.is_full()
            && let Some((_, mut viewer)) =
                self.connections.remove(&(flow.game.name, Some((flow.client, flow.server))))
        {
            self.roster.forget_all(&mut viewer);
        }
    }

    fn before_read(&mut self) -> ControlFlow<()> {
        if self.is_full() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

impl fmt::Debug for Tracker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tracker")
            .field("edition", &self.edition)
            .field("units", &self.roster.units.len())
            .field("positions", &self.roster.points)
            .finish_non_exhaustive()
    }
}
