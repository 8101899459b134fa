//! Finding a count that explains why the samples differ in length.

use std::collections::BTreeSet;

use gamewire_core::layout::Stream;

use super::Kind;
use super::cut::Field;
use super::samples::Place;

/// Any two lengths lie on a line, so it takes a third to show a count.
const TELLING_LENGTHS: usize = 3;

/// The first count within `span` bits with its elements, and how far ahead it starts. The lengths may be
/// off by `spare` bits.
pub(super) fn find(places: &[Place<'_>], span: usize, spare: usize) -> Option<(usize, Field)> {
    if places.iter().map(Place::left).collect::<BTreeSet<_>>().len() < TELLING_LENGTHS {
        return None;
    }
    let stream = places.first()?.stream;
    let odd_widths = (2..16).filter(|&width| stream == Stream::Lsb0 && width != 8);
    let widths: Vec<usize> = [32, 16, 8].into_iter().chain(odd_widths).collect();
    let offsets = (0..span).step_by(if stream.is_bytes() { 8 } else { 1 });
    let found = offsets.flat_map(|offset| {
        let fitting = widths.iter().filter(move |&width| offset + width <= span);
        fitting.filter_map(move |&width| Some((offset, list_at(places, offset, width, spare)?)))
    });
    // Zeros in front of a count make it look like a multiple of itself, with smaller elements.
    found.min_by_key(|(_, (largest, _))| *largest).map(|(offset, (_, field))| (offset, field))
}

/// The largest count, and the list.
fn list_at(
    places: &[Place<'_>],
    offset: usize,
    width: usize,
    spare: usize,
) -> Option<(usize, Field)> {
    let count_of = |place: &Place<'_>| place.uint(offset, width) as usize;
    let (shortest, longest) =
        (places.iter().min_by_key(|it| it.left())?, places.iter().max_by_key(|it| it.left())?);
    let more = count_of(longest).checked_sub(count_of(shortest)).filter(|&more| more > 0)?;
    let estimate = (longest.left() - shortest.left()) / more;
    let explains = |size: usize| {
        let others = |place: &Place<'_>| {
            place.left().checked_sub(offset + width + count_of(place).checked_mul(size)?)
        };
        let others: Option<Vec<usize>> = places.iter().map(others).collect();
        others.is_some_and(|all| {
            all.iter()
                .max()
                .zip(all.iter().min())
                .is_some_and(|(most, least)| most - least <= spare)
        })
    };
    let size = [estimate, estimate + 1].into_iter().find(|&size| size > 0 && explains(size))?;
    let element = match (size, size.is_multiple_of(8)) {
        (8, _) => "bytes".to_owned(),
        (_, false) if shortest.stream.is_bytes() => return None,
        (..=64, _) => format!("u{size}"),
        (_, true) => format!("bytes{}", size / 8),
        _ => return None,
    };
    let field = Field {
        kind: Kind::List,
        notation: format!("{element}[u{width}]"),
        evidence: format!(
            "a count of {} to {}, and {size} bits more for each",
            count_of(shortest),
            count_of(longest)
        ),
        lengths: places.iter().map(|place| width + count_of(place) * size).collect(),
    };
    Some((count_of(longest), field))
}
