//! Each piece of work as gamewire does it and as its baseline does.
//!
//! Making a pair checks that the two give the same result.

use std::hint::black_box;

use gamewire::samp::packet::client::OnfootSync;
use gamewire::uo::huffman;
use gamewire::{Direction, Message, nexus, rf, samp, uo};

use crate::{baseline, inputs};

/// Two ways to make one pass over the same input.
pub struct Pair {
    /// What the work is called.
    pub name: &'static str,
    /// The plain bytes of a pass.
    pub bytes: usize,
    /// The messages or blocks of a pass.
    pub messages: usize,
    /// gamewire's pass.
    pub ours: Box<dyn FnMut()>,
    /// The baseline's pass.
    pub baseline: Box<dyn FnMut()>,
}

impl std::fmt::Debug for Pair {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Pair").field("name", &self.name).finish_non_exhaustive()
    }
}

/// All five.
pub fn all() -> [Pair; 5] {
    [fixed(), bits(), bytes(), huffman_decode(), huffman_encode()]
}

/// A pair that decodes `mix` as a `T`, and with `by_hand`.
fn decoding<T: Message>(
    name: &'static str,
    mix: Vec<inputs::Sent>,
    mut by_hand: impl FnMut(&[u8], Direction) -> Option<T> + 'static,
) -> Pair {
    let mix: &[inputs::Sent] = mix.leak();
    for (direction, bytes) in mix {
        assert_eq!(by_hand(bytes, *direction), Some(T::decode(bytes, *direction).unwrap()));
    }
    let ours = move || {
        for (direction, bytes) in mix {
            black_box(&T::decode(black_box(bytes), *direction).unwrap());
        }
    };
    let baseline = move || {
        for (direction, bytes) in mix {
            black_box(&by_hand(black_box(bytes), *direction).unwrap());
        }
    };
    let bytes = mix.iter().map(|(_, bytes)| bytes.len()).sum();
    Pair { name, bytes, messages: mix.len(), ours: Box::new(ours), baseline: Box::new(baseline) }
}

fn fixed() -> Pair {
    let captures = ["samp-037", "samp-dl-lossy", "samp-omp"];
    let packets =
        inputs::captured::<samp::ClientPacket>(&captures, |name| name == "onfoot_sync").into_iter();
    let from_clients = packets.filter(|(direction, _)| *direction == Direction::ToServer);
    let bodies = from_clients.map(|(direction, packet)| (direction, packet[1..].to_vec()));
    decoding::<OnfootSync>("fixed", bodies.collect(), |body, _| baseline::samp::decode(body))
}

fn bits() -> Pair {
    let mut padded = Vec::new();
    decoding::<nexus::Packet>("bits", inputs::movement_batches(), move |bytes, _| {
        baseline::nexus::decode(bytes, &mut padded)
    })
}

fn bytes() -> Pair {
    let captures = ["rf-ctf-session", "rf-alpine-session"];
    let mix = inputs::captured::<rf::Packet>(&captures, |name| baseline::rf::NAMES.contains(&name));
    let mut rf = decoding("rf", mix, baseline::rf::decode);
    let mix = inputs::captured::<uo::ServerPacket>(&["uo-session"], |name| {
        baseline::uo::NAMES.contains(&name)
    });
    let mut uo = decoding("uo", mix, |bytes, _| baseline::uo::decode(bytes));
    // About as many packets of either game.
    let repeats = uo.messages.div_ceil(rf.messages);
    Pair {
        name: "bytes",
        bytes: rf.bytes * repeats + uo.bytes,
        messages: rf.messages * repeats + uo.messages,
        ours: Box::new(move || {
            (0..repeats).for_each(|_| (rf.ours)());
            (uo.ours)();
        }),
        baseline: Box::new(move || {
            (0..repeats).for_each(|_| (rf.baseline)());
            (uo.baseline)();
        }),
    }
}

fn compress(blocks: &[Vec<u8>], stream: &mut Vec<u8>) {
    stream.clear();
    blocks.iter().for_each(|block| huffman::encode(black_box(block), stream));
}

fn huffman_decode() -> Pair {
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

fn huffman_encode() -> Pair {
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

#[cfg(test)]
mod tests {
    #[test]
    fn each_baseline_gives_what_gamewire_gives() {
        assert!(super::all().iter().all(|pair| pair.messages >= 20));
    }
}
