//! Reads the two inputs under one edition.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use gamewire::diff::{Conversation, Recorder};
use gamewire::gamewire_core::__private::Escaped;
use gamewire::{Edition, Finding, Listener};

use super::catalog;
use crate::arguments::Diff;
use crate::failure::{Failure, tell};
use crate::input;
use crate::selection::Selector;

pub(super) struct Side {
    pub(super) name: String,
    pub(super) conversation: Conversation,
    /// Why some of it could not be read.
    pub(super) damage: Option<String>,
    /// Whether anything would have counted, but for the filters.
    has_messages: bool,
}

struct Recording<'a> {
    recorder: Recorder<'a>,
    selector: Selector<'a>,
    has_messages: bool,
}

/// Both sides, and the older of their editions. Stored records tell theirs only as they are read, so
/// a file may be read again.
pub(super) fn read(arguments: &Diff) -> Result<([Side; 2], Edition), Failure> {
    let paths = [&arguments.a, &arguments.b];
    if paths.iter().all(|path| *path == "-") {
        return Err(Failure::Usage("only one of the two can be standard input".to_owned()));
    }
    let mut edition = arguments.capture.edition.edition.unwrap_or(Edition::LATEST);
    let read = |path: &PathBuf, edition: &mut Edition| {
        let side = Side::read(arguments, path, *edition)?;
        *edition = side.conversation.editions().map_or(*edition, |editions| *editions.start());
        Ok::<Side, Failure>(side)
    };
    arguments.capture.open(&paths.map(PathBuf::clone), edition, false)?;
    // A pipe gives its bytes once, so it waits for what a file can tell.
    let mut sides = if is_file(paths[0]) || !is_file(paths[1]) {
        [read(paths[0], &mut edition)?, read(paths[1], &mut edition)?]
    } else {
        let b = read(paths[1], &mut edition)?;
        [read(paths[0], &mut edition)?, b]
    };
    // A filter on a field that this edition lacks would pass nothing, in silence.
    Selector::new(&arguments.selection, &catalog(arguments, edition), true)?;
    for (side, path) in sides.iter_mut().zip(paths) {
        if side.conversation.editions().is_some_and(|editions| *editions.end() > edition) {
            if !is_file(path) {
                return Err(Failure::Usage(format!(
                    "there are records of edition {edition}, and {} cannot be read again under it: give --edition {edition}",
                    side.name
                )));
            }
            side.conversation = Conversation::default();
            *side = read(path, &mut edition)?;
        }
    }
    check_content(&sides, arguments)?;
    Ok((sides, edition))
}

/// Two inputs of which nothing can be compared must not pass as the same.
fn check_content(sides: &[Side; 2], arguments: &Diff) -> Result<(), Failure> {
    let [a, b] = sides.each_ref().map(|side| &side.conversation);
    let reason = match sides.iter().find(|side| !side.has_messages) {
        Some(_) if a.shares_unread_bytes(b) => return Ok(()),
        Some(side) => format!("{} has no message to compare", side.name),
        None if a.is_empty() && b.is_empty() && !arguments.selection.errors => {
            "the filters leave nothing to compare; wrappers and keep-alives count only with -a"
                .to_owned()
        }
        None => return Ok(()),
    };
    sides.iter().for_each(Side::tell_doubts);
    check_damage(sides).and(Err(Failure::Usage(reason)))
}

fn is_file(path: &Path) -> bool {
    path != "-" && path.is_file()
}

/// The status 1 is taken, so a damaged input ends with 2.
pub(super) fn check_damage(sides: &[Side]) -> Result<(), Failure> {
    let damage: Vec<&str> = sides.iter().filter_map(|side| side.damage.as_deref()).collect();
    if damage.is_empty() { Ok(()) } else { Err(Failure::Usage(damage.join("\ngamewire: "))) }
}

impl Side {
    fn read(arguments: &Diff, path: &PathBuf, edition: Edition) -> Result<Self, Failure> {
        let Diff { capture, selection, wrappers, .. } = arguments;
        let catalog = catalog(arguments, edition);
        let dissector =
            input::dissector(edition, &capture.options)?.with_layouts(catalog.layouts.clone());
        let mut recording = Recording {
            recorder: Recorder::new(&dissector).with_wrappers(*wrappers),
            selector: Selector::new(selection, &catalog, true)?,
            has_messages: false,
        };
        let inputs = capture.open(std::slice::from_ref(path), edition, false)?;
        let name = input::name(inputs.paths[0]);
        let damage = match inputs.read(&mut recording, false).1 {
            Ok(()) => None,
            Err(Failure::Input(damage)) => Some(damage),
            Err(other) => return Err(other),
        };
        let conversation = recording.recorder.finish().map_err(|error| {
            Failure::Usage(format!(
                "{name}: {error}; narrow it with --to, --host or another filter"
            ))
        })?;
        recording.selector.tell();
        Ok(Self { name, conversation, damage, has_messages: recording.has_messages })
    }

    pub(super) fn tell_doubts(&self) {
        let (name, warnings) = (&self.name, self.conversation.warnings());
        if warnings.is_empty() {
            return;
        }
        let mut text = format!("{name} has warnings, which may cause differences or hide them:");
        for warning in warnings {
            let place = warning.frame.map(|frame| format!("frame {frame}: ")).unwrap_or_default();
            text += &format!("\n  {place}{}", Escaped::bare(&warning.reason));
        }
        match self.conversation.warning_count() - warnings.len() as u64 {
            0 => tell(text),
            more => tell(format_args!("{text}\n  and {more} more, which `dissect --errors` lists")),
        }
    }
}

impl Listener for Recording<'_> {
    fn finding(&mut self, finding: &Finding<'_>) {
        self.recorder.add_if(finding, |finding| {
            self.has_messages = true;
            self.selector.takes(finding)
        });
    }

    fn before_read(&mut self) -> ControlFlow<()> {
        self.recorder.before_read()
    }
}
