//! Byte-aligned declarations, and their life inside binrw.

use std::net::Ipv4Addr;

use binrw::io::Cursor;
use binrw::{BinRead, BinWrite, binrw};
use gamewire_core::Direction::{ToClient, ToServer};
use gamewire_core::codec::form::Reversed;
use gamewire_core::codec::{Charset, Extent, Format, Nul, TextFormat};
use gamewire_core::{Bytes, Context, ErrorKind, Message, Text, Version, flags, message};
use gamewire_testkit::{every_member_round_trips, round_trips};

#[derive(Debug)]
enum Terminated {}

impl TextFormat for Terminated {
    const FORMAT: Format = Format::new(Extent::Nul, Nul::Ends, Charset::CodePage);
}

flags! {
    struct Parts(u8) {
        PING = 1,
        SCORE = 2,
    }
}

#[message(little)]
#[br(import(parts: Parts))]
struct Player {
    #[br(assert(id != 0xee, "any id but 0xee"))]
    id: u8,
    #[br(if(parts.contains(Parts::PING)))]
    ping: Option<u16>,
}

#[message(little, trailing)]
struct Roster {
    name: Text<Terminated>,
    parts: Parts,
    #[br(args(parts))]
    #[wire(count = u8)]
    players: Vec<Player>,
    #[br(if(context.is_to_server()))]
    #[wire(with = Reversed)]
    address: Option<Ipv4Addr>,
    #[br(if(context.since(Version::new(2, 0, 0, 0))))]
    #[brw(big)]
    port: Option<u16>,
    #[wire(tail)]
    level: Option<u8>,
}

/// The top bit of the first word says whether an amount follows.
#[message(big)]
struct Item {
    #[br(temp)]
    #[bw(calc = serial | u16::from(amount.is_some()) << 15)]
    word: u16,
    #[br(calc = word & 0x7fff)]
    #[bw(ignore)]
    serial: u16,
    #[br(if(word & 0x8000 != 0))]
    amount: Option<u8>,
}

#[message(little)]
struct Lists {
    size: u8,
    #[br(count = size / 8)]
    bitmap: Bytes,
    #[wire(until = 0_u16)]
    ids: Vec<u16>,
    pair: [i8; 2],
    #[wire(bits = 16)]
    narrow: i32,
    #[wire(until_end)]
    rest: Vec<u16>,
}

#[message(little)]
struct Other {
    #[wire(id)]
    r#type: u8,
    data: Bytes,
}

#[message(little, id_bits = 8)]
enum Packet {
    Roster(Roster) = 1,
    Item(Item) = 2,
    Lists(Lists) = 3,
    Other(Other) = _,
}

const ROSTER: [u8; 13] = [b'a', 0x80, 0, 1, 2, 7, 30, 0, 8, 40, 0, 0x1e, 0x4b];

#[test]
fn every_member_round_trips_in_every_context() {
    let old = Context::new(ToClient).with_version(Version::new(1, 0, 0, 0));
    every_member_round_trips::<Packet>(&[ToServer.into(), ToClient.into(), old]);
    round_trips::<Roster>(&[old]);
}

#[test]
fn spans_name_every_byte() {
    let (roster, tree) = Roster::trace(&ROSTER, ToClient);
    let roster = roster.unwrap();
    assert_eq!((roster.name.as_str(), roster.port), ("a€", Some(7755)));
    let spans: Vec<_> =
        tree.spans().iter().map(|it| format!("{} {}", it.path, it.bits.len())).collect();
    let expected = "name 24, parts 8, players.count 8, players[0].id 8, players[0].ping 16, \
                    players[1].id 8, players[1].ping 16, port 16";
    assert_eq!(spans.join(", "), expected);
}

#[test]
fn an_error_says_where_and_the_tree_keeps_what_was_read() {
    let (roster, tree) = Roster::trace(&ROSTER[..10], ToClient);
    assert_eq!(
        roster.unwrap_err().to_string(),
        "roster.players[1].ping at bit 72: needs 16 bits, 8 left"
    );
    assert_eq!(tree.nodes()[1].value.as_deref(), Some("ping"));
    assert!(tree.nodes().last().unwrap().broken);
    assert_eq!(tree.spans().last().unwrap().bits, 72..80);
}

#[test]
fn a_count_is_checked_before_anything_is_read() {
    let error = Roster::decode(&[0, 0, 200, 1], ToClient).unwrap_err();
    assert_eq!(error.to_string(), "roster.players at bit 24: needs 1600 bits, 8 left");
}

