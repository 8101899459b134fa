//! How a Kingdom Reborn client opens: a fixed seed, and then a key from each side. The server's is
//! never compressed.

use gamewire_core::{Context, Direction, Edition, Message};

use crate::{ClientPacket, ServerPacket, frame, limits};

pub(crate) const SEED: u32 = u32::MAX;
pub(crate) const SERVERS_ID: u8 = 0xe3;
pub(crate) const CLIENTS_ID: u8 = 0xe4;

/// Whether bytes start with one side's packet of the exchange.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Start {
    Undecided,
    Absent,
    /// They do, and it has this many bytes.
    Packet(usize),
}

/// Looks at a server's first bytes, or at a client's after the seed.
pub(crate) fn start(bytes: &[u8], direction: Direction) -> Start {
    let id = if direction == Direction::ToServer { CLIENTS_ID } else { SERVERS_ID };
    if bytes.first().is_some_and(|&first| first != id) {
        return Start::Absent;
    }
    // Only the layout's counts tell the packet from enciphered bytes that start with its id.
    let context = Context::new(direction).with_edition(Edition::V2);
    let is_sound = |packet: &[u8]| match direction {
        Direction::ToServer => ClientPacket::decode(packet, context).is_ok(),
        Direction::ToClient => ServerPacket::decode(packet, context).is_ok(),
    };
    match frame::measure(bytes, &context) {
        Ok(None) => Start::Undecided,
        Ok(Some((_, length @ ..=limits::BEFORE_LOGIN_BYTES))) => match bytes.get(..length) {
            None => Start::Undecided,
            Some(packet) if is_sound(packet) => Start::Packet(length),
            Some(_) => Start::Absent,
        },
        _ => Start::Absent,
    }
}
