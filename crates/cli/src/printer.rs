use gamewire::{Finding, json};

use crate::arguments::{Clock, RecordFormat, View};
use crate::catalog::Catalog;
use crate::columns::Columns;
use crate::failure::{Failure, tell};
use crate::output::Output;
use crate::press::{Press, Style};
use crate::privacy::Privacy;
use crate::text;

/// Prints findings in the format that the arguments ask for.
pub(crate) struct Printer {
    pub(crate) press: Press<Look, Output>,
    pub(crate) privacy: Privacy,
}

#[derive(Clone)]
pub(crate) enum Look {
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
        let (output, mut header) = (Output::new(), Vec::new());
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
                Look::Json(json::Writer::new().redacting(view.redact).naming(view.names))
            }
            RecordFormat::Text if view.columns.is_empty() => {
                Look::Text(text::Writer::new(view, output.palette, shows_wrappers, clock))
            }
            RecordFormat::Text | RecordFormat::Csv => {
                Look::Columns(Columns::new(view, clock, &catalog.schema(), &mut header)?)
            }
        };
        Ok(Self {
            press: Press::new(style, output, header, !view.anonymise),
            privacy: Privacy::new(view.anonymise),
        })
    }

    #[inline]
    pub(crate) fn print(&mut self, finding: &Finding<'_>) {
        self.privacy.show(finding, |finding| self.press.print(finding));
    }
}

impl Style for Look {
    #[inline]
    fn write(&mut self, finding: &Finding<'_>, out: &mut Vec<u8>) {
        match self {
            Self::Text(writer) => writer.write(finding, out),
            Self::Json(writer) => writer.write(finding, out),
            Self::Columns(columns) => columns.write(finding, out),
        }
    }

    #[inline]
    fn pass(&mut self, finding: &Finding<'_>) {
        if let Self::Text(writer) = self {
            writer.pass(finding);
        }
    }
}
