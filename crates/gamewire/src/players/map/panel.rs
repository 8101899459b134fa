//! The picture of one map of one server.

use std::cmp::Reverse;
use std::fmt;

use super::frame::{BOTTOM, Frame, LEFT, TOP};
use super::labels::{Labels, name_of};
use super::route::{Route, Step};
use super::text::Text;
use crate::limits::MAP_LABELS;
use crate::players::{Kind, Player};

/// Dark enough to be read as text on white.
const COLOURS: [&str; 12] = [
    "#0b62c4", "#c8421b", "#1a7f37", "#8b3fc4", "#a86a00", "#08808c", "#c2257c", "#5d6d00",
    "#3a3fb5", "#8c4a2f", "#00785a", "#a31f34",
];
const NPC_COLOUR: &str = "#6e7781";
const OBJECT_COLOUR: &str = "#b4bcc4";

/// With more tracks than this, lines are thin, and those who are no players and have no name get no label.
const FEW_TRACKS: usize = 24;

const TITLE_COLUMNS: usize = 100;

/// How many pixels a panel's lines may cover. Longer ones are thinner, or a day's would be one blot.
const INK: f64 = 200_000.0;

/// In pixels. A panel says if it leaves out coarser detail.
const VISIBLE_DETAIL: f64 = 3.0;

#[derive(Debug)]
pub(super) struct Panel<'a> {
    title: Text,
    notes: Vec<String>,
    frame: Frame,
    /// The most important first.
    pub(super) routes: Vec<Route<'a>>,
    line_width: f64,
    labels: Labels,
}

impl<'a> Panel<'a> {
    pub(super) fn new(
        mut routes: Vec<Route<'a>>,
        most_tracks: usize,
        most_points: usize,
    ) -> Option<Self> {
        routes.sort_by_key(|it| (it.player.kind, it.player.name().is_none(), Reverse(it.len())));
        let &Route { player: Player { game, server, terrain, .. }, map, .. } = routes.first()?;
        let title =
            [Some(game.title.to_owned()), server.map(|it| it.to_string()), map.map(str::to_owned)];
        let title = title.into_iter().flatten().collect::<Vec<_>>().join(" · ");
        let mut notes = census(&routes);
        notes.extend(counted(routes.len().saturating_sub(most_tracks), "not drawn", "not drawn"));
        routes.truncate(most_tracks);

        let is_crowded = routes.len() > FEW_TRACKS;
        let is_wanted = |route: &Route<'_>| !is_crowded || is_notable(route.player);
        let wanted = routes.iter().filter(|route| is_wanted(route)).count();
        let frame = Frame::around(&routes, terrain, 240.0 + 3.0 * wanted as f64);
        let strays = project(&mut routes, &frame);
        notes.extend(counted(
            strays,
            "far position put on the edge",
            "far positions put on the edge",
        ));
        let tolerance = simplify(&mut routes, most_points);
        let is_thinned =
            |it: &Route<'_>| it.player.position_count() > it.player.positions().len() as u64;
        if tolerance > VISIBLE_DETAIL || routes.iter().any(is_thinned) {
            notes.push("tracks simplified".to_owned());
        }
        let length: f64 = routes.iter().map(Route::length).sum();
        let line_width = (INK / length.max(1.0)).clamp(0.05, if is_crowded { 1.2 } else { 2.0 });
        let labelled = routes.iter().enumerate().filter(|(_, route)| is_wanted(route));
        // An object's own colour is too pale for text.
        let labelled =
            labelled.map(|(index, it)| (it, colour(index, it.player.kind.min(Kind::Npc))));
        let labelled: Vec<_> = labelled.take(MAP_LABELS).collect();
        let labels = Labels::new(&labelled, frame.height, wanted > FEW_TRACKS);
        notes.extend(counted(wanted - labels.count(), "label left out", "labels left out"));
        Some(Self {
            title: Text::new(&title, TITLE_COLUMNS),
            notes,
            frame,
            routes,
            line_width,
            labels,
        })
    }

    pub(super) fn height(&self) -> f64 {
        TOP + self.frame.height + BOTTOM + self.labels.list_height()
    }

