//! The vectors, and the properties that every protocol has.

use gamewire_core::codec::{Field, Generator};
use gamewire_rf::packet::client_request::ClientRequest;
use gamewire_rf::packet::server_message::ServerMessage;
use gamewire_rf::packet::server_request::ServerRequest;
use gamewire_rf::packet::spawn_info::SpawnInfo;
use gamewire_rf::{Batch, Context, Datagram, Direction, Packet, Reliable, Rf, Signature, Tracker};
use gamewire_testkit::{self as testkit, Vector};
use proptest::collection::vec;
use proptest::prelude::*;

const CONTEXTS: &[Context] =
    &[Context::new(Direction::ToServer), Context::new(Direction::ToClient)];

#[test]
fn vectors() {
    testkit::run_vectors::<Rf>();
}

#[test]
fn damaged_vectors_lose_nothing() {
    testkit::mutated_vectors_round_trip::<Rf>(2000, |vector, bytes| {
        typed_values_agree_with_records(vector, bytes);
    });
}

#[test]
fn damaged_bodies_lose_nothing() {
    testkit::mutated_vectors_round_trip::<Rf>(2000, |vector, bytes| {
        repair_lengths(vector.layer(), bytes);
        typed_values_agree_with_records(vector, bytes);
    });
}

/// Makes each length in the first packet's headers reach to the end of `bytes`.
fn repair_lengths(layer: &str, bytes: &mut [u8]) {
    let places: &[(usize, usize)] = match (layer, &*bytes) {
        ("packets", _) => &[(1, 3)],
        (_, [0, ..]) => &[(2, 4)],
        (_, [1, 1 | 2, ..]) => &[(5, 11), (12, 14)],
        (_, [1, ..]) => &[(5, 11)],
        _ => &[(8, 0)],
    };
    for &(offset, uncounted) in places {
        let length = bytes.len().saturating_sub(uncounted) as u16;
        if let Some(field) = bytes.get_mut(offset..offset + 2) {
            field.copy_from_slice(&length.to_le_bytes());
        }
    }
}

/// The typed decoders fail exactly where there is an error's record, and else lose nothing.
fn typed_values_agree_with_records(vector: &Vector, bytes: &[u8]) {
    let direction = vector.direction();
    let again = match vector.layer() {
        "datagram" => Datagram::decode(bytes, direction).map(|it| it.encode(direction).unwrap()),
        _ => Batch::decode(bytes, direction).map(|it| it.encode(direction).unwrap()),
    };
    let seen = testkit::decode_layer(&Rf::default(), vector.layer(), direction, bytes);
    let is_sound = !seen.iter().any(|seen| seen.is_error());
    assert_eq!(again.ok().as_deref(), is_sound.then_some(bytes));
}

#[test]
fn typed_values_give_the_bytes_of_every_vector_back() {
    for vector in Vector::of_bytes("rf") {
        typed_values_agree_with_records(&vector, &vector.bytes());
    }
}

#[test]
fn ordinary_messages_have_no_raw_forms() {
    for vector in Vector::of_bytes("rf") {
        let (layer, direction) = (vector.layer(), vector.direction());
        for seen in testkit::decode_layer(&Rf::default(), layer, direction, &vector.bytes()) {
            let has_nan = seen.fields.to_string().contains("NaN");
            assert!(has_nan || seen.raw == serde_json::json!({}), "{}: {}", vector.id(), seen.raw);
        }
    }
}

#[test]
fn every_message_round_trips() {
    for context in CONTEXTS.chunks(1) {
        testkit::every_member_round_trips::<Packet>(context);
    }
    testkit::every_member_round_trips::<Signature>(CONTEXTS);
    testkit::every_member_round_trips::<Reliable>(CONTEXTS);
    testkit::every_member_round_trips::<Tracker>(CONTEXTS);
    testkit::every_member_round_trips::<ClientRequest>(CONTEXTS);
    testkit::every_member_round_trips::<ServerMessage>(CONTEXTS);
    testkit::every_member_round_trips::<ServerRequest>(CONTEXTS);
    testkit::every_member_round_trips::<SpawnInfo>(CONTEXTS);
}

/// Those of the patches, and the id that stands for Alpine's betas but is no signature.
const SIGNATURES: &[&[u8]] =
    &[b"FRLN", b"FRLN\x13", b"\xc7\xfa\x58\xda", b"\xde\xad\xbe\xef", b"\0\0\0\x13"];

proptest! {
    #![proptest_config(testkit::config(256))]

    #[test]
    fn a_datagram_that_encodes_decodes_as_the_same(entropy in vec(any::<u8>(), 512), number: u16) {
        let direction = Direction::BOTH[usize::from(number % 2)];
        let generator = &mut Generator::new(&entropy, direction);
        let batch = Batch { packets: Vec::generate(generator), signature: None };
        for datagram in [Datagram::reliable(number, 9, batch.clone()), Datagram::unreliable(batch)] {
            if let Ok(bytes) = datagram.encode(direction) {
                prop_assert_eq!(Datagram::decode(&bytes, direction), Ok(datagram));
            }
        }
    }

    /// Any run of signatures, footers and stray bytes after each packet that can have an extension.
    #[test]
    fn any_extension_loses_nothing(
        signature in prop::sample::select(SIGNATURES),
        fields in vec(prop_oneof![0..3_u8, any::<u8>()], 0..24),
        has_footer: bool,
    ) {
        let mut extension = [signature, &fields].concat();
        if has_footer {
            extension.extend((extension.len() as u16).to_le_bytes());
            extension.extend(b"AFTR");
        }
        for (r#type, stock_bytes) in [(0, 0), (1, 8), (2, 43), (3, 26)] {
            let size = (stock_bytes + extension.len()) as u8;
            let packet = [&[r#type, size, 0][..], &vec![0; stock_bytes], &extension].concat();
            let seen = testkit::check_layer(&Rf::default(), "packets", Direction::ToServer, &packet);
            let is_bad_option = seen[0].reason().starts_with("join_request.extension.options[");
            prop_assert!(!seen[0].is_error() || is_bad_option, "{}", seen[0].reason());
        }
    }
}
