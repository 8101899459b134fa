use super::steps::{MOST_SYMBOLS, Node, ROOT, Steps};

/// How many parts of a long input are followed side by side.
const LANES: usize = 8;

/// The lengths of a lane: one for bulk, and one for what is left of it.
const LONG_LANE: usize = 128;
const SHORT_LANE: usize = 16;

/// Decodes a stream that arrives cut anywhere. Every bit string decodes to something.
#[derive(Clone, Debug, Default)]
pub struct Decoder {
    node: Node,
    /// The last byte, after the node that it started from.
    last_step: Option<(Node, u8)>,
}

impl Decoder {
    /// A decoder at the start of a block.
    pub fn new() -> Self {
        Self::default()
    }

    /// Appends to `plain` every byte whose code `stream` completes.
    pub fn decode(&mut self, stream: &[u8], plain: &mut Vec<u8>) {
        let Some((&last, rest)) = stream.split_last() else { return };
        let steps = Steps::get();
        let rest = self.decode_in_lanes::<LONG_LANE>(steps, rest, plain);
        let rest = self.decode_in_lanes::<SHORT_LANE>(steps, rest, plain);
        let (mut node, mut filled) = (self.node, plain.len());
        plain.resize(filled + (rest.len() + 1) * MOST_SYMBOLS, 0);
        let room = plain.as_mut_slice();
        for &byte in rest {
            filled += steps.symbols(node, byte).write(&mut room[filled..]);
            node = steps.next(node, byte);
        }
        filled += steps.symbols(node, last).write(&mut room[filled..]);
        plain.truncate(filled);
        *self = Self { node: steps.next(node, last), last_step: Some((node, last)) };
    }

    /// Decodes up to the end of one block, and gives the bytes after it; `None` if `stream` ends first.
    ///
    /// It is for those who need to know where the blocks end, and is slower than
    /// [`decode`](Self::decode).
    pub fn decode_block<'a>(&mut self, stream: &'a [u8], plain: &mut Vec<u8>) -> Option<&'a [u8]> {
        let (steps, mut node) = (Steps::get(), self.node);
        let last = stream.iter().position(|&byte| {
            let is_last = steps.ends_block(node, byte);
            node = steps.next(node, byte);
            is_last
        });
        let (block, rest) = stream.split_at(last.map_or(stream.len(), |last| last + 1));
        self.decode(block, plain);
        last.map(|_| rest)
    }

    /// Whether the input so far ends with a whole block.
    pub fn is_between_blocks(&self) -> bool {
        self.last_step.is_none_or(|(node, byte)| Steps::get().ends_block(node, byte))
    }

    /// Decodes as many whole sets of lanes as `stream` holds, and gives the rest.
    #[inline(always)]
    fn decode_in_lanes<'a, const N: usize>(
        &mut self,
        steps: Steps,
        stream: &'a [u8],
        plain: &mut Vec<u8>,
    ) -> &'a [u8] {
        let (sets, _) = stream.as_chunks::<N>().0.as_chunks::<LANES>();
        if sets.is_empty() {
            return stream;
        }
        let mut room = [[[0; N]; LANES]; MOST_SYMBOLS + 1];
        let room = room.as_flattened_mut().as_flattened_mut();
        for lanes in sets {
            let (nodes, mut filled) = (self.follow(steps, lanes), 0);
            for (&node, &byte) in nodes.as_flattened().iter().zip(lanes.as_flattened()) {
                // `filled` is always below this bound. Taking the remainder proves that to the
                // compiler, which drops a bounds check.
                let start = filled % (N * LANES * MOST_SYMBOLS);
                filled += steps.symbols(node, byte).write(&mut room[start..]);
            }
            plain.extend_from_slice(&room[..filled]);
        }
        &stream[sets.len() * N * LANES..]
    }

    /// The node that each byte starts from.
    ///
    /// Each step has to wait for the one before, so several lanes are followed at once, from a guess.
    /// A prefix code falls back into step within a few bytes, and only those are followed again.
    #[inline(always)]
    fn follow<const N: usize>(
        &mut self,
        steps: Steps,
        lanes: &[[u8; N]; LANES],
    ) -> [[Node; N]; LANES] {
        let (mut nodes, mut ends) = ([[ROOT; N]; LANES], [ROOT; LANES]);
        ends[0] = self.node;
        for at in 0..N {
            for lane in 0..LANES {
                nodes[lane][at] = ends[lane];
                ends[lane] = steps.next(ends[lane], lanes[lane][at]);
            }
        }
        for lane in 1..LANES {
            let mut node = ends[lane - 1];
            let is_in_step = nodes[lane].iter_mut().zip(&lanes[lane]).any(|(guess, &byte)| {
                let is_right = std::mem::replace(guess, node) == node;
                node = steps.next(node, byte);
                is_right
            });
            if !is_in_step {
                ends[lane] = node;
            }
        }
        self.node = ends[LANES - 1];
        nodes
    }
}
