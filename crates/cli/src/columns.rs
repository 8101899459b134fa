//! Findings as rows of chosen values: CSV, or text with tabs.

use std::fmt::Write;

use gamewire::Finding;
use gamewire::filter::{Path, Value};
use gamewire::gamewire_core::__private::Escaped;
use gamewire::gamewire_core::inspect::{self, Shown};
use gamewire::schema::Schema;

use crate::arguments::{Clock, RecordFormat, View};
use crate::failure::Failure;
use crate::text::summary_within;

/// The columns of CSV where none are chosen. What a record says follows them.
const USUAL_PATHS: [&str; 7] = ["frame", "time", "src", "dst", "protocol", "direction", "message"];
/// What makes a spreadsheet take a cell for a formula. Some take the wide forms too.
const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

#[derive(Clone)]
pub(crate) struct Columns {
    paths: Vec<Path>,
    has_summary: bool,
    is_csv: bool,
    by_name: bool,
    redact: bool,
    clock: Clock,
}

impl Columns {
    /// Appends the header row, if there is one, to `out`.
    pub(crate) fn new(
        view: &View,
        clock: Clock,
        schema: &Schema,
        out: &mut Vec<u8>,
    ) -> Result<Self, Failure> {
        let (is_csv, has_summary) = (view.format == RecordFormat::Csv, view.columns.is_empty());
        let mut titles: Vec<&str> = view.columns.iter().map(|path| path.trim()).collect();
        titles.extend(USUAL_PATHS.into_iter().filter(|_| has_summary));
        let parse = |text: &&str| {
            Path::new(text, schema).map_err(|error| Failure::in_value("-e", text, &error))
        };
        let paths = titles.iter().map(parse).collect::<Result<_, _>>()?;
        if is_csv {
            write_csv_row(titles.into_iter().chain(has_summary.then_some("summary")), out);
        }
        Ok(Self {
            paths,
            has_summary,
            is_csv,
            by_name: view.names || !is_csv,
            redact: view.redact,
            clock,
        })
    }

    pub(crate) fn write(&self, finding: &Finding<'_>, out: &mut Vec<u8>) {
        let mut cells: Vec<String> =
            self.paths.iter().map(|path| self.cell(path, finding)).collect();
        if self.has_summary {
            let summary = summary_within(finding, self.redact, usize::MAX);
            let name = finding.item().map(|item| item.name()).unwrap_or_default();
            cells.push(kept_as_text(summary.strip_prefix(name).unwrap_or(&summary).trim_start()));
        }
        if self.is_csv {
            write_csv_row(cells, out);
        } else {
            out.extend(cells.join("\t").bytes().chain([b'\n']));
        }
    }

    /// Several values have commas between them, as in tshark.
    fn cell(&self, path: &Path, finding: &Finding<'_>) -> String {
        let (mut cell, mut separator, mut has_text) = (String::new(), "", false);
        let redact = self.redact || finding.is_redacted();
        path.for_each(finding, redact, |value| {
            cell += std::mem::replace(&mut separator, ",");
            has_text |= matches!(value, Value::Field(view) if may_hold_text(view));
            // Writing to a `String` cannot fail.
            let _ = match value {
                Value::Time(origin) => cell.write_str(&self.clock.show_exactly(&origin)),
                Value::Endpoint(end) => write!(cell, "{end}"),
                Value::Field(inspect::View::Text(text)) => write!(cell, "{}", Escaped::bare(text)),
                Value::Field(inspect::View::Bytes([])) => Ok(()),
                Value::Field(inspect::View::Named(number, _)) if !self.by_name => {
                    write!(cell, "{number}")
                }
                Value::Field(view) => write!(cell, "{}", Shown::new(view, redact)),
                _ => Ok(()),
            };
        });
        if has_text && self.is_csv { kept_as_text(&cell) } else { cell }
    }
}

fn may_hold_text(view: inspect::View<'_>) -> bool {
    matches!(view, inspect::View::Text(_)) || view.fields().is_some_and(|it| !it.info().is_vector())
}

/// Puts an apostrophe before what a spreadsheet would calculate, or turn into a number or a date.
/// Where commas are decimal signs, a spreadsheet starts a new cell at each semicolon.
pub(crate) fn kept_as_text(text: &str) -> String {
    let is_formula = |part: &str| part.trim_start_matches([' ', '"']).starts_with(FORMULA_SIGNS);
    let is_number = text.contains(|it: char| it.is_ascii_digit())
        && text.chars().all(|it| it.is_ascii_digit() || " .,:/%$()+-eE".contains(it));
    let is_truth = ["true", "false"].iter().any(|word| text.eq_ignore_ascii_case(word));
    // One that is there already gets another, so that a script can always take the first one off.
    let start = if is_number || is_truth || text.starts_with('\'') { "'" } else { "" };
    let parts =
        text.split(';').map(|part| format!("{}{part}", if is_formula(part) { "'" } else { "" }));
    let guarded = parts.collect::<Vec<_>>().join(";");
    if is_formula(text) { guarded } else { format!("{start}{guarded}") }
}

pub(crate) fn write_csv_row(cells: impl IntoIterator<Item = impl AsRef<[u8]>>, out: &mut Vec<u8>) {
    // Writing to a `Vec` cannot fail, and dropping the writer flushes it.
    csv::WriterBuilder::new().buffer_capacity(256).from_writer(out).write_record(cells).ok();
}