#[test]
fn a_value_that_would_decode_as_something_else_is_refused() {
    let valid = Roster::decode(&ROSTER, ToClient).unwrap();
    let refused: [(Packet, &str); 7] = [
        (Roster { parts: Parts::SCORE, ..valid.clone() }.into(), "players[0].ping"),
        (Roster { port: None, ..valid.clone() }.into(), "port"),
        (Roster { trailing: [9].into(), ..valid.clone() }.into(), "level"),
        (Roster { name: "a\0b".into(), ..valid }.into(), "name"),
        (Item { serial: 0x8000, amount: Some(1) }.into(), "serial"),
        (Lists { ids: vec![4, 0], ..Lists::default() }.into(), "ids[1]"),
        (Other { r#type: 2, data: [0, 1].into() }.into(), ""),
    ];
    for (packet, path) in refused {
        let mut out = vec![0xaa];
        let error = packet.encode_into(ToClient, &mut out).unwrap_err();
        assert!(matches!(error.kind(), ErrorKind::Ambiguous { .. }), "{error}");
        assert_eq!((error.path(), out), (path, vec![0xaa]));
    }
}

#[test]
fn a_value_that_does_not_fit_is_refused() {
    let error = Lists { narrow: 40_000, ..Lists::default() }.encode(ToClient).unwrap_err();
    assert_eq!(error.kind().to_string(), "40000 is out of range: 16 bits hold -32768 to 32767");
    let error = Roster { name: "Ж".into(), ..Roster::default() }.encode(ToClient).unwrap_err();
    assert_eq!(
        error.to_string(),
        "roster.name at bit 0: 'Ж' is out of range: the code page lacks it"
    );
    let error = Player { id: 0xee, ping: None }.encode(ToClient).unwrap_err();
    assert_eq!(error.to_string(), "player.id at bit 0: 238 is out of range: any id but 0xee");
}

#[test]
fn a_misfit_among_fixed_fields_is_placed_from_the_start_of_the_message() {
    #[message(little)]
    struct Point {
        x: u8,
        #[wire(bits = 16)]
        y: u32,
    }

    #[message(little)]
    struct Marker {
        #[wire(count = u8)]
        route: Vec<u8>,
        colour: u16,
        point: Point,
    }

    let marker = Marker { route: vec![1, 2], colour: 3, point: Point { x: 4, y: 1 << 16 } };
    let mut out = vec![0xaa];
    let error = marker.encode_into(ToClient, &mut out).unwrap_err();
    assert_eq!((error.path(), error.bit(), out), ("point.y", Some(48), vec![0xaa]));
}

#[test]
fn messages_nest_in_a_users_own_binrw_type() {
    #[binrw]
    #[brw(little, magic = b"LOG")]
    struct Entry {
        time: u16,
        item: Item,
        packet: Packet,
    }

    let bytes = b"LOG\x05\x00\x80\x07\x03\x02\x00\x09";
    let entry = Entry::read(&mut Cursor::new(bytes)).unwrap();
    assert_eq!((entry.time, &entry.item), (5, &Item { serial: 7, amount: Some(3) }));
    assert_eq!(entry.packet, Item { serial: 9, amount: None }.into());
    let mut out = Cursor::new(Vec::new());
    entry.write(&mut out).unwrap();
    assert_eq!(out.into_inner(), bytes);
}

#[test]
fn a_field_after_one_that_takes_the_rest_is_refused() {
    #[message(big)]
    struct Mid {
        a: Bytes,
        b: u8,
    }

    #[message(big)]
    struct Open {
        #[wire(until_end)]
        a: Vec<u8>,
    }

    #[message(big)]
    struct Around {
        open: Open,
        b: u8,
    }

    #[message(big)]
    struct Several {
        #[wire(count = u8)]
        all: Vec<Open>,
    }

    let is_refused = |result: gamewire_core::Result<Vec<u8>>| {
        matches!(result.unwrap_err().kind(), ErrorKind::Ambiguous { .. })
    };
    assert!(is_refused(Mid { a: [1].into(), b: 2 }.encode(ToServer)));
    assert!(is_refused(Around::default().encode(ToServer)));
    let several = |count: usize| Several { all: vec![Open { a: vec![7] }; count] }.encode(ToServer);
    assert!(is_refused(several(2)));
    assert_eq!(several(1).unwrap(), [1, 7]);
}

#[message(big)]
struct Guild {
    #[wire(count_of = names)]
    name_count: u8,
    flags: u8,
    names: Vec<u16>,
}

#[test]
fn a_count_that_stands_apart_is_worked_out_and_checked() {
    round_trips::<Guild>(&[ToClient.into()]);
    let guild = Guild { flags: 7, names: vec![0x0102] };
    assert_eq!(guild.encode(ToClient).unwrap(), [1, 7, 1, 2]);
    assert!(Guild { names: vec![0; 256], ..guild }.encode(ToClient).is_err());
}
