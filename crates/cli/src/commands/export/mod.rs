//! Records as a pcapng of exported PDUs, which Wireshark hands to its own JSON dissector.

mod destination;
mod packets;

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use gamewire::{Finding, Game, Interest, Listener, Origin};

use self::destination::Destination;
use self::packets::Packets;
use crate::arguments::{Export, Format};
use crate::edition::EditionHint;
use crate::failure::{Failure, tell};
use crate::press::Press;
use crate::privacy::Privacy;
use crate::selection::Selector;

struct Exporter<'a> {
    selector: Selector<'a>,
    hint: EditionHint,
    privacy: Privacy,
    press: Press<Packets, Destination>,
}

pub(crate) fn export(
    Export { paths, capture, force, redact, anonymise, names, selection }: &Export,
) -> Result<(), Failure> {
    let (output, paths) =
        paths.split_last().ok_or_else(|| Failure::Usage("name the file to write".to_owned()))?;
    let catalog = capture.edition.catalog(Format::Json);
    let (selector, input) =
        (Selector::new(selection, &catalog, true)?, capture.open(paths, catalog.edition, false)?);
    let destination = Destination::check(output, &input.paths, *force)?;
    let packets = Packets::new(*redact, *names);
    let cut_records = Arc::clone(&packets.cut_records);
    let (hint, privacy) = (EditionHint::new(&capture.edition), Privacy::new(*anonymise));
    privacy.screen_errors();
    let mut exporter = Exporter {
        selector,
        hint,
        privacy,
        press: Press::new(packets, destination, Vec::new(), !anonymise),
    };
    let (_, outcome) = input.read(&mut exporter, output == "-");
    let Exporter { selector, hint, privacy, press } = exporter;
    let written = press.finish();
    privacy.tell();
    hint.tell();
    selector.tell();
    if let count @ 1.. = cut_records.load(Ordering::Relaxed) {
        tell(format_args!("records cut to the 256 KiB that Wireshark allows a packet: {count}"));
    }
    let destination = written?;
    outcome.and_then(|()| destination.finish())
}

impl Listener for Exporter<'_> {
    fn finding(&mut self, finding: &Finding<'_>) {
        if self.selector.takes(finding) {
            self.hint.watch(finding);
            self.privacy.show(finding, |finding| self.press.print(finding));
        } else {
            self.privacy.pass_over(finding);
        }
    }

    fn interest(&mut self, game: &'static Game, origin: &Origin) -> Interest {
        self.privacy.raised(self.selector.lack_of_interest(game, origin).unwrap_or(Interest::All))
    }

    fn before_read(&mut self) -> ControlFlow<()> {
        self.press.flush()
    }
}
