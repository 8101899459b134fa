//! What is known of one player or unit.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use gamewire_core::inspect::MASK;
use gamewire_core::protocol::sightings::{Kind, Terrain, Who};

use super::track::{MapId, Point, Track};
use crate::limits::{TRACKED_FORMER_NAMES, TRACKED_NAME_BYTES};
use crate::{Game, Origin};

/// A player or a unit, for as long as it held its id on one server.
#[derive(Clone, Debug)]
pub struct Player {
    pub(super) game: &'static Game,
    pub(super) terrain: &'static Terrain,
    pub(super) server: Option<SocketAddr>,
    pub(super) client: Option<SocketAddr>,
    pub(super) is_client: bool,
    pub(super) who: Who,
    pub(super) kind: Kind,
    pub(super) names: Names,
    /// The first and the last message about it that was wanted.
    pub(super) seen: Option<[Origin; 2]>,
    pub(super) track: Track,
    /// The names of all maps, in the order of their ids.
    pub(super) map_names: Arc<[String]>,
}

/// Where a [`Player`] was at one time, in its game's own coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Position<'a> {
    /// The [time](Origin::time) of its message, if the input tells.
    pub time: Option<Duration>,
    /// The same, from the input's start.
    pub elapsed: Option<Duration>,
    /// One axis of the ground.
    pub x: f32,
    /// The height in Red Faction and WildStar, and the ground's other axis elsewhere.
    pub y: f32,
    /// The remaining axis. Ultima Online's lists of friends lack it.
    pub z: Option<f32>,
    /// The level, the facet, the world or the interior, if the traffic has told.
    pub map: Option<&'a str>,
    /// Whether the way here was not seen: a teleport, a new life, another map, or time out of sight.
    pub is_jump: bool,
    /// Whether it follows from messages that do not state it.
    pub is_worked_out: bool,
}

impl Player {
    /// Its protocol.
    pub fn game(&self) -> &'static Game {
        self.game
    }

    /// The server that gave it its id. A log does not tell.
    pub fn server(&self) -> Option<SocketAddr> {
        self.server
    }

    /// Whether its own connection is in the input.
    pub fn is_client(&self) -> bool {
        self.is_client
    }

    /// Where that connection came from.
    pub fn client(&self) -> Option<SocketAddr> {
        self.client
    }

    /// The number that messages have for it. A client's own player has none in a capture that starts
    /// too late.
    pub fn id(&self) -> Option<u64> {
        match self.who {
            Who::Client => None,
            Who::Id(id) | Who::Body(id) | Who::LocalBody(id) => Some(id.into()),
        }
    }

    /// Whether its [id](Self::id) is the handle of a body that no message ties to a player.
    pub fn id_is_handle(&self) -> bool {
        matches!(self.who, Who::Body(_) | Who::LocalBody(_))
    }

    /// Its last name, if the traffic gives one.
    pub fn name(&self) -> Option<&str> {
        self.names.all.last().map(String::as_str)
    }

    /// The names that it had before, the oldest first.
    pub fn former_names(&self) -> impl Iterator<Item = &str> {
        self.names.all.iter().rev().skip(1).rev().map(String::as_str)
    }

    /// What steers it.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The first message about it.
    pub fn first_seen(&self) -> Origin {
        self.seen.map_or(Origin::NOWHERE, |[first, _]| first)
    }

    /// The last message about it.
    pub fn last_seen(&self) -> Origin {
        self.seen.map_or(Origin::NOWHERE, |[_, last]| last)
    }

    /// Its positions in order: all of them, unless the tracks were [thinned](super::Tracker::has_thinned).
    pub fn positions(&self) -> impl DoubleEndedIterator<Item = Position<'_>> + ExactSizeIterator {
        self.track.points.iter().map(|point| self.position(point))
    }

    /// How many positions it had, whether or not they were all kept.
    pub fn position_count(&self) -> u64 {
        self.track.count
    }

    /// How many of those were [jumps](Position::is_jump).
    pub fn jump_count(&self) -> u64 {
        self.track.jumps
    }

    /// How many were [worked out](Position::is_worked_out).
    pub fn worked_out_count(&self) -> u64 {
        self.track.worked_out
    }

    /// How many messages gave a coordinate that is NaN or infinite. Those are no positions.
    pub fn invalid_count(&self) -> u64 {
        self.track.invalid
    }

    /// The maps that it is known to have been on.
    pub fn maps(&self) -> impl Iterator<Item = &str> {
        self.track.maps.iter().filter_map(|&map| self.map_name(Some(map)))
    }

    pub(super) fn map_name(&self, map: Option<MapId>) -> Option<&str> {
        self.map_names.get(usize::from(map?.get()) - 1).map(String::as_str)
    }

    fn position(&self, point: &Point) -> Position<'_> {
        let Point { coordinates: [x, y, z], is_jump, is_worked_out, .. } = *point;
        Position {
            time: point.is_timed.then(|| Duration::from_nanos(point.time)),
            elapsed: point.is_timed.then(|| Duration::from_nanos(point.elapsed)),
            x,
            y,
            z: point.has_height.then_some(z),
            map: self.map_name(point.map),
            is_jump,
            is_worked_out,
        }
    }

    pub(super) fn note(&mut self, origin: Origin) {
        let [first, last] = self.seen.get_or_insert([origin; 2]);
        if origin.time < first.time {
            *first = origin;
        }
        if origin.time >= last.time {
            *last = origin;
        }
    }

    /// A bot may be announced as a player first.
    pub(super) fn learn_kind(&mut self, kind: Kind) {
        if self.kind == Kind::Unknown || kind > Kind::Unknown {
            self.kind = kind;
        }
    }

    /// Messages also name ids of which they tell nothing more.
    pub(super) fn is_worth_listing(&self) -> bool {
        let is_known = self.kind != Kind::Unknown || self.name().is_some();
        self.seen.is_some() && (is_known || self.track.count + self.track.invalid > 0)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Names {
    /// The present one is last.
    all: Vec<String>,
    /// Whether the server has stated it. If not, it gives way and is no former name.
    is_sure: bool,
}

impl Names {
    pub(super) fn set(&mut self, name: &str) {
        let Some(name) = kept_of(name) else { return };
        if !std::mem::replace(&mut self.is_sure, true) {
            self.all.clear();
        }
        self.all.retain(|former| former != name);
        self.all.drain(..self.all.len().saturating_sub(TRACKED_FORMER_NAMES));
        self.all.push(name.to_owned());
    }

    pub(super) fn suggest(&mut self, name: &str) {
        if self.all.is_empty() {
            self.all.extend(kept_of(name).map(str::to_owned));
        }
    }

    /// Whether this is or was its name, if both are known.
    pub(super) fn has(&self, name: &str) -> Option<bool> {
        let name = kept_of(name).filter(|_| self.is_sure)?;
        Some(self.all.iter().any(|own| own == name))
    }

    pub(super) fn absorb(&mut self, other: Self) {
        if self.all.is_empty() || other.is_sure && !self.is_sure {
            *self = other;
        }
    }
}

/// As much of a name as is kept, unless it is none.
pub(super) fn kept_of(name: &str) -> Option<&str> {
    name.get(..name.floor_char_boundary(TRACKED_NAME_BYTES))
        .filter(|name| !name.is_empty() && *name != MASK)
}
