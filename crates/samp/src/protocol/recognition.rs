//! Telling the game's UDP payloads from others.

use gamewire_core::inspect::{Inspect, Struct, View};
use gamewire_core::protocol::{Item, Protocol, Sample, Verdict};
use gamewire_core::{Direction, Message};

use crate::datagram::{Datagram, Frame};
use crate::query::{self, ClientQuery, ServerQuery};
use crate::{Obfuscation, Samp, offline};

/// No MTU of the game is larger.
const LARGEST_PAYLOAD: usize = 1500;

/// How well plain bytes suit the game.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    None,
    /// A datagram as RakNet writes it, with no frames.
    Acks,
    /// One with frames, none of which holds a message that is known.
    Frames,
    /// One with such a message.
    Message,
}

/// `server_port` and `omp_key` are the user's options.
pub(crate) fn recognise(
    sample: &Sample<'_>,
    server_port: Option<u16>,
    omp_key: Option<u32>,
) -> Verdict {
    let payload = sample.bytes;
    let by_option = server_port.and_then(|port| sample.direction_by_port(&[port]));
    if query::matches(payload) {
        return query_direction(sample, by_option).map_or(Verdict::Undecided, Verdict::Sure);
    }
    if offline::is_omp_key(payload) {
        return Verdict::Sure(Direction::ToClient);
    }
    if payload.len() > LARGEST_PAYLOAD {
        return Verdict::Never;
    }
    let weigh_hidden = |obfuscation: Obfuscation, direction: Direction| {
        let revealed = Obfuscation::may_hide(payload)
            .then(|| obfuscation.with_revealed(payload, |plain| weigh(plain, direction)));
        revealed.and_then(Result::ok).unwrap_or(Evidence::None)
    };
    let client =
        Obfuscation::Client { server_port: server_port.unwrap_or(sample.destination_port) };
    // A checksum is eight more bits of evidence, which a server's bare payloads lack.
    let (direction, is_sure) = match weigh_hidden(client, Direction::ToServer) {
        Evidence::Message => (Direction::ToServer, true),
        Evidence::Acks | Evidence::Frames => (Direction::ToServer, false),
        Evidence::None => {
            let masked = |key| weigh_hidden(Obfuscation::OmpMask { key }, Direction::ToClient);
            let evidence = omp_key.map_or_else(|| weigh(payload, Direction::ToClient), masked);
            if evidence < Evidence::Message {
                return Verdict::Undecided;
            }
            (Direction::ToClient, false)
        }
    };
    if is_sure || by_option == Some(direction) {
        Verdict::Sure(direction)
    } else {
        Verdict::Likely(direction)
    }
}

fn query_direction(sample: &Sample<'_>, by_option: Option<Direction>) -> Option<Direction> {
    let &[low, high, _] = sample.bytes.get(8..)?.first_chunk()?;
    let by_content = || {
        let request = ClientQuery::decode(sample.bytes, Direction::ToServer);
        let answer = ServerQuery::decode(sample.bytes, Direction::ToClient);
        match (
            request.is_ok_and(|request| fits(request.view().fields())),
            answer.is_ok_and(|answer| fits(answer.view().fields())),
        ) {
            // A ping reads as a request and as an answer. The request comes first, so it is the
            // likelier.
            (true, true) => sample.direction_by_port(Samp::PORTS).or(Some(Direction::ToServer)),
            (true, false) => Some(Direction::ToServer),
            (false, true) => Some(Direction::ToClient),
            (false, false) => None,
        }
    };
    let by_header = sample.direction_by_port(&[u16::from_le_bytes([low, high])]);
    by_option.or(by_header).or_else(by_content)
}

fn weigh(plain: &[u8], direction: Direction) -> Evidence {
    if direction == Direction::ToServer && offline::is_offline(plain, direction, false) {
        // A request to connect, of three bytes, is strong evidence. Other traffic can look like a
        // ping.
        return if plain.len() == 3 { Evidence::Message } else { Evidence::Acks };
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
fn fits(message: Option<&dyn Struct>) -> bool {
    message.is_some_and(|message| {
        let is_filled = |rest: View<'_>| matches!(rest, View::Bytes([] | [0]));
        message.opaque_id().is_none() && message.trailing().is_none_or(is_filled)
    })
}
