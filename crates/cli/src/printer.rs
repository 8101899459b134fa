use gamewire::{Finding, json};

use crate::arguments::{Format, View};
use crate::output::Output;
use crate::text;

/// Prints findings in the format that the arguments ask for.
pub(crate) struct Printer {
    pub(crate) output: Output,
    style: Style,
}

enum Style {
    Text(text::Writer),
    Json(json::Writer),
}

impl Printer {
    /// With `shows_wrappers`, text is indented by its depth.
    pub(crate) fn new(view: &View, shows_wrappers: bool) -> Self {
        let output = Output::new();
        let style = match view.format {
            Format::Text => Style::Text(text::Writer::new(view, output.palette, shows_wrappers)),
            Format::Json => Style::Json(json::Writer::new().redacting(view.redact)),
        };
        Self { output, style }
    }

    #[inline]
    pub(crate) fn print(&mut self, finding: &Finding<'_>) {
        match &mut self.style {
            Style::Text(writer) => writer.write(finding, &mut self.output.buffer),
            Style::Json(writer) => writer.write(finding, &mut self.output.buffer),
        }
        self.output.flush_if_full();
    }
}
