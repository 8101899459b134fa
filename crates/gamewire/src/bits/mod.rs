//! Working out a message's layout from its samples.
//!
//! A [`Study`] tells the lengths and the bits that never change, which are facts, and cuts the bits into
//! fields, which is a guess. It picks the cut under which the samples take the fewest bits to describe.
//!
//! ```
//! # #[cfg(feature = "samp")] {
//! use gamewire::bits::{self, Kind, Study};
//! use gamewire::layouts::Layouts;
//! use gamewire::{Dissector, Edition};
//!
//! let mut study = Study::new();
//! let dissector = study.prepare(Dissector::new().with_edition(Edition::V2));
//! # let file = std::fs::File::open("../../testdata/captures/samp-037.pcap")?;
//! dissector.read(file, |finding| match finding.item() {
//!     Some(item) if item.name() == "set_health" => study.add(finding),
//!     _ => study.pass_over(finding),
//! })?;
//!
//! let reports = study.finish();
//! assert_eq!(reports[0].guesses[0].kind, Kind::Float);
//! let layouts: Layouts = bits::draft(&reports).parse()?;
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cost;
mod cut;
mod draft;
mod fixed;
mod ids;
mod lists;
mod samples;
mod sequence;
mod texts;

use std::collections::BTreeMap;
use std::ops::Range;

pub use self::draft::draft;
use self::ids::KnownIds;
use self::samples::{Key, Samples};
use crate::layouts::Layouts;
use crate::limits::STUDIED_MESSAGES;
use crate::{Direction, Dissector, Finding, Game};

/// Gathers the samples of some messages, in memory that does not grow with their number.
#[derive(Debug, Default)]
pub struct Study {
    messages: BTreeMap<Key, Samples>,
    ids: KnownIds,
    layouts: Layouts,
    left_out: u64,
}

/// What the samples of one message show, in one direction.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// Its protocol.
    pub game: &'static Game,
    /// The way that it travels.
    pub direction: Direction,
    /// Its name in records.
    pub message: &'static str,
    /// Its id, if it has one.
    pub id: Option<u32>,
    /// How many samples there are.
    pub samples: u64,
    /// How many of them the guesses were checked against.
    pub checked: usize,
    /// Each length of a body in bits, from the shortest, and how many samples have it.
    pub lengths: Vec<(usize, u64)>,
    /// Whether a sample may go on with further messages, as Ghost Recon's unknown commands do.
    pub may_hold_others: bool,
    /// The first [`STUDIED_BITS`](crate::limits::STUDIED_BITS) bits of the body, in wire order.
    pub bits: Vec<Bit>,
    /// The fields that the body may have, in wire order.
    pub guesses: Vec<Guess>,
    /// Its lines of a layouts file, if such a file can declare it.
    draft: Option<String>,
}

/// One place in a body, over all samples.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bit {
    /// How many samples have a 0 there.
    pub zeros: u64,
    /// How many have a 1.
    pub ones: u64,
}

/// A field that a body may have.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Guess {
    /// What it looks like.
    pub kind: Kind,
    /// Its bits in the first sample.
    pub bits: Range<usize>,
    /// Whether it has those in every sample.
    pub is_fixed: bool,
    /// Its name in the draft.
    pub name: String,
    /// Its type there.
    pub notation: String,
    /// Its values, and what else speaks for it, as words that are safe to print in a terminal.
    pub evidence: String,
}

/// What a run of bits looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Kind {
    /// An integer or a flag of which no more can be said.
    Unknown,
    /// An integer that rises from each sample of a connection to the next.
    Counter,
    /// One that keeps pace with the capture's time.
    Clock,
    /// One whose values a known message has as ids.
    Id,
    /// An `f32`.
    Float,
    /// Text.
    Text,
    /// A count that explains the body's length, and the elements.
    List,
    /// Bits that not all samples have, or that lie past the limit.
    Rest,
}

impl Kind {
    /// Its name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Unknown => "unknown",
            Self::Counter => "counter",
            Self::Clock => "clock",
            Self::Id => "id",
            Self::Float => "float",
            Self::Text => "text",
            Self::List => "list",
            Self::Rest => "rest",
        }
    }
}

impl Study {
    /// One with no samples.
    pub fn new() -> Self {
        Self::default()
    }

    /// The dissector to take the samples from. It tells where each message's body starts, which the
    /// findings of any other do not.
    #[must_use]
    pub fn prepare(&mut self, dissector: Dissector) -> Dissector {
        self.layouts = dissector.layouts.keeping_bodies();
        dissector.with_layouts(self.layouts.clone())
    }

    /// Takes a message, sound or malformed, as a sample. Any layout that it has plays no part.
    pub fn add(&mut self, finding: &Finding<'_>) {
        let Some((key, sample)) = samples::of(finding) else { return };
        if self.messages.len() < STUDIED_MESSAGES || self.messages.contains_key(&key) {
            self.messages.entry(key).or_insert_with(|| Samples::like(&sample)).add(&sample);
        } else {
            self.left_out += 1;
        }
    }

    /// Takes note of the ids in a message that is no sample.
    pub fn pass_over(&mut self, finding: &Finding<'_>) {
        self.ids.learn(finding);
    }

    /// How many samples were of messages past the first [`STUDIED_MESSAGES`].
    pub fn left_out(&self) -> u64 {
        self.left_out
    }

    /// A report for each message and direction.
    pub fn finish(self) -> Vec<Report> {
        let report = |(key, samples): (Key, Samples)| {
            let guesses = cut::into_fields(&samples, &self.ids);
            let draft = draft::lines(&key, &samples, &guesses, &self.layouts);
            Report {
                game: samples.game,
                direction: Direction::BOTH[key.direction],
                message: samples.name,
                id: key.id,
                samples: samples.count,
                checked: samples.kept().count(),
                lengths: samples.lengths.into_iter().collect(),
                may_hold_others: samples.may_hold_others,
                bits: samples.bits,
                guesses,
                draft,
            }
        };
        self.messages.into_iter().map(report).collect()
    }
}
