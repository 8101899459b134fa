//! UO's Huffman code, in the ways that servers, clients and proxies have it.

use gamewire::uo::huffman::{CODES, FLUSH};

/// Marks a branch that ends in a symbol.
const LEAF: u16 = 0x8000;

/// The code as a tree: for each inner node, where a 0 and where a 1 leads.
#[derive(Debug)]
pub struct Tree([[u16; 2]; 256]);

impl Default for Tree {
    fn default() -> Self {
        let (mut nodes, mut used) = ([[0; 2]; 256], 0);
        for (symbol, (length, code)) in (0..).zip(CODES) {
            let mut node = 0;
            for shift in (1..length).rev() {
                let branch = &mut nodes[node][usize::from(code >> shift & 1)];
                if *branch == 0 {
                    used += 1;
                    *branch = used;
                }
                node = usize::from(*branch);
            }
            nodes[node][usize::from(code & 1)] = LEAF | symbol;
        }
        Self(nodes)
    }
}

impl Tree {
    /// Walks the tree bit by bit into `room`, which is large enough, and gives the number of bytes.
    pub fn decode(&self, stream: &[u8], room: &mut [u8]) -> usize {
        let (mut node, mut filled) = (0_u8, 0);
        for &byte in stream {
            for shift in (0..8).rev() {
                let next = self.0[usize::from(node)][usize::from(byte >> shift & 1)];
                if next < LEAF {
                    node = next as u8;
                    continue;
                }
                node = 0;
                if next == LEAF | FLUSH as u16 {
                    break;
                }
                room[filled] = next as u8;
                filled += 1;
            }
        }
        filled
    }
}

/// The longest code's bits.
const WINDOW_BITS: u32 = 11;

/// For each value of the next 11 bits, the length of the code that they start with, and its symbol.
#[derive(Debug)]
pub struct Table([(u8, u16); 1 << WINDOW_BITS]);

impl Default for Table {
    fn default() -> Self {
        let mut entries = [(0, 0); 1 << WINDOW_BITS];
        for (symbol, (length, code)) in (0..).zip(CODES) {
            let spare = WINDOW_BITS - u32::from(length);
            entries[usize::from(code) << spare..][..1 << spare].fill((length, symbol));
        }
        Self(entries)
    }
}

impl Table {
    /// Decodes the block that `stream` starts with into `room`, which is large enough, and gives the
    /// number of bytes. It loads eight bytes for each five symbols, so `stream` has to go on for
    /// that many after the block.
    pub fn decode_block(&self, stream: &[u8], room: &mut [u8]) -> Option<usize> {
        let (mut position, mut filled) = (0, 0);
        loop {
            let mut bits = u64::from_be_bytes(*stream.get(position / 8..)?.first_chunk()?);
            bits <<= position % 8;
            for byte in room.get_mut(filled..)?.first_chunk_mut::<5>()? {
                let (length, symbol) = self.0[(bits >> (u64::BITS - WINDOW_BITS)) as usize];
                if usize::from(symbol) == FLUSH {
                    return Some(filled);
                }
                (*byte, bits) = (symbol as u8, bits << length);
                (position, filled) = (position + usize::from(length), filled + 1);
            }
        }
    }
}

/// Encodes one block into `room`, one code at a time through an accumulator of 64 bits that is emptied
/// four bytes at once. Gives the number of bytes.
#[inline]
pub fn encode(plain: &[u8], room: &mut [u8]) -> usize {
    let (mut bits, mut pending, mut filled) = (0_u64, 0_u32, 0);
    for &byte in plain {
        let (length, code) = CODES[usize::from(byte)];
        (bits, pending) = (bits << length | u64::from(code), pending + u32::from(length));
        if pending >= 32 {
            pending -= 32;
            room[filled..filled + 4].copy_from_slice(&((bits >> pending) as u32).to_be_bytes());
            filled += 4;
        }
    }
    let (length, code) = CODES[FLUSH];
    (bits, pending) = (bits << length | u64::from(code), pending + u32::from(length));
    room[filled..filled + 8].copy_from_slice(&(bits << (64 - pending)).to_be_bytes());
    filled + pending.div_ceil(8) as usize
}
