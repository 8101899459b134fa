//! A capture summed up.

mod report;
mod tally;

use self::tally::Tally;
use crate::arguments::{Format, Stats};
use crate::failure::Failure;
use crate::output::Output;

pub(crate) fn stats(Stats { capture, format }: &Stats) -> Result<(), Failure> {
    let mut tally = Tally::default();
    let outcome = capture.open(false)?.read(&mut tally, false);
    let (totals, output) = (tally.finish(), Output::new());
    let text = match format {
        Format::Text => report::Text(&totals, output.palette).to_string(),
        Format::Json => format!("{}\n", report::json(&totals)),
    };
    output.print(&text).and(outcome)
}
