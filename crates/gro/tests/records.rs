//! Edited records: the innermost value wins, and kept forms go once they disagree.

mod common;

use common::{datagram, encode, follow, names, piece};
use gamewire_core::protocol::Protocol;
use gamewire_gro::Direction::ToServer;
use gamewire_gro::command::UpdateHealth;
use gamewire_gro::do_message::{DoBundle, DoJoinRequest, DoRmcCall};
use gamewire_gro::field::{Class, CommandId, Handle, Target};
use gamewire_gro::fragment::{self, Piece};
use gamewire_gro::{
    BitBuffer, BmMessage, Command, DoMessage, Gro, Message, PrudpPacket, Role, bit_buffer, frame,
};
use gamewire_testkit::{Seen, check_layer};

fn frame_with_health(health: f32) -> Vec<u8> {
    let buffer = BitBuffer::new(2, UpdateHealth { target: Target::MASTER, health });
    let message = BmMessage::entity_command(&buffer).unwrap();
    let call = DoRmcCall::process_message(1, Handle::SERVER_STATION, message).unwrap();
    let bundle = DoMessage::from(DoBundle::of(&[call.into()]).unwrap());
    let mut bytes = Vec::new();
    frame::write(&bundle.encode(ToServer).unwrap(), &mut bytes).unwrap();
    bytes
}

fn decode(layer: &str, bytes: &[u8]) -> Vec<Seen> {
    check_layer(&Gro::default(), layer, ToServer, bytes)
}

#[test]
fn only_what_says_something_is_a_payload_and_nothing_ordinary_is_raw() {
    let seen = decode("datagram", &datagram(&[piece(1, 0, &frame_with_health(80.0))]));
    let expected = [
        "prudp_packet",
        "do_bundle",
        "do_rmc_call",
        "bm_message",
        "entity_commands",
        "update_health",
    ];
    assert_eq!(names(&seen), expected);
    for (depth, seen) in seen.iter().enumerate() {
        let role = if depth < 4 { Role::Wrapper } else { Role::Payload };
        assert_eq!((seen.depth, seen.role, seen.raw.to_string()), (depth, Some(role), "{}".into()));
    }
}

#[test]
fn an_edited_command_wins_over_every_wrapper() {
    for piece_bytes in [1000, 20] {
        let frame = frame_with_health(80.0);
        let mut packets: Vec<_> =
            fragment::cut(&frame, 65535, piece_bytes).unwrap().map(PrudpPacket::data).collect();
        packets.reverse();
        let mut seen = decode("datagram", &datagram(&packets));
        seen.last_mut().unwrap().fields["health"] = 5.5.into();

        let again = decode("datagram", &encode("datagram", &seen).unwrap());
        assert_eq!(names(&again), names(&seen));
        assert_eq!(again[packets.len()].data, frame_with_health(5.5));
    }
}

#[test]
fn the_packet_that_completes_a_frame_encodes_without_the_others() {
    let frame = frame_with_health(80.0);
    let mut packets: Vec<_> =
        fragment::cut(&frame, 0, 30).unwrap().map(PrudpPacket::data).collect();
    for _ in 0..2 {
        let seen = follow(packets.clone());
        assert_eq!(encode("datagram", &seen[1..]).unwrap(), datagram(&packets[1..]));
        packets.reverse();
    }
}

#[test]
fn a_kept_stream_is_used_only_for_its_own_payload() {
    // A stored block, which the compressor would not choose, after a ratio that it would not write.
    let zlib = hex::decode("637801010100feff6100620062").unwrap().into();
    let packet = PrudpPacket { zlib, ..PrudpPacket::data(Piece::new(1, 1, b"a")) };
    let bytes = datagram(std::slice::from_ref(&packet));
    assert_eq!(bytes[13..bytes.len() - 1], packet.zlib[..]);

    let mut seen = decode("datagram", &bytes);
    seen[0].fields["payload"] = "62".into();
    let fresh = datagram(&[PrudpPacket::data(Piece::new(1, 1, b"b"))]);
    assert_eq!(encode("datagram", &seen).unwrap(), fresh);
}

#[test]
fn dirty_pad_bits_go_when_they_no_longer_fit() {
    let mut seen = decode("bit_buffer", &[4, 2, 0, 0, 0, 0x08, 0xf5]);
    assert_eq!(seen[0].raw["fill"], 15);
    seen[1].fields["rest_bits"] = 7.into();
    assert_eq!(encode("bit_buffer", &seen).unwrap(), [1, 2, 0, 0, 0, 0x08, 0x05]);
}

#[test]
fn a_rest_has_to_agree_with_its_count() {
    let mut seen = decode("bit_buffer", &[4, 2, 0, 0, 0, 0x08, 0x05]);
    for (count, reason) in [(9, "which is 2 bytes, not 1"), (2, "has bits set after the first 2")] {
        seen[1].fields["rest_bits"] = count.into();
        let error = encode("bit_buffer", &seen).unwrap_err();
        assert!(error.path() == "rest" && error.to_string().ends_with(reason), "{error}");
    }
}

#[test]
fn the_opaque_form_of_a_command_with_a_layout_is_accepted() {
    let mut seen = decode("bit_buffer", &[4, 2, 0, 0, 0, 0x08, 0x05]);
    seen[1].name = "abstract_player_change_state".into();
    seen[1].fields["id"] = 0x33.into();
    assert_eq!(encode("bit_buffer", &seen).unwrap(), [4, 2, 0, 0, 0, 0x33, 0x05]);
}

#[test]
fn a_guess_at_commands_says_that_it_is_one() {
    let seen = decode("bm", &hex::decode("0f000d000a00a78000070401000000330500000000").unwrap());
    assert_eq!(
        names(&seen),
        ["bm_message", "warning", "entity_commands", "abstract_player_change_state"]
    );
}

#[test]
fn the_join_token_is_a_secret() {
    let request = DoJoinRequest { token: "hunter2".into(), ..Default::default() };
    let (_, tree) = DoJoinRequest::trace(&request.encode(ToServer).unwrap(), ToServer);
    assert!(tree.nodes().iter().any(|node| node.name == "token" && node.sensitive));
}

#[test]
fn every_id_has_a_name_and_52_have_no_layout() {
    let opaque = Gro::opaque_messages();
    assert_eq!(
        (opaque.len(), opaque[0], opaque[51]),
        (52, (0, "invalid"), (0x3d, "cheat_command"))
    );
    assert_eq!((CommandId::KILL.name(), CommandId(0x3e).name()), (Some("kill"), None));
}

#[test]
fn a_command_can_be_given_another_target() {
    let command = Command::from(UpdateHealth::default()).with_target(Target::MASTER);
    assert_eq!((command.id(), command.target()), (CommandId::UPDATE_HEALTH, Target::MASTER));
}

#[test]
fn a_handle_is_a_class_and_an_instance() {
    assert_eq!(Handle::new(Class::MESSAGE_BROKER, 5), Some(Handle(0x08c0_0005)));
    assert_eq!((Handle::new(Class(1024), 0), Handle::new(Class::STATION, 1 << 22)), (None, None));
}

#[test]
fn any_bits_go_into_a_parameter_and_come_back() {
    let all = bit_buffer::unpack(&[0, 0xff, 0xff, 0xff]).unwrap();
    assert_eq!(bit_buffer::pack(&all[3..14]), [5, 0xff, 0x07]);
    for count in 0..=all.len() {
        assert_eq!(bit_buffer::unpack(&bit_buffer::pack(&all[..count])).unwrap(), all[..count]);
    }
}
