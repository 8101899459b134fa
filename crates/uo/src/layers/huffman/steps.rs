//! The code as a state machine that takes a whole byte a step.
//!
//! Its state is the inner node of the code's tree that the bits so far lead to. So a stream can be
//! cut between any two bytes, and a flush with its padding is a step like any other.

use std::array::from_fn;
use std::sync::LazyLock;

use super::codes::{CODES, FLUSH};
use super::table;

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

static TABLES: LazyLock<Tables> = LazyLock::new(tables);

/// A bit for each node.
type NodeSet = [u64; NODES / 64];

struct Tables {
    next: Box<[[Node; 256]; NODES]>,
    symbols: Box<[[Symbols; 256]; NODES]>,
    /// For each byte, the set of nodes from which it completes a flush.
    flushes: Box<[NodeSet; 256]>,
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
    fn count(self) -> usize {
        (self.0 >> 24) as usize
    }
}

/// The tables at hand. A caller gets them once, so that no step asks whether they are built.
#[derive(Clone, Copy)]
pub(super) struct Steps {
    next: &'static [[Node; 256]; NODES],
    symbols: &'static [[Symbols; 256]; NODES],
    flushes: &'static [NodeSet; 256],
}

impl Steps {
    #[inline]
    pub(super) fn get() -> Self {
        let Tables { next, symbols, flushes } = &*TABLES;
        Self { next, symbols, flushes }
    }

    /// The node that `byte` leads to from `node`.
    #[inline(always)]
    pub(super) fn next(self, node: Node, byte: u8) -> Node {
        self.next[usize::from(node)][usize::from(byte)]
    }

    /// The symbols that `byte` completes from `node`.
    #[inline(always)]
    pub(super) fn symbols(self, node: Node, byte: u8) -> Symbols {
        self.symbols[usize::from(node)][usize::from(byte)]
    }

    /// Whether `byte` completes a flush from `node`.
    #[inline]
    pub(super) fn ends_block(self, node: Node, byte: u8) -> bool {
        self.flushes[usize::from(byte)][usize::from(node / 64)] >> (node % 64) & 1 != 0
    }
}

/// The result of following some bits down the tree.
#[derive(Clone, Copy)]
struct Walk {
    node: Node,
    symbols: Symbols,
    is_flushed: bool,
}

/// Follows the low `count` bits of `bits` down the tree, up to a flush.
fn walk(node: Node, bits: u8, mut count: u32) -> Walk {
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

/// Joins each step from two walks of four bits, which is quicker than walking all eight.
fn tables() -> Tables {
    let halves: Vec<[Walk; 16]> =
        (0..=Node::MAX).map(|node| from_fn(|bits| walk(node, bits as u8, 4))).collect();
    let (mut next, mut symbols) = (table([ROOT; 256]), table([Symbols(0); 256]));
    let mut flushes = table(NodeSet::default());
    for (node, highs) in halves.iter().enumerate() {
        for byte in 0..256 {
            let high = highs[byte >> 4];
            symbols[node][byte] = high.symbols;
            let mut is_flushed = high.is_flushed;
            if !is_flushed {
                let low = halves[usize::from(high.node)][byte & 0xf];
                let (Symbols(more), shift) = (low.symbols, high.symbols.count() * 8);
                symbols[node][byte].0 += ((more & 0xffff) << shift) | (more & 0xff00_0000);
                next[node][byte] = low.node;
                is_flushed = low.is_flushed;
            }
            flushes[byte][node / 64] |= u64::from(is_flushed) << (node % 64);
        }
    }
    Tables { next, symbols, flushes }
}
