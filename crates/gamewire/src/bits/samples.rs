//! The samples of one message: totals of them all, and a selection that stays small.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::ops::{ControlFlow, Range};
use std::time::Duration;

use gamewire_core::inspect::{Struct, View};
use gamewire_core::layout::{Ending, Family, FieldType, Stream};

use super::Bit;
use crate::limits::{STUDIED_BITS, STUDIED_SAMPLES};
use crate::{Content, Finding, Game, Role, Source};

/// How many lengths have a sample kept for their own sake, so that a draft allows for the rare ones.
const KEPT_LENGTHS: usize = 64;

/// What tells one message from another.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key {
    pub(super) protocol: &'static str,
    /// The name of its family, or its own if it is in none.
    pub(super) kind: &'static str,
    pub(super) id: Option<u32>,
    pub(super) direction: usize,
}

/// A sample as a finding has it.
pub(super) struct Found<'a> {
    game: &'static Game,
    name: &'static str,
    family: Option<&'static Family>,
    ending: Ending,
    bytes: &'a [u8],
    bits: usize,
    finding: &'a Finding<'a>,
}

#[derive(Clone, Debug)]
pub(super) struct Sample {
    /// The first [`STUDIED_BITS`] of its bits.
    pub(super) bytes: Vec<u8>,
    pub(super) bits: usize,
    pub(super) flow: Option<(SocketAddr, SocketAddr)>,
    pub(super) time: Option<Duration>,
    /// Its place among all samples.
    number: u64,
}

#[derive(Debug)]
pub(super) struct Samples {
    pub(super) game: &'static Game,
    pub(super) name: &'static str,
    pub(super) family: Option<&'static Family>,
    pub(super) stream: Stream,
    /// Whether up to seven bits at the end may only fill the last byte.
    pub(super) may_have_fill: bool,
    pub(super) may_hold_others: bool,
    pub(super) count: u64,
    pub(super) lengths: BTreeMap<usize, u64>,
    pub(super) bits: Vec<Bit>,
    /// Every `stride`th sample.
    regular: Vec<Sample>,
    stride: u64,
    by_length: BTreeMap<usize, Sample>,
}

/// The sample that a finding is. For a message that no layouts file can declare, that is its opaque bytes.
pub(super) fn of<'a>(finding: &'a Finding<'a>) -> Option<(Key, Found<'a>)> {
    let (game, direction) = (finding.game?, finding.direction?.index());
    let (name, fields) = match finding.content {
        Content::Message(_, Role::Resend) => return None,
        Content::Message(item, _) => (item.name(), Some(item.parts().1)),
        Content::Error(error) => (error.message_name()?, None),
        _ => return None,
    };
    let found = |family, ending, bytes: &'a [u8], bits| Found {
        game,
        name,
        family,
        ending,
        bytes,
        bits,
        finding,
    };
    if let Some(body) = finding.body {
        let is_measured = fields.is_some_and(|it| it.opaque_id().is_none());
        let ending =
            if body.ending == Ending::Open && is_measured { Ending::Exact } else { body.ending };
        let key = Key { protocol: game.name, kind: body.family.name, id: Some(body.id), direction };
        return Some((key, found(Some(body.family), ending, &body.bytes, body.bits)));
    }
    let fields = fields.filter(|_| finding.source != Source::RedactedRecord)?;
    let bytes = opaque_bytes(fields).or(Some(finding.data).filter(|data| !data.is_empty()))?;
    let id = fields.opaque_id().and_then(|id| id.try_into().ok());
    let key = Key { protocol: game.name, kind: name, id, direction };
    Some((key, found(None, Ending::Exact, bytes, bytes.len() * 8)))
}

/// The first field of bytes that is not just what trails the others.
fn opaque_bytes(fields: &dyn Struct) -> Option<&[u8]> {
    let found = fields.visit(&mut |info, view| match view {
        View::Bytes(bytes) if !info.is_trailing() => ControlFlow::Break(bytes),
        _ => ControlFlow::Continue(()),
    });
    found.break_value()
}

