//! The vectors, and the properties that every protocol has.

use gamewire_core::protocol::Flow;
use gamewire_nexus::{Command, Context, Direction, Nexus, Packet, Wrapper};
use gamewire_testkit::{self as testkit, Vector};

const CONTEXTS: &[Context] =
    &[Context::new(Direction::ToServer), Context::new(Direction::ToClient)];

#[test]
fn vectors() {
    testkit::run_vectors::<Nexus>();
}

#[test]
fn damaged_vectors_lose_nothing() {
    testkit::mutated_vectors_round_trip::<Nexus>(2000, |_, _| {});
}

#[test]
fn every_message_round_trips() {
    testkit::every_member_round_trips::<Packet>(CONTEXTS);
    testkit::every_member_round_trips::<Command>(CONTEXTS);
    testkit::every_member_round_trips::<Wrapper>(CONTEXTS);
}

#[test]
fn any_cutting_of_a_stream_gives_the_same_messages() {
    let streams = Vector::of_bytes("nexus").into_iter();
    for vector in streams.filter(|vector| vector.layer() == "stream" && !vector.is_error()) {
        let flow = Flow::new(24000, vector.options().next().is_none());
        let stream = [(vector.direction(), vector.bytes())];
        testkit::any_cutting_gives_the_same(|| vector.protocol::<Nexus>(), &flow, &stream);
    }
}
