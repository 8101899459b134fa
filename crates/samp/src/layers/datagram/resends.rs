use super::Header;
use crate::limits;

const BLOCK_NUMBERS: u64 = 256;

/// Tells the reliable frames of one direction that were sent before.
///
/// It remembers [half of all message numbers](limits::RESEND_WINDOW), in about 5 KiB at the most.
#[derive(Clone, Debug, Default)]
pub struct Resends {
    /// The highest number so far, counted on through each wrap; 0 before the first frame.
    newest: u64,
    /// Only those that have a number in them, the oldest first.
    blocks: Vec<Block>,
}

/// A bit for each of [`BLOCK_NUMBERS`] message numbers.
#[derive(Clone, Debug)]
struct Block {
    index: u64,
    seen: [u64; 4],
}

impl Resends {
    /// Takes note of a frame, and tells whether it repeats an earlier one.
    ///
    /// It has to see unreliable frames too, as they use up the same numbers.
    #[inline]
    pub fn is_resend(&mut self, header: &Header) -> bool {
        if self.newest == 0 {
            // Counting starts at 65536, so that a late frame with a lower number does not go below
            // 0.
            self.newest = (1 << 16) + u64::from(header.message_number);
        }
        let number = self.counted_on(header);
        self.newest = self.newest.max(number);
        header.reliability.is_reliable() && self.note(number)
    }

    /// For a frame that it has just seen: a count of the wraps before its number, and how far that
    /// number is behind the newest.
    #[inline]
    pub(crate) fn lap_and_age(&self, header: &Header) -> (u64, u64) {
        let number = self.counted_on(header);
        (number >> u16::BITS, self.newest - number)
    }

    /// The frame's number, counted on through each wrap.
    #[inline]
    fn counted_on(&self, header: &Header) -> u64 {
        let ahead = header.message_number.wrapping_sub(self.newest as u16).cast_signed();
        self.newest.wrapping_add_signed(ahead.into())
    }

    /// Marks `number`, and tells whether it was marked already.
    fn note(&mut self, number: u64) -> bool {
        let (index, bit) = (number / BLOCK_NUMBERS, number % BLOCK_NUMBERS);
        let place = match self.blocks.last() {
            Some(last) if last.index == index => self.blocks.len() - 1,
            _ => self.place_of(index),
        };
        let (word, mask) = (&mut self.blocks[place].seen[(bit / 64) as usize], 1 << (bit % 64));
        std::mem::replace(word, *word | mask) & mask != 0
    }

    fn place_of(&mut self, index: u64) -> usize {
        let oldest = (self.newest - limits::RESEND_WINDOW as u64) / BLOCK_NUMBERS;
        self.blocks.drain(..self.blocks.partition_point(|block| block.index < oldest));
        self.blocks.binary_search_by_key(&index, |block| block.index).unwrap_or_else(|place| {
            // A `Vec` that doubled would hold twice the memory that a full window needs.
            self.blocks.reserve_exact(1);
            self.blocks.insert(place, Block { index, seen: [0; 4] });
            place
        })
    }

    pub(crate) fn held_bytes(&self) -> usize {
        self.blocks.capacity() * size_of::<Block>()
    }
}
