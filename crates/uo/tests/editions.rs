//! What each edition makes of the same packet, and the records that the first release wrote.

use gamewire_core::record::{Record, Value};
use gamewire_testkit::Vector;
use gamewire_uo::Direction::{self, ToClient, ToServer};
use gamewire_uo::Edition::{self, V1, V2};
use gamewire_uo::field::{
    BuffArguments, ContextMenuEntry, ExtendedStat, Height, MenuEntryFlags, Serial, Str,
};
use gamewire_uo::packet::*;
use gamewire_uo::{Context, Message, Version, frame};

const OLD: Version = Version::new(5, 0, 9, 0);

fn context(direction: Direction, edition: Edition) -> Context {
    Context::new(direction).with_edition(edition)
}

fn framed(id: u8, body: &str) -> Vec<u8> {
    let mut packet = Vec::new();
    frame::write(id, &hex::decode(body.replace(' ', "")).unwrap(), ToClient, &mut packet).unwrap();
    packet
}

fn vector(id: &str) -> Vec<u8> {
    Vector::of_bytes("uo").iter().find(|vector| vector.id() == id).unwrap().bytes()
}

/// A server's packet as a `T`, which has been checked to encode to the same bytes.
fn read<T: TryFrom<ServerPacket>>(bytes: &[u8], context: Context) -> T {
    let packet = ServerPacket::decode(bytes, context).unwrap();
    assert_eq!(packet.encode(context).unwrap(), bytes);
    packet.try_into().ok().expect("it is this member")
}

fn name(bytes: &[u8], context: Context) -> &'static str {
    match context.direction() {
        ToServer => ClientPacket::decode(bytes, context).unwrap().name(),
        ToClient => ServerPacket::decode(bytes, context).unwrap().name(),
    }
}

#[test]
fn a_subcommand_selects_its_member_in_edition_2_alone() {
    let step = format!("01 {}", "00".repeat(34));
    for (direction, packet, first, second) in [
        (
            ToServer,
            framed(0x71, "03 00000001 00000002"),
            "bulletin_board",
            "bulletin_board_text_request",
        ),
        (ToClient, framed(0x71, "03 00000001 00000002"), "bulletin_board", "bulletin_board"),
        (ToServer, framed(0x71, ""), "bulletin_board", "bulletin_board"),
        (ToServer, framed(0xd7, "00000001 0002"), "encoded_command", "house_backup"),
        (ToServer, framed(0xd7, "00000001 000f 0a"), "encoded_command", "encoded_command"),
        (ToServer, framed(0xda, "00000001 0006"), "id_da", "mahjong_leave"),
        (ToServer, framed(0xda, "00000001 0007"), "id_da", "mahjong"),
        (
            ToClient,
            framed(0x3f, "00000000 00000000 0000 04 00"),
            "live_map_update",
            "live_map_update",
        ),
        (ToServer, framed(0xf0, "01 01"), "assistant", "guild_positions_request"),
        (ToServer, framed(0xf0, &step), "assistant", "move_request_v2"),
        (ToClient, framed(0xf0, &step), "assistant", "party_positions"),
        (ToServer, framed(0xf0, "02 01"), "assistant", "assistant"),
        (
            ToClient,
            framed(0xbf, "0010 00000001 00000002"),
            "equipment_info",
            "tooltip_revision_old",
        ),
        (
            ToClient,
            framed(0xbf, "0010 00000001 00000002 ffffffff"),
            "equipment_info",
            "equipment_info",
        ),
    ] {
        assert_eq!([V1, V2].map(|it| name(&packet, context(direction, it))), [first, second]);
    }
}

#[test]
fn an_opaque_packet_upgrades_and_both_forms_encode_under_any_edition() {
    let bytes = framed(0xd7, "00000001 0012 00 00000003 0a");
    let opaque = ClientPacket::decode(&bytes, ToServer).unwrap();
    let typed = opaque.upgrade(context(ToServer, V2)).unwrap();
    assert_eq!(typed, HouseFloor { serial: Serial(1), floor: 3, ..Default::default() }.into());
    for (packet, edition) in [(&opaque, V2), (&typed, V1)] {
        assert_eq!(packet.encode(context(ToServer, edition)).unwrap(), bytes);
    }
}

#[test]
fn the_span_of_the_id_has_that_byte_alone() {
    let (_, tree) = ClientPacket::trace(&framed(0xf0, "ff"), context(ToServer, V2));
    let values: Vec<_> = tree.nodes().iter().map(|node| node.value.clone().unwrap()).collect();
    assert_eq!(values, ["240", "4", "255"]);
}

#[test]
fn a_malformed_command_names_its_field() {
    let error =
        ClientPacket::decode(&framed(0xd7, "00000001 0012 02 00000003"), context(ToServer, V2));
    assert!(error.unwrap_err().to_string().starts_with("house_floor.floor.tag at bit 72"));
}

#[test]
fn a_value_that_would_be_read_as_another_packet_is_refused() {
    let refused: [ClientPacket; 4] = [
        MoveRequestV2::default().into(),
        GuildPositionsRequest { trailing: [0; 33].into(), ..Default::default() }.into(),
        AssistVersion { assistant: Some(1 << 24), ..Default::default() }.into(),
        Mahjong { data: [0, 0, 0, 1, 0, 6].into() }.into(),
    ];
    for packet in refused {
        assert!(packet.encode(context(ToServer, V2)).is_err(), "{packet:?}");
    }
}

