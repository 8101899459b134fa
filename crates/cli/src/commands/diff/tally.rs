//! The differences summed up by message, which shows what is worth an `--ignore`.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use gamewire::diff::{Comparison, Kind};

/// How many of a message's changed fields are named.
const MOST_PATHS: usize = 4;

#[derive(Default)]
pub(super) struct Tally {
    pub(super) total: Counts,
    /// By protocol, direction and name.
    messages: BTreeMap<[&'static str; 3], (Counts, BTreeMap<String, usize>)>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Counts {
    changed: usize,
    only_a: usize,
    only_b: usize,
}

impl Tally {
    pub(super) fn of(comparison: &Comparison<'_>) -> Self {
        let mut tally = Self::default();
        for it in comparison.differences() {
            let key = [it.game().name, it.direction().name(), it.message()];
            let (counts, paths) = tally.messages.entry(key).or_default();
            counts.add(it.kind());
            tally.total.add(it.kind());
            for change in it.changes() {
                *paths.entry(without_indices(change.path())).or_default() += 1;
            }
        }
        tally
    }

    /// A row for each message, the one that differs most often first.
    pub(super) fn rows(&self) -> Vec<[String; 4]> {
        let mut messages: Vec<_> = self.messages.iter().collect();
        messages.sort_by_key(|(_, (counts, _))| Reverse(counts.sum()));
        let rows = messages.into_iter().map(|([game, direction, name], (counts, paths))| {
            let mut paths: Vec<(&String, &usize)> = paths.iter().collect();
            paths.sort_by_key(|&(_, &count)| Reverse(count));
            let more = (paths.len() > MOST_PATHS).then_some("…");
            let named = paths.iter().take(MOST_PATHS).map(|(path, _)| path.as_str()).chain(more);
            let named = named.collect::<Vec<_>>().join(", ");
            [format!("{game} {direction}"), (*name).to_owned(), counts.to_string(), named]
        });
        rows.collect()
    }
}

impl Counts {
    pub(super) fn sum(self) -> usize {
        self.changed + self.only_a + self.only_b
    }

    fn add(&mut self, kind: Kind) {
        *match kind {
            Kind::OnlyA => &mut self.only_a,
            Kind::OnlyB => &mut self.only_b,
            _ => &mut self.changed,
        } += 1;
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all =
            [(self.changed, "changed"), (self.only_a, "only in A"), (self.only_b, "only in B")];
        let some = all.iter().filter(|it| it.0 > 0).map(|(count, what)| format!("{count} {what}"));
        f.write_str(&some.collect::<Vec<_>>().join(", "))
    }
}

fn without_indices(path: &str) -> String {
    path.split(['[', ']']).step_by(2).collect()
}
