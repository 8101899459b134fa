//! Room for labels, so that none covers another.

use super::frame::{LEFT, RIGHT_EDGE, TOP};
use super::route::distance;

/// The height of a label, in pixels.
pub(super) const ROW: f64 = 15.0;

/// The room that is kept around a dot.
const CLEARANCE: f64 = 6.0;

/// The rows of a panel, each with the stretches of it that are free.
pub(super) struct Room(Vec<Vec<(f64, f64)>>);

/// A label's place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plate {
    pub(super) left: f64,
    pub(super) top: f64,
    pub(super) width: f64,
}

impl Plate {
    /// The point of its outline that is nearest to a dot.
    pub(super) fn nearest_to(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        [x.clamp(self.left, self.left + self.width), y.clamp(self.top, self.top + ROW)]
    }
}

impl Room {
    pub(super) fn new(height: f64) -> Self {
        Self(vec![vec![(LEFT + 1.0, RIGHT_EDGE - 1.0)]; (height / ROW) as usize])
    }

    /// Keeps labels off a dot.
    pub(super) fn spare(&mut self, [x, y]: [f64; 2]) {
        for edge in [y - CLEARANCE / 2.0, y + CLEARANCE / 2.0] {
            self.occupy(((edge - TOP) / ROW) as usize, x - CLEARANCE, x + CLEARANCE);
        }
    }

    /// Takes the free place that is nearest to a dot, if there is any. It prefers the side that is away
    /// from `behind`, where the dot's track comes from.
    pub(super) fn take(&mut self, dot: [f64; 2], behind: [f64; 2], width: f64) -> Option<Plate> {
        let places = self.0.iter().enumerate().flat_map(|(row, free)| {
            let top = TOP + row as f64 * ROW;
            let gaps = free.iter().filter(|(start, end)| end - width >= *start);
            let beside = [dot[0] + CLEARANCE, dot[0] - CLEARANCE - width];
            let lefts = gaps
                .flat_map(move |(start, end)| beside.map(|left| left.clamp(*start, end - width)));
            lefts.map(move |left| (row, Plate { left, top, width }))
        });
        // A label reads as a dot's if one of its ends is beside that.
        let cost = |(_, plate): &(usize, Plate)| {
            let y = plate.top + ROW / 2.0;
            let is_on_track = (plate.left + width / 2.0 < dot[0]) == (behind[0] <= dot[0]);
            distance(dot, [plate.left, y]).min(distance(dot, [plate.left + width, y]))
                + if is_on_track { ROW } else { 0.0 }
        };
        let (row, plate) = places.min_by(|one, other| cost(one).total_cmp(&cost(other)))?;
        self.occupy(row, plate.left - 3.0, plate.left + width + 3.0);
        Some(plate)
    }

    fn occupy(&mut self, row: usize, from: f64, to: f64) {
        let Some(free) = self.0.get_mut(row) else { return };
        let parts =
            free.iter().flat_map(|&(start, end)| [(start, end.min(from)), (start.max(to), end)]);
        *free = parts.filter(|(start, end)| start < end).collect();
    }
}
