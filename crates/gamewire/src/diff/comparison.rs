//! Puts the pieces together: which messages face which, and in what order the differences come.

use super::align::{Pair, align};
use super::changes::Lens;

use super::key::{Key, Withheld};
use super::pairing::{self, Talk};
use super::{Conversation, Difference, Rules};
use crate::{Direction, GAMES, Game};

/// How two conversations, A and B, differ.
#[derive(Debug)]
pub struct Comparison<'a> {
    sides: [&'a Conversation; 2],
    lens: Lens<'a>,
    differences: Vec<Pair>,
    same: usize,
    lone_connections: [usize; 2],
}

impl<'a> Comparison<'a> {
    /// Compares the two.
    pub fn new(a: &'a Conversation, b: &'a Conversation, rules: &'a Rules) -> Self {
        let sides = [a, b];
        let secrets = a.is_redacted() || b.is_redacted();
        let personal = a.entries.iter().chain(&b.entries).any(|entry| entry.is_anonymised);
        let lens = Lens { rules, withheld: Withheld { secrets, personal } };
        let keys = sides.map(|side| (0..side.len()).map(|at| lens.key(side.said(at))).collect());
        let aligner = Aligner { sides, lens, keys };
        let Alignment { same, differing, lone_connections } =
            GAMES.iter().map(|game| aligner.game(game)).collect();
        let differences = in_order(differing, &same, b.len());
        Self { sides, lens, differences, same: same.len(), lone_connections }
    }

    /// The differences in the order of the conversation, so the first is where the two part.
    pub fn differences(&self) -> impl Iterator<Item = Difference<'a>> {
        self.differences.iter().filter_map(|pair| {
            let [a, b] = [0, 1].map(|side| pair[side].map(|at| self.sides[side].said(at)));
            Difference::new(a, b, self.lens)
        })
    }

    /// Whether there is none.
    pub fn is_same(&self) -> bool {
        self.differences.is_empty()
    }

    /// How many messages both have alike.
    pub fn same_count(&self) -> usize {
        self.same
    }

    /// How many connections of A, and of B, have no counterpart. Each of their messages is a
    /// difference.
    pub fn lone_connections(&self) -> [usize; 2] {
        self.lone_connections
    }
}

/// The indices of some entries, by direction.
type Thread = [Vec<usize>; 2];

/// Entries of both sides, sorted into those that are alike and the others.
#[derive(Default)]
struct Alignment {
    same: Vec<Pair>,
    differing: Vec<Pair>,
    lone_connections: [usize; 2],
}

impl Alignment {
    /// This one, unless the other has fewer differences.
    fn or_better(self, other: impl FnOnce() -> Option<Self>) -> Self {
        let other = if self.differing.is_empty() { None } else { other() };
        other.filter(|other| other.differing.len() < self.differing.len()).unwrap_or(self)
    }
}

impl FromIterator<Self> for Alignment {
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        parts.into_iter().fold(Self::default(), |mut whole, part| {
            whole.same.extend(part.same);
            whole.differing.extend(part.differing);
            whole.lone_connections =
                [0, 1].map(|it| whole.lone_connections[it] + part.lone_connections[it]);
            whole
        })
    }
}

struct Aligner<'a> {
    sides: [&'a Conversation; 2],
    lens: Lens<'a>,
    /// One for each entry that is not ignored.
    keys: [Vec<Option<Key>>; 2],
}

