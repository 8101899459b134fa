//! The part of the ground that a panel shows, with its grid and its scale.

use std::fmt;

use gamewire_core::protocol::sightings::{Terrain, Top};

use super::WIDTH;
use super::route::{Route, Stop, distance};

/// The margins, in pixels.
pub(super) const LEFT: f64 = 64.0;
pub(super) const TOP: f64 = 56.0;
pub(super) const BOTTOM: f64 = 52.0;
pub(super) const RIGHT_EDGE: f64 = WIDTH - 24.0;

const PLOT_WIDTH: f64 = RIGHT_EDGE - LEFT;
const TALLEST: f64 = 840.0;
const PADDING: f64 = 32.0;
const LEAST_GRID_GAP: f64 = 80.0;

/// No game has a place this far out.
const ABSURD: f64 = 1e6;

/// One place in this many may be taken for a stray, or [`FEW_STRAYS`] if that is more.
const PLACES_FOR_A_STRAY: usize = 50;
const FEW_STRAYS: usize = 3;

/// A stray is this many times as far from the middle as all the places that are none.
const STRAY_DISTANCE: f64 = 10.0;

#[derive(Debug)]
pub(super) struct Frame {
    terrain: &'static Terrain,
    centre: [f64; 2],
    /// Pixels for each unit of the ground.
    scale: f64,
    pub(super) height: f64,
}

impl Frame {
    pub(super) fn around(
        routes: &[Route<'_>],
        terrain: &'static Terrain,
        least_height: f64,
    ) -> Self {
        let least_span = f64::from(terrain.stride) * 2.0;
        let [(left, right), (bottom, top)] = bounds(routes, least_span);
        let [width, depth] = [right - left, top - bottom].map(|span| span.max(least_span));
        let scale = ((PLOT_WIDTH - 2.0 * PADDING) / width).min((TALLEST - 2.0 * PADDING) / depth);
        let height = (depth * scale + 2.0 * PADDING).max(least_height).min(TALLEST).round();
        Self { terrain, centre: [left.midpoint(right), bottom.midpoint(top)], scale, height }
    }

    /// A place's pixel, and whether it is in the frame. One that is not is put on the edge, in its direction.
    pub(super) fn project(&self, [x, y]: [f64; 2]) -> ([f64; 2], bool) {
        let [right, up] = [x - self.centre[0], y - self.centre[1]].map(|it| it * self.scale);
        let excess = (right.abs() * 2.0 / PLOT_WIDTH).max(up.abs() * 2.0 / self.height).max(1.0);
        (
            [LEFT + PLOT_WIDTH / 2.0 + right / excess, TOP + self.height / 2.0 - up / excess],
            excess == 1.0,
        )
    }

    /// The distance between two lines of the grid: 1, 2 or 5 times a power of ten.
    fn grid_step(&self) -> f64 {
        let least = (LEAST_GRID_GAP / self.scale).max(1.0);
        let power = 10_f64.powf(least.log10().floor());
        [1.0, 2.0, 5.0]
            .map(|it| it * power)
            .into_iter()
            .find(|&it| it >= least)
            .unwrap_or(10.0 * power)
    }

    /// The coordinates of the grid's lines along an axis that is this many pixels long.
    fn grid_lines(&self, axis: usize, pixels: f64) -> impl Iterator<Item = i64> {
        let (step, reach) = (self.grid_step(), pixels / 2.0 / self.scale);
        let first = ((self.centre[axis] - reach) / step).ceil() as i64;
        let last = ((self.centre[axis] + reach) / step).floor() as i64;
        (first..=last).map(move |index| index * step as i64)
    }
}

impl fmt::Display for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (height, bottom) = (self.height, TOP + self.height);
        let (axis, sign, arrow) = match self.terrain.top {
            Top::Y => ('y', 1, '↑'),
            Top::MinusY => ('y', -1, '↓'),
            Top::Z => ('z', 1, '↑'),
            Top::MinusZ => ('z', -1, '↓'),
        };
        writeln!(
            f,
            r#"<rect class="ground" x="{LEFT}" y="{TOP}" width="{PLOT_WIDTH}" height="{height}"/>"#
        )?;
        for line in self.grid_lines(0, PLOT_WIDTH) {
            let ([x, _], y) = (self.project([line as f64, self.centre[1]]).0, bottom + 14.0);
            write!(f, r#"<path class="grid" d="M{x:.1} {TOP}v{height}"/>"#)?;
            writeln!(
                f,
                r#"<text class="tick" x="{x:.1}" y="{y}" text-anchor="middle">{line}</text>"#
            )?;
        }
        for line in self.grid_lines(1, height) {
            let ([_, y], x) = (self.project([self.centre[0], line as f64]).0, LEFT - 6.0);
            write!(f, r#"<path class="grid" d="M{LEFT} {y:.1}h{PLOT_WIDTH}"/>"#)?;
            let (y, line) = (y + 3.0, line * sign);
            writeln!(
                f,
                r#"<text class="tick" x="{x}" y="{y:.1}" text-anchor="end">{line}</text>"#
            )?;
        }
        let (step, unit, y) = (self.grid_step(), self.terrain.unit, bottom + 38.0);
        let unit = if step == 1.0 { unit.trim_end_matches('s') } else { unit };
        let (length, end) = (step * self.scale, LEFT + step * self.scale + 8.0);
        write!(
            f,
            r#"<g class="scale"><path class="rule" d="M{LEFT} {}v6h{length:.1}v-6"/>"#,
            y - 7.0
        )?;
        writeln!(f, r#"<text x="{end:.1}" y="{y}">{step} {unit}</text></g>"#)?;
        let north = if self.terrain.has_north { ", north ↑" } else { "" };
        writeln!(
            f,
            r#"<text x="{RIGHT_EDGE}" y="{y}" text-anchor="end">x →, {axis} {arrow}{north}</text>"#
        )
    }
}

/// The least and the greatest coordinate on each axis, without the few places that would flatten the
/// rest. What was walked to from a place that counts, counts.
fn bounds(routes: &[Route<'_>], least_span: f64) -> [(f64, f64); 2] {
    let is_sane = |at: &[f64; 2]| at.iter().all(|it| it.abs() < ABSURD);
    let runs = || routes.iter().flat_map(Route::runs);
    let mut places: Vec<[f64; 2]> = runs().flatten().map(|stop| stop.at).filter(is_sane).collect();
    // Standing still must not make a place weigh more.
    places.dedup();
    if places.is_empty() {
        return [(0.0, 0.0); 2];
    }
    let count = places.len();
    let middle = [0, 1].map(|axis| ranked(&mut places, count / 2, |at| at[axis]));
    // Of two places, neither is the stray.
    let strays = (count / PLACES_FOR_A_STRAY).max((count / 3).min(FEW_STRAYS));
    let reach = ranked(&mut places, count - strays - 1, |at| distance(at, middle)).max(least_span);
    let is_close = |stop: &Stop| distance(stop.at, middle) <= reach * STRAY_DISTANCE;
    let counted = runs().filter(|run| run.iter().any(is_close)).flatten().map(|stop| stop.at);
    counted.filter(is_sane).fold([(f64::INFINITY, f64::NEG_INFINITY); 2], |spans, at| {
        [0, 1].map(|axis| (spans[axis].0.min(at[axis]), spans[axis].1.max(at[axis])))
    })
}

/// The measure that has `rank` smaller ones.
fn ranked(places: &mut [[f64; 2]], rank: usize, measure: impl Fn([f64; 2]) -> f64) -> f64 {
    measure(*places.select_nth_unstable_by(rank, |a, b| measure(*a).total_cmp(&measure(*b))).1)
}
