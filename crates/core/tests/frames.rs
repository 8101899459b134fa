//! Unions with a declared header, and the accessors that a union can ask for.

use binrw::io::Cursor;
use binrw::{BinRead, binrw};
use gamewire_core::Direction::ToClient;
use gamewire_core::{Bytes, Message, message};
use gamewire_testkit::every_member_round_trips;

#[message(big, frame)]
struct Header {
    #[wire(constant = 0xaa)]
    mark: u8,
    #[wire(total_length)]
    length: u8,
    #[wire(id)]
    kind: u16,
    sequence: u8,
    #[wire(after_body)]
    check: u8,
}

#[message(big)]
struct Move {
    #[wire(skip, flatten)]
    header: Header,
    speed: u16,
}

#[message(big)]
struct Other {
    #[wire(skip, flatten)]
    header: Header,
    #[wire(id)]
    kind: u16,
    data: Bytes,
}

#[message(big, frame = Header, common(header: Header), id_type = u16)]
enum Packet {
    Move(Move) = 0x0102,
    Other(Other) = _,
}

#[message(big, frame)]
struct Short {
    #[wire(id)]
    kind: u8,
    #[wire(length)]
    size: u16,
}

#[message(big, trailing)]
struct Note {}

#[message(big, frame = Short)]
enum Closed {
    Note(Note) = 1,
}

const MOVE: [u8; 8] = [0xaa, 7, 1, 2, 9, 0, 5, 0xcc];

fn moved() -> Move {
    Move { header: Header { sequence: 9, check: 0xcc }, speed: 5 }
}

#[test]
fn a_frame_is_written_around_its_member_and_traced() {
    assert_eq!(Packet::from(moved()).encode(ToClient), Ok(MOVE.to_vec()));
    let (packet, tree) = Packet::trace(&MOVE, ToClient);
    assert_eq!(packet, Ok(moved().into()));
    let paths: Vec<String> = tree.spans().into_iter().map(|span| span.path).collect();
    assert_eq!(paths, ["mark", "length", "kind", "sequence", "speed", "check"]);
    every_member_round_trips::<Packet>(&[ToClient.into()]);
    every_member_round_trips::<Closed>(&[ToClient.into()]);
}

#[test]
fn the_catch_all_is_handed_its_id() {
    let packet = Packet::decode(&[0xaa, 6, 3, 4, 9, 0xee, 0xcc], ToClient).unwrap();
    assert_eq!((packet.id(), packet.common().sequence), (0x0304, 9));
    assert_eq!(packet, Other { header: moved().header, kind: 0x0304, data: [0xee].into() }.into());
}

#[test]
fn a_wrong_frame_says_where() {
    let cases: [(&[u8], &str); 7] = [
        (&[0xab, 7], "packet.mark at bit 0: 0xab is out of range: only 0xaa"),
        (&MOVE[..4], "move.sequence at bit 32: needs 8 bits, 0 left"),
        (
            &[0xaa, 4, 1, 2, 9],
            "move.length at bit 8: 4 is out of range: the header alone has 5 bytes",
        ),
        (&MOVE[..6], "move.length at bit 8: needs 16 bits, 8 left"),
        (&[0xaa, 6, 1, 2, 9, 0, 5], "move.speed at bit 40: needs 16 bits, 8 left"),
        (&[0xaa, 8, 1, 2, 9, 0, 5, 0, 0], "move at bit 56: 8 bits are left after the last field"),
        (&MOVE[..7], "move.check at bit 56: needs 8 bits, 0 left"),
    ];
    for (bytes, expected) in cases {
        assert_eq!(Packet::decode(bytes, ToClient).unwrap_err().to_string(), expected);
    }
    let error = Closed::decode(&[2, 0, 0], ToClient).unwrap_err();
    assert_eq!(error.to_string(), "closed.kind at bit 0: 2 (0x2) is not a known id");
}

#[test]
fn a_body_may_be_as_long_as_the_length_can_say() {
    let with_body = |bytes| Packet::from(Other { data: vec![0; bytes].into(), ..Other::default() });
    assert_eq!(with_body(250).encode(ToClient).unwrap()[1], 255);
    let error = with_body(251).encode(ToClient).unwrap_err();
    assert_eq!(error.to_string(), "other.length at bit 8: 256 is out of range: at most 255");
}

#[test]
fn a_framed_union_ends_in_a_stream_where_its_length_says() {
    #[binrw]
    #[brw(little)]
    struct Pair(Closed, u8);

    let Pair(Closed::Note(note), after) = Pair::read(&mut Cursor::new([1, 0, 1, 0xee, 7])).unwrap();
    assert_eq!((note.trailing, after), ([0xee].into(), 7));
}

#[test]
fn a_union_gives_its_id_its_name_and_its_member() {
    let packet = Packet::from(moved());
    assert_eq!((packet.id(), packet.name()), (Move::ID, "move"));
    assert_eq!(<&Move>::try_from(&packet), Ok(&moved()));
    assert_eq!(Other::try_from(packet.clone()), Err(packet.clone()));
    assert_eq!(Move::try_from(packet), Ok(moved()));
}

// Users have written these by hand, so a declaration gives them only when it is asked to.
impl Note {
    const ID: &str = "note";
}

impl Closed {
    fn id(&self) -> &'static str {
        Note::ID
    }
}

impl From<Closed> for Note {
    fn from(Closed::Note(note): Closed) -> Self {
        note
    }
}

#[test]
fn a_union_that_asks_for_no_accessors_can_have_its_own() {
    assert_eq!((Closed::default().id(), Closed::default().into()), ("note", Note::default()));
}