impl Aligner<'_> {
    fn game(&self, game: &Game) -> Alignment {
        let threads = [0, 1].map(|side| self.threads(side, game));
        let [a, b]: [Vec<Talk>; 2] =
            [0, 1].map(|side| threads[side].iter().map(|it| self.talk(side, it)).collect());
        let has_no_ends = a.iter().chain(&b).any(|talk| talk.ends.is_none());
        let (pairs, none) = (pairing::pair(&a, &b), Thread::default());
        let has_several = a.len().max(b.len()) > 1;
        drop((a, b));
        let paired = pairs.into_iter().map(|pair| Alignment {
            lone_connections: [0, 1].map(|side| usize::from(pair[1 - side].is_none())),
            ..self.connection([0, 1].map(|side| pair[side].map_or(&none, |at| &threads[side][at])))
        });
        // A log does not tell its connections apart, so it may stand for one or for all.
        paired.collect::<Alignment>().or_better(|| {
            (has_no_ends && has_several)
                .then(|| self.connection(threads.each_ref().map(|it| merged(it)).each_ref()))
        })
    }

    /// The connections of a game that have anything to compare.
    fn threads(&self, side: usize, game: &Game) -> Vec<Thread> {
        let Conversation { entries, connections, .. } = self.sides[side];
        let mut threads = vec![Thread::default(); connections.len()];
        for (index, entry) in entries.iter().enumerate() {
            let connection = entry.connection as usize;
            if self.keys[side][index].is_some() && connections[connection].game.name == game.name {
                threads[connection][entry.direction.index()].push(index);
            }
        }
        threads.retain(|thread| thread.iter().any(|lane| !lane.is_empty()));
        threads
    }

    fn talk(&self, side: usize, thread: &Thread) -> Talk {
        let first = thread.iter().flatten().next();
        Talk {
            ends: first.and_then(|&index| self.sides[side].said(index).connection().ends),
            keys: thread.each_ref().map(|lane| self.keys_of(side, lane)),
        }
    }

    fn keys_of(&self, side: usize, lane: &[usize]) -> Vec<Key> {
        lane.iter().filter_map(|&index| self.keys[side][index]).collect()
    }

    /// A resend arrives late, so the sender's order is the one to compare. But a log or filtered
    /// records may lack its numbers, and some servers number as they like.
    fn connection(&self, threads: [&Thread; 2]) -> Alignment {
        let direction = |direction: Direction| {
            let arrived = threads.map(|thread| thread[direction.index()].as_slice());
            self.lanes(arrived).or_better(|| {
                let sent = [0, 1].map(|side| self.as_sent(side, arrived[side]));
                (sent != arrived).then(|| self.lanes(sent.each_ref().map(Vec::as_slice)))
            })
        };
        Direction::BOTH.into_iter().map(direction).collect()
    }

    /// Those with no number come first: when they arrive among the others is up to chance.
    fn as_sent(&self, side: usize, lane: &[usize]) -> Vec<usize> {
        let (entries, mut sent) = (&self.sides[side].entries, lane.to_vec());
        sent.sort_by_key(|&index| (entries[index].connection, entries[index].place));
        sent
    }

    fn lanes(&self, lanes: [&[usize]; 2]) -> Alignment {
        let pairs = align(&self.keys_of(0, lanes[0]), &self.keys_of(1, lanes[1])).into_iter();
        let pairs = pairs.map(|pair| [0, 1].map(|side| pair[side].map(|at| lanes[side][at])));
        let (differing, same) = pairs.partition(|pair| match *pair {
            [Some(a), Some(b)] => self.lens.differ(self.sides[0].said(a), self.sides[1].said(b)),
            _ => true,
        });
        Alignment { same, differing, lone_connections: [0; 2] }
    }
}

fn merged(threads: &[Thread]) -> Thread {
    [0, 1].map(|direction| {
        let mut lane: Vec<usize> = threads.iter().flat_map(|it| &it[direction]).copied().collect();
        lane.sort_unstable();
        lane
    })
}

/// Sorts by the place in A. What only B has stands after the partners of all that B had before it.
fn in_order(mut differing: Vec<Pair>, same: &[Pair], b_len: usize) -> Vec<Pair> {
    let mut places = vec![0; b_len];
    for pair in same.iter().chain(&differing) {
        if let [Some(a), Some(b)] = *pair {
            places[b] = a + 1;
        }
    }
    for index in 1..b_len {
        places[index] = places[index].max(places[index - 1]);
    }
    differing.sort_unstable_by_key(|&[a, b]| (a.or(b.map(|b| places[b])), a.is_some(), b));
    differing
}
