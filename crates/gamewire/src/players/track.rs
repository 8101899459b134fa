//! One unit's positions, from the reports of any number of connections.

use std::collections::VecDeque;
use std::num::NonZeroU16;

use gamewire_core::protocol::sightings::{Terrain, Top};

const SECOND: u64 = 1_000_000_000;

/// How far apart two connections may tell the same thing, in nanoseconds.
pub(super) const LAG: u64 = 2 * SECOND;

/// How many of the latest positions a report is compared with.
const COMPARED: usize = 64;

/// A longer silence explains no more distance: the way is not known either.
const LONGEST_SILENCE: u64 = 5 * SECOND;

pub(super) type MapId = NonZeroU16;

/// Tells a connection from all others, even from a later one between the same two ends.
pub(super) type ConnectionId = u64;

/// A [`Position`](super::Position), packed. Times are nanoseconds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Point {
    pub(super) time: u64,
    pub(super) elapsed: u64,
    pub(super) coordinates: [f32; 3],
    pub(super) map: Option<MapId>,
    pub(super) is_timed: bool,
    pub(super) has_height: bool,
    pub(super) is_jump: bool,
    pub(super) is_worked_out: bool,
}

impl Point {
    /// How far it is to the right of a map's origin, and how far up.
    pub(super) fn ground(&self, terrain: &Terrain) -> [f64; 2] {
        let [x, y, z] = self.coordinates.map(f64::from);
        match terrain.top {
            Top::Y => [x, y],
            Top::MinusY => [x, -y],
            Top::Z => [x, z],
            Top::MinusZ => [x, -z],
        }
    }

    fn distance_to(&self, other: &Self, terrain: &Terrain) -> f64 {
        let ([x, y], [other_x, other_y]) = (self.ground(terrain), other.ground(terrain));
        (x - other_x).hypot(y - other_y)
    }

    fn can_reach(&self, other: &Self, terrain: &Terrain) -> bool {
        let seconds = self.time.abs_diff(other.time).min(LONGEST_SILENCE) as f32 / SECOND as f32;
        self.distance_to(other, terrain) <= f64::from(terrain.stride + terrain.top_speed * seconds)
    }
}

/// How far one connection has followed a track.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cursor {
    /// The number of the latest position that it has told.
    told: u64,
    /// Whether it has lost sight of the unit since.
    pub(super) is_broken: bool,
}

impl Cursor {
    pub(super) const NEW: Self = Self { told: 0, is_broken: true };
}

/// A position as one connection tells it.
pub(super) struct Report {
    pub(super) point: Point,
    pub(super) connection: ConnectionId,
    pub(super) is_first_hand: bool,
    /// Counts up over all reports.
    pub(super) number: u64,
}

#[derive(Clone, Copy, Debug)]
struct Recent {
    number: u64,
    teller: ConnectionId,
    time: u64,
    ground: [f32; 2],
}

#[derive(Clone, Debug, Default)]
pub(super) struct Track {
    /// The first position, the last, and one in each `2^thinned` between them.
    pub(super) points: Vec<Point>,
    thinned: u32,
    /// Whether the last point is kept only for being the last.
    has_loose_end: bool,
    pub(super) count: u64,
    pub(super) jumps: u64,
    pub(super) worked_out: u64,
    pub(super) invalid: u64,
    pub(super) maps: Vec<MapId>,
    recent: VecDeque<Recent>,
    last_teller: ConnectionId,
    /// The unit's own connection, and when it last told.
    first_hand: Option<(ConnectionId, u64)>,
}

impl Track {
    /// Adds a position, unless another connection has told it.
    pub(super) fn add(&mut self, report: &Report, cursor: &mut Cursor, terrain: &Terrain) {
        let &Report { mut point, connection, is_first_hand, number } = report;
        let was_broken = std::mem::take(&mut cursor.is_broken);
        if is_first_hand {
            self.first_hand = Some((connection, point.time));
        }
        // While a client reports itself, what the server passes on is late, rounded or both.
        if self.first_hand.is_some_and(|(own, time)| own != connection && is_near(time, point.time))
        {
            cursor.told = number;
            return;
        }
        if !point.coordinates.iter().all(|it| it.is_finite()) {
            self.invalid += 1;
            return;
        }
        let ground = point.ground(terrain).map(|it| it as f32);
        let new = Recent { number, teller: connection, time: point.time, ground };
        if let Some(original) = self.original_of(&new, cursor) {
            cursor.told = original;
            return;
        }
        if let Some(last) = self.points.last() {
            // A server may say the same several times in one breath.
            if point.is_timed
                && (last.time, last.coordinates, last.map)
                    == (point.time, point.coordinates, point.map)
            {
                return;
            }
            let is_in_reach = last.can_reach(&point, terrain);
            let was_watched = self.last_teller != connection && is_near(last.time, point.time);
            // A connection whose start is missing does not know the map that the other knows.
            if was_watched && is_in_reach {
                point.map = point.map.or(last.map);
            }
            let was_unseen = was_broken && !was_watched && last.distance_to(&point, terrain) > 0.0;
            point.is_jump = was_unseen || !is_in_reach || last.map != point.map;
        }
        (cursor.told, self.last_teller) = (number, connection);
        if self.recent.len() == COMPARED {
            self.recent.pop_front();
        }
        self.recent.push_back(new);
        self.push(point);
    }

