//! Where two conversations differ.

mod json;
mod sides;
mod tally;
mod text;

use std::io::ErrorKind;

use gamewire::diff::{Comparison, Difference, Rules};

use gamewire::{Edition, Finding};

use self::sides::Side;
use crate::arguments::{Diff, Format};
use crate::catalog::Catalog;
use crate::failure::Failure;
use crate::output::Output;

pub(crate) fn diff(arguments: &Diff) -> Result<(), Failure> {
    // Which edition the paths are of is known only after the reading, which may take long.
    rules(arguments, Edition::LATEST)
        .or_else(|error| rules(arguments, Edition::V1).or(Err(error)))?;
    let (sides, edition) = sides::read(arguments)?;
    let rules = rules(arguments, edition)?;
    let comparison = Comparison::new(&sides[0].conversation, &sides[1].conversation, &rules);

    let mut output = Output::new();
    match arguments.format {
        Format::Text => text::print(&comparison, &sides, arguments, &mut output),
        Format::Json => json::print(&comparison, arguments.redact, &mut output),
    }
    match output.finish() {
        // A reader that has seen enough must not turn the verdict into "the same".
        Err(Failure::Output(error)) if error.kind() == ErrorKind::BrokenPipe => {}
        other => other?,
    }
    sides.iter().for_each(Side::tell_doubts);
    sides::check_damage(&sides)?;
    if comparison.is_same() { Ok(()) } else { Err(Failure::Different) }
}

fn catalog(arguments: &Diff, edition: Edition) -> Catalog {
    Catalog { edition, layouts: arguments.capture.edition.own.all() }
}

fn rules(arguments: &Diff, edition: Edition) -> Result<Rules, Failure> {
    let rules = Rules::new().with_volatile(arguments.volatile);
    if arguments.ignore.is_empty() {
        return Ok(rules);
    }
    let schema = catalog(arguments, edition).schema();
    arguments.ignore.iter().map(|path| path.trim()).try_fold(rules, |rules, path| {
        rules.ignoring(path, &schema).map_err(|error| Failure::in_value("--ignore", path, &error))
    })
}

/// Its frames in A and in B.
fn frames(difference: &Difference<'_>) -> [Option<u64>; 2] {
    difference.findings().map(|finding| Some(finding?.origin?.frame))
}

/// The message, if only one side has it.
fn lone<'a>(difference: &Difference<'a>) -> Option<Finding<'a>> {
    let [a, b] = difference.findings();
    a.xor(b)
}
