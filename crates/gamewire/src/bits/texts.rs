//! Finding text, in the layouts that the game has for it.

use std::collections::BTreeSet;

use gamewire_core::inspect::View;
use gamewire_core::layout::{FieldType, Grammar};

use super::Kind;
use super::cut::Field;
use super::samples::Place;

/// How many bits cheaper than other bytes the texts have to be: about four small letters.
const TELLING_GAIN: f64 = 7.0;

/// What each text is charged for its length, so that many short ones do not add up to evidence.
const LENGTH_COST: f64 = 3.0;

/// How far behind the first place that reads as text a better one is looked for: the widest count.
const RIVAL_BITS: usize = 32;

/// The sizes that fields of text usually have, the likeliest first.
const USUAL_UNITS: [usize; 6] = [30, 32, 16, 60, 64, 128];

/// What one type reads at one place of all samples.
struct Reading {
    ty: &'static FieldType,
    offset: usize,
    /// Each sample's text, and its bits.
    texts: Vec<(String, usize)>,
    gain: f64,
}

/// The first text within `span` bits, and how far ahead it starts.
pub(super) fn find(places: &[Place<'_>], span: usize, grammar: &Grammar) -> Option<(usize, Field)> {
    let step = if places.first()?.stream.is_bytes() { 8 } else { 1 };
    let at = |offset: usize| {
        let types = grammar.types.iter().filter(|ty| ty.kind() == "text");
        types.filter_map(move |ty| read(places, offset, ty))
    };
    let first = (0..span).step_by(step).find(|&offset| at(offset).next().is_some())?;
    let rivals = (first..span.min(first + RIVAL_BITS)).step_by(step).flat_map(at);
    let best = rivals.reduce(|best, other| if other.gain > best.gain { other } else { best })?;

    let distinct: BTreeSet<&str> = best.texts.iter().map(|text| text.0.as_str()).collect();
    let example = best.texts.iter().map(|text| text.0.as_str()).find(|text| !text.is_empty())?;
    let example = View::Text(&example[..example.floor_char_boundary(40)]);
    let evidence = match distinct.len() {
        1 => format!("always {example}"),
        count => format!("{count} values, such as {example}"),
    };
    let (notation, lengths) = match padded(places, &best, grammar) {
        Some((notation, bits)) => (notation, vec![bits; places.len()]),
        None => (best.ty.name.to_owned(), best.texts.iter().map(|text| text.1).collect()),
    };
    Some((best.offset, Field { kind: Kind::Text, notation, evidence, lengths }))
}

fn read(places: &[Place<'_>], offset: usize, ty: &'static FieldType) -> Option<Reading> {
    let (mut texts, mut seen, mut gain) = (Vec::new(), BTreeSet::new(), 0.0);
    for place in places {
        let (value, end) =
            ty.value_in(place.stream, &place.sample.bytes, place.kept_from(offset))?;
        let (View::Text(text), bits) = (value.view(), end.checked_sub(place.at + offset)?) else {
            return None;
        };
        if seen.insert(text.to_owned()) {
            gain += gain_of(text, bits)?;
        }
        texts.push((text.to_owned(), bits));
    }
    // Of two types that read the same letters, the one that explains more bits is the better.
    let framing = texts.first()?.1 as f64 / 1e4;
    (gain >= TELLING_GAIN).then_some(Reading { ty, offset, texts, gain: gain + framing })
}

/// How many bits cheaper a text's letters are than bytes of other kinds. `None` if it is no text, or is
/// compressed, since any bits expand to letters.
fn gain_of(text: &str, bits: usize) -> Option<f64> {
    // UTF-16 gets no credit for its zeros, which small numbers have too.
    let gain = |letter: char| match letter {
        'a'..='z' | ' ' => Some(3.0),
        'A'..='Z' | '0'..='9' | '_' | '.' => Some(1.5),
        '!'..='~' | '\n' | '\r' | '\t' => Some(-0.5),
        '\u{410}'..='\u{44f}' => Some(3.0),
        _ if letter.is_control() || letter == char::REPLACEMENT_CHARACTER => None,
        _ => Some(-4.0),
    };
    let is_plain = bits.is_multiple_of(8) && bits >= text.chars().count() * 8;
    let of_length = if text.is_empty() { 0.0 } else { LENGTH_COST };
    Some(text.chars().map(gain).sum::<Option<f64>>().filter(|_| is_plain)? - of_length)
}

/// The type and the bits of a field of a usual size, if zeros fill that up behind every text.
fn padded(places: &[Place<'_>], reading: &Reading, grammar: &Grammar) -> Option<(String, usize)> {
    let (text, bits) = reading.texts.iter().max_by_key(|text| text.1)?;
    let unit = bits / (text.chars().count() + 1);
    let ty = grammar.padded_texts.get([8, 16].into_iter().position(|bits| bits == unit)?)?;
    let starts_with_letter = |(place, text): (&Place<'_>, &(String, usize))| {
        place.uint(reading.offset, unit) == text.0.chars().next().map_or(0, u64::from)
    };
    let is_filled = |size: usize| {
        places.iter().zip(&reading.texts).all(|(place, (_, bits))| {
            place.kept_from(reading.offset).len() >= size
                && (*bits..size).step_by(8).all(|at| place.uint(reading.offset + at, 8) == 0)
        })
    };
    let has_no_count = places.iter().zip(&reading.texts).all(starts_with_letter);
    let fits =
        |&units: &usize| has_no_count && units * unit >= bits + 2 * unit && is_filled(units * unit);
    let units = USUAL_UNITS.into_iter().find(fits)?;
    Some((format!("{}{units}", ty.name), units * unit))
}
