//! Messages that are opaque in edition 1 and typed in edition 2.

use gamewire_core::protocol::{Flow, Protocol};
use gamewire_nexus::Direction::{ToClient, ToServer};
use gamewire_nexus::packet::{ClientHelloAuth, MovementControlEnd, ServerNewRealm, Unknown};
use gamewire_nexus::wrapper::{ClientEnvelope, WorldEnvelope};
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
fn a_change_of_realm_hands_its_key_on_in_every_edition() {
    let session_key = [7; 16].into();
    let new_realm = ServerNewRealm { session_key, port: 24001, ..Default::default() };
    let [handoff, step] = [
        (Packet::from(new_realm), Cipher::BUILD),
        (MovementControlEnd {}.into(), Cipher::world(&session_key)),
    ]
    .map(|(packet, cipher)| {
        let (message, mut stream) = (packet.encode(ToClient).unwrap(), Vec::new());
        let envelope = Wrapper::from(WorldEnvelope {}).wrap(&message, &cipher).unwrap();
        frame::write(&envelope, &mut stream).unwrap();
        stream
    });
    for &edition in Edition::ALL {
        let nexus = Nexus::default();
        nexus.connect(&Flow::new(24000, true)).with_edition(edition).receive(ToClient, &handoff);
        let found = nexus.connect(&Flow::new(24001, false)).receive(ToClient, &step);
        assert_eq!(found, [Ok(Packet::from(MovementControlEnd {}).into())], "{edition}");
    }
}
