//! Realistic mixes of messages, from `testdata/`.

use std::fs::{self, File};
use std::path::PathBuf;

use gamewire::{Content, Direction, Dissector, Message, Role, uo};
use serde_json::Value;

/// A message's bytes, and the way that they travel.
pub type Sent = (Direction, Vec<u8>);

// The test kit has this too, but cargo packages no crate that depends on an unpublished one.
fn testdata(path: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../testdata", path].iter().collect()
}

/// The messages in these captures that `keep` likes the name of and that are a whole `T`.
pub fn captured<T: Message>(captures: &[&str], keep: impl Fn(&str) -> bool) -> Vec<Sent> {
    let mut found = Vec::new();
    for capture in captures {
        let file = File::open(testdata(&format!("captures/{capture}.pcap"))).unwrap();
        let on_finding = |finding: &gamewire::Finding<'_>| {
            if let (Content::Message(item, Role::Payload), Some(direction)) =
                (finding.content, finding.direction)
                && keep(item.name())
                && T::decode(finding.data, direction)
                    .is_ok_and(|it| it.view().name() == Some(item.name()))
            {
                found.push((direction, finding.data.to_vec()));
            }
        };
        Dissector::new().read(file, on_finding).unwrap();
    }
    assert!(!found.is_empty(), "{captures:?} hold no such messages");
    found
}

/// The well-formed vectors of one layer, but for the few that test lengths of thousands of bytes.
pub fn vectors(protocol: &str, layer: &str) -> Vec<Sent> {
    let text = fs::read_to_string(testdata(&format!("vectors/{protocol}.jsonl"))).unwrap();
    let vectors = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let sent = |vector: Value| {
        let direction = vector["direction"].as_str()?.parse().unwrap();
        Some((direction, hex::decode(vector["hex"].as_str()?).unwrap()))
    };
    let sound = vectors.filter(|vector| vector["layer"] == layer && vector["error"] != true);
    sound.filter_map(sent).filter(|(_, bytes)| bytes.len() < 1000).collect()
}

/// WildStar's two movement batches, with all 30 commands among them.
pub fn movement_batches() -> Vec<Sent> {
    let mut batches = vectors("nexus", "message");
    batches.retain(|(_, bytes)| matches!(bytes[..], [0x37 | 0x38, 0x06, ..]));
    batches
}

/// The plain blocks of a UO server's stream: those of the compressed stream in the file that
/// `GAMEWIRE_UO_STREAM` names, or else packets that are drawn from the project's capture.
pub fn server_blocks() -> Vec<Vec<u8>> {
    let Some(path) = std::env::var_os("GAMEWIRE_UO_STREAM") else { return drawn_blocks() };
    let (stream, mut decoder) = (fs::read(path).unwrap(), uo::huffman::Decoder::new());
    let mut rest = stream.as_slice();
    let blocks = std::iter::from_fn(|| {
        let mut block = Vec::new();
        rest = decoder.decode_block(rest, &mut block)?;
        Some(block)
    });
    blocks.collect()
}

/// The capture is so short that a processor learns its branches by heart, as it cannot those of real
/// traffic. So its packets are drawn in a seeded order, and each gets another serial or position.
fn drawn_blocks() -> Vec<Vec<u8>> {
    let mut packets = captured::<uo::ServerPacket>(&["uo-session"], |_| true);
    packets.retain(|(direction, _)| *direction == Direction::ToClient);
    let mut random = fastrand::Rng::with_seed(1997);
    let draw = |_| {
        let mut packet = packets[random.usize(..packets.len())].1.clone();
        packet
            .iter_mut()
            .take(12)
            .skip(3)
            .filter(|byte| **byte != 0)
            .for_each(|byte| *byte = random.u8(..));
        packet
    };
    (0..10_000).map(draw).collect()
}
