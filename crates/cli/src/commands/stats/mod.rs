//! A capture summed up.

mod report;
mod tally;

use self::tally::Tally;
use crate::arguments::{Format, Stats};
use crate::edition::EditionHint;
use crate::failure::{Failure, tell};
use crate::output::Output;
use crate::selection::Selector;

pub(crate) fn stats(Stats { files, capture, format, selection }: &Stats) -> Result<(), Failure> {
    let catalog = capture.edition.catalog(*format);
    let selector = Selector::new(selection, &catalog, true)?;
    let mut tally = Tally::new(selector, EditionHint::new(&capture.edition));
    let (summary, outcome) =
        capture.open(&files.paths, catalog.edition, false)?.read(&mut tally, false);
    tally.hint.tell();
    tally.selector.tell();
    if summary.stored_records > 0 {
        tell(
            "sizes count only the stored records that hold their bytes, as those written with --spans do",
        );
    }
    let (totals, output) = (tally.finish(), Output::new());
    let text = match format {
        Format::Text => report::Text(&totals, output.palette).to_string(),
        Format::Json => format!("{}\n", report::json(&totals)),
    };
    output.print(&text).and(outcome)
}
