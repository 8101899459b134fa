//! The vectors, and the properties that every protocol has.

use gamewire_core::protocol::Flow;
use gamewire_testkit::{self as testkit, Vector};
use gamewire_uo::Direction::{self, ToClient, ToServer};
use gamewire_uo::packet::ContextMenu;
use gamewire_uo::version::{CONTAINER_GRID, HIGH_SEAS, LOGIN_DELAY};
use gamewire_uo::{ClientPacket, Context, Edition, Seed, ServerPacket, Uo, Version};

/// The newest client, and some on the far side of each change.
fn contexts(direction: Direction) -> [Context; 5] {
    let newest = Context::new(direction);
    let versions = [LOGIN_DELAY, HIGH_SEAS, CONTAINER_GRID, Version::new(4, 0, 0, 0)];
    let [a, b, c, d] = versions.map(|version| newest.with_version(version));
    [newest, a, b, c, d]
}

#[test]
fn vectors() {
    testkit::run_vectors::<Uo>();
}

#[test]
fn damaged_vectors_lose_nothing() {
    testkit::mutated_vectors_round_trip::<Uo>(5000, |vector, bytes| {
        // Without its stated length put right, an edit that changes the size never reaches the body.
        let original = vector.bytes();
        let is_stated = original.get(1..3) == Some(&(original.len() as u16).to_be_bytes());
        if vector.layer() == "packet" && is_stated && bytes.len() > 3 && bytes[3] % 4 != 3 {
            let length = bytes.len() as u16;
            bytes[1..3].copy_from_slice(&length.to_be_bytes());
        }
    });
}

#[test]
fn every_message_round_trips() {
    testkit::every_member_round_trips::<ClientPacket>(&contexts(ToServer));
    testkit::every_member_round_trips::<ServerPacket>(&contexts(ToClient));
    testkit::round_trips::<Seed>(&contexts(ToServer));
    // It is of edition 1, but has more hues in edition 2.
    testkit::round_trips::<ContextMenu>(&contexts(ToClient).map(|it| it.with_edition(Edition::V2)));
}

#[test]
fn any_cutting_of_a_clients_stream_gives_the_same_messages() {
    let streams = Vector::of_bytes("uo").into_iter();
    for vector in streams.filter(|it| it.layer() == "client_stream" && !it.is_error()) {
        let stream = [(ToServer, vector.bytes())];
        testkit::any_cutting_gives_the_same(Uo::default, &Flow::new(2593, true), &stream);
    }
}
