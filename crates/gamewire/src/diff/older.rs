//! Reads stored records of a later edition as an earlier one has them.

use std::ptr;

use foldhash::HashMap;
use gamewire_core::inspect::StructInfo;
use gamewire_core::protocol::Item;
use gamewire_core::record::Record;

use crate::engine::Outlet;
use crate::{Content, Direction, Dissector, Edition, Finding, GAMES, OwnedFinding, Source, games};

/// A message's fields, and the first edition that has them.
type Declaration = (&'static StructInfo, Edition);

#[derive(Debug)]
pub(super) struct Older<'a> {
    dissector: &'a Dissector,
    /// The declarations that edition 1 lacks, by protocol, direction and name.
    later: HashMap<(&'static str, Direction, &'static str), Vec<Declaration>>,
}

pub(super) enum Outcome {
    /// The dissector's edition has it as it is.
    Unchanged,
    /// That edition has this in its place.
    Replaced(OwnedFinding),
    /// That edition has this in its place, and none of the records inside it.
    Closed(OwnedFinding),
    /// It has no form in that edition, for this reason.
    Failed(String),
}

impl<'a> Older<'a> {
    pub(super) fn new(dissector: &'a Dissector) -> Self {
        let mut later: HashMap<_, Vec<_>> = HashMap::default();
        for game in GAMES {
            let entries = game.with_edition(Edition::LATEST).messages();
            for entry in entries.iter().filter(|entry| entry.since > Edition::V1) {
                let ways = Direction::BOTH.into_iter();
                for direction in ways.filter(|&way| entry.direction.is_none_or(|own| own == way)) {
                    let known = later.entry((game.name, direction, entry.name)).or_default();
                    known.extend(entry.shape.as_struct().map(|info| (info, entry.since)));
                }
            }
        }
        Self { dissector, later }
    }

    /// The edition that a finding counts as, once it has been [read](Self::read).
    pub(super) fn edition_of(&self, finding: &Finding<'_>) -> Edition {
        let own = match finding.source {
            Source::Bytes => finding.edition,
            _ => finding.edition.max(self.since(finding)),
        };
        own.min(self.dissector.edition)
    }

    pub(super) fn read(&self, finding: &Finding<'_>) -> Outcome {
        let edition = self.dissector.edition;
        if finding.source == Source::Bytes || edition == Edition::LATEST {
            return Outcome::Unchanged;
        }
        let is_later = finding.edition > edition;
        let failure = |name: &str| {
            Outcome::Failed(format!(
                "a record of {name:?} cannot be read under edition {edition}, and is compared as it is"
            ))
        };
        match finding.content {
            Content::Message(item, _) if self.since(finding) > edition => record_of(finding, item)
                .and_then(|record| self.decode_anew(finding, &record))
                .map_or_else(|| failure(item.name()), Outcome::Replaced),
            Content::Message(item, _) if is_later && is_typed_after(item, edition) => {
                self.with_older_role(finding, item).map_or(Outcome::Unchanged, Outcome::Closed)
            }
            // Bytes that do not fit a later layout are sound where they have none.
            Content::Error(error) if is_later => {
                match error.message().filter(|it| self.is_later(finding, it)) {
                    Some(name) if finding.is_redacted() => failure(name),
                    Some(_) => self
                        .decode_anew(finding, &Record::malformed(finding.data))
                        .map_or(Outcome::Unchanged, Outcome::Replaced),
                    None => Outcome::Unchanged,
                }
            }
            _ => Outcome::Unchanged,
        }
    }

    fn declarations(&self, finding: &Finding<'_>, name: &'static str) -> &[Declaration] {
        let route = finding.game.zip(finding.direction);
        let known =
            route.and_then(|(game, direction)| self.later.get(&(game.name, direction, name)));
        known.map_or(&[], Vec::as_slice)
    }

    fn is_later(&self, finding: &Finding<'_>, name: &'static str) -> bool {
        self.declarations(finding, name).iter().any(|&(_, since)| since > self.dissector.edition)
    }

    /// The first edition that has a message's declaration. A name does not tell, since the opaque
    /// form may have the same.
    fn since(&self, finding: &Finding<'_>) -> Edition {
        let declared = finding.item().and_then(|item| {
            let mut known = self.declarations(finding, item.name()).iter();
            known.find(|(info, _)| ptr::eq(*info, item.parts().1.info()))
        });
        declared.map_or(Edition::V1, |&(_, since)| since)
    }

    /// The one message that a record's bytes are, at the first inner layer that has it alone.
    fn decode_anew(&self, finding: &Finding<'_>, record: &Record) -> Option<OwnedFinding> {
        let (game, direction) = finding.game.zip(finding.direction)?;
        let (engine, edition) =
            (&self.dissector.engines[games::index_of(game)], self.dissector.edition);
        let mut layers = game.layers().into_iter().skip(1).filter(|layer| layer.suits(direction));
        layers.find_map(|layer| {
            let bytes = engine.encode(layer.name, direction, std::slice::from_ref(record)).ok()?;
            let mut found = Vec::new();
            let sink = &mut |event: gamewire_core::Event<'_, dyn Item>| {
                found.push(Finding { content: event.content, edition, ..*finding }.into_owned());
            };
            let overlay = self.dissector.layouts.of(game);
            engine.decode(
                layer.name,
                &bytes,
                Outlet { direction, traced: false, traces_values: false, edition, overlay, sink },
            );
            found.pop().filter(|last| found.is_empty() && last.as_finding().item().is_some())
        })
    }

    /// A message that only wraps others in a later edition says something itself in this one.
    fn with_older_role(&self, finding: &Finding<'_>, item: &dyn Item) -> Option<OwnedFinding> {
        let (game, direction) = finding.game.zip(finding.direction)?;
        let edition = self.dissector.edition;
        let record = Record::of(item.name(), item.parts().1).with_edition(edition);
        let (_, role) = game.item_of(&record, direction).ok()?;
        Some(Finding { content: Content::Message(item, role), edition, ..*finding }.into_owned())
    }
}

/// A record that encodes. Where a mask does not fit its field, it has a placeholder, which ends up in
/// opaque bytes that are not compared.
fn record_of(finding: &Finding<'_>, item: &dyn Item) -> Option<Record> {
    let of =
        |item: &dyn Item| Record::of(item.name(), item.parts().1).with_edition(Edition::LATEST);
    if !finding.is_redacted() {
        return Some(of(item));
    }
    let (parsed, _) = finding.game?.item_of(&of(item).redacted(), finding.direction?).ok()?;
    Some(of(&*parsed))
}

fn is_typed_after(item: &dyn Item, edition: Edition) -> bool {
    item.typed_since().is_some_and(|since| since > edition)
}
