//! Who was there, and where they went.

mod map_file;
mod report;

use std::ops::ControlFlow;

use gamewire::limits::{MAP_SOURCE_POSITIONS, TRACKED_POSITIONS};
use gamewire::players::{Map, Player, Tracker};
use gamewire::{Finding, FlowSummary, Listener};

use self::map_file::MapFile;
use crate::arguments::{Clock, Format, Players, RecordFormat};
use crate::failure::{Failure, tell};
use crate::output::Output;
use crate::selection::Selector;

struct Tracking<'a> {
    selector: Selector<'a>,
    tracker: Tracker,
    needs_every_position: bool,
}

pub(crate) fn players(arguments: &Players) -> Result<(), Failure> {
    let Players { files, capture, format, map, force, time, selection } = arguments;
    // No script of an earlier release reads this JSON, so it follows the editions as text does.
    let catalog = capture.edition.catalog(Format::Text);
    let (selector, edition) = (Selector::new(selection, &catalog, true)?, catalog.edition);
    let inputs = capture.open(&files.paths, edition, false)?;
    let prints_map = map.as_ref().is_some_and(|path| path == "-");
    let map_file = map.as_deref().filter(|_| !prints_map);
    let map_file = map_file.map(|path| MapFile::check(path, &inputs.paths, *force)).transpose()?;

    let needs_every_position = *format == RecordFormat::Csv && !prints_map;
    let most = if needs_every_position { TRACKED_POSITIONS } else { MAP_SOURCE_POSITIONS };
    let tracker = Tracker::new().with_edition(edition).with_position_limit(most);
    let mut tracking = Tracking { selector, tracker, needs_every_position };
    let (summary, outcome) = inputs.read(&mut tracking, false);
    if let Some(refusal) = tracking.refusal() {
        return Err(Failure::Input(refusal));
    }
    tracking.selector.tell();
    let players = tracking.tracker.finish();
    if summary.game_flows > 0 && outcome.is_ok() {
        tell_of(&players);
    }

    // An input that could not be read at all must not cost the user an earlier map.
    let is_worth_a_map = !players.is_empty() || summary.game_flows > 0 && outcome.is_ok();
    let written = map_file.filter(|_| is_worth_a_map).map(|it| it.write(&Map::new(&players)));
    let mut output = Output::new();
    match format {
        _ if prints_map => output.buffer.extend(Map::new(&players).to_string().bytes()),
        RecordFormat::Text => report::text(&players, time.unwrap_or(Clock::Relative), &mut output),
        RecordFormat::Json => report::json(&players, &mut output),
        RecordFormat::Csv => report::csv(&players, time.unwrap_or(Clock::Epoch), &mut output),
    }
    let printed = output.finish();
    written.unwrap_or(Ok(())).and(printed).and(outcome)
}

/// Says what would otherwise leave the user wondering.
fn tell_of(players: &[Player]) {
    let invalid: u64 = players.iter().map(Player::invalid_count).sum();
    if players.is_empty() {
        tell("no message that was chosen tells of a player or a unit");
    } else if invalid > 0 {
        tell(format_args!(
            "positions left out for a coordinate that is NaN or infinite: {invalid}"
        ));
    }
}

impl Tracking<'_> {
    fn refusal(&self) -> Option<String> {
        if self.tracker.is_full() {
            Some("the input has more units, connections or maps than can be followed: read it in parts".to_owned())
        } else if self.needs_every_position && self.tracker.has_thinned() {
            Some(format!(
                "CSV holds at most {TRACKED_POSITIONS} positions, since a name may come last: \
                 --from and --to choose fewer"
            ))
        } else {
            None
        }
    }
}

impl Listener for Tracking<'_> {
    fn finding(&mut self, finding: &Finding<'_>) {
        if self.selector.takes(finding) {
            self.tracker.add(finding);
        } else {
            self.tracker.pass_over(finding);
        }
    }

    fn flow(&mut self, flow: &FlowSummary) {
        self.tracker.flow(flow);
    }

    fn before_read(&mut self) -> ControlFlow<()> {
        if self.refusal().is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
