//! The code as a state machine that takes a whole byte a step, built at compile time.
//!
//! Its state is the inner node of the code's tree that the bits so far lead to. So a stream can be
//! cut between any two bytes, and a flush with its padding is a step like any other.

use super::codes::{CODES, FLUSH};

/// One of the 256 inner nodes. They are numbered by depth, so that the common ones share cache lines.
pub(super) type Node = u8;

/// Where a code starts.
pub(super) const ROOT: Node = 0;

/// The most codes that one byte completes.
pub(super) const MOST_SYMBOLS: usize = 4;

const NODES: usize = 256;
const LONGEST_CODE: u8 = 11;

/// Marks a branch that leads to a symbol, and not to another node.
const LEAF: u16 = 0x8000;

/// Each node's two branches.
static TREE: [[u16; 2]; NODES] = tree();

static STEPS: Steps = steps();

struct Steps {
    next: [[Node; 256]; NODES],
    symbols: [[Symbols; 256]; NODES],
}

/// The symbols that one step completes: three bytes, and their number. A byte holds a fourth code
/// only if that is `00`, so a fourth symbol is always zero.
#[derive(Clone, Copy)]
pub(super) struct Symbols(u32);

impl Symbols {
    /// Writes the symbols to the start of `room`, which has to hold four, and gives their number.
    #[inline(always)]
    pub(super) fn write(self, room: &mut [u8]) -> usize {
        room[..MOST_SYMBOLS].copy_from_slice(&(self.0 & 0xff_ffff).to_le_bytes());
        self.count()
    }

    #[inline(always)]
    const fn count(self) -> usize {
        (self.0 >> 24) as usize
    }
}

/// The node that `byte` leads to from `node`.
#[inline(always)]
pub(super) fn next(node: Node, byte: u8) -> Node {
    STEPS.next[usize::from(node)][usize::from(byte)]
}

/// The symbols that `byte` completes from `node`.
#[inline(always)]
pub(super) fn symbols(node: Node, byte: u8) -> Symbols {
    STEPS.symbols[usize::from(node)][usize::from(byte)]
}

/// Whether `byte` completes a flush from `node`.
#[inline]
pub(super) fn ends_block(node: Node, byte: u8) -> bool {
    next(node, byte) == ROOT && walk(node, byte, 8).is_flushed
}

/// The result of following some bits down the tree.
#[derive(Clone, Copy)]
struct Walk {
    node: Node,
    symbols: Symbols,
    is_flushed: bool,
}

/// Follows the low `count` bits of `bits` down the tree, up to a flush.
const fn walk(node: Node, bits: u8, mut count: u32) -> Walk {
    let mut walk = Walk { node, symbols: Symbols(0), is_flushed: false };
    while count > 0 && !walk.is_flushed {
        count -= 1;
        let branch = TREE[walk.node as usize][(bits >> count & 1) as usize];
        walk.node = if branch & LEAF == 0 { branch as Node } else { ROOT };
        walk.is_flushed = branch == LEAF | FLUSH as u16;
        if branch & LEAF != 0 && !walk.is_flushed {
            walk.symbols.0 += (1 << 24) + ((branch as u8 as u32) << (walk.symbols.count() * 8));
        }
    }
    walk
}

const fn tree() -> [[u16; 2]; NODES] {
    let (mut tree, mut nodes) = ([[0; 2]; NODES], 1);
    // How far down each symbol's code has been followed.
    let mut reached = [0; CODES.len()];
    let mut depth = 1;
    while depth <= LONGEST_CODE {
        let mut symbol = 0;
        while symbol < CODES.len() {
            let (length, code) = CODES[symbol];
            if length >= depth {
                let branch = &mut tree[reached[symbol]][(code >> (length - depth) & 1) as usize];
                if length == depth {
                    *branch = LEAF | symbol as u16;
                } else if *branch == 0 {
                    *branch = nodes;
                    nodes += 1;
                }
                reached[symbol] = *branch as usize;
            }
            symbol += 1;
        }
        depth += 1;
    }
    tree
}

/// Joins each step from two walks of four bits, since walking all eight would slow the build down.
const fn steps() -> Steps {
    let mut halves = [[walk(ROOT, 0, 0); 16]; NODES];
    let mut index = 0;
    while index < NODES * 16 {
        halves[index / 16][index % 16] = walk((index / 16) as Node, index as u8, 4);
        index += 1;
    }
    let mut steps = Steps { next: [[ROOT; 256]; NODES], symbols: [[Symbols(0); 256]; NODES] };
    let mut index = 0;
    while index < NODES * 16 {
        let (node, first) = (index / 16, index % 16 * 16);
        let high = halves[node][index % 16];
        let (next, symbols) = (&mut steps.next[node], &mut steps.symbols[node]);
        let (lows, shift) = (&halves[high.node as usize], high.symbols.count() * 8);
        let mut byte = first;
        while byte < first + 16 {
            symbols[byte] = high.symbols;
            if !high.is_flushed {
                let Walk { node, symbols: Symbols(more), .. } = lows[byte & 0xf];
                symbols[byte].0 += ((more & 0xffff) << shift) | (more & 0xff00_0000);
                next[byte] = node;
            }
            byte += 1;
        }
        index += 1;
    }
    steps
}
