//! The heap of one connection whose peer and application both do their worst.

use gamewire_gro::do_message::DoGetParticipantsRequest;
use gamewire_gro::end::{Endpoint, Peer, Reliability, ServerEvent};
use gamewire_gro::field::PacketType;
use gamewire_gro::prudp::Header;
use gamewire_gro::{Server, frame, limits};

use crate::network::*;
use crate::script::*;

const PIECE_BYTES: usize = 60_000;

/// A frame of this length that decodes to many times as much: a list of URLs of two bytes each.
fn swelling(length: usize) -> Vec<u8> {
    let count = (length - 10) / 2;
    let kind = DoGetParticipantsRequest::ID;
    let message = [&[kind], &(count as u32).to_le_bytes()[..], &vec![0; 2 * count]].concat();
    let mut bytes = Vec::new();
    frame::write(&message, &mut bytes).unwrap();
    bytes
}

/// Fills both backlogs, and gives all of `longest` but its last piece, whose datagram it returns.
/// `early` waits behind that.
fn fill(script: &mut Script<Server>, peer: Peer, longest: &[u8], early: &[u8]) -> Vec<u8> {
    for reliability in [Reliability::Unreliable, Reliability::Reliable] {
        for _ in 0..2 {
            while script.end.send_with(peer, &message(1, 200), reliability).is_ok() {}
            script.sent();
        }
    }
    script.events();
    let mut pieces: Vec<_> = longest.chunks(PIECE_BYTES).zip(2..).collect();
    let (last, number) = pieces.pop().unwrap();
    for (piece, sequence) in pieces {
        let header = Header { fragment: Some(1), ..script.header(PacketType::DATA, sequence) };
        assert_eq!(script.give(header, piece).len(), 1);
    }
    assert_eq!(script.give(script.header(PacketType::DATA, number + 1), early).len(), 1);
    datagram(&[packet(script.header(PacketType::DATA, number), last)])
}

#[test]
fn an_end_with_every_queue_full_keeps_to_its_bounds() {
    let (longest, long) = (swelling(limits::MESSAGE_BYTES), swelling(limits::EARLY_BYTES));
    let ((mut script, peer), mut last) = (Script::in_server(), Vec::new());
    let queued = allocation_counter::measure(|| last = fill(&mut script, peer, &longest, &long));
    assert!((1 << 20..3 << 20).contains(&queued.bytes_current), "{queued:?}");

    let untaken = allocation_counter::measure(|| {
        script.give_bytes(&last);
        (8..20).for_each(|number| _ = script.give(script.header(PacketType::DATA, number), &long));
    });
    assert!((1 << 20..12 << 20).contains(&untaken.bytes_max), "{untaken:?}");
    let events = std::iter::from_fn(|| script.end.next_event());
    assert_eq!(events.filter(|(_, it)| matches!(it, ServerEvent::Message(_))).count(), 4);
}