#[test]
fn edition_1_reads_spheres_short_packets() {
    let status: Status = read(&vector("uo-fix-status-of-others-1"), ToClient.into());
    assert_eq!((status.level, status.basics, status.extended), (6, None, None));
    let gump: CompressedGump = read(&vector("uo-fix-gump-without-lines-1"), ToClient.into());
    assert!(gump.lines.is_empty());
}

#[test]
fn a_status_of_84_bytes_is_one_of_level_4_without_tithing_points() {
    let status: RevisedStatus =
        read(&vector("uo-fix-status-level-7-of-84-bytes-1"), context(ToClient, V2));
    assert_eq!((status.weight_max, status.tithing_points), (None, None));
    assert_eq!(status.combat.map(|it| (it.damage_min, it.damage_max)), Some((9, 14)));

    let status = RevisedStatus { extended: Some((0..15).collect()), ..Default::default() };
    assert_eq!(status.extended_stat(ExtendedStat::LOWER_MANA_COST), Some(14));
    assert_eq!(status.extended_stat(ExtendedStat::HITS_REGENERATION), None);
}

#[test]
fn the_byte_order_of_an_affix_message_is_guessed_with_more_care_in_edition_1() {
    for (arguments, first, second) in [
        ("0041 0009 0031", "A\t1", "A\t1"),
        ("4100 0900 3100", "A\t1", "A\t1"),
        ("0418 0432", "Ив", "Ив"),
        ("1804 0900 3100", "\u{1804}\u{900}\u{3100}", "И\t1"),
        ("4e00", "一", "N"),
    ] {
        let packet = framed(0xcc, &format!("{} {arguments} 0000", "00".repeat(47)));
        let texts =
            [V1, V2].map(|it| read::<ClilocAffixMessage>(&packet, context(ToClient, it)).arguments);
        assert_eq!(texts, [first, second]);
    }
}

#[test]
fn what_the_first_release_misread_still_encodes_to_its_bytes() {
    let (name, arguments) =
        (Str::default().with_wire_form([0, 7].repeat(15)), "\u{4100}\u{3100}".into());
    let affix = ClilocAffixMessage { name, arguments, ..Default::default() };
    let entry = ContextMenuEntry { flags: MenuEntryFlags::COLORED, ..Default::default() };
    let menu = ContextMenu {
        entries: Some(vec![entry]),
        trailing: [0, 0x21].into(),
        ..Default::default()
    };
    for edition in [V1, V2] {
        assert!(
            affix.encode(context(ToClient, edition)).unwrap().ends_with(&[0x41, 0, 0x31, 0, 0, 0])
        );
        assert!(menu.encode(context(ToClient, edition)).unwrap().ends_with(&[0x20, 0, 0x21]));
    }
}

#[test]
fn a_coloured_entry_of_format_2_has_a_hue_only_if_there_is_room() {
    for (hue, expected) in [("", None), ("0021", Some(0x21))] {
        let packet = framed(0xbf, &format!("0014 0002 00000001 01 00000005 0000 0020 {hue}"));
        let menu: ContextMenu = read(&packet, context(ToClient, V2));
        assert_eq!(menu.entries.unwrap()[0].hue, expected);
    }
}

#[test]
fn a_new_height_or_text_is_written_as_every_reader_takes_it() {
    let target = RevisedTarget { z: Height::from(-5), ..Default::default() };
    assert_eq!(Target::decode(&target.encode(ToServer).unwrap(), ToServer).unwrap().z, -5);

    let texts = Some(BuffArguments::from("9"));
    let entry = BuffDescription { text_arguments: texts, ..Default::default() };
    assert!(entry.encode(ToClient).unwrap().ends_with(&[0, 0, 0, 2, b'9', 0, 0, 0, 0, 0]));
}

#[test]
fn grid_slots_for_an_old_client_are_passed_on_but_never_made() {
    let old = context(ToClient, V2).with_version(OLD);
    let mut contents: RevisedContainerContents = read(&vector("uo-fix-grid-for-old-client-1"), old);
    contents.items[0].amount += 1;
    assert_eq!(contents.encode(old).unwrap_err().path(), "items[0].grid");
    assert_eq!(contents.fitted_to(old).encode(old).unwrap().len(), 2 + 2 * 19);
}

#[test]
fn five_slots_after_a_smaller_count_keep_that_count() {
    let old = context(ToClient, V2).with_version(OLD);
    let mut list: RevisedCharacterList =
        read(&vector("uo-fix-character-list-counts-used-slots-1"), old);
    assert_eq!((list.characters.len(), list.encode(old).unwrap()[0]), (5, 1));
    list.characters.push(CharacterSlot::default());
    assert_eq!(list.encode(old).unwrap()[0], 6);
}

#[test]
fn a_released_record_of_0xeb_with_a_stated_length_still_encodes() {
    let fields = [("id", Value::Integer(0xeb)), ("data", Value::hex([1, 2]))];
    let fields = Value::Map(fields.map(|(key, value)| (key.to_owned(), value)).into());
    let mut bytes = Vec::new();
    Record::new("id_eb", fields, Value::Null).write::<ClientPacket>(ToServer, &mut bytes).unwrap();
    assert_eq!(bytes, [0xeb, 0, 5, 1, 2]);
}

#[test]
fn debug_output_hides_the_new_secrets() {
    let chat = ChatAction { text: "pw".into(), trailing: [0xab].into(), ..Default::default() };
    let packets: [ClientPacket; 3] = [
        chat.into(),
        TextEntryResponse { text: "pw".into(), ..Default::default() }.into(),
        CreateCharacterV3 { password: "pw".into(), ..Default::default() }.into(),
    ];
    for shown in packets.map(|packet| format!("{packet:?}")) {
        assert!(!shown.contains("pw") && !shown.contains("ab"), "{shown}");
    }
}
