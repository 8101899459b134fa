//! The part of a track that lies on one map.

use std::collections::BTreeMap;
use std::fmt;

use crate::players::Player;

/// How a position was reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Step {
    Move,
    Jump,
    /// From another map, or from nowhere.
    Entry,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Stop {
    /// On the ground at first, and then in pixels.
    pub(super) at: [f64; 2],
    pub(super) step: Step,
}

#[derive(Debug)]
pub(super) struct Route<'a> {
    pub(super) player: &'a Player,
    pub(super) map: Option<&'a str>,
    pub(super) stops: Vec<Stop>,
}

impl<'a> Route<'a> {
    pub(super) fn all_of(player: &'a Player) -> impl Iterator<Item = Self> {
        let mut by_map: BTreeMap<_, Vec<Stop>> = BTreeMap::new();
        for visit in player.track.points.chunk_by(|one, next| one.map == next.map) {
            let stops = visit.iter().enumerate().map(|(index, point)| Stop {
                at: point.ground(player.terrain),
                step: match (index, point.is_jump) {
                    (0, _) => Step::Entry,
                    (_, true) => Step::Jump,
                    (_, false) => Step::Move,
                },
            });
            by_map.entry(visit[0].map).or_default().extend(stops);
        }
        by_map.into_iter().map(move |(map, stops)| Self {
            player,
            map: player.map_name(map),
            stops,
        })
    }

    pub(super) fn len(&self) -> usize {
        self.stops.len()
    }

    pub(super) fn end(&self) -> [f64; 2] {
        self.stops.last().map(|stop| stop.at).unwrap_or_default()
    }

    /// The length of all its lines.
    pub(super) fn length(&self) -> f64 {
        self.stops.windows(2).map(|pair| distance(pair[0].at, pair[1].at)).sum()
    }

    /// The stretches that were covered with no jump.
    pub(super) fn runs(&self) -> impl Iterator<Item = &[Stop]> {
        self.stops.chunk_by(|_, next| next.step == Step::Move)
    }

    /// Drops the stops that are within `tolerance` of the one before, but for the last. The next stop
    /// stands in for a jump that is dropped, so that none is drawn as a move.
    pub(super) fn simplify(&mut self, tolerance: f64) {
        let mut kept: Vec<Stop> = Vec::new();
        let mut dropped = Step::Move;
        for (index, stop) in self.stops.iter().enumerate() {
            let step = stop.step.max(dropped);
            let is_close = |last: &Stop| distance(last.at, stop.at) < tolerance;
            if index + 1 < self.stops.len() && kept.last().is_some_and(is_close) {
                dropped = step;
            } else {
                kept.push(Stop { step, ..*stop });
                dropped = Step::Move;
            }
        }
        self.stops = kept;
    }

    /// The lines of one kind, as the data of a path. It is empty if there are none.
    pub(super) fn path(&self, step: Step) -> String {
        let line = |(index, pair): (usize, &[Stop])| {
            // Each jump starts its dashes anew.
            let goes_on = step == Step::Move && index > 0 && pair[0].step == step;
            let start = if goes_on { String::new() } else { format!("M{}", Pixel(pair[0].at)) };
            format!("{start}L{}", Pixel(pair[1].at))
        };
        self.stops
            .windows(2)
            .enumerate()
            .filter(|(_, pair)| pair[1].step == step)
            .map(line)
            .collect()
    }
}

pub(super) fn distance([x, y]: [f64; 2], [other_x, other_y]: [f64; 2]) -> f64 {
    (x - other_x).hypot(y - other_y)
}

/// A point in the data of a path.
pub(super) struct Pixel(pub(super) [f64; 2]);

impl fmt::Display for Pixel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1} {:.1}", self.0[0], self.0[1])
    }
}
