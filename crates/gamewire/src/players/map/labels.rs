//! Who is who in a panel. In a crowd, names would hide the tracks, so dots there get numbers, and a list
//! below has the names.

use std::fmt;

use super::frame::{BOTTOM, LEFT, RIGHT_EDGE, TOP};
use super::room::{Plate, ROW, Room};
use super::route::{Pixel, Route, distance};
use super::text::Text;
use crate::players::Player;

const NAME_COLUMNS: usize = 24;

/// A dot is in a crowd if this many others are within [`CROWD_RADIUS`] pixels.
const CROWD: usize = 4;
const CROWD_RADIUS: f64 = 80.0;

/// A label that is further from its dot than this gets a line to it.
const LEADER_FROM: f64 = 10.0;

/// The room for a number in the list, and between two of its columns.
const NUMBER_WIDTH: f64 = 28.0;
const GUTTER: f64 = 12.0;

#[derive(Debug)]
pub(super) struct Labels {
    placed: Vec<Label>,
    /// The names of the numbers from 1, with their colours.
    list: Vec<(Text, &'static str)>,
    list_top: f64,
}

#[derive(Debug)]
struct Label {
    text: Text,
    colour: &'static str,
    dot: [f64; 2],
    plate: Plate,
}

impl Labels {
    /// For the ends of routes, each with its colour, in a frame of this height. With `allows_numbers`
    /// those in a crowd are numbered.
    pub(super) fn new(
        routes: &[(&Route<'_>, &'static str)],
        height: f64,
        allows_numbers: bool,
    ) -> Self {
        let dots = || routes.iter().map(|(route, _)| route.end());
        let is_in_crowd =
            |dot| dots().filter(|&it| distance(it, dot) < CROWD_RADIUS).count() > CROWD;
        let (mut numbered, named): (Vec<_>, Vec<_>) = routes
            .iter()
            .copied()
            .partition(|(route, _)| allows_numbers && is_in_crowd(route.end()));
        numbered.sort_by_cached_key(|(it, _)| {
            (it.player.name().map(str::to_lowercase), it.player.id())
        });

        let mut room = Room::new(height);
        dots().for_each(|dot| room.spare(dot));
        let mut place = |(route, colour): (&Route<'_>, &'static str), text: Text| {
            let dot = route.end();
            let behind =
                route.stops.iter().rev().map(|it| it.at).find(|&at| distance(at, dot) > ROW);
            let plate = room.take(dot, behind.unwrap_or(dot), text.width() + 4.0)?;
            Some(Label { text, colour, dot, plate })
        };
        let name = |route: &Route<'_>| Text::new(&name_of(route.player), NAME_COLUMNS);
        let names = named.into_iter().map(|it| (it, name(it.0)));
        let numbers = (1_usize..)
            .zip(&numbered)
            .map(|(n, &it)| (it, Text::new(&n.to_string(), NAME_COLUMNS)));
        Self {
            placed: names.chain(numbers).filter_map(|(it, text)| place(it, text)).collect(),
            list: numbered.iter().map(|&(route, colour)| (name(route), colour)).collect(),
            list_top: TOP + height + BOTTOM,
        }
    }

    /// How many dots have one.
    pub(super) fn count(&self) -> usize {
        self.placed.len()
    }

    /// The room that the list takes below the frame.
    pub(super) fn list_height(&self) -> f64 {
        self.list_layout().1 as f64 * ROW
    }

    /// The width of a column, and the number of rows.
    fn list_layout(&self) -> (f64, usize) {
        let widest = self.list.iter().map(|(name, _)| name.width()).fold(0.0, f64::max);
        let width = NUMBER_WIDTH + widest + GUTTER;
        (width, self.list.len().div_ceil((((RIGHT_EDGE - LEFT) / width) as usize).max(1)))
    }
}

impl fmt::Display for Labels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for &Label { dot, plate, .. } in &self.placed {
            let end = plate.nearest_to(dot);
            if distance(dot, end) > LEADER_FROM {
                writeln!(f, r#"<path class="leader" d="M{}L{}"/>"#, Pixel(dot), Pixel(end))?;
            }
        }
        for Label { text, colour, plate: Plate { left, top, width }, .. } in &self.placed {
            let (size, x, y) =
                (format!(r#"width="{width:.1}" height="{}""#, ROW - 1.0), left + 2.0, top + 11.0);
            write!(f, r#"<rect class="plate" x="{left:.1}" y="{top}" {size} rx="2"/>"#)?;
            writeln!(
                f,
                r#"<text class="label" x="{x:.1}" y="{y}" color="{colour}">{text}</text>"#
            )?;
        }
        let (width, rows) = self.list_layout();
        for (index, (name, colour)) in self.list.iter().enumerate() {
            let x = LEFT + (index / rows) as f64 * width + NUMBER_WIDTH;
            let y = self.list_top + (index % rows) as f64 * ROW + 8.0;
            let (end, number) = (x - 6.0, index + 1);
            write!(f, r#"<text class="number" x="{end:.1}" y="{y}">{number}</text>"#)?;
            writeln!(f, r#"<text class="name" x="{x:.1}" y="{y}" color="{colour}">{name}</text>"#)?;
        }
        Ok(())
    }
}

pub(super) fn name_of(player: &Player) -> String {
    match (player.name(), player.id()) {
        (Some(name), _) => name.to_owned(),
        (None, Some(id)) => format!("#{id}"),
        (None, None) => "(client)".to_owned(),
    }
}
