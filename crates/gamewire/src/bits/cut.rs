//! From samples to guesses: runs of fixed fields, between the texts and lists that shift what follows.

use super::ids::KnownIds;
use super::samples::{Place, Samples};
use super::{Guess, Kind, fixed, lists, texts};

/// A field that is yet to be given its place.
pub(super) struct Field {
    pub(super) kind: Kind,
    pub(super) notation: String,
    pub(super) evidence: String,
    /// Its bits in each sample.
    pub(super) lengths: Vec<usize>,
}

pub(super) fn into_fields(samples: &Samples, ids: &KnownIds) -> Vec<Guess> {
    let stream = samples.stream;
    let places = samples.kept().map(|sample| Place { sample, stream, at: 0 }).collect();
    let mut cut = Cut { places, guesses: Vec::new() };
    let spare = if samples.may_have_fill { 7 } else { 0 };
    loop {
        let span = cut.places.iter().map(|place| place.kept_from(0).len()).min().unwrap_or(0);
        let shifting = texts::find(&cut.places, span, samples.game.grammar)
            .or_else(|| lists::find(&cut.places, span, spare));
        let (span, spare) = match &shifting {
            Some((offset, _)) => (*offset, 0),
            None => (
                span,
                (0..=spare.min(span)).rev().find(|&it| cut.is_fill(span - it, spare)).unwrap_or(0),
            ),
        };
        fixed::cut(&cut.places, span, spare, samples, ids).into_iter().for_each(|it| cut.add(it));
        let Some((_, field)) = shifting else { break };
        cut.add(field);
    }
    if !cut.is_fill(0, spare) {
        let lengths: Vec<usize> = cut.places.iter().map(Place::left).collect();
        let (least, most) =
            (lengths.iter().min().unwrap_or(&0), lengths.iter().max().unwrap_or(&0));
        let evidence =
            if least == most { format!("{most} bits") } else { format!("{least} to {most} bits") };
        cut.add(Field { kind: Kind::Rest, notation: "rest".to_owned(), evidence, lengths });
    }
    cut.guesses
}

struct Cut<'a> {
    places: Vec<Place<'a>>,
    guesses: Vec<Guess>,
}

impl Cut<'_> {
    /// Whether every sample has at most `spare` bits from this far ahead on, and those are zeros.
    fn is_fill(&self, offset: usize, spare: usize) -> bool {
        self.places.iter().all(|place| {
            let left = place.left().saturating_sub(offset);
            left <= spare && place.kept_from(offset).len() == left && place.uint(offset, left) == 0
        })
    }

    fn add(&mut self, Field { kind, notation, evidence, lengths }: Field) {
        let before: Vec<usize> = self.places.iter().map(|place| place.at).collect();
        self.places.iter_mut().zip(lengths).for_each(|(place, length)| place.at += length);
        let mut all = before.into_iter().zip(&self.places).map(|(start, place)| start..place.at);
        let bits = all.next().unwrap_or_default();
        let (is_fixed, name) =
            (all.all(|own| own == bits), format!("{}_{}", kind.name(), self.guesses.len()));
        self.guesses.push(Guess { kind, bits, is_fixed, name, notation, evidence });
    }
}
