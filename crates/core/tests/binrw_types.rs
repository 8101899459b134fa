//! Field types in a user's binrw struct, and binrw's `magic` and padding in a declaration.

use binrw::io::Cursor;
use binrw::{BinRead, BinWrite, binrw};
use gamewire_core::Direction::ToClient;
use gamewire_core::{
    ByteArray, Bytes, Error, Message, Vec2, enumeration, flags, message, scaled, text_formats,
};
use gamewire_testkit::round_trips;

enumeration! {
    #![binrw]

    struct Team(u16) {
        BLUE = 1,
    }
}

enumeration! {
    /// Without `#![binrw]`, the traits are left to the user.
    #[derive(BinRead)]
    struct Own(u8) {
        FIRST = 1,
    }
}

flags! {
    #![binrw]

    struct Keys(u8) {
        FIRE = 4,
    }
}

scaled! {
    #![binrw]

    struct Half { bits: 8, signed: true, step: 0.5, offset: 0.0 }
}

text_formats! {
    type Name as Terminated = (Extent::Nul, Nul::Ends, Charset::CodePage);
    type Title as Counted = (Extent::Bytes(16), Nul::None, Charset::Utf8);
}

#[binrw]
#[derive(Debug, PartialEq)]
struct Saved {
    team: Team,
    #[br(count = 2)]
    keys: Vec<Keys>,
    title: Title,
    place: Vec2,
    speed: Vec2<Half>,
    tag: ByteArray<2>,
    rest: Bytes,
}

#[test]
fn field_types_take_the_byte_order_of_the_struct_around_them() {
    let saved = Saved {
        team: Team::BLUE,
        keys: vec![Keys::FIRE, Keys(0x80)],
        title: "é".into(),
        place: Vec2::new(1.0, 0.0),
        speed: Vec2::new(-0.5, 2.0),
        tag: [7, 8].into(),
        rest: [9].into(),
    };
    for (endian, hex) in [
        (binrw::Endian::Big, "000104800002c3a93f80000000000000ff04070809"),
        (binrw::Endian::Little, "010004800200c3a90000803f00000000ff04070809"),
    ] {
        let mut stream = Cursor::new(Vec::new());
        saved.write_options(&mut stream, endian, ()).unwrap();
        assert_eq!(hex::encode(stream.get_ref()), hex);
        stream.set_position(0);
        assert_eq!(Saved::read_options(&mut stream, endian, ()).unwrap(), saved);
    }
    assert_eq!(Own::read_le(&mut Cursor::new([1])).unwrap(), Own::FIRST);
}

#[test]
fn a_field_types_error_comes_through_binrw() {
    let error = Title::read_le(&mut Cursor::new([5, 0, b'a'])).unwrap_err();
    assert_eq!(
        error.custom_err::<Error>().unwrap().to_string(),
        "at bit 16: needs 40 bits, 8 left"
    );
}

#[message(big)]
#[brw(magic = b"RF")]
struct Record {
    #[brw(pad_before = 1, pad_after = 2)]
    kind: u8,
    #[brw(magic = 0x0102_u16, pad_size_to = 4)]
    name: Name,
    #[br(if(kind == 1))]
    #[brw(pad_before(2))]
    score: Option<u8>,
    #[br(temp)]
    #[bw(try_calc = u8::try_from(items.len()))]
    #[brw(pad_after = 1)]
    count: u8,
    #[br(count = count)]
    items: Bytes,
}

const RECORD: &[u8] = b"RF\0\x01\0\0\x01\x02a\0\0\0\0\0\x07\x01\0\x09";

#[test]
fn magic_and_padding_are_written_and_have_spans() {
    let record = Record { kind: 1, name: "a".into(), score: Some(7), items: [9].into() };
    assert_eq!(record.encode(ToClient).unwrap(), RECORD);
    let (decoded, tree) = Record::trace(RECORD, ToClient);
    assert_eq!(decoded, Ok(record));
    let spans: Vec<_> =
        tree.spans().iter().map(|it| format!("{} {}", it.path, it.bits.len() / 8)).collect();
    let expected = "magic 2, kind.padding 1, kind 1, kind.padding 2, magic 2, name 2, name.padding 2, \
                    score.padding 2, score 1, count 1, count.padding 1, items 1";
    assert_eq!(spans.join(", "), expected);
    round_trips::<Record>(&[ToClient.into()]);
}

#[test]
fn other_bytes_in_their_place_are_an_error() {
    let padding = "120 is out of range: padding is zero; a `#[wire(hidden)]` field keeps any bytes";
    for (at, expected) in [
        (1, "record.magic at bit 0: 5278 is out of range: only 5246".to_owned()),
        (5, format!("record.kind.padding at bit 40: {padding}")),
        (7, "record.magic at bit 48: 0178 is out of range: only 0102".to_owned()),
        (11, format!("record.name.padding at bit 88: {padding}")),
    ] {
        let mut bytes = RECORD.to_vec();
        bytes[at] = b'x';
        assert_eq!(Record::decode(&bytes, ToClient).unwrap_err().to_string(), expected);
    }
}

/// Its fields have a fixed size, and so move as one array.
#[message(big)]
struct Step {
    serial: u32,
    #[wire(bits = 8)]
    turn: i32,
    speed: u16,
}

#[test]
fn an_error_among_fixed_fields_names_its_own() {
    let place = |error: Error| (error.path().to_owned(), error.bit());
    let cut = Step::decode(&[0, 0, 0, 1, 2, 3], ToClient).unwrap_err();
    assert_eq!(place(cut), ("speed".to_owned(), Some(40)));

    let too_wide = Step { turn: 128, ..Step::default() }.encode(ToClient).unwrap_err();
    assert_eq!(place(too_wide), ("turn".to_owned(), Some(32)));

    let mut room = [0; 5];
    let step = Step { serial: 1, turn: -2, speed: 3 };
    let full = step.write(&mut Cursor::new(room.as_mut_slice())).unwrap_err();
    assert_eq!((place(full.into()), room), (("speed".to_owned(), Some(40)), [0, 0, 0, 1, 0xfe]));
}
