//! Tracks as a picture.

mod frame;
mod labels;
mod panel;
mod room;
mod route;
mod text;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use self::panel::Panel;
use self::route::Route;
use super::Player;
use crate::limits::{MAP_PANELS, MAP_POINTS, MAP_TRACKS};

const WIDTH: f64 = 1040.0;
const KEY_HEIGHT: f64 = 36.0;

const STYLE: &str = "\
text{font:12px 'DejaVu Sans Mono',Menlo,Consolas,monospace;fill:#24292f}\
.title{font-size:15px;font-weight:bold}\
.note{fill:#57606a}\
.tick{font-size:10px;fill:#6e7781}\
.label,.name{fill:currentColor}\
.number{fill:#57606a;text-anchor:end}\
.plate{fill:#fff;fill-opacity:.75}\
.ground{fill:#fbfbf9;stroke:#afb8c1}\
.grid{stroke:#e6e8eb}\
.rule{fill:none;stroke:#24292f;stroke-width:1.5}\
.track,.jump{fill:none;stroke:currentColor;stroke-linejoin:round}\
.jump{stroke-dasharray:5 5}\
.route:hover path{stroke-width:3;stroke-opacity:1}\
.start{fill:none;stroke:currentColor;stroke-width:1.2}\
.end{fill:currentColor}\
.leader{stroke:#24292f;stroke-width:.5}";

/// The tracks of players, seen from above. It is displayed as a whole SVG document.
///
/// Each server's each map has a panel of its own, with a scale. Its size is bounded by
/// [the limits](crate::limits), and it says what it leaves out.
#[derive(Debug)]
pub struct Map<'a> {
    panels: Vec<Panel<'a>>,
    panels_left_out: usize,
}

impl<'a> Map<'a> {
    /// What every map starts with, so that a program can tell one from other files.
    #[doc(hidden)]
    pub const OPENING: &'static str =
        "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"gamewire-map\"";

    /// The map of these players.
    pub fn new(players: impl IntoIterator<Item = &'a Player>) -> Self {
        let mut places: BTreeMap<_, Vec<Route<'a>>> = BTreeMap::new();
        for route in players.into_iter().flat_map(Route::all_of) {
            let Player { game, server, .. } = route.player;
            places.entry((game.name, *server, route.map)).or_default().push(route);
        }
        let mut places: Vec<Vec<Route<'a>>> = places.into_values().collect();
        places.sort_by_cached_key(|routes| Reverse(routes.iter().map(Route::len).sum::<usize>()));
        let panels_left_out = places.len().saturating_sub(MAP_PANELS);
        places.truncate(MAP_PANELS);
        // What a small panel does not need of its share goes to the larger ones.
        let (mut panels, mut tracks, mut points) = (Vec::new(), MAP_TRACKS, MAP_POINTS);
        for (larger, routes) in places.into_iter().enumerate().rev() {
            let shares = larger + 1;
            let Some(panel) = Panel::new(routes, tracks / shares, points / shares) else {
                continue;
            };
            tracks -= panel.routes.len();
            points = points.saturating_sub(panel.routes.iter().map(Route::len).sum());
            panels.insert(0, panel);
        }
        Self { panels, panels_left_out }
    }

    fn write_key(&self, f: &mut fmt::Formatter<'_>, top: f64) -> fmt::Result {
        writeln!(f, r##"<g transform="translate({} {top})" color="#57606a">"##, frame::LEFT)?;
        if self.panels.is_empty() {
            return writeln!(f, r#"<text y="22">The input has no positions.</text></g>"#);
        }
        f.write_str(concat!(
            r#"<circle class="start" cx="4" cy="12" r="3"/><text x="14" y="16">first seen</text>"#,
            r#"<circle class="end" cx="114" cy="12" r="4"/><text x="124" y="16">last seen</text>"#,
            r#"<path class="track" stroke-width="2" d="M214 12h30"/><text x="252" y="16">moved</text>"#,
            r#"<path class="jump" d="M314 12h30"/><text x="348" y="16">jumped, or moved unseen</text>"#,
        ))?;
        if self.panels_left_out > 0 {
            let count = self.panels_left_out;
            write!(
                f,
                r#"<text x="560" y="16">Maps with fewer positions, not drawn: {count}</text>"#
            )?;
        }
        writeln!(f, "</g>")
    }
}

impl fmt::Display for Map<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let height = self.panels.iter().map(Panel::height).sum::<f64>() + KEY_HEIGHT;
        let size = format!(r#"width="{WIDTH}" height="{height}""#);
        writeln!(f, r#"{} {size} viewBox="0 0 {WIDTH} {height}">"#, Self::OPENING)?;
        writeln!(f, r##"<style>{STYLE}</style><rect {size} fill="#fff"/>"##)?;
        let mut top = 0.0;
        for panel in &self.panels {
            writeln!(f, "<g class=\"panel\" transform=\"translate(0 {top})\">\n{panel}</g>")?;
            top += panel.height();
        }
        self.write_key(f, top)?;
        writeln!(f, "</svg>")
    }
}