    /// The number of a position that this one repeats, of those that its connection has not told.
    fn original_of(&self, new: &Recent, cursor: &Cursor) -> Option<u64> {
        let last = self.recent.back()?.number;
        let is_untold = |it: &&Recent| it.number > cursor.told && it.teller != new.teller;
        let untold = self.recent.iter().rev().take_while(is_untold);
        let timely = untold.filter(|it| it.number == last || is_near(it.time, new.time));
        timely.filter(|it| it.ground == new.ground).last().map(|it| it.number)
    }

    fn push(&mut self, mut point: Point) {
        self.jumps += u64::from(point.is_jump);
        self.worked_out += u64::from(point.is_worked_out);
        if self.points.last().is_none_or(|last| last.map != point.map) {
            self.visit(point.map);
        }
        if self.has_loose_end {
            point.is_jump |= self.points.pop().is_some_and(|dropped| dropped.is_jump);
        }
        self.has_loose_end = self.count.trailing_zeros() < self.thinned;
        self.count += 1;
        self.points.push(point);
    }

    fn visit(&mut self, map: Option<MapId>) {
        self.maps.extend(map.filter(|map| !self.maps.contains(map)));
    }

    /// Drops every other point, now and from now on. The next point stands in for a jump that is dropped.
    pub(super) fn halve(&mut self) {
        let (last, mut index, mut has_jumped) = (self.points.len().saturating_sub(1), 0, false);
        self.points.retain_mut(|point| {
            let is_kept = index % 2 == 0 || index == last;
            point.is_jump |= has_jumped;
            (index, has_jumped) = (index + 1, point.is_jump && !is_kept);
            is_kept
        });
        self.points.shrink_to_fit();
        self.thinned += 1;
    }

    /// Puts the latest points that have no map on this one.
    pub(super) fn place_on(&mut self, map: MapId) {
        let unplaced = self.points.iter().rev().take_while(|point| point.map.is_none()).count();
        let start = self.points.len() - unplaced;
        self.points[start..].iter_mut().for_each(|point| point.map = Some(map));
        self.visit(Some(map).filter(|_| unplaced > 0));
    }

    /// Takes in a track that has proved to be of the same unit.
    pub(super) fn absorb(&mut self, mut other: Self, terrain: &Terrain) {
        self.invalid += other.invalid;
        let Some((start, end)) = other.points.first().zip(other.points.last()) else { return };
        let (start, end) = (start.time, end.time);
        // Where the other has the client's own word, what others were told of it is a copy.
        let has_copies = other.first_hand.is_some_and(|(own, _)| own != self.last_teller);
        let is_later = |point: &&Point| point.time > start || has_copies && point.time == start;
        let seam = self.points.len() - self.points.iter().rev().take_while(is_later).count();
        for point in self.points.split_off(seam) {
            if has_copies && point.time <= end.saturating_add(LAG) {
                self.count -= 1;
                self.jumps = self.jumps.saturating_sub(point.is_jump.into());
                self.worked_out = self.worked_out.saturating_sub(point.is_worked_out.into());
            } else {
                other.points.push(point);
            }
        }
        other.points.sort_by_key(|point| point.time);
        if let (Some(before), Some(first)) = (self.points.last(), other.points.first_mut()) {
            first.is_jump = before.map != first.map || !before.can_reach(first, terrain);
            self.jumps += u64::from(first.is_jump);
        }
        self.points.append(&mut other.points);
        other.maps.iter().for_each(|&map| self.visit(Some(map)));
        self.count += other.count;
        self.jumps += other.jumps;
        self.worked_out += other.worked_out;
        (self.thinned, self.has_loose_end) = (self.thinned.max(other.thinned), false);
        self.first_hand = other.first_hand.or(self.first_hand);
        (self.recent, self.last_teller) = (other.recent, other.last_teller);
    }

    /// Frees memory while no connection follows it. The next to do so can repeat only the last position.
    pub(super) fn rest(&mut self) {
        self.recent = self.recent.pop_back().into_iter().collect();
    }
}

pub(super) fn is_near(time: u64, other: u64) -> bool {
    time.abs_diff(other) <= LAG
}
