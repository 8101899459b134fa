//! How many bits it takes to describe a column of values, if they are of one kind.
//!
//! Each description learns as it goes: a value, or a size of value, that has been seen is cheaper the next
//! time. So the kind that the values really are of is mostly the cheapest.

use std::collections::HashMap;

use super::ids::IdSet;

/// The exponents of floats that games use: from about a millionth to ten million.
const USUAL_EXPONENTS: std::ops::RangeInclusive<u32> = 107..=150;

/// The values of one candidate field, a sample each.
pub(super) struct Column {
    width: u32,
    /// Each value the first time that it comes, and the value before it in its connection.
    novel: Vec<(u64, Option<u64>)>,
    /// What it takes to tell which values are repeats, and of which.
    repeats: f64,
}

/// Counts how often each of a few classes has come.
struct Tally<const CLASSES: usize> {
    counts: [u16; CLASSES],
    total: u16,
}

impl<const CLASSES: usize> Tally<CLASSES> {
    /// How many samples the expectation counts for.
    const TRUST: f64 = 2.0;

    fn new() -> Self {
        Self { counts: [0; CLASSES], total: 0 }
    }

    /// The cost of one more of this class, whose chance was `expected` before any had been seen.
    fn add(&mut self, class: usize, expected: f64) -> f64 {
        let seen = f64::from(self.counts[class]) + Self::TRUST * expected;
        let cost = ((f64::from(self.total) + Self::TRUST) / seen).log2();
        (self.counts[class], self.total) = (self.counts[class] + 1, self.total + 1);
        cost
    }
}

/// Describes an integer by the number of its bits, and then those below the highest.
struct Magnitudes(Tally<65>, u32);

impl Magnitudes {
    fn add(&mut self, value: u64) -> f64 {
        let (length, width) = (u64::BITS - value.leading_zeros(), f64::from(self.1));
        // Half of all numbers in games are small, or else use their whole field.
        let small = 0.5_f64.powf(f64::from(length) / 4.0) * 0.08;
        let random = 0.5_f64.powf(width - f64::from(length.max(1) - 1));
        let expected = if length == 0 { 0.25 } else { small * 0.75 + 0.3 / width } + 0.15 * random;
        self.0.add(length as usize, expected.min(0.5)) + f64::from(length.saturating_sub(1))
    }
}

impl Column {
    /// `previous` has, for each sample, the index of the one before it in its connection.
    pub(super) fn new(values: &[u64], previous: &[Option<usize>], width: u32) -> Self {
        let (mut seen, mut novelty) = (HashMap::with_capacity(values.len()), Tally::<2>::new());
        let (mut novel, mut repeats) = (Vec::new(), 0.0);
        for (index, &value) in values.iter().enumerate() {
            let count: &mut u32 = seen.entry(value).or_default();
            if index > 0 {
                repeats += novelty.add((*count == 0).into(), 0.5);
            }
            match *count {
                0 => novel.push((value, previous[index].map(|before| values[before]))),
                count => repeats += (index as f64 / f64::from(count)).log2(),
            }
            *count += 1;
        }
        Self { width, novel, repeats }
    }

    pub(super) fn as_unsigned(&self) -> f64 {
        let mut magnitudes = Magnitudes(Tally::new(), self.width);
        let all_ones = u64::MAX >> (u64::BITS - self.width);
        // All ones is how many games say "none".
        self.cheapest(|value| {
            if value == all_ones { f64::from(self.width.min(5)) } else { magnitudes.add(value) }
        })
    }

    /// `None` unless a value is below zero.
    pub(super) fn as_signed(&self) -> Option<f64> {
        let mut magnitudes = Magnitudes(Tally::new(), self.width);
        let is_negative = |&(value, _): &(u64, _)| signed(value, self.width) < -1;
        self.novel
            .iter()
            .any(is_negative)
            .then(|| self.cheapest(|value| magnitudes.add(folded(value, self.width))))
    }

    /// `None` if over a fifth of the values are no usual floats, or all are zero.
    pub(super) fn as_float(&self) -> Option<f64> {
        let exponent = |value: u64| (value >> 23 & 0xff) as u32;
        let is_zero = |value: u64| value << 33 == 0;
        let others = self.novel.iter().filter(|it| !is_zero(it.0));
        let usual = others.clone().filter(|it| USUAL_EXPONENTS.contains(&exponent(it.0))).count();
        if self.width != 32 || usual == 0 || usual * 5 < others.count() * 4 {
            return None;
        }
        let (mut signs, mut exponents) = (Tally::<2>::new(), Tally::<256>::new());
        let mut precisions = Tally::<24>::new();
        Some(self.cheapest(|value| {
            if is_zero(value) {
                return exponents.add(0, 0.15);
            }
            // Most lie between a hundredth and ten thousand.
            let expected = match exponent(value) {
                120..=140 => 0.037,
                other if USUAL_EXPONENTS.contains(&other) => 0.003,
                _ => 0.0001,
            };
            // A round number, such as 87.5, has zeros at its low end.
            let precision = 23 - value.trailing_zeros().min(23);
            let (class, mantissa) =
                if precision <= 14 { (precision, precision.max(1) - 1) } else { (23, 23) };
            signs.add((value >> 31) as usize, if value >> 31 == 0 { 0.7 } else { 0.3 })
                + exponents.add(exponent(value) as usize, expected)
                + precisions.add(class as usize, if class == 23 { 0.55 } else { 0.03 })
                + f64::from(mantissa)
        }))
    }

    /// `None` unless nine in ten of the values that are not zero are among these ids.
    pub(super) fn as_ids(&self, ids: &IdSet) -> Option<f64> {
        let given = self.novel.iter().filter(|it| it.0 != 0);
        let (count, known) =
            (given.clone().count(), given.filter(|it| ids.values.contains(&it.0)).count());
        let of_one = (ids.values.len() as f64 + 1.0).log2();
        let of_strangers = (count - known) as f64 * f64::from(self.width + 4);
        (known > 0 && known * 10 >= count * 9)
            .then_some(self.repeats + self.novel.len() as f64 * of_one + of_strangers)
    }

    /// The cost of describing each new value by `alone`, or by its step from the one before, or by how
    /// that step differs from the last, whichever is least.
    fn cheapest(&self, mut alone: impl FnMut(u64) -> f64) -> f64 {
        let [mut steps, mut changes] = [(); 2].map(|()| Magnitudes(Tally::new(), self.width));
        let (mut plain, mut stepped, mut paced, mut last_step) = (0.0, 2.0, 4.0, 0);
        for &(value, before) in &self.novel {
            let (cost, step) = (alone(value), before.map(|before| value.wrapping_sub(before)));
            let change =
                step.map(|step| step.wrapping_sub(std::mem::replace(&mut last_step, step)));
            plain += cost;
            stepped += step.map_or(cost, |step| steps.add(folded(step, self.width)));
            paced += change.map_or(cost, |change| changes.add(folded(change, self.width)));
        }
        // Clocks have 32 bits. At other widths an even pace is mostly that of two fields together.
        self.repeats + f64::min(plain, stepped).min(if self.width == 32 { paced } else { plain })
    }
}

/// The low `width` bits of `word` in two's complement.
pub(super) fn signed(word: u64, width: u32) -> i64 {
    (word << (u64::BITS - width)).cast_signed() >> (u64::BITS - width)
}

/// A signed value as an unsigned one that is small if its distance from zero is.
fn folded(word: u64, width: u32) -> u64 {
    let value = signed(word, width);
    ((value << 1) ^ (value >> 63)).cast_unsigned()
}