    fn write_route(&self, f: &mut fmt::Formatter<'_>, index: usize) -> fmt::Result {
        let (route, is_crowded) = (&self.routes[index], self.routes.len() > FEW_TRACKS);
        let tip = Text::new(&description(route.player), TITLE_COLUMNS);
        write!(
            f,
            r#"<g class="route" color="{}"><title>{tip}</title>"#,
            colour(index, route.player.kind)
        )?;
        let opacity = if is_crowded { 0.55 } else { 0.9 };
        let lines = [
            (Step::Jump, "jump", self.line_width.min(1.0)),
            (Step::Move, "track", self.line_width),
        ];
        for (step, class, width) in lines {
            let path = route.path(step);
            if !path.is_empty() {
                let style = format!(r#"stroke-width="{width:.2}" stroke-opacity="{opacity}""#);
                write!(f, r#"<path class="{class}" {style} d="{path}"/>"#)?;
            }
        }
        let radius = if is_crowded { 2.0 } else { 3.0 };
        let mut dot = |class: &str, [x, y]: [f64; 2], radius: f64| {
            write!(f, r#"<circle class="{class}" cx="{x:.1}" cy="{y:.1}" r="{radius}"/>"#)
        };
        let end = route.end();
        // A visit of one position has no line, so each has a ring.
        let entries = route.stops.iter().filter(|it| it.step == Step::Entry && it.at != end);
        entries.take(FEW_TRACKS).try_for_each(|entry| dot("start", entry.at, radius))?;
        dot("end", end, if is_notable(route.player) { radius + 1.0 } else { radius })?;
        writeln!(f, "</g>")
    }
}

impl fmt::Display for Panel<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, r#"<text class="title" x="{LEFT}" y="26">{}</text>"#, self.title)?;
        writeln!(f, r#"<text class="note" x="{LEFT}" y="45">{}</text>"#, self.notes.join(", "))?;
        self.frame.fmt(f)?;
        (0..self.routes.len()).rev().try_for_each(|index| self.write_route(f, index))?;
        self.labels.fmt(f)
    }
}

fn colour(index: usize, kind: Kind) -> &'static str {
    match kind {
        Kind::Npc => NPC_COLOUR,
        Kind::Object => OBJECT_COLOUR,
        _ => COLOURS[index % COLOURS.len()],
    }
}

fn is_notable(player: &Player) -> bool {
    player.kind <= Kind::Unknown || player.name().is_some()
}

fn description(player: &Player) -> String {
    match player.name().zip(player.id()) {
        Some((name, id)) => format!("#{id} {name}"),
        None => name_of(player),
    }
}

fn counted(count: usize, one: &str, many: &str) -> Option<String> {
    (count > 0).then(|| format!("{count} {}", if count == 1 { one } else { many }))
}

fn census(routes: &[Route<'_>]) -> Vec<String> {
    let count = |kind: Kind| routes.iter().filter(|it| it.player.kind == kind).count();
    let kinds = [
        counted(count(Kind::Player), "player", "players"),
        counted(count(Kind::Unknown), "player or NPC", "players or NPCs"),
        counted(count(Kind::Npc), "NPC", "NPCs"),
        counted(count(Kind::Object), "object", "objects"),
    ];
    kinds.into_iter().flatten().collect()
}

/// Turns places into pixels, and counts those that are outside the frame.
fn project(routes: &mut [Route<'_>], frame: &Frame) -> usize {
    let mut strays = 0;
    for stop in routes.iter_mut().flat_map(|route| &mut route.stops) {
        let (pixel, is_inside) = frame.project(stop.at);
        stop.at = pixel;
        strays += usize::from(!is_inside);
    }
    strays
}

/// Drops ever coarser detail until the routes fit, or have only their ends. Gives the size of that detail.
fn simplify(routes: &mut [Route<'_>], most_points: usize) -> f64 {
    let mut tolerance = 1.0;
    loop {
        routes.iter_mut().for_each(|route| route.simplify(tolerance));
        if routes.iter().map(Route::len).sum::<usize>() <= most_points.max(2 * routes.len()) {
            return tolerance;
        }
        tolerance *= 1.2;
    }
}
