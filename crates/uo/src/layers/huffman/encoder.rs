use std::sync::LazyLock;

use super::codes::{CODES, FLUSH};
use super::table;

/// The length of the code of a zero byte, all of whose bits are zeros.
const ZERO_BITS: u32 = CODES[0].0 as u32;

/// A buffer size that is enough for most blocks. Zeroing a constant size compiles to a few stores,
/// and not to a call.
const SHORT_ROOM: usize = 64;

/// For each two bytes, their codes joined, above a byte that holds the length. The table is large, but
/// traffic keeps to few of its entries.
static PAIRS: LazyLock<Box<Pairs>> = LazyLock::new(|| {
    let mut pairs: Box<Pairs> = table(0);
    for (index, entry) in pairs.iter_mut().enumerate() {
        let both = Run::of(index & 0xff).then(Run::of(index >> 8));
        *entry = (both.bits as u32) << 8 | both.length;
    }
    pairs
});

type Pairs = [u32; 1 << 16];

/// Some codes, joined, in the low `length` bits.
#[derive(Clone, Copy)]
struct Run {
    bits: u64,
    length: u32,
}

impl Run {
    /// Enough zeros to fill any last byte. Those that would start another are never written.
    const PADDING: Self = Self { bits: 0, length: 7 };

    #[inline(always)]
    fn of(symbol: usize) -> Self {
        let (length, code) = CODES[symbol];
        Self { bits: code.into(), length: length.into() }
    }

    #[inline(always)]
    fn of_two(pairs: &Pairs, bytes: [u8; 2]) -> Self {
        let entry = pairs[usize::from(u16::from_le_bytes(bytes))];
        Self { bits: (entry >> 8).into(), length: entry & 0xff }
    }

    /// The codes of four bytes. They are joined apart from the output, so the CPU can do that ahead
    /// of time.
    #[inline(always)]
    fn of_four(pairs: &Pairs, bytes: [u8; 4]) -> Self {
        let [a, b, c, d] = bytes;
        Self::of_two(pairs, [a, b]).then(Self::of_two(pairs, [c, d]))
    }

    /// The codes of the last `count` bytes of `plain`, which are fewer than four.
    ///
    /// A branch on that count would mostly be mispredicted, so they are coded with zeros after them,
    /// whose codes are then dropped.
    #[inline(always)]
    fn of_last(pairs: &Pairs, plain: &[u8], count: usize) -> Self {
        let zeros = 4 - count as u32;
        let word = match plain.last_chunk() {
            Some(&last) => (u64::from(u32::from_le_bytes(last)) >> (zeros * 8)) as u32,
            None => plain.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte)),
        };
        let (padded, excess) = (Self::of_four(pairs, word.to_le_bytes()), zeros * ZERO_BITS);
        Self { bits: padded.bits >> excess, length: padded.length - excess }
    }

    #[inline(always)]
    fn then(self, next: Self) -> Self {
        Self { bits: self.bits << next.length | next.bits, length: self.length + next.length }
    }
}

/// Appends one block that holds `plain`.
#[inline]
pub fn encode(plain: &[u8], out: &mut Vec<u8>) {
    let (pairs, start): (&Pairs, usize) = (&PAIRS, out.len());
    // No code has more than 11 bits, and each store takes eight bytes.
    match plain.len() * 3 / 2 + 16 {
        ..=SHORT_ROOM => out.extend_from_slice(&[0; SHORT_ROOM]),
        room => out.resize(start + room, 0),
    }
    let room = &mut out[start..];
    let (mut pending, mut written) = (Run { bits: 0, length: 0 }, 0);
    let mut put = |run: Run| {
        pending = pending.then(run);
        let word = pending.bits << (u64::BITS - pending.length);
        room[written..written + 8].copy_from_slice(&word.to_be_bytes());
        written += pending.length as usize / 8;
        pending.length %= 8;
    };
    let (fours, rest) = plain.as_chunks();
    for &four in fours {
        put(Run::of_four(pairs, four));
    }
    put(Run::of_last(pairs, plain, rest.len()).then(Run::of(FLUSH)).then(Run::PADDING));
    out.truncate(start + written);
}
