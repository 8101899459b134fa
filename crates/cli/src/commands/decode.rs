//! The records of some hex.

use gamewire::gamewire_core::inspect::View;
use gamewire::{Codec, Content, Direction, Edition, Role};

use crate::arguments::{Decode, Layer, RecordFormat};
use crate::edition::EditionHint;
use crate::failure::{Failure, tell};
use crate::pasted::pasted_bytes;
use crate::printer::Printer;

/// More is not decoded again and again, for the sake of a hint.
const RETRIED_BYTES: usize = 256 << 10;
const MOST_HINTS: usize = 3;

pub(crate) fn decode(Decode { layer, hex, syntax, view }: &Decode) -> Result<(), Failure> {
    let codec = layer.codec(view.format.into())?.traced(view.needs_tracing());
    let mut printer = Printer::new(view, &layer.edition.catalog(view.format.into()), None, true)?;
    printer.privacy.screen_errors();
    let bytes = pasted_bytes(hex, *syntax)?;
    let (mut hint, mut is_malformed, mut is_opaque) =
        (EditionHint::new(&layer.edition), false, false);
    codec.decode(&bytes, |finding| {
        hint.watch(finding);
        is_malformed |= matches!(finding.content, Content::Error(_));
        is_opaque |= finding
            .item()
            .is_some_and(|it| it.parts().1.opaque_id().is_some() && it.typed_since().is_none());
        printer.print(finding);
    });
    printer.press.finish()?;
    printer.privacy.tell();
    hint.tell();
    let [given, reversed] = [codec.direction(), codec.direction().reversed()];
    let layers =
        codec.game().layers().into_iter().map(|layer| layer.name).filter(|&it| it != codec.layer());
    let towards = |direction: Direction| layers.clone().map(move |layer| (layer, direction));
    let tell_of = |places: &mut dyn Iterator<Item = (&str, Direction)>| {
        tell_where_they_fit(&bytes, layer, places)
    };
    if is_malformed {
        // Two changes are a longer shot than one.
        let _ = tell_of(&mut [(codec.layer(), reversed)].into_iter().chain(towards(given)))
            || tell_of(&mut towards(reversed));
        return Err(Failure::Reported);
    }
    // The wrong direction often gives no error, but a message with no layout.
    if is_opaque && view.format == RecordFormat::Text {
        tell_of(&mut [(codec.layer(), reversed)].into_iter());
    }
    Ok(())
}

/// Names those of the layers and directions where the bytes decode, and tells whether there are any.
fn tell_where_they_fit(
    bytes: &[u8],
    given: &Layer,
    places: &mut dyn Iterator<Item = (&str, Direction)>,
) -> bool {
    let fits = places.filter(|_| bytes.len() <= RETRIED_BYTES).filter_map(|(layer, way)| {
        let codec = Codec::new(given.protocol.as_ref()?, way).ok()?.with_layer(layer).ok()?;
        let mut options = given.options.iter();
        let codec = options.try_fold(codec, |it, (key, value)| it.with_option(key, value)).ok()?;
        let name = first_message(&codec.with_edition(Edition::LATEST), bytes)?;
        Some(format!(
            "as a guess, try --layer {layer} --direction {way}: there these bytes decode, as {name}"
        ))
    });
    let hints: Vec<String> = fits.take(MOST_HINTS).collect();
    hints.iter().for_each(tell);
    !hints.is_empty()
}

/// The name of the first message, if the bytes are nothing but known messages with nothing left over.
/// Any bytes would pass for an opaque one.
fn first_message(codec: &Codec, bytes: &[u8]) -> Option<&'static str> {
    let (mut first, mut is_exact) = (None, true);
    codec.decode(bytes, |finding| match finding.content {
        Content::Message(item, Role::Payload) => {
            is_exact &= View::Struct(item.parts().1).is_exact();
            first.get_or_insert(item.name());
        }
        Content::Error(_) => is_exact = false,
        _ => {}
    });
    first.filter(|_| is_exact)
}
