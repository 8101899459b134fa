//! How well some bytes suit the game, where it is in doubt what they are or what hides them.

use gamewire_core::Direction;
use gamewire_core::inspect::{Struct, View};
use gamewire_core::protocol::Item;

use crate::datagram::{Datagram, Frame};
use crate::{Obfuscation, offline};

/// How well plain bytes suit the game.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Evidence {
    None,
    /// A datagram as RakNet writes it, with no frames.
    Acks,
    /// One with frames, none of which holds a message that is known.
    Frames,
    /// A request to connect. It is unmistakable, but too short to tell one port from another.
    Request,
    /// A datagram with a message that is known.
    Message,
}

/// Weighs a client's payload, if it dialled `server_port`.
pub(crate) fn weigh_scrambled(payload: &[u8], server_port: u16) -> Evidence {
    weigh_hidden(payload, Obfuscation::Client { server_port }, Direction::ToServer)
}

pub(crate) fn weigh_hidden(
    payload: &[u8],
    obfuscation: Obfuscation,
    direction: Direction,
) -> Evidence {
    let revealed = Obfuscation::may_hide(payload)
        .then(|| obfuscation.with_revealed(payload, |plain| weigh(plain, direction)));
    revealed.and_then(Result::ok).unwrap_or(Evidence::None)
}

pub(crate) fn weigh(plain: &[u8], direction: Direction) -> Evidence {
    if direction == Direction::ToServer && offline::is_offline(plain, direction, false) {
        // Other traffic can look like a ping.
        return if plain.len() == 3 { Evidence::Request } else { Evidence::Acks };
    }
    let Some((_, frames)) = Datagram::read(plain).ok().filter(|read| read.0.is_usual()) else {
        return Evidence::None;
    };
    let mut evidence = Evidence::Acks;
    for frame in frames {
        let Some(frame) = frame.ok().filter(Frame::is_usual) else { return Evidence::None };
        if evidence < Evidence::Message {
            let is_known = frame.header.split.is_none()
                && frame.body.decode(direction).is_ok_and(|item| fits(Some(item.parts().1)));
            evidence = if is_known { Evidence::Message } else { Evidence::Frames };
        }
    }
    evidence
}

/// Whether a message has a layout, and nothing after it but a fill of zeros.
pub(crate) fn fits(message: Option<&dyn Struct>) -> bool {
    message.is_some_and(|message| {
        let is_filled = |rest: View<'_>| matches!(rest, View::Bytes([] | [0]));
        message.opaque_id().is_none() && message.trailing().is_none_or(is_filled)
    })
}
