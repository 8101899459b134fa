use std::array::from_fn;

use super::steps::{MOST_SYMBOLS, Node, ROOT, Steps};

/// How many parts of a long input are followed side by side.
const LANES: usize = 8;

/// The lengths of a lane: one for bulk, and one for what is left of it.
const LONG_LANE: usize = 128;
const SHORT_LANE: usize = 16;

/// How many steps are looked up before their symbols are stored. Where each store goes depends on the
/// look-ups before it, and a CPU may hold later loads back until it knows that.
const GROUP: usize = 8;

/// The most bytes that are followed in one go without lanes. Most blocks have fewer.
const STRETCH: usize = 64;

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
    #[inline]
    pub fn decode(&mut self, stream: &[u8], plain: &mut Vec<u8>) {
        if stream.len() > STRETCH {
            return self.decode_long(stream, plain);
        }
        self.decode_stretch::<false>(Steps::get(), stream, plain);
    }

    /// Decodes up to the end of one block, and gives the bytes after it; `None` if `stream` ends first.
    ///
    /// It is for those who need to know where the blocks end, and is slower than
    /// [`decode`](Self::decode).
    pub fn decode_block<'a>(&mut self, stream: &'a [u8], plain: &mut Vec<u8>) -> Option<&'a [u8]> {
        let steps = Steps::get();
        let mut stretches = (0..).step_by(STRETCH).zip(stream.chunks(STRETCH));
        let end = stretches.find_map(|(start, stretch)| {
            Some(start + self.decode_stretch::<true>(steps, stretch, plain)?)
        })?;
        Some(&stream[end..])
    }

    /// Whether the input so far ends with a whole block.
    pub fn is_between_blocks(&self) -> bool {
        self.last_step.is_none_or(|(node, byte)| Steps::get().ends_block(node, byte))
    }

    fn decode_long(&mut self, stream: &[u8], plain: &mut Vec<u8>) {
        // Lanes do not note their last step, so they never get the last byte.
        let (steps, bulk) = (Steps::get(), &stream[..stream.len() - 1]);
        let rest = self.decode_in_lanes::<LONG_LANE>(steps, bulk, plain);
        let rest = self.decode_in_lanes::<SHORT_LANE>(steps, rest, plain);
        for stretch in stream[bulk.len() - rest.len()..].chunks(STRETCH) {
            self.decode_stretch::<false>(steps, stretch, plain);
        }
    }

    /// Decodes up to [`STRETCH`] bytes one after the other. With `STOPS`, it stops at a block's end and
    /// gives the number of bytes up to there.
    #[inline(always)]
    fn decode_stretch<const STOPS: bool>(
        &mut self,
        steps: Steps,
        stretch: &[u8],
        plain: &mut Vec<u8>,
    ) -> Option<usize> {
        const ROOM: usize = STRETCH * MOST_SYMBOLS;
        // Zeroing a constant size compiles to a few stores, and not to a call.
        let start = plain.len();
        plain.extend_from_slice(&[0; ROOM + MOST_SYMBOLS]);
        let room = &mut plain[start..][..ROOM + MOST_SYMBOLS];
        let (mut node, mut last_step, mut filled) = (self.node, self.last_step, 0);
        let last = stretch.iter().position(|&byte| {
            filled += steps.symbols(node, byte).write(&mut room[filled % ROOM..]);
            let is_last = STOPS && steps.ends_block(node, byte);
            (last_step, node) = (Some((node, byte)), steps.next(node, byte));
            is_last
        });
        plain.truncate(start + filled);
        *self = Self { node, last_step };
        last.map(|last| last + 1)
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
            let nodes = nodes.as_flattened().as_chunks::<GROUP>().0;
            for (nodes, bytes) in nodes.iter().zip(lanes.as_flattened().as_chunks::<GROUP>().0) {
                let group: [_; GROUP] = from_fn(|at| steps.symbols(nodes[at], bytes[at]));
                for symbols in group {
                    // `filled` is always below this bound. Taking the remainder proves that to the
                    // compiler, which drops a bounds check.
                    filled += symbols.write(&mut room[filled % (N * LANES * MOST_SYMBOLS)..]);
                }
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
