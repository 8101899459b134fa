use std::fmt::Display;
use std::io::{self, Write};
use std::ops::Range;
use std::process::ExitCode;

use gamewire::UsageError;
use gamewire::filter::FilterError;
use gamewire::gamewire_core::__private::Escaped;
use unicode_width::UnicodeWidthStr;

use crate::privacy::screened;

/// Why the command does not end with status 0.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    /// The input is malformed, damaged or cut short.
    #[error("{0}")]
    Input(String),
    /// The input is malformed, and the output has said how.
    #[error("the input is malformed")]
    Reported,
    /// Two conversations differ, and the output has said how.
    #[error("the inputs differ")]
    Different,
    /// The arguments are wrong, or a file cannot be opened.
    #[error("{0}")]
    Usage(String),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

impl From<UsageError> for Failure {
    fn from(error: UsageError) -> Self {
        Self::Usage(error.to_string())
    }
}

impl Failure {
    pub(crate) fn input(error: impl Display) -> Self {
        Self::Input(error.to_string())
    }

    /// A mistake in the value of a flag, with the text around it and a mark under its place.
    pub(crate) fn in_value(flag: &str, text: &str, error: &FilterError) -> Self {
        const SHOWN_BYTES: usize = 60;
        let Range { start, end } = error.place;
        let first = text.floor_char_boundary(start.saturating_sub(SHOWN_BYTES));
        let [end, last] = [end.min(start + SHOWN_BYTES), start + SHOWN_BYTES]
            .map(|at| text.floor_char_boundary(at));
        let [before, marked, after] = [first..start, start..end, end..last]
            .map(|part| Escaped::bare(text.get(part).unwrap_or_default()).to_string());
        let (indent, mark) = (before.width(), "^".repeat(marked.width().max(1)));
        Self::Usage(format!("{flag}: {error}\n  {before}{marked}{after}\n  {:indent$}{mark}", ""))
    }

    pub(crate) fn report(self) -> ExitCode {
        let status = match &self {
            // Whoever closed the pipe has seen all that they wanted.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return ExitCode::SUCCESS;
            }
            Self::Reported | Self::Different => return ExitCode::from(1),
            Self::Input(_) => 1,
            Self::Usage(_) | Self::Output(_) => 2,
        };
        tell(self);
        ExitCode::from(status)
    }
}

/// What is wrong with an input whose reading goes on. It is told at the end, where no output buries it.
#[derive(Default)]
pub(crate) struct Complaints {
    first: Vec<String>,
    further: u64,
}

impl Complaints {
    const MOST_TOLD: usize = 20;

    pub(crate) fn add(&mut self, complaint: impl Display) {
        if self.first.len() < Self::MOST_TOLD {
            self.first.push(complaint.to_string());
        } else {
            self.further += 1;
        }
    }

    pub(crate) fn finish(mut self) -> Result<(), Failure> {
        if self.further > 0 {
            self.first.push(format!("further errors: {}", self.further));
        }
        if self.first.is_empty() {
            Ok(())
        } else {
            Err(Failure::Input(self.first.join("\ngamewire: ")))
        }
    }
}

/// Writes to standard error. If that is closed there is nobody left to tell.
pub(crate) fn tell(message: impl Display) {
    writeln!(io::stderr(), "gamewire: {}", screened(message.to_string())).ok();
}
