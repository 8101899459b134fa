//! A player or a unit while its input is still being read.

use std::sync::Arc;

use gamewire_core::protocol::sightings::{Identity, Kind, Who};

use super::player::{Names, Player};
use super::track::{ConnectionId, Track};
use super::viewer::Viewer;

/// A place in the roster's list of units.
pub(super) type UnitId = usize;

#[derive(Debug)]
pub(super) struct Unit {
    pub(super) player: Player,
    pub(super) mark: Option<u64>,
    /// The unit that it has proved to be.
    pub(super) merged_into: Option<UnitId>,
    pub(super) own_connection: Option<ConnectionId>,
    pub(super) arrived_at: Option<u64>,
    pub(super) gone_at: Option<u64>,
    /// How many views have it. With none, nobody would hear of its id's passing to another.
    pub(super) viewers: usize,
    /// The connection that last let go of it, and when.
    pub(super) released: (ConnectionId, u64),
}

impl Unit {
    pub(super) fn new(who: Who, viewer: &Viewer) -> Self {
        let player = Player {
            game: viewer.game,
            terrain: viewer.terrain,
            server: viewer.server().1,
            client: None,
            is_client: false,
            who,
            kind: Kind::Unknown,
            names: Names::default(),
            seen: None,
            track: Track::default(),
            map_names: Arc::default(),
        };
        Self {
            player,
            mark: None,
            merged_into: None,
            own_connection: None,
            arrived_at: None,
            gone_at: None,
            viewers: 0,
            released: (viewer.id, viewer.now()),
        }
    }

    /// Takes all that is known of a unit that has proved to be the same.
    pub(super) fn absorb(&mut self, part: &mut Self) {
        self.viewers += part.viewers;
        self.own_connection = part.own_connection.or(self.own_connection);
        let (part, whole) = (&mut part.player, &mut self.player);
        whole.is_client |= part.is_client;
        whole.client = part.client.or(whole.client);
        whole.learn_kind(part.kind);
        whole.names.absorb(std::mem::take(&mut part.names));
        part.seen.into_iter().flatten().for_each(|origin| whole.note(origin));
        whole.track.absorb(std::mem::take(&mut part.track), whole.terrain);
    }

    /// Whether it is the one that a server introduces so.
    pub(super) fn fits(&self, who: Who, identity: &Identity<'_>, viewer: &Viewer) -> bool {
        // A flow is held back until it is recognised, so it may tell of a time before the unit went.
        let has_gone = self.gone_at.is_some_and(|time| time <= viewer.now());
        let is_taken = identity.is_client && self.own_connection.is_some_and(|it| it != viewer.id);
        let same_name = identity.name.and_then(|name| self.player.names.has(name));
        let same_mark = identity.mark.zip(self.mark).map(|(new, old)| new == old);
        let is_same = match [same_name, same_mark] {
            [None, None] => self.viewers > 0,
            signs => !signs.contains(&Some(false)),
        };
        is_same && self.player.who == who && !has_gone && !is_taken
    }
}
