//! The pairs of UO's Huffman code.

use std::hint::black_box;
use std::ops::Range;

use gamewire::uo::huffman;

use super::Pair;
use crate::{baseline, inputs};

fn compress(blocks: &[Vec<u8>], stream: &mut Vec<u8>) {
    stream.clear();
    blocks.iter().for_each(|block| huffman::encode(black_box(block), stream));
}

pub(super) fn decode() -> Pair {
    let (blocks, mut stream) = (inputs::server_blocks(), Vec::new());
    compress(&blocks, &mut stream);
    let (stream, expected): (&[u8], _) = (stream.leak(), blocks.concat());
    let (tree, mut room, mut plain) =
        (baseline::huffman::Tree::default(), vec![0; expected.len()], Vec::new());
    huffman::Decoder::new().decode(stream, &mut plain);
    assert_eq!(
        (tree.decode(stream, &mut room), &room, &plain),
        (expected.len(), &expected, &expected)
    );
    let ours = move || {
        plain.clear();
        huffman::Decoder::new().decode(black_box(stream), &mut plain);
        black_box(&plain);
    };
    let baseline = move || {
        black_box(tree.decode(black_box(stream), black_box(&mut room)));
    };
    let (bytes, messages) = (expected.len(), blocks.len());
    Pair {
        name: "huffman-decode",
        bytes,
        messages,
        ours: Box::new(ours),
        baseline: Box::new(baseline),
    }
}

/// Each side is handed one block a call, as a client is by a server that sends one at a time.
pub(super) fn blocks() -> Pair {
    let blocks = inputs::server_blocks();
    let (mut stream, mut places) = (Vec::new(), Vec::new());
    for block in &blocks {
        let start = stream.len();
        huffman::encode(block, &mut stream);
        places.push(start..stream.len());
    }
    stream.extend([0; 8]);
    let (stream, places): (&[u8], &[Range<usize>]) = (stream.leak(), places.leak());
    let (mut decoder, mut plain) = (huffman::Decoder::new(), Vec::new());
    let (table, mut room) = (baseline::huffman::Table::default(), vec![0; 1 << 17]);
    for (place, expected) in places.iter().zip(&blocks) {
        plain.clear();
        decoder.decode(&stream[place.clone()], &mut plain);
        let filled = table.decode_block(&stream[place.start..], &mut room).unwrap();
        assert_eq!((&plain, &room[..filled]), (expected, expected.as_slice()));
    }
    let ours = move || {
        for place in places {
            plain.clear();
            decoder.decode(black_box(&stream[place.clone()]), &mut plain);
            black_box(plain.as_slice());
        }
    };
    let baseline = move || {
        for place in places {
            let filled = table.decode_block(black_box(&stream[place.start..]), &mut room).unwrap();
            black_box(&room[..filled]);
        }
    };
    Pair {
        name: "huffman-blocks",
        bytes: blocks.iter().map(Vec::len).sum(),
        messages: blocks.len(),
        ours: Box::new(ours),
        baseline: Box::new(baseline),
    }
}

pub(super) fn encode() -> Pair {
    let (blocks, mut stream): (&[Vec<u8>], _) = (inputs::server_blocks().leak(), Vec::new());
    let by_hand = move |room: &mut [u8]| {
        blocks.iter().fold(0, |filled, block| {
            filled + baseline::huffman::encode(black_box(block), &mut room[filled..])
        })
    };
    compress(blocks, &mut stream);
    let mut room = vec![0; stream.len() + 8];
    assert_eq!((by_hand(&mut room), &room[..stream.len()]), (stream.len(), stream.as_slice()));
    let ours = move || compress(blocks, black_box(&mut stream));
    let baseline = move || {
        black_box(by_hand(black_box(&mut room)));
    };
    let (bytes, messages) = (blocks.iter().map(Vec::len).sum(), blocks.len());
    Pair {
        name: "huffman-encode",
        bytes,
        messages,
        ours: Box::new(ours),
        baseline: Box::new(baseline),
    }
}