impl Samples {
    /// None yet, of the message that `first` is.
    pub(super) fn like(first: &Found<'_>) -> Self {
        let stream = match (first.family, first.game.grammar.stream) {
            (None, Stream::Lsb0) => Stream::Little,
            (_, own) => own,
        };
        let last_field = first.family.and_then(|family| family.last_field);
        let has_fill = last_field.is_some_and(|last| last.name == FieldType::FILL.name);
        Self {
            game: first.game,
            name: first.name,
            family: first.family,
            stream,
            may_have_fill: has_fill || first.ending == Ending::Padded,
            may_hold_others: first.ending == Ending::Open,
            count: 0,
            lengths: BTreeMap::new(),
            bits: Vec::new(),
            regular: Vec::new(),
            stride: 1,
            by_length: BTreeMap::new(),
        }
    }

    pub(super) fn add(&mut self, found: &Found<'_>) {
        let studied = found.bits.min(STUDIED_BITS);
        let is_high_first = matches!(self.stream, Stream::Msb0 | Stream::Big);
        self.bits.resize(self.bits.len().max(studied), Bit::default());
        for (index, bit) in self.bits[..studied].iter_mut().enumerate() {
            let shift = if is_high_first { 7 - index % 8 } else { index % 8 };
            *if found.bytes[index / 8] >> shift & 1 == 1 {
                &mut bit.ones
            } else {
                &mut bit.zeros
            } += 1;
        }
        let (origin, number) = (found.finding.origin, self.count);
        let sample = || Sample {
            bytes: found.bytes[..studied.div_ceil(8)].to_vec(),
            bits: found.bits,
            flow: origin.and_then(|origin| origin.endpoints),
            time: origin.filter(|origin| origin.is_timed).map(|origin| origin.time),
            number,
        };
        self.count += 1;
        *self.lengths.entry(found.bits).or_default() += 1;
        if self.lengths[&found.bits] == 1 {
            self.keep_for_its_length(sample());
        }
        if number.is_multiple_of(self.stride) {
            self.regular.push(sample());
        }
        if self.regular.len() > STUDIED_SAMPLES {
            self.stride *= 2;
            self.regular.retain(|sample| sample.number.is_multiple_of(self.stride));
        }
    }

    /// The shortest and the longest always stay.
    fn keep_for_its_length(&mut self, sample: Sample) {
        self.by_length.insert(sample.bits, sample);
        if self.by_length.len() > KEPT_LENGTHS {
            let middle = self.by_length.keys().nth(KEPT_LENGTHS / 2).copied();
            self.by_length.retain(|&length, _| Some(length) != middle);
        }
    }

    /// The selection, in the order of the input.
    pub(super) fn kept(&self) -> impl Iterator<Item = &Sample> {
        let others = self.by_length.values().filter(|it| !it.number.is_multiple_of(self.stride));
        let mut all: Vec<&Sample> = self.regular.iter().chain(others).collect();
        all.sort_by_key(|sample| sample.number);
        all.into_iter()
    }
}

/// A sample, and how far the fields that have been guessed reach in it.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub(super) sample: &'a Sample,
    pub(super) stream: Stream,
    pub(super) at: usize,
}

impl Place<'_> {
    /// The bits of the whole body that lie ahead.
    pub(super) fn left(&self) -> usize {
        self.sample.bits.saturating_sub(self.at)
    }

    /// The kept bits from this far ahead on.
    pub(super) fn kept_from(&self, offset: usize) -> Range<usize> {
        self.at + offset..self.sample.bits.min(STUDIED_BITS)
    }

    /// The integer that lies this far ahead.
    pub(super) fn uint(&self, offset: usize, width: usize) -> u64 {
        let start = self.at + offset;
        self.stream.uint_in(&self.sample.bytes, start..start + width).unwrap_or_default()
    }
}
