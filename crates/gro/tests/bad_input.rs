//! Malformed bytes, the limits on decoding, and values that must not be encoded.

mod common;

use common::{checksum, datagram, framed, names, piece, syn};
use gamewire_core::zlib;
use gamewire_gro::Direction::ToServer;
use gamewire_gro::bit_buffer::TrailingBits;
use gamewire_gro::broadcast::Buffer;
use gamewire_gro::command::{Gesture, Unknown, UpdateHealth};
use gamewire_gro::field::{CommandId, PacketFlags};
use gamewire_gro::prudp::{self, AccessKey};
use gamewire_gro::{BitBuffer, BmMessage, Command, Gro, Message, PrudpPacket, limits};
use gamewire_testkit::{Seen, check_layer};

fn check(layer: &str, bytes: &[u8]) -> Vec<Seen> {
    check_layer(&Gro::default(), layer, ToServer, bytes)
}

fn good_packet() -> Vec<u8> {
    datagram(&[piece(9, 0, &framed(&[0xfe]))])
}

/// A match's `connect`, whose payload is inflated and goes no further.
fn packet_of(coded: &[u8]) -> Vec<u8> {
    let header = [0x11, 0x11, 0x41, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
    let mut bytes = [&header[..], &(coded.len() as u16).to_le_bytes(), coded].concat();
    bytes.push(checksum(&bytes));
    bytes
}

fn inflating_to(length: usize) -> Vec<u8> {
    packet_of(&[vec![1], zlib::deflate(&vec![0; length]).unwrap()].concat())
}

#[test]
fn an_error_names_the_message_the_field_and_the_bit() {
    for (layer, bytes, expected) in [
        (
            "bit_buffer",
            "00020000009e0000",
            "update_health.health at bit 48: needs 32 bits, 16 left",
        ),
        (
            "bit_buffer",
            "0802000000",
            "entity_commands.pad_count at bit 0: 8 is out of range: 0 to 7",
        ),
        ("bit_buffer", "0002000000", "command.id at bit 40: needs 6 bits, 0 left"),
        (
            "bit_buffer",
            "00020000003e",
            "command.id at bit 40: 62 is out of range: the last command is 61",
        ),
        ("bm", "080006000a0001800001ff", "bm_message.params[0] at bit 56: needs 32 bits, 24 left"),
        (
            "bm",
            "050003000a0096",
            "bm_message.params at bit 56: an `entity_command` has to start with a buffer",
        ),
        (
            "do_message",
            "14ffffffff",
            "do_get_participants_request.urls at bit 40: needs 68719476720 bits, 0 left",
        ),
        (
            "do_frame",
            "01000000fe00",
            "do_frame.checksum at bit 40: is 0x00, but the bytes before it give 0xff",
        ),
        ("do_frame", "010000000405", "do_delete.object at bit 40: needs 32 bits, 0 left"),
        ("datagram", "1111720000000000", "prudp_packet.sequence at bit 64: needs 16 bits, 0 left"),
    ] {
        let bytes = hex::decode(bytes).unwrap();
        let seen = check(layer, &bytes);
        assert_eq!((seen.len(), seen[0].reason(), &seen[0].data), (1, expected, &bytes));
    }
}

#[test]
fn the_packet_after_a_bad_checksum_is_read() {
    let mut bad = good_packet();
    bad[3] ^= 1;
    let seen = check("datagram", &[bad.clone(), good_packet()].concat());
    assert_eq!(names(&seen), ["error", "prudp_packet", "do_empty"]);
    assert!(seen[0].reason().starts_with("prudp_packet.checksum at bit 160"));
    assert_eq!(seen[0].data, bad);
}

#[test]
fn a_payload_may_inflate_to_the_limit() {
    assert_eq!(
        names(&check("datagram", &inflating_to(limits::INFLATED_PACKET_BYTES))),
        ["prudp_packet"]
    );
    let seen = check(
        "datagram",
        &[inflating_to(limits::INFLATED_PACKET_BYTES + 1), good_packet()].concat(),
    );
    assert_eq!(names(&seen), ["error", "prudp_packet", "do_empty"]);
    let expected =
        "prudp_packet.payload at bit 128: the inflated size in bytes passes the limit of 65536";
    assert_eq!(seen[0].reason(), expected);
}

#[test]
fn a_datagram_may_inflate_to_the_limit() {
    let fitting = limits::INFLATED_DATAGRAM_BYTES / limits::INFLATED_PACKET_BYTES;
    // Bombs use the room up as well, or each of many would cost the work of a whole packet.
    for size in [limits::INFLATED_PACKET_BYTES, limits::INFLATED_PACKET_BYTES + 1] {
        let seen =
            check("datagram", &[inflating_to(size).repeat(fitting), inflating_to(1)].concat());
        assert_eq!(seen[fitting - 1].is_error(), size > limits::INFLATED_PACKET_BYTES);
        assert!(
            seen[fitting]
                .reason()
                .ends_with("datagram's inflated size in bytes passes the limit of 262144")
        );
    }
}

#[test]
fn bytes_after_a_zlib_stream_are_an_error() {
    let seen = check(
        "datagram",
        &packet_of(&[vec![1], zlib::deflate(b"a").unwrap(), vec![0; 2]].concat()),
    );
    assert!(seen[0].reason().ends_with("2 bytes follow the zlib stream"));
}

#[test]
fn bundles_nest_up_to_the_limit() {
    let mut message = vec![0xfe];
    for depth in 1..=2000 {
        message = [&[0x0f][..], &(message.len() as u32).to_le_bytes(), &message, &[0; 4]].concat();
        if depth <= limits::BUNDLE_DEPTH + 1 || depth == 2000 {
            let seen = check("do_message", &message);
            assert_eq!(seen.len(), depth.min(limits::BUNDLE_DEPTH) + 1);
            let is_limit = seen.last().unwrap().reason().ends_with("bundles passes the limit of 8");
            assert_eq!(is_limit, depth > limits::BUNDLE_DEPTH);
        }
    }
}

#[test]
fn a_bundle_is_read_around_what_is_malformed() {
    let seen = check("do_message", &hex::decode("0f010000000401000000fe09000000ff").unwrap());
    assert_eq!(names(&seen), ["do_bundle", "error", "do_empty", "error"]);
    assert_eq!(seen[3].reason(), "do_bundle.size at bit 0: needs 72 bits, 8 left");
}

#[test]
fn a_bundle_may_lack_its_end_or_go_on_after_it() {
    let open = check("do_message", &hex::decode("0f01000000fe").unwrap());
    assert_eq!(names(&open), ["do_bundle", "do_empty"]);
    assert_eq!(open[0].raw["unterminated"], true);
    let long = check("do_message", &hex::decode("0f01000000fe00000000abcd").unwrap());
    assert_eq!(long[0].fields.to_string(), r#"{"extra":"abcd"}"#);
}

#[test]
fn commands_that_would_not_be_found_again_are_refused() {
    let health = Command::from(UpdateHealth::default());
    let opaque = |id| Command::from(Unknown { id, ..Unknown::default() });
    let a_command = TrailingBits { rest: [0x08].as_slice().into() };
    for (commands, trailing, path) in [
        (vec![], None, "commands"),
        (vec![opaque(CommandId::MELEE), health.clone()], None, "commands[0]"),
        (vec![opaque(CommandId(0x3e))], None, "commands[0].id"),
        (vec![opaque(CommandId::KILL)], None, "commands[0].body_part"),
        (
            vec![Gesture { stretch: 9.3.into(), ..Gesture::default() }.into()],
            None,
            "commands[0].stretch",
        ),
        (vec![health], Some(a_command), "commands"),
    ] {
        let buffer = BitBuffer { commands, trailing, ..BitBuffer::default() };
        assert_eq!(buffer.to_parameter().unwrap_err().path(), path);
    }
}

#[test]
fn a_broadcast_message_may_be_as_long_as_its_lengths_allow() {
    let with = |length| BmMessage {
        params: vec![Buffer { data: vec![0; length].into() }.into()],
        ..BmMessage::default()
    };
    assert_eq!(with(65527).encode(ToServer).unwrap()[..4], [0xff, 0xff, 0xfd, 0xff]);
    assert!(
        with(65528).encode(ToServer).unwrap_err().to_string().contains("a body of 65534 bytes")
    );
}

#[test]
fn packets_that_would_be_read_as_others_are_refused() {
    let mut unsized_packet = syn();
    unsized_packet.header.flags = PacketFlags::NEED_ACK;
    let huge = piece(0, 0, &vec![0; limits::INFLATED_PACKET_BYTES + 1]);
    for (packet, path) in [
        (unsized_packet, "flags"),
        (PrudpPacket { compressed: Some(true), ..syn() }, "compressed"),
        (PrudpPacket { compressed: None, ..piece(0, 0, b"a") }, "compressed"),
        (PrudpPacket { compressed: Some(true), ..huge.clone() }, "payload"),
        (huge, "size"),
    ] {
        let mut out = vec![0xaa];
        let error =
            prudp::write(&[syn(), packet, syn()], AccessKey::default(), &mut out).unwrap_err();
        assert_eq!((error.path(), out), (path, vec![0xaa]));
    }
}
