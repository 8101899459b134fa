//! What the samples of a message show of its layout.

mod picture;
mod report;

use gamewire::bits::{self, Study};
use gamewire::limits::STUDIED_MESSAGES;
use gamewire::{Finding, Listener};

use self::report::Text;
use crate::arguments::{Bits, Format};
use crate::failure::{Failure, tell};
use crate::output::Output;
use crate::selection::Selector;

struct Sampling<'a> {
    selector: Selector<'a>,
    study: Study,
    selected: u64,
}

pub(crate) fn bits(Bits { files, capture, draft, selection }: &Bits) -> Result<(), Failure> {
    let catalog = capture.edition.catalog(Format::Text);
    let (selector, mut study) = (Selector::new(selection, &catalog, true)?, Study::new());
    let inputs = capture.open(&files.paths, catalog.edition, false)?;
    let inputs = inputs.map_dissector(|dissector| study.prepare(dissector));
    let mut sampling = Sampling { selector, study, selected: 0 };
    let (_, outcome) = inputs.read(&mut sampling, false);

    let Sampling { selector, study, selected } = sampling;
    let (left_out, reports, output) = (study.left_out(), study.finish(), Output::new());
    selector.tell();
    if reports.is_empty() && selected > 0 {
        tell(NO_BODIES);
    }
    if left_out > 0 {
        tell(format_args!(
            "{left_out} samples are left out, as only {STUDIED_MESSAGES} messages are studied at once"
        ));
    }
    let layouts = bits::draft(&reports);
    if layouts.is_empty() && !reports.is_empty() {
        tell("there is no draft, since --layouts cannot declare a message of this kind");
    }
    let shown = reports.iter().filter(|_| !draft).map(|it| Text(it, output.palette).to_string());
    let text: String = shown.chain([layouts]).collect();
    output.print(&text).and(outcome)
}

const NO_BODIES: &str = "the messages that passed the filters have no bits to study: they are \
    redacted, or their framing is lost. A shard's own UO packet needs its `length` in --layouts";

impl Listener for Sampling<'_> {
    fn finding(&mut self, finding: &Finding<'_>) {
        if self.selector.takes(finding) {
            self.selected += 1;
            self.study.add(finding);
        } else {
            self.study.pass_over(finding);
        }
    }
}
