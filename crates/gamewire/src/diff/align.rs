//! Finds the partners in two sequences, so that few are left over or changed.
//!
//! Myers' algorithm finds the way, in a time that its heuristics bound. But it knows only what is
//! equal, and in a run of like messages it may explain one change as a loss here and an addition
//! there. So the cheapest alignment near its way is taken, in which a change is one step.

use std::convert::Infallible;
use std::ops::Range;

use similar::algorithms::{DiffHook, myers};

use super::key::{Key, SKETCHED_VALUES};

/// The cost of a key with no partner. A change costs a little more, by how much has changed, and so
/// two changes never stand in for one loss and one addition.
const LONE: u64 = 2 * SKETCHED_VALUES as u64;

/// How far the search strays from the way that guides it, in both sequences.
const MOST_SLACK: usize = 32;

/// About the most cells that one search looks at. Each takes a byte.
const MOST_CELLS: usize = 1 << 26;

/// The indices of two partners, or that of a key which has none.
pub(super) type Pair = [Option<usize>; 2];

/// Indices that match, in order.
type Guide = Vec<(usize, usize)>;

/// Every index of both, in order.
pub(super) fn align(a: &[Key], b: &[Key]) -> Vec<Pair> {
    let start = a.iter().zip(b).take_while(|(a, b)| a.content == b.content).count();
    let (a, b) = (&a[start..], &b[start..]);
    let (_, rest) = if a.len().min(b.len()) <= MOST_SLACK {
        cheapest(a, b, &vec![0..b.len() + 1; a.len() + 1])
    } else {
        // One chance match far off can mislead the first guide, and many of one kind the second.
        let [first, second] = [by_content(a, b), matches(a, b, |key| key.kind)]
            .map(|guide| cheapest(a, b, &corridor(&guide, a.len(), b.len())));
        if first.0 <= second.0 { first } else { second }
    };
    let rest = rest.into_iter().map(|pair| pair.map(|index| Some(index? + start)));
    (0..start).map(|index| [Some(index); 2]).chain(rest).collect()
}

fn matches(a: &[Key], b: &[Key], token: fn(&Key) -> u64) -> Guide {
    struct Matches(Guide);

    impl DiffHook for Matches {
        type Error = Infallible;

        fn equal(&mut self, a: usize, b: usize, count: usize) -> Result<(), Infallible> {
            self.0.extend((a..a + count).zip(b..));
            Ok(())
        }
    }

    let [a, b]: [Vec<u64>; 2] = [a, b].map(|keys| keys.iter().map(token).collect());
    let mut matches = Matches(Vec::new());
    let Ok(()) = myers::diff(&mut matches, &a, 0..a.len(), &b, 0..b.len());
    matches.0
}

/// The equal keys, and between them those of one kind.
fn by_content(a: &[Key], b: &[Key]) -> Guide {
    let (mut guide, mut from) = (Vec::new(), (0, 0));
    for to in matches(a, b, |key| key.content).into_iter().chain([(a.len(), b.len())]) {
        if from.0 < to.0 && from.1 < to.1 {
            let between = matches(&a[from.0..to.0], &b[from.1..to.1], |key| key.kind);
            guide.extend(between.into_iter().map(|(a, b)| (from.0 + a, from.1 + b)));
        }
        guide.push(to);
        from = (to.0 + 1, to.1 + 1);
    }
    guide.pop();
    guide
}

/// For each count of keys that are taken from `a`, the counts from `b` that are near the guide.
fn corridor(guide: &Guide, a_len: usize, b_len: usize) -> Vec<Range<usize>> {
    // How many of `b` the guide has passed when it takes each key of `a`.
    let mut passed = Vec::with_capacity(a_len + 1);
    for &(a, b) in guide.iter().chain(&[(a_len, b_len)]) {
        passed.resize(a + 1, b);
    }
    let slack = (MOST_CELLS / 2 / (a_len + b_len)).clamp(1, MOST_SLACK);
    let row = |taken: usize| {
        let first = taken.checked_sub(slack).map_or(0, |it| passed[it].saturating_sub(slack));
        first..b_len.min(passed[a_len.min(taken + slack)] + slack) + 1
    };
    (0..=a_len).map(row).collect()
}

#[derive(Clone, Copy)]
enum Step {
    OnlyA,
    OnlyB,
    Both,
}

/// The edit distance within the corridor's cells, and the pairs that give it.
fn cheapest(a: &[Key], b: &[Key], corridor: &[Range<usize>]) -> (u64, Vec<Pair>) {
    const UNREACHED: u64 = u64::MAX / 2;
    let mut steps = Vec::with_capacity(corridor.iter().map(Range::len).sum());
    let (mut above, mut costs, mut above_start) = (Vec::new(), Vec::new(), 0);
    for (row, columns) in corridor.iter().enumerate() {
        let cost_above = |column: usize| {
            above.get(column.wrapping_sub(above_start)).copied().unwrap_or(UNREACHED)
        };
        let mut left = UNREACHED;
        for column in columns.clone() {
            // Of equal ways, the one whose partners come earliest wins.
            let mut best = (if (row, column) == (0, 0) { 0 } else { left + LONE }, Step::OnlyB);
            if cost_above(column) + LONE < best.0 {
                best = (cost_above(column) + LONE, Step::OnlyA);
            }
            if row > 0 && column > 0 && a[row - 1].kind == b[column - 1].kind {
                let cost = cost_above(column - 1) + change_cost(&a[row - 1], &b[column - 1]);
                best = if cost < best.0 { (cost, Step::Both) } else { best };
            }
            left = best.0;
            costs.push(best.0);
            steps.push(best.1);
        }
        above.clear();
        (above, costs, above_start) = (costs, above, columns.start);
    }
    (above.last().copied().unwrap_or(0), trace_back(&steps, corridor, b.len()))
}

fn change_cost(a: &Key, b: &Key) -> u64 {
    if a.content == b.content { 0 } else { LONE + 1 + u64::from(a.distance(b)) }
}

fn trace_back(mut steps: &[Step], corridor: &[Range<usize>], b_len: usize) -> Vec<Pair> {
    let (mut pairs, mut column) = (Vec::new(), b_len);
    for (row, columns) in corridor.iter().enumerate().rev() {
        let own;
        (steps, own) = steps.split_at(steps.len() - columns.len());
        while (row, column) != (0, 0) {
            let step = own[column - columns.start];
            let (takes_a, takes_b) = (!matches!(step, Step::OnlyB), !matches!(step, Step::OnlyA));
            column -= usize::from(takes_b);
            pairs.push([takes_a.then(|| row - 1), takes_b.then_some(column)]);
            if takes_a {
                break;
            }
        }
    }
    pairs.reverse();
    pairs
}
