//! Pairs that decode or encode a mix of messages.

use std::hint::black_box;

use gamewire::{Direction, Message};

use super::Pair;
use crate::inputs::Sent;

/// Decodes `mix` as a `T`, and with `by_hand` from what `prepare` has made of each message.
pub(super) fn decoding<T: Message>(
    name: &'static str,
    mix: &[Sent],
    prepare: fn(&[u8]) -> Vec<u8>,
    by_hand: impl Fn(&[u8], Direction) -> Option<T> + 'static,
) -> Pair {
    let prepared: Vec<Sent> = mix.iter().map(|(direction, it)| (*direction, prepare(it))).collect();
    for ((direction, bytes), (_, prepared)) in mix.iter().zip(&prepared) {
        assert_eq!(by_hand(prepared, *direction), Some(T::decode(bytes, *direction).unwrap()));
    }
    let plain = mix.to_vec();
    let ours = move || {
        for (direction, bytes) in &plain {
            black_box(&T::decode(black_box(bytes), *direction).unwrap());
        }
    };
    let baseline = move || {
        for (direction, bytes) in &prepared {
            black_box(&by_hand(black_box(bytes), *direction).unwrap());
        }
    };
    over(name, mix, ours, baseline)
}

/// Encodes the values of `mix` as a `T`, and with `by_hand`. Each side appends all to one `Vec`.
pub(super) fn encoding<T: Message>(
    name: &'static str,
    mix: &[Sent],
    by_hand: impl Fn(&T, Direction, &mut Vec<u8>) -> Option<()> + 'static,
) -> Pair {
    let decode = |(direction, bytes): &Sent| (*direction, T::decode(bytes, *direction).unwrap());
    let values: &[(Direction, T)] = mix.iter().map(decode).collect::<Vec<_>>().leak();
    let (mut our_bytes, mut their_bytes) = (Vec::new(), Vec::new());
    let ours = move |out: &mut Vec<u8>| {
        out.clear();
        for (direction, value) in values {
            black_box(value).encode_into(*direction, out).unwrap();
        }
    };
    let baseline = move |out: &mut Vec<u8>| {
        out.clear();
        for (direction, value) in values {
            by_hand(black_box(value), *direction, out).unwrap();
        }
    };
    ours(&mut our_bytes);
    baseline(&mut their_bytes);
    let expected: Vec<u8> = mix.iter().flat_map(|(_, bytes)| bytes).copied().collect();
    assert_eq!((&our_bytes, &their_bytes), (&expected, &expected));
    over(
        name,
        mix,
        move || ours(black_box(&mut our_bytes)),
        move || baseline(black_box(&mut their_bytes)),
    )
}

/// Both pairs as one, with `few` repeated until it has about as many messages as `many`.
pub(super) fn balanced(name: &'static str, mut few: Pair, mut many: Pair) -> Pair {
    let repeats = many.messages.div_ceil(few.messages);
    Pair {
        name,
        bytes: few.bytes * repeats + many.bytes,
        messages: few.messages * repeats + many.messages,
        ours: Box::new(move || {
            (0..repeats).for_each(|_| (few.ours)());
            (many.ours)();
        }),
        baseline: Box::new(move || {
            (0..repeats).for_each(|_| (few.baseline)());
            (many.baseline)();
        }),
    }
}

fn over(
    name: &'static str,
    mix: &[Sent],
    ours: impl FnMut() + 'static,
    baseline: impl FnMut() + 'static,
) -> Pair {
    let bytes = mix.iter().map(|(_, bytes)| bytes.len()).sum();
    Pair { name, bytes, messages: mix.len(), ours: Box::new(ours), baseline: Box::new(baseline) }
}
