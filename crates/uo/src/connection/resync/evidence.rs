//! Whether bytes from the middle of a connection start with a packet. Nothing marks one, so all that
//! can be had is evidence.

use gamewire_core::{Context, Direction, Message};

use crate::cipher::{Detected, detect};
use crate::{ClientPacket, Opening, ServerPacket, frame, huffman};

/// How many sound packets make up for an unfinished one after them.
const ENOUGH_PACKETS: usize = 4;

/// The packets of the game that state their length, and whose layout depends on the version.
const LAYOUT_BY_VERSION: [u8; 2] = [0x3c, 0x78];

/// Whether `plain` is sound packets to its very end, or enough of them before an unfinished one.
pub(crate) fn starts_cleanly(plain: &[u8], may_end: bool, context: &Context) -> bool {
    count_sound(plain, context)
        .is_some_and(|(count, rest)| count >= ENOUGH_PACKETS || count > 0 && rest == 0 && may_end)
}

/// Whether `plain` is one or more sound packets and nothing else.
pub(crate) fn is_clean(plain: &[u8], context: &Context) -> bool {
    matches!(count_sound(plain, context), Some((1.., 0)))
}

/// As [`is_clean`], but quicker: it looks only at what depends on the client's version.
pub(crate) fn suits_version(mut plain: &[u8], context: &Context) -> bool {
    while let Ok(Some((packet, rest))) = frame::split(plain, context)
        && (!LAYOUT_BY_VERSION.contains(&packet[0]) || is_sound(packet, context))
    {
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

/// The number of whole packets and of the bytes after them, unless a packet is not sound.
pub(crate) fn count_sound(mut plain: &[u8], context: &Context) -> Option<(usize, usize)> {
    let mut count = 0;
    while let Some((packet, rest)) = frame::split(plain, context).ok()? {
        if !is_sound(packet, context) {
            return None;
        }
        (plain, count) = (rest, count + 1);
    }
    let may_follow = plain.first().is_none_or(|&id| is_usual(id, context.direction()));
    may_follow.then_some((count, plain.len()))
}

/// Whether packets of this id are known to be sent this way. Id 0 does not count, as any run of zeros
/// would pass for it.
pub(crate) fn is_usual(id: u8, direction: Direction) -> bool {
    id != 0 && frame::own_name(id, direction).is_some()
}

fn is_sound(packet: &[u8], context: &Context) -> bool {
    is_usual(packet[0], context.direction())
        && match context.direction() {
            Direction::ToServer => ClientPacket::decode(packet, context).is_ok(),
            Direction::ToClient => ServerPacket::decode(packet, context).is_ok(),
        }
}

/// Whether a client's stream starts with a seed and a login; `None` if it takes more bytes to tell.
pub(crate) fn opens(stream: &[u8]) -> Option<bool> {
    match Opening::read(stream, |_| false)? {
        (Opening::LoginSeed(seed), _) => Some(seed.major != 0),
        (opening, length) => {
            let login = &stream[length..];
            Some(match detect(opening.seed(), None, login)? {
                Detected::PlainLogin => has_account(opening.seed(), login),
                Detected::LoginCipher(_) | Detected::GameCipher => true,
                Detected::Other => false,
            })
        }
    }
}

/// A login in clear is mostly zeros, as much other traffic is, so it also has to hold something.
fn has_account(seed: u32, login: &[u8]) -> bool {
    match login {
        [0x80, first, ..] => *first >= b' ',
        [_, a, b, c, d, first, ..] => {
            *first >= b' ' || seed != 0 && seed.to_be_bytes() == [*a, *b, *c, *d]
        }
        _ => false,
    }
}
