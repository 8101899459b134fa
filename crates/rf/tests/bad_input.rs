//! Malformed bytes, values that cannot be written, and traffic that only looks malformed.

use gamewire_rf::Direction::{self, ToClient, ToServer};
use gamewire_rf::packet::{
    GameInfo, ItemUpdate, JoinRequest, PfPlayersRequest, Ping, UnknownPacket, WeaponFire,
};
use gamewire_rf::reliable::{ReliableData, ReliableHeartbeat};
use gamewire_rf::signature::BrowserSignature;
use gamewire_rf::tracker::{ServerAddress, TrackerList};
use gamewire_rf::{Batch, Datagram, Message, Packet, Reliable, Rf, Tracker};
use gamewire_testkit::{Seen, check_layer, encode_layer};
use serde_json::json;

fn bytes(spaced: &str) -> Vec<u8> {
    hex::decode(spaced.replace(' ', "")).unwrap()
}

fn records(layer: &str, direction: Direction, spaced: &str) -> Vec<Seen> {
    check_layer(&Rf::default(), layer, direction, &bytes(spaced))
}

fn names(seen: &[Seen]) -> Vec<&str> {
    seen.iter().map(|seen| seen.name.as_str()).collect()
}

#[test]
fn an_error_names_the_message_the_field_and_the_bit() {
    for (datagram, expected) in [
        ("", "datagram.channel at bit 0: needs 8 bits, 0 left"),
        ("03", "datagram.channel at bit 0: 3 (0x3) is not a known id"),
        ("01 07 00", "reliable.kind at bit 8: 7 (0x7) is not a known id"),
        ("01 05 00 00", "reliable_heartbeat.sequence at bit 24: needs 16 bits, 8 left"),
        (
            "01 01 00 0000 0400 00000000 180000",
            "reliable_data.length at bit 40: needs 32 bits, 24 left",
        ),
        (
            "01 00 00 0000 0200 00000000 01000000",
            "reliable_ack.acked_sequence at bit 88: needs 32 bits, 16 left",
        ),
        (
            "02 06 0700 00000000 0900",
            "tracker_list_end.length at bit 64: 9 is out of range: the header alone has 10 bytes",
        ),
        ("02 06 0700 00000000 0b00", "tracker_list_end.length at bit 64: needs 8 bits, 0 left"),
        (
            "02 06 0600 00000000 0f00 01 01000000 c00002011e4b",
            "tracker_list.servers at bit 120: needs 16 bits, 0 left",
        ),
        ("00 18 00", "packet.size at bit 16: needs 16 bits, 8 left"),
        ("00 04 0200 01", "join_deny.size at bit 16: needs 16 bits, 8 left"),
        ("00 06 0000", "players.end_marker at bit 32: needs 8 bits, 0 left"),
        ("00 26 0500 01000000 00", "obj_update.objects.end at bit 72: needs 32 bits, 0 left"),
        (
            "00 1d 0400 ffffffff",
            "clutter_update.intact_bitmap at bit 64: needs 4294967296 bits, 0 left",
        ),
        (
            "00 1a 0700 01 02 05 1e00 ff 06",
            "netgame_update.players[1].ping at bit 88: needs 16 bits, 0 left",
        ),
    ] {
        let seen = records("datagram", ToClient, datagram);
        assert_eq!((seen.len(), seen[0].reason()), (1, expected));
        assert_eq!(seen[0].data, bytes(datagram));
        assert_eq!(Datagram::decode(&bytes(datagram), ToClient).unwrap_err().to_string(), expected);
    }
}

#[test]
fn the_packets_after_a_malformed_body_are_read() {
    for head in ["00", "01 01 00 0000 0c00 00000000"] {
        let seen = records("datagram", ToClient, &format!("{head} 040000 180000 040000 080000"));
        assert!(names(&seen).ends_with(&["error", "ping", "error", "end_game"]));
        assert_eq!(seen[seen.len() - 2].data, [4, 0, 0]);
    }
}

#[test]
fn a_typed_error_counts_from_the_start_of_the_datagram() {
    let datagram = bytes("01 01 00 0000 0600 00000000 180000 040000 ffff");
    assert_eq!(Datagram::decode(&datagram, ToClient).unwrap_err().bit(), Some(17 * 8));
}

#[test]
fn one_packet_is_decoded_from_exactly_its_bytes() {
    let error = Packet::decode(&bytes("180000 ff"), ToClient).unwrap_err();
    assert_eq!(error.to_string(), "ping at bit 24: 8 bits are left after the last field");
}

#[test]
fn only_pure_factions_sizes_may_count_their_header() {
    for (packet, name) in [
        ("2a 0500 0200", "pf_player_stats"),
        ("2a 0400 07", "mover_update"),
        ("3a 0300", "pf_players_request"),
        ("3e 0400 07", "pf_client_cheat_check"),
        ("a1 0500 0100", "pf_players"),
        ("a1 0700 02000102", "af_player_info"),
        ("a1 0300", "unknown_packet"),
    ] {
        let seen = records("packets", ToClient, packet);
        assert_eq!(names(&seen), [name]);
        assert_eq!(seen[0].fields["size_includes_header"], true);
    }
    for packet in ["18 0300", "3f 0300", "3a 0200", "3a 0400"] {
        assert_eq!(names(&records("packets", ToClient, packet)), ["error"]);
    }
}

