//! Layouts that a later edition adds or replaces.

use gamewire_core::Direction::ToClient;
use gamewire_core::codec::{Choice, Field, Generator};
use gamewire_core::protocol::Item as _;
use gamewire_core::record::Record;
use gamewire_core::{Bytes, Context, Edition, Message, message};
use gamewire_testkit::every_member_round_trips;

const FIRST: Context = Context::new(ToClient);
const SECOND: Context = FIRST.with_edition(Edition::V2);

#[message(Lsb0)]
struct Status {
    health: u16,
}

#[message(Lsb0, name = "status")]
struct StatusV2 {
    health: u8,
    #[wire(tail)]
    armour: Option<u8>,
}

#[message(Lsb0, trailing)]
struct Ping {
    index: u8,
}

#[message(Lsb0)]
struct Unknown {
    #[wire(id)]
    id: u8,
    body: Bytes,
}

#[message(Lsb0, id_bits = 8, id_type = u8)]
enum Packet {
    Status(Status) = 1,
    #[wire(since = 2, name = "status")]
    StatusV2(StatusV2) = 1,
    #[wire(since = 2)]
    Ping(Ping) = 2,
    Unknown(Unknown) = _,
}

#[message(items)]
enum Item {
    Packet(Packet),
}

fn opaque(id: u8, body: &[u8]) -> Packet {
    Unknown { id, body: body.into() }.into()
}

fn write(name: &str, fields: &str, edition: Edition) -> Result<Vec<u8>, String> {
    let record = Record::new(name, serde_json::from_str(fields).unwrap(), Default::default());
    let mut bytes = Vec::new();
    let written = record.with_edition(edition).write::<Packet>(FIRST, &mut bytes);
    written.map(|()| bytes).map_err(|error| error.to_string())
}

#[test]
fn the_edition_chooses_the_variant() {
    assert_eq!(Packet::decode(&[2, 5], ToClient), Ok(opaque(2, &[5])));
    assert_eq!(Packet::decode(&[2, 5], SECOND), Ok(Ping { index: 5, ..Ping::default() }.into()));
    assert_eq!(Packet::decode(&[1, 5, 1], FIRST), Ok(Status { health: 261 }.into()));
    assert_eq!(
        Packet::decode(&[1, 5, 1], SECOND),
        Ok(StatusV2 { health: 5, armour: Some(1) }.into())
    );
    assert!(!Packet::has_layout(2) && Packet::has_layout_in(2, Edition::V2));
}

#[test]
fn both_forms_encode_under_either_edition() {
    let typed = Packet::from(Ping { index: 5, trailing: [9_u8].as_slice().into() });
    for context in [FIRST, SECOND] {
        assert_eq!(typed.encode(context), Ok(vec![2, 5, 9]));
        assert_eq!(opaque(2, &[5, 9]).encode(context), Ok(vec![2, 5, 9]));
        assert_eq!(opaque(2, &[]).encode(context), Ok(vec![2]), "too short for the layout");
        assert!(opaque(1, &[5, 1]).encode(context).is_err(), "no edition leaves it opaque");
    }
}

#[test]
fn an_opaque_value_is_upgraded_by_itself() {
    assert_eq!(opaque(2, &[5]).upgrade(SECOND).unwrap().name(), "ping");
    assert_eq!(opaque(3, &[5]).upgrade(SECOND), Ok(opaque(3, &[5])));
    let error = opaque(2, &[]).upgrade(SECOND).unwrap_err();
    assert_eq!(error.to_string(), "ping.index at bit 8: needs 8 bits, 0 left");
}

#[test]
fn a_record_has_the_layout_of_its_own_edition() {
    assert_eq!(write("status", r#"{"health":5}"#, Edition::V1), Ok(vec![1, 5, 0]));
    assert_eq!(write("status", r#"{"health":5}"#, Edition::V2), Ok(vec![1, 5]));
    assert_eq!(write("ping", r#"{"index":5}"#, Edition::V1), Ok(vec![2, 5]));
    assert_eq!(write("ping", r#"{"id":2,"body":"05"}"#, Edition::V2), Ok(vec![2, 5]));
}

#[test]
fn a_record_is_never_written_as_another_message() {
    assert_eq!(
        write("ping", r#"{"id":1,"body":"05"}"#, Edition::V2),
        Err("ping: has no field \"id\"; did you mean `index`?".into())
    );
}

#[test]
fn a_catalog_has_the_members_of_its_edition() {
    let listed = |entries: Vec<gamewire_core::protocol::Entry>| -> Vec<_> {
        entries.iter().map(|entry| (entry.name, entry.since.number())).collect()
    };
    assert_eq!(listed(Item::catalog()), [("status", 1), ("unknown", 1)]);
    assert_eq!(listed(Item::catalog_in(Edition::V2)), [("status", 2), ("ping", 2), ("unknown", 1)]);
    assert_eq!(Item::from(opaque(2, &[])).typed_since(), Some(Edition::V2));
    assert_eq!(Item::from(opaque(3, &[])).typed_since(), None);
}

#[test]
fn a_generator_keeps_to_the_edition_of_its_context() {
    for seed in 0..=u8::MAX {
        let entropy = [seed; 8];
        let any = Packet::generate(&mut Generator::new(&entropy, FIRST));
        let chosen =
            Packet::generate_member(seed as usize % 4, &mut Generator::new(&entropy, FIRST));
        assert!(
            [any, chosen].iter().all(|it| matches!(it, Packet::Status(_) | Packet::Unknown(_)))
        );
    }
    every_member_round_trips::<Packet>(&[FIRST]);
}

#[test]
fn an_edition_is_a_number_or_latest() {
    assert_eq!(
        ["1", "2", "latest"].map(str::parse),
        [Edition::V1, Edition::V2, Edition::LATEST].map(Ok)
    );
    let error = "3".parse::<Edition>().unwrap_err();
    assert_eq!(error.to_string(), "\"3\" is no edition: there are 1 to 2, and `latest`");
}
