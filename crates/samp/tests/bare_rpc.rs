//! The layer `rpc`: an id and a payload, with no envelope.

use gamewire_samp::Direction::{self, ToClient, ToServer};
use gamewire_samp::wrapper::Envelope;
use gamewire_samp::{Body, Samp};
use gamewire_testkit::{Seen, Vector, check_layer, config, decode_layer};
use proptest::collection::vec;
use proptest::prelude::*;

fn bare(direction: Direction, hex: &str) -> Seen {
    let mut seen = check_layer(&Samp::default(), "rpc", direction, &hex::decode(hex).unwrap());
    assert_eq!(seen.len(), 1);
    seen.remove(0)
}

#[test]
fn the_id_is_that_of_an_rpc_of_its_direction() {
    assert_eq!(bare(ToClient, "0e0000af42").name, "set_health");
    assert_eq!(bare(ToServer, "6506427269646765").name, "chat");
    assert_eq!(bare(ToServer, "0e0000af42").name, "unknown_rpc");
    // As packets, these two ids would be an envelope and a timestamp.
    assert_eq!(bare(ToClient, "14").name, "reset_money");
    assert_eq!(bare(ToClient, "28").name, "game_mode_restart");
}

#[test]
fn a_malformed_one_keeps_its_id() {
    let seen = bare(ToClient, "0e0000");
    assert_eq!(seen.reason(), "set_health.health at bit 8: needs 32 bits, 16 left");
    assert_eq!(seen.data, [0x0e, 0, 0]);
}

#[test]
fn only_zero_bits_are_taken_for_fill() {
    let has_trailing = |hex| bare(ToClient, hex).fields.get("trailing").is_some();
    assert_eq!(bare(ToClient, "6880").name, "enable_stunt_bonus");
    assert_eq!(["6880", "6881", "688000"].map(has_trailing), [false, true, true]);
}

#[test]
fn it_reads_as_it_does_in_its_envelope() {
    let mut partial_bytes = 0;
    for vector in Vector::of_bytes("samp").iter().filter(|it| it.layer() == "packet") {
        let (samp, direction) = (vector.protocol::<Samp>(), vector.direction());
        let body = Body::padded(vector.bytes());
        let Ok(Some((_, call))) = Envelope::open(&body) else { continue };
        let wrapped = decode_layer(&samp, "packet", direction, body.bytes()).remove(1);
        if wrapped.is_error() || wrapped.name == "unknown_rpc" {
            continue;
        }
        let bare = check_layer(&samp, "rpc", direction, call.bytes()).remove(0);
        assert_eq!((bare.name, bare.fields), (wrapped.name, wrapped.fields), "{}", vector.id());
        partial_bytes += usize::from(!call.bits().is_multiple_of(8));
    }
    assert!(partial_bytes > 5);
}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn any_bytes_lose_nothing(bytes in vec(prop_oneof![Just(0), any::<u8>()], 0..60)) {
        check_layer(&Samp::default(), "rpc", ToClient, &bytes);
        check_layer(&Samp::default(), "rpc", ToServer, &bytes);
    }
}
