//! Whole packets inside a user's own binrw types.

use std::io::Cursor;

use binrw::{BinRead, BinWrite, binrw};
use gamewire_core::codec::Scope;
use gamewire_uo::Direction::{ToClient, ToServer};
use gamewire_uo::field::{Bool, Serial, Str};
use gamewire_uo::{ClientPacket, Context, Error, Message, ServerPacket, Version};

const PING: &[u8] = &[0x73, 0x01];
const VERSION: &[u8] = b"\xbd\x00\x0c7.0.50.0\0";
const OLD_FEATURES: &[u8] = &[0xb9, 0x80, 0x1f];

#[binrw]
#[brw(little)]
#[derive(Debug)]
struct Exchange {
    ping: ClientPacket,
    version: ClientPacket,
    answer: ServerPacket,
    time: u16,
}

#[test]
fn fixed_and_stated_lengths_end_where_the_next_field_starts() {
    let bytes = [PING, VERSION, PING, &[5, 0]].concat();
    let exchange = Exchange::read(&mut Cursor::new(&bytes)).unwrap();
    assert_eq!(exchange.version, ClientPacket::decode(VERSION, ToServer).unwrap());
    assert_eq!(exchange.answer, ServerPacket::decode(PING, ToClient).unwrap());
    assert_eq!(exchange.time, 5);

    let mut out = Cursor::new(Vec::new());
    exchange.write(&mut out).unwrap();
    assert_eq!(out.into_inner(), bytes);
}

#[test]
fn the_client_version_is_an_argument() {
    let old = Context::new(ToClient).with_version(Version::new(5, 0, 9, 0));
    let mut stream = Cursor::new([OLD_FEATURES, PING].concat());
    let features = ServerPacket::read_args(&mut stream, Scope::new(&old)).unwrap();
    assert_eq!(features, ServerPacket::decode(OLD_FEATURES, old).unwrap());
    assert_eq!(stream.position(), 3);
}

#[test]
fn an_error_counts_its_bit_from_the_start_of_the_stream() {
    for (second, expected) in [
        (&[][..], "packet.id at bit 16: needs 8 bits, 0 left"),
        (&VERSION[..2], "client_version.length at bit 24: needs 16 bits, 8 left"),
        (&[0x02, 0x01], "move_request.sequence at bit 32: needs 8 bits, 0 left"),
    ] {
        let error = Exchange::read(&mut Cursor::new([PING, second].concat())).unwrap_err();
        assert_eq!(error.custom_err::<Error>().unwrap().to_string(), expected);
    }
}

#[test]
fn field_types_go_into_a_users_struct() {
    #[binrw]
    #[brw(big)]
    struct Saved(Serial, Str<4>, Bool);

    let bytes = b"\x40\0\0\x01Jo\0\0\x01";
    let saved = Saved::read(&mut Cursor::new(bytes)).unwrap();
    assert_eq!((saved.0, saved.1.as_str(), saved.2.get()), (Serial(0x4000_0001), "Jo", true));
    let mut out = Cursor::new(Vec::new());
    saved.write(&mut out).unwrap();
    assert_eq!(out.into_inner(), bytes);
}