#[test]
fn a_signature_counts_only_straight_after_its_packet() {
    let info = "01 0800 8900000000000000";
    for (packets, expected) in [
        (format!("{info} deadbeef df30"), &["game_info", "pf_server_signature"][..]),
        (format!("{info} deadbeef df"), &["game_info", "error"]),
        (format!("{info} 180000 deadbeef df30"), &["game_info", "ping", "error"]),
        (format!("{info} eb0000"), &["game_info", "unknown_packet"]),
        ("02 0000 eb".to_owned(), &["error", "browser_signature"]),
    ] {
        assert_eq!(names(&records("packets", ToClient, &packets)), expected);
        assert_eq!(names(&records("datagram", ToClient, &format!("00 {packets}"))), expected);
    }
}

#[test]
fn too_few_bytes_for_an_extension_are_trailing() {
    for rest in ["c7fa58da010900", "46524c4e0104", "46524c4e1300020103", "46524c4e01050041465452"] {
        let packet = format!("01 {:02x}00 8900000000000000 {rest}", 8 + rest.len() / 2);
        let fields = &records("packets", ToClient, &packet)[0].fields;
        assert_eq!((fields.get("extension"), &fields["trailing"]), (None, &json!(rest)));
    }
}

#[test]
fn what_would_be_read_back_as_something_else_is_refused() {
    let unknown = |r#type, data: &[u8]| {
        Packet::from(UnknownPacket { r#type, data: data.into(), size_includes_header: false })
    };
    let oversized = PfPlayersRequest { size_includes_header: true, ..Default::default() };
    let misplaced = Some(BrowserSignature::default().into());
    let disguised = GameInfo { trailing: bytes("deadbeefdf30").into(), ..Default::default() };
    let filled = ReliableData { data: [0x18, 0, 0].into(), ..Default::default() };
    let refused: [(Datagram, &str); 9] = [
        (Datagram::unreliable(unknown(0x18, &[])), "unknown_packet"),
        (Datagram::unreliable(unknown(0x2a, &[2, 0])), "mover_update"),
        (Datagram::unreliable(disguised), "game_info"),
        (Datagram::unreliable(WeaponFire::default()), "weapon_fire"),
        (
            Datagram::Unreliable(Batch::from_iter([
                oversized.into(),
                Packet::Ping(Ping::default()),
            ])),
            "ping",
        ),
        (
            Datagram::Unreliable(Batch::from_iter([
                JoinRequest::default().into(),
                unknown(0xeb, &[]),
            ])),
            "unknown_packet",
        ),
        (
            Datagram::Unreliable(Batch { signature: misplaced, ..Ping::default().into() }),
            "browser_signature",
        ),
        (
            Datagram::Reliable(ReliableHeartbeat::default().into(), Ping::default().into()),
            "reliable_heartbeat",
        ),
        (Reliable::from(filled).into(), "reliable_data"),
    ];
    for (datagram, message) in refused {
        let mut out = vec![0xaa];
        let error = datagram.encode_into(ToClient, &mut out).unwrap_err();
        assert_eq!((error.message(), out), (Some(message), vec![0xaa]), "{error}");
    }
}

#[test]
fn lengths_and_counts_reach_as_far_as_their_fields() {
    let packet = |size| Packet::from(ItemUpdate { visible_bitmap: vec![0; size].into() });
    assert_eq!(packet(65535).encode(ToClient).unwrap()[..3], [0x25, 0xff, 0xff]);
    assert_eq!(
        packet(65536).encode(ToClient).unwrap_err().to_string(),
        "item_update.size at bit 8: 65536 is out of range: at most 65535"
    );
    assert!(Datagram::reliable(0, 0, packet(65532)).encode(ToClient).is_ok());
    let error = Datagram::reliable(0, 0, packet(65533)).encode(ToClient).unwrap_err();
    assert_eq!((error.message(), error.path()), (Some("reliable_data"), "length"));

    let list = |count| {
        let servers = vec![ServerAddress::default(); count];
        Tracker::from(TrackerList { servers, ..Default::default() }).encode(ToClient)
    };
    assert_eq!(list(255).unwrap().len(), 15 + 255 * 6);
    assert_eq!(
        list(256).unwrap_err().to_string(),
        "tracker_list.servers at bit 80: a length of 256 is out of range: at most 255"
    );
}

#[test]
fn an_edited_field_changes_the_bytes_and_the_lengths_around_it() {
    let mut seen = records("datagram", ToServer, "01 01 00 0700 0700 00000000 0c0400 03006100 ee");
    seen[1].fields["text"] = json!("abc");
    seen[0].raw = json!({ "data": "180000" });
    let edited = encode_layer(&Rf::default(), "datagram", ToServer, &seen).unwrap();
    assert_eq!(edited, bytes("01 01 00 0700 0900 00000000 0c0600 030061626300 ee"));
}

#[test]
fn a_datagram_has_room_for_one_header() {
    let heartbeat = records("datagram", ToServer, "01 05 00 0000 0000 00000000");
    let seen = [heartbeat, records("packets", ToServer, "190000")].concat();
    let error = encode_layer(&Rf::default(), "datagram", ToServer, &seen).unwrap_err();
    assert_eq!(error.to_string(), "there is room for one record only at this depth");
}
