//! The Huffman coder against one that goes bit by bit.

use std::collections::HashMap;

use gamewire_testkit::config;
use gamewire_uo::huffman::{self, CODES, Decoder, FLUSH};
use proptest::collection::vec;
use proptest::prelude::*;

/// The plain bytes, and whether the stream ends between blocks.
fn naive_decode(stream: &[u8]) -> (Vec<u8>, bool) {
    let symbols: HashMap<_, _> = CODES.into_iter().zip(0..).collect();
    let (mut plain, mut code, mut is_flushed) = (Vec::new(), (0, 0), true);
    for byte in stream {
        is_flushed = (0..8).rev().any(|bit| {
            code = (code.0 + 1, code.1 << 1 | u16::from(byte >> bit & 1));
            let Some(&symbol) = symbols.get(&code) else { return false };
            code = (0, 0);
            plain.extend(u8::try_from(symbol));
            symbol == FLUSH
        });
    }
    (plain, is_flushed)
}

fn naive_encode(plain: &[u8]) -> Vec<u8> {
    let codes = plain.iter().map(|&byte| CODES[usize::from(byte)]).chain([CODES[FLUSH]]);
    let bits = codes.flat_map(|(length, code)| (0..length).rev().map(move |at| code >> at & 1));
    let byte = |bits: &[u16]| (0..8).rev().zip(bits).map(|(at, bit)| (bit << at) as u8).sum();
    bits.collect::<Vec<_>>().chunks(8).map(byte).collect()
}

/// Random bytes with runs among them. In a run, a lane that starts out of step stays so.
fn bytes_with_runs() -> impl Strategy<Value = Vec<u8>> {
    let run = (prop_oneof![Just(0), any::<u8>()], 1..400_usize).prop_map(|(byte, n)| vec![byte; n]);
    vec(prop_oneof![run, vec(any::<u8>(), 0..7), vec(any::<u8>(), 0..500)], 0..12)
        .prop_map(|parts| parts.concat())
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn any_bits_decode_as_they_do_one_by_one(stream in bytes_with_runs(), piece in 1..3000_usize) {
        for piece in [piece, piece % 9 + 1] {
            let (mut decoder, mut plain) = (Decoder::new(), Vec::new());
            stream.chunks(piece).for_each(|piece| decoder.decode(piece, &mut plain));
            prop_assert_eq!((plain, decoder.is_between_blocks()), naive_decode(&stream));
        }
        let (mut decoder, mut plain, mut rest) = (Decoder::new(), Vec::new(), stream.as_slice());
        while let Some(after) = decoder.decode_block(rest, &mut plain) {
            prop_assert!(decoder.is_between_blocks());
            rest = after;
        }
        prop_assert_eq!((plain, decoder.is_between_blocks()), naive_decode(&stream));
    }

    #[test]
    fn a_block_is_its_codes_one_by_one(plain in bytes_with_runs(), short in 0..9_usize) {
        for plain in [&plain[..], &plain[..short.min(plain.len())]] {
            let mut stream = vec![0xaa];
            huffman::encode(plain, &mut stream);
            prop_assert_eq!(&stream[1..], naive_encode(plain));

            stream.push(0xbb);
            let mut again = Vec::new();
            prop_assert_eq!(Decoder::new().decode_block(&stream[1..], &mut again), Some(&[0xbb][..]));
            prop_assert_eq!(again, plain);
        }
    }
}

#[test]
fn the_longest_codes_have_room() {
    let longest = (0..=u8::MAX).max_by_key(|&byte| CODES[usize::from(byte)].0).unwrap();
    for length in 0..100 {
        let (plain, mut stream) = (vec![longest; length], Vec::new());
        huffman::encode(&plain, &mut stream);
        assert_eq!(stream, naive_encode(&plain));
    }
}
