//! Telling the game's UDP payloads from others.

use gamewire_core::inspect::Inspect;
use gamewire_core::protocol::{Protocol, Sample, Verdict};
use gamewire_core::{Direction, Message};

use crate::connection::evidence::{Evidence, fits, weigh, weigh_hidden, weigh_scrambled};
use crate::query::{self, ClientQuery, ServerQuery};
use crate::{Obfuscation, PORT, Samp, offline};

/// No MTU of the game is larger.
const LARGEST_PAYLOAD: usize = 1500;

/// `server_port` and `omp_key` are the user's options.
pub(crate) fn recognise(
    sample: &Sample<'_>,
    server_port: Option<u16>,
    omp_key: Option<u32>,
) -> Verdict {
    let payload = sample.bytes;
    let by_option = server_port.and_then(|port| sample.direction_by_port(&[port]));
    if query::matches(payload) {
        return of_query(sample, by_option).unwrap_or(Verdict::Undecided);
    }
    if offline::is_omp_key(payload) {
        return Verdict::Sure(Direction::ToClient);
    }
    if payload.len() > LARGEST_PAYLOAD {
        return Verdict::Never;
    }
    let port = server_port.unwrap_or(sample.destination_port);
    // A checksum is eight more bits of evidence, which a server's bare payloads lack.
    let (direction, is_sure) = match weigh_scrambled(payload, port) {
        Evidence::Request | Evidence::Message => (Direction::ToServer, true),
        Evidence::Acks | Evidence::Frames => (Direction::ToServer, false),
        Evidence::None if server_port.is_none() && is_forwarded(sample) => {
            (Direction::ToServer, false)
        }
        Evidence::None => {
            let masked =
                |key| weigh_hidden(payload, Obfuscation::OmpMask { key }, Direction::ToClient);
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

/// Whether it is a client's datagram that NAT has taken to or from the usual port. Trying every key on
/// every port would be slow, and would let other traffic pass.
fn is_forwarded(sample: &Sample<'_>) -> bool {
    let dialled = if sample.destination_port == PORT { 0..=u8::MAX.into() } else { PORT..=PORT };
    Obfuscation::may_hide(sample.bytes)
        && dialled.into_iter().any(|port| weigh_scrambled(sample.bytes, port) == Evidence::Message)
}

fn of_query(sample: &Sample<'_>, by_option: Option<Direction>) -> Option<Verdict> {
    let &[low, high, _] = sample.bytes.get(8..)?.first_chunk()?;
    if let Some(direction) =
        by_option.or(sample.direction_by_port(&[u16::from_le_bytes([low, high])]))
    {
        return Some(Verdict::Sure(direction));
    }
    let request = ClientQuery::decode(sample.bytes, Direction::ToServer);
    let answer = ServerQuery::decode(sample.bytes, Direction::ToClient);
    match (
        request.is_ok_and(|request| fits(request.view().fields())),
        answer.is_ok_and(|answer| fits(answer.view().fields())),
    ) {
        // A ping reads as a request and as an answer. The request comes first, so it is the likelier.
        (true, true) => Some(
            sample
                .direction_by_port(Samp::PORTS)
                .map_or(Verdict::EitherWay(Direction::ToServer), Verdict::Sure),
        ),
        (true, false) => Some(Verdict::Sure(Direction::ToServer)),
        (false, true) => Some(Verdict::Sure(Direction::ToClient)),
        (false, false) => None,
    }
}
