//! Finds each connection's counterpart on the other side, by what it says.

use std::cmp::{Ordering, Reverse};
use std::collections::VecDeque;
use std::hash::Hash;

use foldhash::HashMap;

use super::align::Pair;
use super::conversation::Ends;
use super::key::{Key, hash};
use crate::limits::WEIGHED_CONNECTION_PAIRS;

/// About the most samples that are looked at in all, and the fewest that stand for a connection.
const MOST_SAMPLES: usize = 1 << 26;
const FEWEST_SAMPLES: usize = 32;

/// The likeness of two samples that are the same.
const WHOLE: u64 = 1 << 32;

/// What one connection says.
pub(super) struct Talk {
    pub(super) ends: Ends,
    /// By direction.
    pub(super) keys: [Vec<Key>; 2],
}

/// Every index of both. Connections that have no kind of message in common are never partners.
pub(super) fn pair(a: &[Talk], b: &[Talk]) -> Vec<Pair> {
    let mut pairing = Pairing { pairs: Vec::new(), left: [a, b].map(|it| (0..it.len()).collect()) };
    let contents: [Vec<u64>; 2] = [a, b].map(|talks| talks.iter().map(Talk::content).collect());
    // Addresses only choose among connections that say the same.
    pairing.take_equal(|side, index| (contents[side][index], [a, b][side][index].ends));
    pairing.take_equal(|side, index| contents[side][index]);
    pairing.take_likest([a, b]);
    let Pairing { mut pairs, left: [only_a, only_b] } = pairing;
    pairs.extend(only_a.into_iter().map(|index| [Some(index), None]));
    pairs.extend(only_b.into_iter().map(|index| [None, Some(index)]));
    pairs
}

struct Pairing {
    pairs: Vec<Pair>,
    /// The connections of each side that have no partner yet.
    left: [Vec<usize>; 2],
}

impl Pairing {
    fn take_equal<K: Eq + Hash>(&mut self, key: impl Fn(usize, usize) -> K) {
        let mut waiting: HashMap<K, VecDeque<usize>> = HashMap::default();
        for &b in &self.left[1] {
            waiting.entry(key(1, b)).or_default().push_back(b);
        }
        self.left[0].retain(|&a| {
            let partner = waiting.get_mut(&key(0, a)).and_then(VecDeque::pop_front);
            self.pairs.extend(partner.map(|b| [Some(a), Some(b)]));
            partner.is_none()
        });
        self.left[1] = waiting.into_values().flatten().collect();
        self.left[1].sort_unstable();
    }

    fn take_likest(&mut self, talks: [&[Talk]; 2]) {
        let [a_len, b_len] = self.left.each_ref().map(Vec::len);
        if a_len == 0 || b_len == 0 {
            return;
        }
        let reach = (WEIGHED_CONNECTION_PAIRS / a_len).clamp(1, b_len);
        let size = (MOST_SAMPLES / (a_len * reach)).max(FEWEST_SAMPLES);
        let [samples_a, samples_b]: [Vec<Samples>; 2] = [0, 1].map(|side| {
            self.left[side].iter().map(|&index| Samples::of(&talks[side][index], size)).collect()
        });
        let mut candidates = Vec::new();
        for (a, own) in samples_a.iter().enumerate() {
            let facing = (a as u64 * b_len as u64 / a_len as u64) as usize;
            let first = facing.saturating_sub(reach / 2).min(b_len - reach);
            for (b, other) in samples_b.iter().enumerate().skip(first).take(reach) {
                let likeness = own.likeness(other);
                candidates.extend((likeness > 0).then_some((
                    Reverse(likeness),
                    facing.abs_diff(b),
                    a,
                    b,
                )));
            }
        }
        candidates.sort_unstable();
        let mut left: [Vec<Option<usize>>; 2] =
            self.left.each_ref().map(|side| side.iter().copied().map(Some).collect());
        for (_, _, a, b) in candidates {
            if left[0][a].is_some() && left[1][b].is_some() {
                self.pairs.push([left[0][a].take(), left[1][b].take()]);
            }
        }
        self.left = left.map(|side| side.into_iter().flatten().collect());
    }
}

impl Talk {
    fn content(&self) -> u64 {
        let of = |keys: &Vec<Key>| keys.iter().fold(0, |sum, key| hash((sum, key.content)));
        hash(self.keys.each_ref().map(of))
    }
}

/// The lowest hashes of a connection's messages: those are the same ones wherever they occur.
struct Samples {
    contents: Vec<u64>,
    kinds: Vec<u64>,
}

impl Samples {
    fn of(talk: &Talk, size: usize) -> Self {
        let lowest = |token: fn(&Key) -> u64| {
            let mut counts: HashMap<(usize, u64), usize> = HashMap::default();
            let mut hashes = Vec::new();
            for (direction, keys) in talk.keys.iter().enumerate() {
                for key in keys {
                    // Each repeat has a hash of its own, so that it matters how often a thing is said.
                    let count = counts.entry((direction, token(key))).or_default();
                    *count += 1;
                    hashes.push(hash((direction, token(key), *count)));
                }
            }
            hashes.sort_unstable();
            hashes[..size.min(hashes.len())].to_vec()
        };
        Self { contents: lowest(|key| key.content), kinds: lowest(|key| key.kind) }
    }

    fn likeness(&self, other: &Self) -> u64 {
        2 * share(&self.contents, &other.contents) + share(&self.kinds, &other.kinds)
    }
}

/// How much of all that two sorted lists hold is in both.
fn share(a: &[u64], b: &[u64]) -> u64 {
    let (mut own, mut other, mut common) = (0, 0, 0);
    while own < a.len() && other < b.len() {
        let order = a[own].cmp(&b[other]);
        own += usize::from(order != Ordering::Greater);
        other += usize::from(order != Ordering::Less);
        common += usize::from(order == Ordering::Equal);
    }
    common as u64 * WHOLE / (a.len() + b.len() - common).max(1) as u64
}
