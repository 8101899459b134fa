//! A lobby's messages: their envelope, their pieces and their secrets.

mod common;

use common::{
    datagram, decode_in_edition_2, encode, follow, follow_in_edition_2, framed, names, piece,
    vector,
};
use gamewire_core::protocol::Protocol;
use gamewire_core::record::Record;
use gamewire_gro::Direction::{ToClient, ToServer};
use gamewire_gro::field::{PacketFlags, ResultCode};
use gamewire_gro::fragment::{self, Piece};
use gamewire_gro::lobby::{LoginExRequest, OtherCredentials, UbiLogin};
use gamewire_gro::rmc::{self, RmcRequest, RmcResponse};
use gamewire_gro::{Connection, Edition, Gro, Message, Observer, PrudpPacket, Rmc, Role, limits};
use gamewire_testkit::{self as testkit, Seen};
use proptest::collection::vec;
use proptest::prelude::*;

const PASSWORD: &str = "moss-kettle";

fn lobby(sequence: u16, fragment: u8, bytes: &[u8]) -> PrudpPacket {
    let mut packet = PrudpPacket::lobby_data(Piece::new(sequence, fragment, bytes), ToServer);
    packet.header.flags |= PacketFlags::HAS_SIZE;
    packet
}

fn login() -> RmcRequest {
    let credentials = UbiLogin { password: PASSWORD.into(), ..Default::default() }.into();
    let login = LoginExRequest { user_name: "Wren".into(), credentials, ..Default::default() };
    RmcRequest { call_id: 1, ..Default::default() }.with_typed_arguments(login).unwrap()
}

fn bytes_of(message: impl Into<Rmc>) -> Vec<u8> {
    message.into().encode(ToServer).unwrap()
}

/// The login in three pieces, from the sequence number 1.
fn login_in_pieces() -> Vec<PrudpPacket> {
    let message = bytes_of(login());
    let pieces = fragment::cut(&message, 1, message.len().div_ceil(3)).unwrap();
    pieces.map(|it| lobby(it.sequence, it.fragment, it.bytes)).collect()
}

#[test]
fn a_malformed_envelope_names_its_field() {
    for (bytes, expected) in [
        ("0900", "rmc.size at bit 0: needs 32 bits, 16 left"),
        ("00000000", "rmc.protocol_id at bit 32: needs 8 bits, 0 left"),
        ("02000000f4", "rmc_request.size at bit 0: it is 2, but 1 bytes follow"),
        ("02000000ff01", "rmc_request.protocol_id at bit 40: needs 16 bits, 8 left"),
        (
            "020000007402",
            "rmc.status at bit 40: 2 is out of range: 1 for success, or 0 for an error",
        ),
        ("0700000074010100000001", "rmc_response.method_id at bit 80: needs 32 bits, 8 left"),
        ("040000007f800000", "rmc_error.error_code at bit 64: needs 32 bits, 0 left"),
    ] {
        let seen = decode_in_edition_2("rmc", &hex::decode(bytes).unwrap());
        assert_eq!((seen.len(), seen[0].reason()), (1, expected));
    }
}

#[test]
fn the_ids_from_0x7f_up_take_three_bytes() {
    for (protocol_id, head) in [(0x7e, "fe"), (0x7f, "ff7f00"), (0x80, "ff8000")] {
        let bytes = bytes_of(RmcRequest { protocol_id, ..Default::default() });
        assert_eq!(hex::encode(&bytes[4..bytes.len() - 8]), head);
    }
    let marked = RmcResponse { method_id: 0x8001, ..Default::default() };
    assert_eq!(Rmc::from(marked).encode(ToClient).unwrap_err().path(), "method_id");
}

#[test]
fn names_and_a_stale_form_do_not_hold_an_edit_back() {
    let mut seen =
        decode_in_edition_2("rmc", &vector("gro-rest-request-long-form-of-low-id").bytes());
    assert_eq!(seen[0].raw["has_long_id"], true);
    seen[0].fields["protocol_id"] = 5002.into();
    seen[0].fields["method_name"] = "anything".into();
    let again = decode_in_edition_2("rmc", &encode("rmc", &seen).unwrap());
    assert_eq!(again[0].fields["protocol_name"], "overlord_news");
    assert_eq!(again[0].fields["method_name"], "get_news");
}

#[test]
fn the_documented_count_of_names_is_there() {
    let protocols: Vec<_> = (0..=u16::MAX).filter(|&id| rmc::protocol_name(id).is_some()).collect();
    let methods = |&protocol| (0..256).filter_map(move |id| rmc::method_name(protocol, id));
    assert_eq!((protocols.len(), protocols.iter().flat_map(methods).count()), (51, 166));
    assert!(ResultCode::INVALID_PASSWORD.is_failure() && !ResultCode::SUCCESS.is_failure());
}

#[test]
fn other_credentials_cannot_have_the_games_class() {
    let class_name = "UbiAuthenticationLoginCustomData".into();
    let credentials = OtherCredentials { class_name, ..Default::default() }.into();
    let login = LoginExRequest { credentials, ..Default::default() };
    let error = RmcRequest::default().with_typed_arguments(login).unwrap_err();
    assert_eq!(error.path(), "credentials.class_name");
}

#[test]
fn a_whole_message_leaves_the_piece_with_its_number_alone() {
    let [first, second, last] = &login_in_pieces()[..] else { panic!() };
    let whole = |sequence| lobby(sequence, 0, &bytes_of(RmcRequest::default()));
    let packets = [second.clone(), whole(2), first.clone(), whole(3), first.clone(), last.clone()];
    let seen = follow_in_edition_2(ToServer, packets);
    let inner: Vec<_> = names(&seen).into_iter().filter(|&name| name != "prudp_packet").collect();
    assert_eq!(inner, ["rmc_request", "rmc_request", "rmc_request", "login_ex_request"]);
    assert_eq!(seen.iter().filter(|it| it.role == Some(Role::Resend)).count(), 1);
}

