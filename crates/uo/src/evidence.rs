//! Whether bytes from the middle of a connection start with a packet. Nothing marks one, so all that
//! can be had is evidence.

use gamewire_core::{Context, Direction, Message};

use crate::{ClientPacket, ServerPacket, frame, huffman};

/// How many sound packets make up for an unfinished one after them.
const ENOUGH_PACKETS: usize = 4;

/// Whether `plain` is sound packets to its very end, or enough of them before an unfinished one.
pub(crate) fn starts_cleanly(plain: &[u8], may_end: bool, context: &Context) -> bool {
    count_sound(plain, context)
        .is_some_and(|(count, rest)| count >= ENOUGH_PACKETS || count > 0 && rest == 0 && may_end)
}

/// Whether `plain` is one or more sound packets and nothing else.
pub(crate) fn is_clean(plain: &[u8], context: &Context) -> bool {
    matches!(count_sound(plain, context), Some((1.., 0)))
}

/// Whether the lengths in `plain` lead to its very end.
pub(crate) fn frames_exactly(mut plain: &[u8], context: &Context) -> bool {
    while let Ok(Some((_, rest))) = frame::split(plain, context) {
        plain = rest;
    }
    plain.is_empty()
}

/// The plain bytes of a segment that starts a block, and whether it also ends one.
pub(crate) fn decompress(segment: &[u8]) -> (Vec<u8>, bool) {
    let (mut decoder, mut plain) = (huffman::Decoder::new(), Vec::new());
    decoder.decode(segment, &mut plain);
    (plain, decoder.is_between_blocks())
}

/// The number of whole packets and of the bytes after them, unless one is not sound.
fn count_sound(mut plain: &[u8], context: &Context) -> Option<(usize, usize)> {
    let mut count = 0;
    while let Some((packet, rest)) = frame::split(plain, context).ok()? {
        if !is_sound(packet, context) {
            return None;
        }
        (plain, count) = (rest, count + 1);
    }
    Some((count, plain.len()))
}

/// Whether a packet decodes, and is one that its sender is known to send.
fn is_sound(packet: &[u8], context: &Context) -> bool {
    let name = frame::own_name(packet[0], context.direction());
    // A run of zeros would pass for the packet of id 0.
    let is_usual = packet[0] != 0 && name.is_some_and(|name| !name.starts_with("id_"));
    is_usual
        && match context.direction() {
            Direction::ToServer => ClientPacket::decode(packet, context).is_ok(),
            Direction::ToClient => ServerPacket::decode(packet, context).is_ok(),
        }
}
