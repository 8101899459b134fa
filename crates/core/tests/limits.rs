//! Lists and texts at the limits of their counts.

use std::collections::BTreeSet;

use gamewire_core::Direction::ToClient;
use gamewire_core::codec::{Field, Generator};
use gamewire_core::{Message, message, text_formats};
use gamewire_testkit::config;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

text_formats! {
    type Short as Counted8 = (Extent::Bytes(8), Nul::Last, Charset::CodePage);
    type Long as Counted16 = (Extent::Bytes(16), Nul::None, Charset::Utf8);
    type Open as Terminated = (Extent::Nul, Nul::Ends, Charset::CodePage);
    type Units as CountedUnits = (Extent::Units(2), Nul::None, Charset::Utf16Le);
}

#[message(Lsb0, fill)]
struct Runs {
    #[wire(count = u1)]
    one: Vec<u8>,
    #[wire(count = u8)]
    bytes: Vec<u8>,
    #[wire(count = u10)]
    times: Vec<u16>,
    #[wire(same_count_as = times)]
    flags: Vec<bool>,
    short: Short,
    long: Long,
    open: Open,
}

#[test]
fn generated_values_reach_every_limit_and_all_round_trip() {
    let (mut runner, mut reached) = (TestRunner::new(config(0)), BTreeSet::new());
    for _ in 0..600 {
        let entropy =
            proptest::collection::vec(any::<u8>(), 256).new_tree(&mut runner).unwrap().current();
        let runs = Runs::generate(&mut Generator::new(&entropy, ToClient));
        assert_eq!(Runs::decode(&runs.encode(ToClient).unwrap(), ToClient).as_ref(), Ok(&runs));
        reached.extend([
            ("one", runs.one.len()),
            ("bytes", runs.bytes.len()),
            ("flags", runs.flags.len()),
            ("short", runs.short.chars().count()),
            ("long", runs.long.len()),
            ("open", runs.open.chars().count()),
        ]);
    }
    let limits = [("one", 1), ("bytes", 255), ("flags", 1023), ("short", 254), ("long", 65535)];
    for wanted in limits.into_iter().chain([("open", 127), ("open", 128), ("open", 256)]) {
        assert!(reached.contains(&wanted), "{wanted:?}");
    }
}

#[test]
fn lossy_text_is_cut_between_characters() {
    assert_eq!(Short::lossy("a€Ж\0b", ToClient), "a€?");
    assert_eq!(Short::lossy(&"é".repeat(300), ToClient).chars().count(), 254);
    assert_eq!(Long::lossy(&"é".repeat(40_000), ToClient).len(), 65_534);
    assert_eq!(Units::lossy("ab🗡c", ToClient), "ab");
}

proptest! {
    #![proptest_config(config(64))]

    #[test]
    fn lossy_text_always_encodes(text in proptest::collection::vec(any::<char>(), 0..300)) {
        let text: String = text.into_iter().collect();
        let (short, open) = (Short::lossy(&text, ToClient), Open::lossy(&text, ToClient));
        let runs = Runs { short, open, long: Long::lossy(&text, ToClient), ..Runs::default() };
        prop_assert_eq!(Runs::decode(&runs.encode(ToClient)?, ToClient)?, runs);
    }
}
