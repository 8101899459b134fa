use gamewire::{Finding, json};

use crate::arguments::{Clock, RecordFormat, View};
use crate::catalog::Catalog;
use crate::columns::Columns;
use crate::failure::{Failure, tell};
use crate::output::Output;
use crate::privacy::Privacy;
use crate::text;

/// Prints findings in the format that the arguments ask for.
pub(crate) struct Printer {
    pub(crate) output: Output,
    pub(crate) privacy: Privacy,
    style: Style,
}

enum Style {
    Text(text::Writer),
    Json(json::Writer),
    Columns(Columns),
}

impl Printer {
    /// With `shows_wrappers`, text is indented by its depth.
    pub(crate) fn new(
        view: &View,
        catalog: &Catalog,
        clock: Option<Clock>,
        shows_wrappers: bool,
    ) -> Result<Self, Failure> {
        let mut output = Output::new();
        let refusal = |reason: &str| Err(Failure::Usage(reason.to_owned()));
        let usual_clock =
            if view.format == RecordFormat::Text { Clock::Relative } else { Clock::Epoch };
        let clock = clock.unwrap_or(usual_clock);
        let style = match view.format {
            RecordFormat::Json if !view.columns.is_empty() => {
                return refusal(
                    "-e chooses the columns of text and CSV; a JSON record is always whole",
                );
            }
            RecordFormat::Csv if view.needs_tracing() => {
                return refusal("CSV has no room for -V, -x or --spans");
            }
            RecordFormat::Json => {
                if clock != Clock::Epoch {
                    tell("--time is for text and CSV: a JSON record always has seconds since 1970");
                }
                Style::Json(json::Writer::new().redacting(view.redact).naming(view.names))
            }
            RecordFormat::Text if view.columns.is_empty() => {
                Style::Text(text::Writer::new(view, output.palette, shows_wrappers, clock))
            }
            RecordFormat::Text | RecordFormat::Csv => {
                Style::Columns(Columns::new(view, clock, &catalog.schema(), &mut output.buffer)?)
            }
        };
        Ok(Self { output, privacy: Privacy::new(view.anonymise), style })
    }

    #[inline]
    pub(crate) fn print(&mut self, finding: &Finding<'_>) {
        self.privacy.show(finding, |finding| match &mut self.style {
            Style::Text(writer) => writer.write(finding, &mut self.output.buffer),
            Style::Json(writer) => writer.write(finding, &mut self.output.buffer),
            Style::Columns(columns) => columns.write(finding, &mut self.output.buffer),
        });
        self.output.flush_if_full();
    }
}
