//! Whether bytes from the middle of a connection start with a packet. Nothing marks one, so all that
//! can be had is evidence.

use std::borrow::Cow;

use gamewire_core::inspect::Inspect;
use gamewire_core::{Context, Direction, Message};

use crate::frame::{self, Length};
use crate::layers::known_version::KnownVersion;
use crate::{ClientPacket, ServerPacket, huffman};

/// How unlikely it is that random bytes show each sign of a packet, in bits: a usual id, an end where
/// a block or a segment ends, and a stated length that the layout fills exactly.
const USUAL_ID_BITS: u32 = 2;
const BOUNDARY_BITS: u32 = 4;
const STATED_LENGTH_BITS: u32 = 8;

/// A false packet can end just where a true one starts, and so borrow the evidence of those after it.
/// This many packets are passed over for that, unless they have evidence of their own.
const LEAD_IN_PACKETS: usize = 2;

/// How many sound packets make up for an unfinished one after them.
const ENOUGH_PACKETS: usize = 4;

/// The packets of the game that state their length, and whose layout depends on the version.
const LAYOUT_BY_VERSION: [u8; 2] = [0x3c, 0x78];

/// Plain bytes, and the places in them where a packet is likely to start or end.
pub(crate) struct Run<'a> {
    pub(crate) plain: Cow<'a, [u8]>,
    /// In ascending order.
    pub(crate) boundaries: Vec<usize>,
}

/// What the start of a [`Run`] reads as, under the client version that suits it best.
#[derive(Clone, Copy)]
pub(crate) struct Reading {
    pub(crate) version: KnownVersion,
    /// The sound packets in a row, and how unlikely chance is to give them.
    pub(crate) packets: usize,
    pub(crate) bits: u32,
    /// Where the first of them starts that does not owe its credit to the others.
    pub(crate) first_trusted: Option<usize>,
    pub(crate) end: End,
}

/// What follows the sound packets.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum End {
    Unsound,
    Unfinished,
    /// Nothing, and the run ends at a boundary.
    Clean,
}

impl<'a> Run<'a> {
    /// Plain bytes whose two ends are its only boundaries.
    pub(crate) fn whole(plain: &'a [u8]) -> Self {
        Self { plain: plain.into(), boundaries: vec![0, plain.len()] }
    }

    /// What compressed bytes hold, if a block starts with the first.
    pub(crate) fn of_blocks(mut compressed: &[u8]) -> Self {
        let (mut decoder, mut plain, mut boundaries) =
            (huffman::Decoder::new(), Vec::new(), vec![0]);
        while let Some(rest) = decoder.decode_block(compressed, &mut plain) {
            boundaries.push(plain.len());
            compressed = rest;
        }
        if !compressed.is_empty() {
            // The unfinished block may not have given a byte yet, but the run does not end cleanly.
            boundaries.pop_if(|end| *end == plain.len() && *end > 0);
        }
        Self { plain: plain.into(), boundaries }
    }

    /// Its best reading under `version`, or under any other if that one is not certain.
    pub(crate) fn read(&self, version: KnownVersion, direction: Direction) -> Reading {
        let rank = |reading: &Reading| (reading.packets, reading.end);
        let others = version.alternatives().map(|other| self.read_under(other, direction));
        others.fold(self.read_under(version, direction), |best, other| {
            if rank(&other) > rank(&best) { other } else { best }
        })
    }

    pub(crate) fn read_under(&self, version: KnownVersion, direction: Direction) -> Reading {
        let (context, mut at, mut previous) = (version.context(direction), 0, None);
        let is_boundary = |at: usize| self.boundaries.binary_search(&at).is_ok();
        let mut reading =
            Reading { version, packets: 0, bits: 0, first_trusted: None, end: End::Unsound };
        while self.plain.get(at).is_none_or(|&id| is_usual(id, direction))
            && let Ok(next) = frame::split(&self.plain[at..], context)
        {
            let Some((packet, _)) = next else {
                let is_clean = at == self.plain.len() && is_boundary(at);
                reading.end = if is_clean { End::Clean } else { End::Unfinished };
                break;
            };
            let Some(is_exact) = exactness(packet, &context) else { break };
            let is_evident = is_exact && frame::length(packet[0], context) == Length::Stated;
            if is_evident || is_boundary(at) || reading.packets >= LEAD_IN_PACKETS {
                reading.first_trusted.get_or_insert(at);
            }
            at += packet.len();
            reading.packets += 1;
            let bits = u32::from(is_boundary(at)) * BOUNDARY_BITS
                + u32::from(is_evident) * STATED_LENGTH_BITS;
            // Bytes that repeat can read as any number of packets, which is one coincidence and not many.
            if previous.replace(packet) != Some(packet)
                && (bits > 0 || reading.packets <= ENOUGH_PACKETS)
            {
                reading.bits += USUAL_ID_BITS + bits;
            }
        }
        reading
    }
}

impl Reading {
    /// Whether it is sound packets to its very end, or enough of them before an unfinished one. That
    /// is little evidence, and does only where a packet is expected to start.
    pub(crate) fn starts_cleanly(&self) -> bool {
        match self.end {
            End::Unsound => false,
            End::Unfinished => self.packets >= ENOUGH_PACKETS,
            End::Clean => self.packets > 0,
        }
    }
}

/// Whether `plain` is whole packets, and those that depend on the client's version are sound.
pub(crate) fn suits_version(mut plain: &[u8], context: &Context) -> bool {
    while let Ok(Some((packet, rest))) = frame::split(plain, context)
        && (!LAYOUT_BY_VERSION.contains(&packet[0]) || exactness(packet, context).is_some())
    {
        plain = rest;
    }
    plain.is_empty()
}

/// Whether packets of this id are known to be sent this way. Id 0 does not count, as any run of zeros
/// would pass for it.
pub(crate) fn is_usual(id: u8, direction: Direction) -> bool {
    id != 0 && frame::own_name(id, direction).is_some()
}

/// Whether a packet has a layout and fills it exactly; `None` if it is malformed.
fn exactness(packet: &[u8], context: &Context) -> Option<bool> {
    match context.direction() {
        Direction::ToServer => ClientPacket::decode(packet, context).map(|it| it.view().is_exact()),
        Direction::ToClient => ServerPacket::decode(packet, context).map(|it| it.view().is_exact()),
    }
    .ok()
}
