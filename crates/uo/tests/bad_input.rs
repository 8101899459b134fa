//! Limits, malformed packets, and forms that no usual writer makes.

use gamewire_core::codec::{Choice, Field};
use gamewire_core::inspect::Shape;
use gamewire_core::zlib;
use gamewire_testkit::{Seen, check_layer, encode_layer};
use gamewire_uo::Direction::{self, ToClient, ToServer};
use gamewire_uo::frame::{self, Length};
use gamewire_uo::packet::*;
use gamewire_uo::{
    Context, Edition, ErrorKind, Message, ServerEnd, Uo, Version, huffman, limits, version,
};

const OLD: Version = Version::new(5, 0, 9, 0);

fn bytes(hex: &str) -> Vec<u8> {
    hex::decode(hex.replace(' ', "")).unwrap()
}

fn framed(id: u8, body: &[u8]) -> Vec<u8> {
    let mut packet = Vec::new();
    frame::write(id, body, ToClient, &mut packet).unwrap();
    packet
}

/// The records of some packets, which have been checked to encode to the same bytes.
fn records(direction: Direction, packets: &[u8]) -> Vec<Seen> {
    check_layer(&Uo::default(), "packet", direction, packets)
}

fn section(plain: &[u8], stated: usize) -> Vec<u8> {
    let stream = zlib::deflate(plain).unwrap();
    let sizes = [stream.len() as u32 + 4, stated as u32].map(u32::to_be_bytes);
    [sizes.as_flattened(), &stream].concat()
}

fn gump(layout: &[u8], lines: &[u8]) -> Vec<u8> {
    framed(0xdd, &[&[0; 16], layout, lines].concat())
}

#[test]
fn an_error_names_the_message_the_field_and_the_bit() {
    for (hex, expected) in [
        ("77 00000001 0190 04", "mobile_moving.x at bit 56: needs 16 bits, 8 left"),
        ("ae 00", "unicode_message.length at bit 8: needs 16 bits, 8 left"),
        ("bf 0005 0006", "extended.action at bit 40: needs 8 bits, 0 left"),
        ("3c 0005 ffff", "container_contents.items at bit 40: needs 9961320 bits, 0 left"),
        ("15 0000", "follow.data at bit 8: needs 64 bits, 16 left"),
        ("a5 0009 6100", "open_url at bit 0: needs 72 bits, 40 left"),
    ] {
        let seen = records(ToClient, &bytes(hex));
        assert_eq!((seen[0].reason(), &seen[0].data), (expected, &bytes(hex)));
    }
    let error = ServerPacket::decode(&[0x73, 1, 2], ToClient).unwrap_err();
    assert_eq!(error.to_string(), "ping at bit 16: 8 bits are left after the last field");
}

#[test]
fn the_packet_after_a_malformed_one_is_read() {
    let seen = records(ToClient, &bytes("3c 0005 ffff 73 01"));
    assert_eq!((seen[0].is_error(), seen[1].name.as_str()), (true, "ping"));
}

#[test]
fn an_end_goes_on_after_a_malformed_packet_but_not_after_lost_framing() {
    let mut end = ServerEnd::new();
    end.receive(&bytes("01020304 bf0003 7301 fe 7302"));
    assert!(end.next_packet().is_err() && !end.is_lost());
    assert!(matches!(end.next_packet(), Ok(Some(ClientPacket::Ping(_)))));
    assert!(end.next_packet().is_err() && end.is_lost() && end.next_packet().is_err());
}

#[test]
fn a_packet_may_be_as_long_as_the_limit() {
    let url = |length: usize| OpenUrl { url: "x".repeat(length - 4).into(), ..Default::default() };
    let encode = |length| ServerPacket::from(url(length)).encode(ToClient);
    assert_eq!(encode(limits::PACKET_BYTES).unwrap()[..3], [0xa5, 0xff, 0xff]);
    let expected = "open_url: a packet of 65536 bytes passes the limit of 65535";
    assert_eq!(encode(limits::PACKET_BYTES + 1).unwrap_err().to_string(), expected);
}

#[test]
fn a_gump_may_inflate_up_to_the_limit_and_to_its_stated_size() {
    let most = limits::GUMP_SECTION_BYTES;
    for (size, stated, is_limit) in
        [(most, most, false), (most + 1, most + 1, true), (most, 9, true)]
    {
        let packet = gump(&section(&vec![b'x'; size], stated), &[0; 8]);
        let error = ServerPacket::decode(&packet, ToClient).err();
        let found =
            error.as_ref().map(|it| (it.path(), matches!(it.kind(), ErrorKind::Limit { .. })));
        assert_eq!(found, is_limit.then_some(("layout", true)));
    }
}

