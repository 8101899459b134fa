//! Each piece of work as gamewire does it and as its baseline does.
//!
//! Making a pair checks that the two give the same result.

mod huffman;
mod messages;

use gamewire::{Direction, nexus, rf, samp, uo};

use self::messages::{balanced, decoding, encoding};
use crate::baseline;
use crate::inputs::{self, Sent};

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

/// Every pair, in the order that they are printed.
pub fn all() -> [Pair; 8] {
    let (batches, rf, uo) = (inputs::movement_batches(), rf_mix(), uo_mix());
    let as_it_is = <[u8]>::to_vec;
    [
        decoding("fixed", &onfoot_syncs(), as_it_is, |bytes, _| baseline::samp::decode(bytes)),
        decoding("bits", &batches, baseline::nexus::padded, |it, _| baseline::nexus::decode(it)),
        balanced(
            "bytes",
            decoding("rf", &rf, as_it_is, baseline::rf::decode),
            decoding("uo", &uo, as_it_is, |bytes, _| baseline::uo::decode(bytes)),
        ),
        encoding::<nexus::Packet>("bits-encode", &batches, |it, _, out| {
            baseline::nexus::encode(it, out)
        }),
        balanced(
            "bytes-encode",
            encoding("rf", &rf, baseline::rf::encode),
            encoding("uo", &uo, |packet, _, out| baseline::uo::encode(packet, out)),
        ),
        huffman::decode(),
        huffman::blocks(),
        huffman::encode(),
    ]
}

fn onfoot_syncs() -> Vec<Sent> {
    let captures = ["samp-037", "samp-dl-lossy", "samp-omp"];
    let mut syncs = inputs::captured::<samp::ClientPacket>(&captures, |name| name == "onfoot_sync");
    syncs.retain(|(direction, _)| *direction == Direction::ToServer);
    syncs
}

fn rf_mix() -> Vec<Sent> {
    let captures = ["rf-ctf-session", "rf-alpine-session"];
    inputs::captured::<rf::Packet>(&captures, |name| baseline::rf::NAMES.contains(&name))
}

fn uo_mix() -> Vec<Sent> {
    let is_known = |name: &str| baseline::uo::NAMES.contains(&name);
    inputs::captured::<uo::ServerPacket>(&["uo-session"], is_known)
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_baseline_gives_what_gamewire_gives() {
        assert!(super::all().iter().all(|pair| pair.messages >= 20));
    }
}
