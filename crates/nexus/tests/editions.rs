//! `client_hello_auth`, which is opaque in edition 1 and typed in edition 2.

use gamewire_nexus::Direction::ToServer;
use gamewire_nexus::packet::{ClientHelloAuth, Unknown};
use gamewire_nexus::wrapper::ClientEnvelope;
use gamewire_nexus::{
    Cipher, Connection, Context, Edition, Item, Message, Nexus, Observer, Packet, Wrapper, frame,
};
use gamewire_testkit::check_layer;

fn hello() -> Packet {
    ClientHelloAuth { account_name: "wren".into(), ..Default::default() }.into()
}

fn stream() -> Vec<u8> {
    let (message, mut stream) = (hello().encode(ToServer).unwrap(), Vec::new());
    let envelope = Wrapper::from(ClientEnvelope {}).wrap(&message, &Cipher::BUILD).unwrap();
    frame::write(&envelope, &mut stream).unwrap();
    stream
}

#[test]
fn a_program_that_matches_the_catch_all_still_gets_it() {
    let found = Connection::new().receive(ToServer, &stream());
    let [Ok(Item::Packet(packet @ Packet::Unknown(Unknown { opcode: 0x0592, body })))] = &found[..]
    else {
        panic!("{found:?}");
    };
    assert_eq!((packet.id(), packet.name()), (ClientHelloAuth::ID, "client_hello_auth"));
    assert_eq!(packet.encode(ToServer).unwrap()[2..], body[..]);
    assert_eq!(packet.upgrade(Context::new(ToServer).with_edition(Edition::V2)), Ok(hello()));
}

#[test]
fn edition_2_gives_the_typed_message() {
    let found = Connection::new().with_edition(Edition::V2).receive(ToServer, &stream());
    assert_eq!(found, [Ok(hello().into())]);
}

#[test]
fn a_body_that_only_edition_2_finds_malformed_is_written_back_into_its_line() {
    let line = b"Time: 1;OpcodeType: ClientMessage;OpcodeValue: 1426;Packet: AA3E;\n";
    let seen = check_layer(&Nexus::default(), "awps", ToServer, line);
    assert_eq!(seen[0].fields["body"], "aa3e");
}

#[test]
fn a_large_member_of_a_later_edition_leaves_the_union_small() {
    // Every decoded message is moved at this size. Past 128 bytes, x86-64 does that with a call.
    assert!(size_of::<Packet>() <= 128);
}
