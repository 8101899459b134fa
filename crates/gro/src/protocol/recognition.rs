//! Telling the game's datagrams from others, and its server from its client.

use std::ops::Range;

use gamewire_core::Direction::{self, ToClient, ToServer};
use gamewire_core::protocol::{Protocol, Sample, Verdict};
use gamewire_core::{Context, Message, Result};

use crate::field::{Class, Handle, PacketType};
use crate::prudp::{self, AccessKey, Header};
use crate::{DoMessage, Gro, PrudpPacket, frame};

/// Emulators count the signatures that they announce up from 0x12345678.
const EMULATOR_SIGNATURES: Range<u32> = 0x1234_5678..0x1235_0000;

pub(crate) fn recognise(sample: &Sample<'_>, key: AccessKey) -> Verdict {
    let by_port = sample.direction_by_port(Gro::PORTS);
    let by_lobby_ends = match *sample.bytes {
        [0x3f, 0x31, ..] => Some(ToServer),
        [0x31, 0x3f, ..] => Some(ToClient),
        [0x10..0x20, 0x10..0x20, ..] => None,
        // A NAT probe or a damaged datagram may come first.
        [] | [_] | [0x50..0x60, 0x50..0x60, ..] => return Verdict::Undecided,
        _ if by_port.is_some() => return Verdict::Undecided,
        _ => return Verdict::Never,
    };
    let Ok(packets) = prudp::read(sample.bytes, key).collect::<Result<Vec<_>>>() else {
        return Verdict::Undecided;
    };
    let by_header = || packets.iter().find_map(|packet| header_direction(&packet.header));
    let by_frame = || packets.iter().find_map(frame_direction);
    let opening = packets.iter().any(|it| it.header.is_opening() && it.header.signature == 0);
    match opening.then_some(ToServer).or(by_port).or_else(by_frame).or_else(by_header) {
        Some(direction) => Verdict::Sure(direction),
        None => by_lobby_ends
            .or_else(|| guess(sample, &packets))
            .map_or(Verdict::Undecided, Verdict::Likely),
    }
}

fn header_direction(header: &Header) -> Option<Direction> {
    if header.packet_type == PacketType::SYN && header.is_ack() && header.signature == 0 {
        return Some(ToClient);
    }
    EMULATOR_SIGNATURES.contains(&header.signature).then_some(ToServer)
}

/// The way that a packet travels, if it holds a whole frame that names its sender.
fn frame_direction(packet: &PrudpPacket) -> Option<Direction> {
    match DoMessage::decode(frame::open(packet.piece()?.bytes).ok()?, Context::ANY).ok()? {
        DoMessage::DoBundle(bundle) => {
            bundle.messages().find_map(|it| message_direction(&it.ok()?))
        }
        single => message_direction(&single),
    }
}

fn message_direction(message: &DoMessage) -> Option<Direction> {
    match message {
        DoMessage::DoGetParticipantsRequest(_) | DoMessage::DoJoinRequest(_) => Some(ToServer),
        DoMessage::DoGetParticipantsResponse(_) | DoMessage::DoJoinResponse(_) => Some(ToClient),
        DoMessage::DoRmcCall(call) if call.source_station == Handle::SERVER_STATION => {
            Some(ToClient)
        }
        DoMessage::DoRmcCall(call) if call.source_station.class() == Class::STATION => {
            Some(ToServer)
        }
        _ => None,
    }
}

/// Guesses that the lower port is the server's. Acks and pieces of frames get no such guess: they
/// come in runs, whose votes would decide before a packet that really shows the direction.
fn guess(sample: &Sample<'_>, packets: &[PrudpPacket]) -> Option<Direction> {
    let direction = sample.direction_by_port(&[sample.source_port.min(sample.destination_port)])?;
    let stands_alone = |packet: &PrudpPacket| {
        !packet.header.is_ack() && packet.piece().is_none_or(|piece| frame::is_whole(piece.bytes))
    };
    packets.iter().any(stands_alone).then_some(direction)
}
