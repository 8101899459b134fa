//! Cutting a run of bits that has the same length in every sample.

use std::collections::{BTreeSet, HashMap};

use gamewire_core::inspect::StructInfo;
use gamewire_core::layout::Stream;

use super::Kind;
use super::cost::{Column, signed};
use super::cut::Field;
use super::ids::{IdSet, KnownIds};
use super::samples::{Place, Samples};
use super::sequence;
use crate::Game;

/// The most samples that the cuts are weighed on.
const WEIGHED_SAMPLES: usize = 96;

/// How many bits cheaper an id has to be than a plain number. Small numbers are among most ids by chance.
const ID_MARGIN: f64 = 7.0;

#[derive(Clone, Copy)]
enum Reading<'a> {
    Unsigned,
    Signed,
    Float,
    Id(&'a IdSet),
}

/// The fields of the `span` bits that lie ahead. They may end up to `spare` bits early.
pub(super) fn cut(
    places: &[Place<'_>],
    span: usize,
    spare: usize,
    samples: &Samples,
    ids: &KnownIds,
) -> Vec<Field> {
    let weighed = distinct(places, span);
    let (previous, float_margin) = (sequence::previous(&weighed), float_margin(samples.game));
    // For each bit, the cheapest cut up to it, with its last field's width and reading.
    let mut best = vec![(f64::INFINITY, 0, Reading::Unsigned); span + 1];
    best[0].0 = 0.0;
    for start in 0..span {
        let so_far = best[start].0;
        for width in
            widths(samples.stream).filter(|width| so_far.is_finite() && start + width <= span)
        {
            let values: Vec<u64> = weighed.iter().map(|place| place.uint(start, width)).collect();
            let column = Column::new(&values, &previous, width as u32);
            let (cost, reading) =
                cheapest(&column, float_margin, ids.of_width(samples.game.name, width));
            let cost = so_far + cost + rarity(width, samples.stream, weighed.len());
            if cost < best[start + width].0 {
                best[start + width] = (cost, width, reading);
            }
        }
    }
    let ends = (span - spare..=span).rev();
    let mut end = ends.min_by(|&a, &b| best[a].0.total_cmp(&best[b].0)).unwrap_or(span);
    let mut fields = Vec::new();
    while let (_, width @ 1.., reading) = best[end] {
        end -= width;
        fields.push((end, width, reading));
    }
    fields.reverse();

    let is_zero = |&(start, width, _): &(usize, usize, Reading<'_>)| {
        width.is_multiple_of(8) && places.iter().all(|place| place.uint(start, width) == 0)
    };
    let runs = fields.chunk_by(|a, b| is_zero(a) && is_zero(b));
    runs.map(|run| match *run {
        [(start, width, reading)] => describe(places, start, width, reading),
        _ => zeros(places, run.iter().map(|field| field.1).sum()),
    })
    .collect()
}

/// Nothing tells where the fields in a run of zeros end, so it is left whole.
fn zeros(places: &[Place<'_>], bits: usize) -> Field {
    let (notation, evidence) = (format!("bytes{}", bits / 8), "always zeros".to_owned());
    Field { kind: Kind::Unknown, notation, evidence, lengths: vec![bits; places.len()] }
}

/// Some samples from all over the input that differ in the bits ahead. A repeat is no more evidence.
fn distinct<'a>(places: &[Place<'a>], span: usize) -> Vec<Place<'a>> {
    let mut seen = BTreeSet::new();
    let ahead = |place: &Place<'_>| -> Vec<u64> {
        (0..span).step_by(64).map(|start| place.uint(start, (span - start).min(64))).collect()
    };
    let all: Vec<Place<'a>> =
        places.iter().filter(|place| seen.insert(ahead(place))).copied().collect();
    all.iter().step_by(all.len().div_ceil(WEIGHED_SAMPLES).max(1)).copied().collect()
}

fn widths(stream: Stream) -> impl Iterator<Item = usize> {
    let most_odd = match stream {
        Stream::Little | Stream::Big => 0,
        Stream::Msb0 => 7,
        Stream::Lsb0 => 31,
    };
    (1..=most_odd).filter(|width| !matches!(width, 8 | 16)).chain([8, 16, 32, 64])
}

