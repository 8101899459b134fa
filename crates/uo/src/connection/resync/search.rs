//! Looking for the start of a packet in bytes that begin anywhere.

use gamewire_core::__private::Secret;
use gamewire_core::Direction;

use super::evidence::{self, End, Run};
use crate::layers::known_version::KnownVersion;
use crate::packet::{ServerList, ServerRelay};
use crate::{huffman, limits};

/// The evidence that a start needs: four short packets that each fill a block, or two long ones. Half
/// of it does where the bytes end with a packet, and no more are going to come.
pub(crate) const ENOUGH_BITS: u32 = 24;

/// Senders mostly start a segment with a packet, so this many after a loss need little evidence.
/// Bytes that stay senseless for longer may be enciphered, and would pass that test now and then.
const TRUSTED_SEGMENTS: usize = 3;

/// The most starts that wait for more bytes. Each is tried again with every segment.
const MOST_STARTS: usize = 32;

/// The packets that a login server's plain stream can be picked up at.
const LOGIN_SERVER_IDS: [u32; 2] = [ServerList::ID, ServerRelay::ID];

/// How the bytes may be coded.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Coding {
    Plain,
    Compressed,
    /// A server's, which is a login server or a game server.
    Either,
}

#[derive(Clone, Debug)]
pub(crate) struct Search {
    needed_bits: u32,
    /// Deciphered, and not yet read or given up.
    bytes: Secret<Vec<u8>>,
    segment_starts: Vec<usize>,
    /// How many more segments are expected to start with a packet.
    trusted_segments: usize,
    /// Those that may still prove right, in ascending order.
    starts: Vec<Start>,
    /// It starts anywhere, and within a few bytes falls into step and finds the ends of blocks.
    block_finder: huffman::Decoder,
}

#[derive(Clone, Copy, Debug)]
struct Start {
    at: usize,
    is_compressed: bool,
    is_expected: bool,
}

/// Where reading can go on, and how.
#[derive(Clone, Copy)]
pub(crate) struct Found {
    pub(crate) at: usize,
    pub(crate) is_compressed: bool,
    pub(crate) version: KnownVersion,
}

enum Verdict {
    Right(Found),
    Open,
    Wrong,
}

impl Search {
    /// A search for `needed_bits` of evidence. With `trusts_segments`, less does at the start of the
    /// first few.
    pub(crate) fn new(needed_bits: u32, trusts_segments: bool) -> Self {
        let (bytes, segment_starts, starts, block_finder) = Default::default();
        let trusted_segments = if trusts_segments { TRUSTED_SEGMENTS } else { 0 };
        Self { needed_bits, bytes, segment_starts, trusted_segments, starts, block_finder }
    }

    /// Takes the next segment, deciphered.
    pub(crate) fn push(&mut self, segment: &[u8], coding: Coding, direction: Direction) {
        let (first, is_trusted) = (self.bytes.0.len(), self.trusted_segments > 0);
        self.bytes.0.extend_from_slice(segment);
        self.segment_starts.push(first);
        self.trusted_segments = self.trusted_segments.saturating_sub(1);
        let mut add = |at: usize, is_compressed: bool| {
            self.starts.push(Start {
                at: first + at,
                is_compressed,
                is_expected: is_trusted && at == 0,
            });
        };
        if coding == Coding::Plain {
            let usual = (0..segment.len()).filter(|&at| evidence::is_usual(segment[at], direction));
            return usual.for_each(|at| add(at, false));
        }
        add(0, true);
        if coding == Coding::Either
            && segment.first().is_some_and(|&id| LOGIN_SERVER_IDS.contains(&id.into()))
        {
            add(0, false);
        }
        let (mut rest, mut ignored) = (segment, Vec::new());
        while let Some(after @ [_, ..]) = self.block_finder.decode_block(rest, &mut ignored) {
            add(segment.len() - after.len(), true);
            rest = after;
        }
    }

    /// The first start that has enough evidence by now. `is_final` if no more bytes are going to come.
    pub(crate) fn find(
        &mut self,
        version: KnownVersion,
        direction: Direction,
        is_final: bool,
    ) -> Option<Found> {
        let mut open = Vec::new();
        for &start in &self.starts {
            match self.judge(start, version, direction, is_final) {
                Verdict::Right(found) => return Some(found),
                Verdict::Open if !is_final => open.push(start),
                Verdict::Open | Verdict::Wrong => {}
            }
        }
        self.starts = open.split_off(open.len().saturating_sub(MOST_STARTS));
        None
    }

    /// Takes out the whole segments in which no packet can start.
    pub(crate) fn take_stray(&mut self) -> Vec<u8> {
        let is_kept = |at: usize| self.starts.first().is_some_and(|first| at > first.at);
        let cuts = self.segment_starts.iter().copied().chain([self.bytes.0.len()]);
        let count = cuts.take_while(|&at| !is_kept(at)).last().unwrap_or(0);
        self.segment_starts.retain(|&at| at >= count);
        self.segment_starts.iter_mut().for_each(|at| *at -= count);
        self.starts.iter_mut().for_each(|start| start.at -= count);
        let kept = self.bytes.0.split_off(count);
        std::mem::replace(&mut self.bytes.0, kept)
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes.0
    }

    pub(crate) fn held_bytes(&self) -> usize {
        self.bytes.0.capacity()
            + self.segment_starts.capacity() * size_of::<usize>()
            + self.starts.capacity() * size_of::<Start>()
    }

    fn judge(
        &self,
        start: Start,
        version: KnownVersion,
        direction: Direction,
        is_final: bool,
    ) -> Verdict {
        let Start { at, is_compressed, is_expected } = start;
        let most = if is_expected { limits::PACKET_BYTES } else { limits::SEARCH_BYTES };
        let bytes = &self.bytes.0[at..self.bytes.0.len().min(at + most)];
        let run = match is_compressed {
            true if !is_expected && !may_be_block(bytes, version, direction) => {
                return Verdict::Wrong;
            }
            true => Run::of_blocks(bytes),
            false => {
                let ends = self.segment_starts.iter().copied().chain([self.bytes.0.len()]);
                let boundaries = ends.filter_map(|end| end.checked_sub(at)).collect();
                Run { plain: bytes.into(), boundaries }
            }
        };
        let reading = run.read(version, direction);
        let is_last_chance = is_final && reading.end == End::Clean;
        let is_enough = reading.bits >= self.needed_bits >> u32::from(is_last_chance);
        match reading.first_trusted {
            Some(lead_in) if is_enough || is_expected && reading.starts_cleanly() => {
                Verdict::Right(Found { at: at + lead_in, is_compressed, version: reading.version })
            }
            _ if reading.end == End::Unsound || bytes.len() >= limits::SEARCH_BYTES => {
                Verdict::Wrong
            }
            _ => Verdict::Open,
        }
    }
}

/// Whether the first block is unfinished, or whole packets. It spares decompressing all that follows
/// each false start.
fn may_be_block(compressed: &[u8], version: KnownVersion, direction: Direction) -> bool {
    let mut block = Vec::new();
    huffman::Decoder::new().decode_block(compressed, &mut block).is_none()
        || Run::whole(&block).read(version, direction).end == End::Clean && !block.is_empty()
}
