//! The vectors, and the properties that every protocol has.

mod common;

use gamewire_core::codec::{Choice, Field, Generator};
use gamewire_gro::bit_buffer::TrailingBits;
use gamewire_gro::broadcast::Parameter;
use gamewire_gro::prudp::{self, AccessKey, Header};
use gamewire_gro::{
    BitBuffer, BmMessage, Broadcast, Command, Context, Direction, DoMessage, Gro, Message,
    PrudpPacket, Rmc,
};
use gamewire_testkit::{self as testkit, Vector, check_layer};
use proptest::collection::vec;
use proptest::prelude::*;

use common::{checksum, datagram, framed, piece};

const CONTEXT: Context = Context::new(Direction::ToServer);
const CONTEXTS: &[Context] = &[CONTEXT, Context::new(Direction::ToClient)];

#[test]
fn vectors() {
    testkit::run_vectors::<Gro>();
}

#[test]
fn damaged_vectors_lose_nothing() {
    testkit::mutated_vectors_round_trip::<Gro>(2000, |_, _| {});
    testkit::mutated_vectors_round_trip::<Gro>(2000, repair);
}

/// Puts sizes and checksums right, so that the damage reaches the inner layers.
fn repair(vector: &Vector, bytes: &mut Vec<u8>) {
    match (vector.layer(), bytes.len()) {
        ("do_frame", length @ 6..) => *bytes = framed(&bytes[4..length - 1]),
        ("rmc", length @ 4..) => bytes[..4].copy_from_slice(&(length as u32 - 4).to_le_bytes()),
        ("datagram", length @ 14..) => {
            let is_plain_data = bytes[2] & 0x47 == 0x42 && bytes[13] == 0;
            if is_plain_data && length >= 21 {
                let frame = framed(&bytes[18..length - 2]);
                bytes[14..length - 1].copy_from_slice(&frame);
                bytes[11..13].copy_from_slice(&(length as u16 - 14).to_le_bytes());
            }
            let key = if bytes[0] >> 4 == 3 { 0xe3 } else { 0 };
            bytes[length - 1] = checksum(&bytes[..length - 1]).wrapping_add(key);
        }
        _ => {}
    }
}

#[test]
fn every_message_round_trips() {
    testkit::every_member_round_trips::<DoMessage>(CONTEXTS);
    testkit::every_member_round_trips::<Broadcast>(CONTEXTS);
    testkit::every_member_round_trips::<Parameter>(CONTEXTS);
    testkit::every_member_round_trips::<Command>(CONTEXTS);
    testkit::every_member_round_trips::<Rmc>(CONTEXTS);
    testkit::round_trips::<BitBuffer>(CONTEXTS);
    testkit::round_trips::<TrailingBits>(CONTEXTS);
    testkit::round_trips::<Header>(CONTEXTS);
}

proptest! {
    #![proptest_config(testkit::config(256))]

    #[test]
    fn every_command_round_trips_at_any_bit(
        member in 0..Command::MEMBERS,
        before in 0..4_usize,
        entropy in vec(any::<u8>(), 128),
    ) {
        // Ten bits each.
        let short = Command::from(gamewire_gro::command::UpdateHealthState::default());
        let command = Command::generate_member(member, &mut Generator::new(&entropy, CONTEXT));
        prop_assume!(command.member_id().is_some() || !Command::has_layout(command.id().0.into()));
        let commands = [vec![short; before], vec![command]].concat();
        let buffer = BitBuffer { handle: 2, commands, ..BitBuffer::default() };

        let message = BmMessage::entity_command(&buffer).unwrap();
        prop_assert_eq!(message.commands().unwrap(), Some(buffer));
        let bytes = message.encode(CONTEXT).unwrap();
        prop_assert_eq!(check_layer(&Gro::default(), "bm", Direction::ToServer, &bytes).len(), 3 + before);
    }

    #[test]
    fn any_packet_that_is_written_is_read_again(
        entropy in vec(any::<u8>(), 64),
        payload in vec(0..4_u8, 0..40),
    ) {
        let header = Header::generate(&mut Generator::new(&entropy, CONTEXT));
        let mut written = 0;
        for compressed in [None, Some(false), Some(true)] {
            let packet = PrudpPacket { header, compressed, payload: payload.clone().into(), ..Default::default() };
            let mut bytes = Vec::new();
            if prudp::write([&packet], AccessKey::new("other"), &mut bytes).is_ok() {
                let read: Vec<_> = prudp::read(&bytes, AccessKey::new("other")).collect();
                let [Ok(read)] = &read[..] else { panic!("{read:?}") };
                prop_assert_eq!(PrudpPacket { zlib: Default::default(), ..read.clone() }, packet);
                written += 1;
            }
        }
        prop_assert!(written > 0);
    }

    /// Few numbers and few payloads, so that pieces collide, repeat and complete by chance.
    #[test]
    fn any_mix_of_pieces_loses_nothing(
        pieces in vec((0..4_u16, 0..3_u8, 0..5_usize, prop::bool::weighted(0.05)), 1..12),
    ) {
        let whole = framed(&[0xfe, 1, 2]);
        let payloads = [&whole[..3], &whole[3..], &whole[3..5], &whole[5..], &whole[..]];
        let packets: Vec<_> = (pieces.into_iter())
            .map(|(sequence, fragment, payload, is_syn)| match is_syn {
                true => common::syn(),
                false => piece(sequence.wrapping_sub(2), fragment, payloads[payload]),
            })
            .collect();
        for direction in Direction::BOTH {
            check_layer(&Gro::default(), "datagram", direction, &datagram(&packets));
        }
    }

    #[test]
    fn any_bytes_lose_nothing_at_any_layer(bytes in vec(prop_oneof![0..16_u8, any::<u8>()], 0..24)) {
        for layer in ["datagram", "do_frame", "do_message", "bm", "bit_buffer", "rmc"] {
            check_layer(&Gro::default(), layer, Direction::ToServer, &bytes);
        }
    }
}
