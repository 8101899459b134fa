//! One function for each subcommand.

mod encode;
mod export;
mod list;
mod stats;

use std::ops::ControlFlow;

use clap::CommandFactory;
use gamewire::{Content, Finding, Listener};

pub(crate) use self::encode::encode;
pub(crate) use self::export::export;
pub(crate) use self::list::list;
pub(crate) use self::stats::stats;
use crate::arguments::{Arguments, Decode, Dissect, Format};
use crate::edition::EditionHint;
use crate::failure::{Failure, tell};
use crate::filter::Filter;
use crate::output::Output;
use crate::pasted::pasted_bytes;
use crate::printer::Printer;

pub(crate) fn dissect(arguments: &Dissect) -> Result<(), Failure> {
    struct Printing<'a> {
        filter: Filter<'a>,
        printer: Printer,
        hint: EditionHint,
    }

    impl Listener for Printing<'_> {
        fn finding(&mut self, finding: &Finding<'_>) {
            if self.filter.passes(finding) {
                self.hint.watch(finding);
                self.printer.print(finding);
            }
        }

        fn before_read(&mut self) -> ControlFlow<()> {
            self.printer.output.flush()
        }
    }

    let Dissect { files, capture, view, wrappers, selection } = arguments;
    let edition = capture.edition.for_output(view.format);
    let mut printing = Printing {
        filter: Filter::new(selection, edition, *wrappers || view.format == Format::Json)?,
        printer: Printer::new(view, *wrappers),
        hint: EditionHint::new(&capture.edition),
    };
    let (summary, outcome) =
        capture.open(&files.paths, edition, view.needs_tracing())?.read(&mut printing, true);
    printing.printer.output.finish()?;
    printing.hint.tell();
    if summary.stored_records > 0 && view.needs_tracing() {
        tell("stored records have no field tree and no spans: those need the capture");
    }
    outcome
}

pub(crate) fn decode(Decode { layer, hex, syntax, view }: &Decode) -> Result<(), Failure> {
    let codec = layer.codec(view.format)?.traced(view.needs_tracing());
    let bytes = pasted_bytes(hex, *syntax)?;
    let (mut printer, mut is_malformed) = (Printer::new(view, true), false);
    let mut hint = EditionHint::new(&layer.edition);
    codec.decode(&bytes, |finding| {
        hint.watch(finding);
        is_malformed |= matches!(finding.content, Content::Error(_));
        printer.print(finding);
    });
    printer.output.finish()?;
    hint.tell();
    if is_malformed { Err(Failure::Reported) } else { Ok(()) }
}

pub(crate) fn completions(shell: clap_complete::Shell) -> Result<(), Failure> {
    let mut output = Output::new();
    clap_complete::generate(shell, &mut Arguments::command(), "gamewire", &mut output.buffer);
    output.finish()
}