/// What it costs to say that the next field has this width.
///
/// No description fits real values exactly, and some odd cut always gains a little on each sample from
/// that. So an odd width has to gain more the more samples there are.
fn rarity(width: usize, stream: Stream, samples: usize) -> f64 {
    let (once, each) = match (width, stream) {
        (32, _) => (3.0, 0.0),
        (8 | 16, Stream::Lsb0) => (6.0, 0.5),
        (8 | 16, _) => (3.5, 0.0),
        (1, _) => (5.0, 0.25),
        (64, _) => (9.0, 3.0),
        (_, Stream::Lsb0) => (8.0, 0.75),
        _ => (14.0, 1.0),
    };
    once + each * samples as f64
}

/// How many bits cheaper a float has to be than an integer. In a game that is known to have none, it
/// takes much to believe in one.
fn float_margin(game: &Game) -> f64 {
    let declared = game.messages().into_iter().filter_map(|entry| entry.shape.as_struct());
    let has_floats =
        declared.flat_map(StructInfo::fields).any(|field| field.shape().name() == "f32");
    if has_floats { 0.0 } else { 48.0 }
}

fn cheapest<'a>(
    column: &Column,
    float_margin: f64,
    ids: impl Iterator<Item = &'a IdSet>,
) -> (f64, Reading<'a>) {
    let ids = ids.map(|set| (column.as_ids(set).map(|cost| cost + ID_MARGIN), Reading::Id(set)));
    let others = [
        (column.as_signed().map(|cost| cost + 4.0), Reading::Signed),
        (column.as_float().map(|cost| cost + float_margin), Reading::Float),
    ];
    let possible =
        others.into_iter().chain(ids).filter_map(|(cost, reading)| Some((cost?, reading)));
    possible.fold((column.as_unsigned(), Reading::Unsigned), |best, other| {
        if other.0 < best.0 { other } else { best }
    })
}

fn describe(places: &[Place<'_>], start: usize, width: usize, reading: Reading<'_>) -> Field {
    let values: Vec<u64> = places.iter().map(|place| place.uint(start, width)).collect();
    let unsigned = || range(values.iter().copied(), |value| value.to_string());
    let notation = if width == 1 { "flag".to_owned() } else { format!("u{width}") };
    let (kind, notation, evidence) = match reading {
        Reading::Float => {
            let floats = values.iter().map(|&value| f32::from_bits(value as u32));
            (Kind::Float, "f32".to_owned(), range(floats, |value| format!("{value:?}")))
        }
        Reading::Signed => {
            let numbers = values.iter().map(|&value| signed(value, width as u32));
            (Kind::Unknown, format!("i{width}"), range(numbers, |value| value.to_string()))
        }
        Reading::Id(IdSet { source: (message, field), .. }) => {
            (Kind::Id, notation, format!("{}; as in {message}.{field}", unsigned()))
        }
        Reading::Unsigned => match sequence::pace(places, &values, width as u32) {
            Some((kind, pace)) => (kind, notation, format!("{}; {pace}", unsigned())),
            None => (Kind::Unknown, notation, unsigned()),
        },
    };
    Field { kind, notation, evidence, lengths: vec![width; places.len()] }
}

/// Words for some values: all of them if they are few.
fn range<T: Copy + PartialOrd>(
    values: impl Iterator<Item = T>,
    show: impl Fn(T) -> String,
) -> String {
    const LISTED: usize = 4;
    let by_text: HashMap<String, T> = values.map(|value| (show(value), value)).collect();
    let mut sorted: Vec<(String, T)> =
        by_text.into_iter().filter(|it| it.1.partial_cmp(&it.1).is_some()).collect();
    sorted.sort_by(|a, b| {
        a.1.partial_cmp(&b.1).unwrap_or(std::cmp::Ordering::Equal).then(a.0.cmp(&b.0))
    });
    let texts: Vec<String> = sorted.into_iter().map(|(text, _)| text).collect();
    match &texts[..] {
        [only] => format!("always {only}"),
        [first, .., last] if texts.len() > LISTED => {
            format!("{} values, {first} to {last}", texts.len())
        }
        _ => texts.join(", "),
    }
}