#[test]
fn a_value_that_would_not_come_back_is_refused() {
    let (newest, old) = (Context::new(ToClient), Context::new(ToClient).with_version(OLD));
    let features = SupportedFeatures { flags: 0x1_0000.into(), ..Default::default() };
    let refused: [(ServerPacket, Context, &str); 7] = [
        (Ping { sequence: 1, trailing: [2].into() }.into(), newest, "id 0x73 has 2"),
        (Unknown { id: 0x15, data: [1].into() }.into(), newest, "id 0x15 has 9"),
        (Unknown { id: 0x73, data: [1].into() }.into(), newest, "would not decode"),
        (Extended { subcommand: 8, data: [1].into() }.into(), newest, "would not decode"),
        (WorldItem { y: 0x4000, ..Default::default() }.into(), old, "would not decode"),
        (ContainerItem::default().into(), old, "container_item.grid"),
        (features.into(), old, "16 bits hold"),
    ];
    for (packet, context, reason) in refused {
        let error = packet.encode(context).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn unusual_forms_come_back_as_they_were_and_an_edit_changes_the_bytes() {
    let details = "0010 00000001 00000002 00000005 0001 fffffffc fffffffd 0001 41";
    let lines = [&[0, 0, 0, 1], &section(b"\0\x01\0Aextra", 9)[..]].concat();
    let layout = section(b"{ page 0 }", 10);
    let unusual = [
        (ToClient, bytes("d1 7f"), "acknowledged", "false"),
        (ToClient, framed(0x3a, &bytes("00 0001 0002 0003 00")), "skills", "[]"),
        (ToClient, framed(0xbf, &bytes(details)), "crafter", "\"B\""),
        (ToClient, gump(&layout, &lines), "layout", "\"{ page 1 }\""),
        (ToClient, gump(&layout, &lines), "lines", "[\"B\"]"),
        (ToClient, gump(&[0; 4], &[0; 4]), "lines", "[\"B\"]"),
        (
            ToServer,
            framed(0xad, &bytes("c0 0000 0003 454e5500 00200216bf 6100")),
            "keywords",
            "[2]",
        ),
    ];
    for (direction, packet, field, value) in unusual {
        let mut seen = records(direction, &packet);
        assert!(!seen[0].is_error() && !seen[0].raw.as_object().unwrap().is_empty(), "{seen:?}");
        seen[0].fields[field] = value.parse().unwrap();
        let edited = encode_layer(&Uo::default(), "packet", direction, &seen).unwrap();
        assert_eq!(records(direction, &edited)[0].fields, seen[0].fields);
    }
}

#[test]
fn every_id_is_framed_and_named_for_every_version_and_direction() {
    for version in [Version::new(3, 0, 8, 0), OLD, version::HIGH_SEAS, version::LOGIN_DELAY] {
        let uo = Uo::default().with_client_version(version);
        for (direction, id) in
            Direction::BOTH.into_iter().flat_map(|to| (0..=255).map(move |id| (to, id)))
        {
            let context = Context::new(direction).with_version(version);
            let body = match frame::length(id, context) {
                Length::Fixed(whole) => vec![0; usize::from(whole) - 1],
                // A length that each list up to a packet's end fills evenly.
                _ => vec![0; 96],
            };
            let mut packet = Vec::new();
            if frame::write(id, &body, context, &mut packet).is_err() {
                assert!([0xfd, 0xfe, 0xff].contains(&id));
                continue;
            }
            let seen = check_layer(&uo, "packet", direction, &packet);
            assert_eq!(seen[0].name, frame::name(id, direction), "{version} {seen:?}");
        }
    }
}

#[test]
fn each_member_has_the_name_that_the_table_gives_its_id() {
    for (shape, direction) in [(ClientPacket::SHAPE, ToServer), (ServerPacket::SHAPE, ToClient)] {
        let Shape::Choice(union) = shape else { panic!("a union has the shape of one") };
        for member in union.members() {
            let Some(Ok(id)) = member.id().map(u8::try_from) else { continue };
            let name = frame::name(id, direction);
            let had_other_name = name.starts_with("id_") || member.name() == "move_request_v2";
            if member.since() == Edition::V1 || !had_other_name {
                assert_eq!(member.name(), name);
            }
        }
    }
    assert!(ServerPacket::has_layout(0xbf00_1902) && !ClientPacket::has_layout(0xbf00_1902));
}

#[test]
fn a_compressed_stream_tells_of_an_older_client() {
    let mut stream = Vec::new();
    huffman::encode(&bytes("b9 801f a9 0005 00 00 24 00000001 003c"), &mut stream);
    let seen = check_layer(&Uo::default(), "compressed", ToClient, &stream);
    let names: Vec<_> = seen.iter().map(|seen| seen.name.as_str()).collect();
    assert_eq!(
        names,
        ["assumed_version", "supported_features", "character_list", "open_container"]
    );
}

#[test]
fn a_layer_refuses_the_direction_that_it_does_not_have() {
    for (layer, direction) in [("compressed", ToServer), ("client_stream", ToClient)] {
        let seen = check_layer(&Uo::default(), layer, direction, &[1, 2, 3, 4]);
        assert!(seen[0].reason().contains("the direction has to be"));
    }
}

#[test]
fn versions_are_read_as_clients_write_them() {
    for (text, expected) in [
        ("7.0.50.0", Some([7, 0, 50, 0])),
        ("4.0.11c", Some([4, 0, 11, 3])),
        ("5.0.6", Some([5, 0, 6, 0])),
        ("07.00.015.01 (Patch 2)", Some([7, 0, 15, 1])),
        ("7.0", None),
        ("7.0.1.2.3", None),
        ("7.0.+1.2", None),
        ("7.0.é", None),
        ("7.0.70000.0", None),
    ] {
        assert_eq!(version::parse(text).ok().map(Version::numbers), expected, "{text}");
    }
}
