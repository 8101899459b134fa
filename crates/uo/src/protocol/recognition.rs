//! Telling a connection from other traffic.

use gamewire_core::protocol::{Protocol, Sample, Verdict};
use gamewire_core::{Context, Direction};

use crate::connection::resync::evidence::{self, opens};
use crate::layers::known_version::CANDIDATES;
use crate::websocket::{Decoder, HTTP_STARTS, Part};
use crate::{Uo, huffman};

/// How many blocks of a server have to be sound packets, in a sample that starts inside one.
const ENOUGH_BLOCKS: usize = 4;

pub(crate) fn recognise(sample: &Sample<'_>) -> Verdict {
    if sample.opening == Some(Direction::ToClient) {
        return Verdict::Undecided;
    }
    match (opens_either_way(sample.bytes), sample.opening) {
        (Some(true), _) => Verdict::Sure(Direction::ToServer),
        (Some(false), Some(_)) => Verdict::Never,
        (None, Some(_)) => Verdict::Undecided,
        (_, None) => (sample.direction_by_port(Uo::PORTS))
            .filter(|&direction| is_mid_game(sample.bytes, direction))
            .map_or(Verdict::Undecided, Verdict::Likely),
    }
}

/// As [`opens`], over plain TCP or inside a WebSocket.
fn opens_either_way(mut bytes: &[u8]) -> Option<bool> {
    let get = HTTP_STARTS[Direction::ToServer.index()];
    if get.starts_with(bytes) {
        return None;
    }
    if !bytes.starts_with(get) {
        return opens(bytes);
    }
    let (mut decoder, mut stream) = (Decoder::new(), Vec::new());
    loop {
        match decoder.next_part(&mut bytes) {
            Ok(Some(Part::Data(data))) => stream.extend_from_slice(data),
            Ok(Some(_)) => {}
            Ok(None) => return opens(&stream),
            Err(_) => return opens(&stream).or(Some(false)),
        }
    }
}

fn is_mid_game(bytes: &[u8], direction: Direction) -> bool {
    let contexts = CANDIDATES.map(|version| Context::new(direction).with_version(version));
    let starts_cleanly = |plain: &[u8], may_end: bool| {
        contexts.iter().any(|context| evidence::starts_cleanly(plain, may_end, context))
    };
    if direction == Direction::ToServer {
        return starts_cleanly(bytes, true);
    }
    let (plain, ends_block) = evidence::decompress(bytes);
    starts_cleanly(&plain, ends_block) || has_sound_blocks(bytes, &contexts[0])
}

/// A decoder that starts anywhere falls into step, and then finds blocks that are packets.
fn has_sound_blocks(mut bytes: &[u8], context: &Context) -> bool {
    let (mut decoder, mut block, mut in_a_row) = (huffman::Decoder::new(), Vec::new(), 0);
    while in_a_row < ENOUGH_BLOCKS
        && let Some(rest) = decoder.decode_block(bytes, &mut block)
    {
        in_a_row = if evidence::is_clean(&block, context) { in_a_row + 1 } else { 0 };
        block.clear();
        bytes = rest;
    }
    in_a_row == ENOUGH_BLOCKS
}
