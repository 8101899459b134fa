//! The records of whole inputs.

use std::ops::ControlFlow;

use gamewire::{Finding, Game, Interest, Listener, Origin};

use crate::arguments::{Dissect, RecordFormat};
use crate::edition::EditionHint;
use crate::failure::{Failure, tell};
use crate::printer::Printer;
use crate::selection::Selector;

struct Printing<'a> {
    selector: Selector<'a>,
    printer: Printer,
    hint: EditionHint,
    /// What is wanted of a packet that may pass the filters.
    interest: Interest,
}

pub(crate) fn dissect(arguments: &Dissect) -> Result<(), Failure> {
    let Dissect { files, capture, view, wrappers, time, selection } = arguments;
    let catalog = capture.edition.catalog(view.format.into());
    let mut printing = Printing {
        selector: Selector::new(
            selection,
            &catalog,
            *wrappers || view.format == RecordFormat::Json,
        )?,
        printer: Printer::new(view, &catalog, *time, *wrappers)?,
        hint: EditionHint::new(&capture.edition),
        interest: if view.format == RecordFormat::Json { Interest::Spans } else { Interest::All },
    };
    let inputs = capture.open(&files.paths, catalog.edition, view.needs_tracing())?;
    printing.printer.privacy.screen_errors();
    let (summary, outcome) = inputs.read(&mut printing, true);
    printing.printer.press.finish()?;
    printing.printer.privacy.tell();
    printing.hint.tell();
    printing.selector.tell();
    if summary.stored_records > 0 && view.needs_tracing() {
        tell("stored records have no field tree and no spans: those need the capture");
    }
    outcome
}

impl Listener for Printing<'_> {
    fn finding(&mut self, finding: &Finding<'_>) {
        if self.selector.takes(finding) {
            self.hint.watch(finding);
            self.printer.print(finding);
        } else {
            self.printer.privacy.pass_over(finding);
        }
    }

    fn interest(&mut self, game: &'static Game, origin: &Origin) -> Interest {
        self.printer
            .privacy
            .raised(self.selector.lack_of_interest(game, origin).unwrap_or(self.interest))
    }

    fn before_read(&mut self) -> ControlFlow<()> {
        self.printer.press.flush()
    }
}