#[test]
fn pieces_with_a_wrong_size_are_an_error_and_a_lone_one_is_a_warning() {
    let packets = [lobby(1, 1, b"abc"), lobby(2, 0, b"de"), lobby(9, 0, b"f")];
    let seen = follow_in_edition_2(ToServer, packets.clone());
    assert_eq!(names(&seen), ["prudp_packet", "prudp_packet", "error", "prudp_packet", "warning"]);
    assert_eq!([&seen[2].data[..], &seen[4].data], [&b"abcde"[..], b"f"]);
    assert!(seen[4].reason().starts_with("a lobby's message is incomplete"));

    let roles: Vec<_> = follow(packets).iter().map(|seen| seen.role).collect();
    assert_eq!(roles, [Some(Role::Payload); 3], "edition 1 joins nothing");
}

#[test]
fn a_lobbys_pieces_wait_up_to_each_limit() {
    for (count, size) in [(limits::WAITING_PIECES, 1), (limits::WAITING_BYTES / 4096, 4096)] {
        let (mut connection, mut warnings) = (Connection::new().with_edition(Edition::V2), 0);
        for sequence in 0..count as u16 + 3 {
            let packet =
                PrudpPacket { compressed: Some(false), ..lobby(sequence, 1, &vec![1; size]) };
            let count =
                |event: gamewire_gro::Event<'_, _>| warnings += usize::from(event.item().is_none());
            connection.feed(ToServer, &datagram(&[packet]), count);
        }
        assert_eq!(warnings, 3);
        assert!((count * size..2 * limits::WAITING_BYTES).contains(&connection.held_bytes()));
    }
}

#[test]
fn an_edited_login_is_shared_among_the_pieces_of_its_datagram() {
    let mut seen = decode_in_edition_2("datagram", &datagram(&login_in_pieces()));
    seen[4].fields["credentials"]["password"] = "another, and longer".into();
    let again = decode_in_edition_2("datagram", &encode("datagram", &seen).unwrap());
    assert_eq!((names(&again), &again[4].fields), (names(&seen), &seen[4].fields));
}

#[test]
fn an_edit_to_pieces_in_earlier_datagrams_is_refused_and_not_lost() {
    let encode_flow = |seen: &[Seen]| -> Vec<_> {
        let (gro, records) = (Gro::default(), seen.iter().filter_map(Seen::to_record));
        let mut encoder = gro.flow_encoder(None);
        let encode = |record| encoder.encode(ToServer, &record, &mut |_| {});
        Record::nest(records).unwrap().into_iter().map(encode).collect()
    };
    let mut seen = follow_in_edition_2(ToServer, login_in_pieces());
    let datagrams = login_in_pieces().into_iter().map(|packet| Ok(datagram(&[packet])));
    assert_eq!(encode_flow(&seen), datagrams.collect::<Vec<_>>());

    seen[3].fields["call_id"] = 2.into();
    let error = encode_flow(&seen).pop().unwrap().unwrap_err();
    assert!(error.to_string().ends_with("its other pieces are not here"), "{error}");
}

#[test]
fn debug_shows_no_password() {
    let mut connection = Connection::new().with_edition(Edition::V2);
    let mut pieces = login_in_pieces();
    pieces.reverse();
    connection.receive(ToServer, &datagram(&pieces[..1]));
    let held = format!("{connection:?}");
    let found = format!("{:?}", connection.receive(ToServer, &datagram(&pieces[1..])));
    assert!(found.contains("Wren") && held.contains("Waiting"));

    let as_numbers = format!("{:?}", PASSWORD.as_bytes());
    for form in [PASSWORD, &hex::encode(PASSWORD), as_numbers.trim_matches(['[', ']'])] {
        assert!(!held.contains(form) && !found.contains(form), "{held} {found}");
    }
}

#[test]
fn a_warning_quotes_nothing_of_a_login_that_does_not_fit() {
    // A length that is too short makes the password's letters the next length.
    let arguments = [&[2, 0, b'W', 0, 0, 0][..], PASSWORD.as_bytes()].concat().into();
    let seen = decode_in_edition_2("rmc", &bytes_of(RmcRequest { arguments, ..login() }));
    let place = "login_ex_request.credentials.length at bit 80";
    let expected = format!("{place}: its value is out of range: `outer_length` - 4");
    assert!(seen[1].reason().ends_with(&expected) && seen[1].data.is_empty(), "{:?}", seen[1]);
}

proptest! {
    #![proptest_config(testkit::config(256))]

    /// Few numbers and few payloads, so that the pieces of both streams collide and complete by chance.
    #[test]
    fn any_mix_of_pieces_loses_nothing(
        pieces in vec((0..4_u16, 0..3_u8, 0..7_usize, prop::bool::weighted(0.05)), 1..12),
    ) {
        let (whole, frame) = (bytes_of(login()), framed(&[0xfe, 1, 2]));
        let payloads = [&whole[..9], &whole[9..], &whole[9..20], &whole[20..], &whole[..], &frame[..3], &frame[3..]];
        let packets: Vec<_> = (pieces.into_iter())
            .map(|(sequence, fragment, payload, is_syn)| match (is_syn, payload) {
                (true, _) => common::syn(),
                (_, ..5) => lobby(sequence, fragment, payloads[payload]),
                _ => piece(sequence, fragment, payloads[payload]),
            })
            .collect();
        decode_in_edition_2("datagram", &datagram(&packets));
    }
}
