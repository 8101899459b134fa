//! Layouts for stored records, which have values and no bytes.

use gamewire_core::layout::Family;
use gamewire_core::record::Record;
use gamewire_core::{Content, Error, Role};

use crate::engine::Outlet;
use crate::games::index_of;
use crate::{Dissector, Finding, OwnedFinding, Source};

/// The error of a record, with a word on layouts if it may have been written with some.
pub(crate) fn with_hint(error: Error) -> Error {
    error.hinting_if_undeclared(" (a record written with `--layouts` needs that file)")
}

/// Encodes a stored message and decodes it again under the dissector's layouts. Gives `take` what comes
/// of that, or `stored` itself if no layout applies or fits.
pub(crate) fn read_again(
    dissector: &Dissector,
    stored: &Finding<'_>,
    take: &mut dyn FnMut(&Finding<'_>),
) {
    let families = stored.game.iter().flat_map(|game| game.grammar.families);
    let Some(found) = families.filter_map(|family| read_as(family, dissector, stored)).next()
    else {
        return take(stored);
    };
    let misfit = found.iter().find_map(|it| it.as_finding().redacted_error());
    if let Some(error) = misfit {
        let reason = format!("the record below does not fit its layout: {error}");
        take(&Finding { content: Content::Warning(&reason), data: &[], ..*stored });
        return take(stored);
    }
    for owned in &found {
        let Finding { content, body, .. } = owned.as_finding();
        take(&Finding { content, body, ..*stored });
    }
}

/// `None` unless the message is of this family, and has a layout or its body is wanted.
fn read_as(
    family: &Family,
    dissector: &Dissector,
    stored: &Finding<'_>,
) -> Option<Vec<OwnedFinding>> {
    let (game, direction) = (stored.game?, stored.direction?);
    let overlay = Some(dissector.layouts.of(game)?);
    if stored.source != Source::Record
        || !matches!(stored.content, Content::Message(_, Role::Payload))
    {
        return None;
    }
    let mut record = stored.event()?.to_record()?.at_depth(1);
    dissector.layouts.bind(game, direction, &mut record);
    let records = Record::nest(family.carrier.map(|carrier| carrier()).into_iter().chain([record]));
    let engine = &dissector.engines[index_of(game)];
    let bytes = engine.encode(family.layer, direction, &records.ok()?).ok()?;

    let mut found = Vec::new();
    let sink = &mut |event: gamewire_core::Event<'_, _>| {
        let is_carrier = family.carrier.is_some() && event.depth == 0 && event.error().is_none();
        found.extend((!is_carrier).then(|| Finding::new(None, game, event).into_owned()));
    };
    let outlet = Outlet {
        direction,
        traced: false,
        traces_values: false,
        edition: stored.edition,
        overlay,
        sink,
    };
    engine.decode(family.layer, &bytes, outlet);
    found.first()?.as_finding().body.is_some().then_some(found)
}
