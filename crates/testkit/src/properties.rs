use gamewire_core::codec::{Choice, Generator};
use gamewire_core::inspect::Shape;
use gamewire_core::protocol::{Flow, Protocol};
use gamewire_core::record::Record;
use gamewire_core::{Context, Direction, Message};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::{Vector, check_connection, check_layer};

/// The settings of every property test: a fixed seed, and no files left behind.
pub fn config(cases: u32) -> Config {
    let rng_seed = RngSeed::Fixed(0x67_616d_6577_6972);
    Config { cases, rng_seed, failure_persistence: None, ..Config::default() }
}

fn run<S: Strategy>(cases: u32, strategy: &S, test: impl Fn(S::Value)) {
    let outcome = TestRunner::new(config(cases)).run(strategy, |value| {
        test(value);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

/// Checks the round trips of each member of a union, under each context and in the member's own
/// edition. A member that is added to the union is checked from then on.
pub fn every_member_round_trips<T: Choice + Message>(contexts: &[Context]) {
    let Shape::Choice(union) = T::SHAPE else { panic!("a union has the shape of one") };
    for (index, member) in union.members().iter().enumerate() {
        let contexts: Vec<_> = contexts.iter().map(|it| it.with_edition(member.since())).collect();
        check_generated(member.name(), &contexts, |generator| T::generate_member(index, generator));
    }
}

/// Checks the round trips of a type under each context.
pub fn round_trips<T: Message>(contexts: &[Context]) {
    check_generated(T::SHAPE.name(), contexts, T::generate);
}

fn check_generated<T: Message>(
    name: &str,
    contexts: &[Context],
    generate: impl Fn(&mut Generator<'_>) -> T,
) {
    let accepted = std::cell::Cell::new(0);
    let inputs = (vec(any::<u8>(), 256), any::<Index>(), prop::bool::weighted(0.25));
    run(48, &inputs, |(entropy, context, unruly)| {
        let context = *context.get(contexts);
        let generator = Generator::new(&entropy, context);
        let value = generate(&mut if unruly { generator.unruly() } else { generator });
        // The generator makes some values that cannot be written, and the encoder is right to refuse them.
        if let Ok(bytes) = value.encode(context) {
            accepted.set(accepted.get() + 1);
            check_encoded(&value, &bytes, context);
        }
    });
    assert!(accepted.get() >= 12, "only {} generated values of {name} encode", accepted.get());
}

fn check_encoded<T: Message>(value: &T, bytes: &[u8], context: Context) {
    assert_eq!(T::decode(bytes, context).as_ref(), Ok(value), "{}", hex::encode(bytes));

    let (traced, tree) = T::trace(bytes, context);
    assert_eq!(traced.as_ref(), Ok(value));
    let spans = tree.spans();
    let end =
        spans.iter().try_fold(0, |end, span| (span.bits.start == end).then_some(span.bits.end));
    assert_eq!(end, Some(bytes.len() * 8), "{spans:?} do not tile {value:?}");

    let record = Record::of(value.view().name().unwrap(), value.view().fields().unwrap())
        .with_edition(context.edition());
    let parsed = record.parse::<T>().unwrap_or_else(|error| panic!("{error}: {record:?}"));
    assert_eq!(parsed.encode(context).as_deref(), Ok(bytes), "{record:?}");
}

/// Damages each of a protocol's vectors in a few places, and checks it as [`check_layer`] does.
///
/// `repair` gets the vector and the damaged bytes. It can put checksums right, so that the damage
/// reaches the inner layers.
pub fn mutated_vectors_round_trip<P: Protocol>(cases: u32, repair: impl Fn(&Vector, &mut Vec<u8>)) {
    let mut vectors = Vector::of_bytes(P::NAME);
    vectors.retain(|vector| vector.bytes().len() < 1000);
    let edits = vec((0..6_u8, any::<Index>(), any::<u8>()), 1..4);
    run(cases, &(any::<Index>(), edits), |(vector, edits)| {
        let vector = vector.get(&vectors);
        let mut bytes = vector.bytes();
        for (kind, place, byte) in edits {
            let at = place.index(bytes.len() + 1);
            match (kind, bytes.get_mut(at)) {
                (0, _) => bytes.truncate(at),
                (1, _) | (_, None) => bytes.insert(at, byte),
                (2, Some(old)) => *old = 0,
                (3, Some(old)) => *old = byte,
                (_, Some(old)) => *old ^= 1 << (byte % 8),
            }
        }
        repair(vector, &mut bytes);
        check_layer(&vector.protocol::<P>(), vector.layer(), vector.direction(), &bytes);
    });
}

/// Checks that a connection reports the same, and something, however its streams are cut.
pub fn any_cutting_gives_the_same<P: Protocol>(
    protocol: impl Fn() -> P,
    flow: &Flow,
    chunks: &[(Direction, Vec<u8>)],
) {
    let whole = chunks.iter().map(|(direction, bytes)| (*direction, Some(bytes.as_slice())));
    let expected = check_connection(&protocol(), flow, whole);
    assert!(expected.iter().any(|seen| seen.role.is_some()), "{expected:?}");
    run(24, &vec(prop_oneof![1..4_usize, 1..200_usize], 1..8), |sizes| {
        let (mut sizes, mut pieces) = (sizes.into_iter().cycle(), Vec::new());
        for (direction, bytes) in chunks {
            let mut rest = bytes.as_slice();
            while let (false, Some(size)) = (rest.is_empty(), sizes.next()) {
                pieces.push((*direction, rest.split_off(..size.min(rest.len()))));
            }
        }
        assert_eq!(check_connection(&protocol(), flow, pieces), expected);
    });
}
