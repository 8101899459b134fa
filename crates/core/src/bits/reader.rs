use std::marker::PhantomData;
use std::ops::Range;

use bitvec::vec::BitVec;

use super::Order;
use crate::codec::{Scope, Source};
use crate::{Error, Result};

/// The widest value that one unaligned load of eight bytes always holds, in whole bytes.
pub(super) const WIDEST: u32 = 56;

/// Reads a bit stream in the order `O`. Its methods are those of [`Source`].
///
/// Tracing is a parameter of the type, so that an untraced reader has no code for it.
#[derive(Clone, Debug)]
pub struct BitReader<'a, O, const TRACED: bool = false> {
    /// The input's whole bytes. Most reads load eight of these at once, which is their only bounds
    /// check.
    whole: &'a [u8],
    /// The last eight bytes as a word, for reads too near the end to load eight bytes of their own.
    tail: u64,
    tail_start: usize,
    position: usize,
    end: usize,
    padded: bool,
    scope: Scope<'a>,
    order: PhantomData<O>,
}

impl<'a, O: Order, const TRACED: bool> BitReader<'a, O, TRACED> {
    /// A reader of all of `bytes`, whose last byte may be filled up with zero bits.
    #[inline(always)]
    pub fn new(bytes: &'a [u8], scope: Scope<'a>) -> Self {
        let ((tail, tail_start), end) = (tail_of::<O>(bytes), bytes.len() * 8);
        Self {
            whole: bytes,
            tail,
            tail_start,
            position: 0,
            end,
            padded: true,
            scope,
            order: PhantomData,
        }
    }

    /// A reader of exactly these bits of `bytes`, or of as many of them as there are.
    ///
    /// Positions still count from the start of `bytes`.
    #[inline(always)]
    pub fn within(bytes: &'a [u8], bits: Range<usize>, scope: Scope<'a>) -> Self {
        let end = bits.end.min(bytes.len() * 8);
        let (tail, tail_start) = tail_of::<O>(&bytes[..end.div_ceil(8)]);
        let (whole, position) = (&bytes[..end / 8], bits.start.min(end));
        Self { whole, tail, tail_start, position, end, padded: false, scope, order: PhantomData }
    }

    /// Whether the input was whole bytes, so that zero bits at its end may be mere fill.
    #[inline(always)]
    pub fn is_padded(&self) -> bool {
        self.padded
    }

    /// Steps over `bits` bits, and gives where they are.
    ///
    /// # Errors
    ///
    /// If too few are left.
    #[inline(always)]
    pub fn skip(&mut self, bits: u64) -> Result<Range<usize>> {
        let start = self.position;
        self.position += self.require(bits, 1)?;
        Ok(start..self.position)
    }

    /// Reads `bits` bits as they are.
    ///
    /// # Errors
    ///
    /// If too few are left.
    pub fn read_bit_vec(&mut self, bits: u64) -> Result<BitVec<u8, O>> {
        let bits = self.require(bits, 1)?;
        let mut bytes = self.read_vec(bits as u64 / 8)?;
        if let part @ 1.. = (bits % 8) as u32 {
            bytes.push(O::store(O::from_value(self.read_uint(part)?, part))[0]);
        }
        let mut vec = BitVec::try_from_vec(bytes)
            .map_err(|_| Error::limit("a run of bits", bitvec::slice::BitSlice::<u8>::MAX_BITS))?;
        vec.truncate(bits);
        Ok(vec)
    }

    /// The next `bits` bits at the start of a word, with others after them.
    #[inline(always)]
    fn take(&mut self, bits: u32) -> Result<u64> {
        let at = self.position / 8;
        let word = match self.whole.get(at..at + 8).and_then(<[u8]>::first_chunk) {
            Some(bytes) => O::skip(O::load(*bytes), (self.position % 8) as u32),
            None if self.position + bits as usize <= self.end => {
                O::skip(self.tail, (self.position - self.tail_start) as u32)
            }
            None => return Err(truncated(bits, self.position, self.end)),
        };
        self.position += bits as usize;
        Ok(word)
    }
}

impl<O: Order, const TRACED: bool> Source for BitReader<'_, O, TRACED> {
    const SHARES_FIELD_READERS: bool = TRACED;

    #[inline(always)]
    fn scope(&self) -> Scope<'_> {
        if TRACED { self.scope } else { Scope::new(self.scope.context()) }
    }

    #[inline(always)]
    fn position(&mut self) -> usize {
        self.position
    }

    #[inline(always)]
    fn remaining(&mut self) -> usize {
        self.end - self.position
    }

    #[inline(always)]
    fn rewind(&mut self, position: usize) {
        self.position = position.min(self.position);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_uint(&mut self, bits: u32) -> Result<u64> {
        match bits {
            0 => Ok(0),
            1..=WIDEST => Ok(O::to_value(self.take(bits)?, bits)),
            57..=64 => {
                self.require(1, bits as usize)?;
                let low = O::to_value(self.take(32)?, 32);
                Ok(low | O::to_value(self.take(bits - 32)?, bits - 32) << 32)
            }
            _ => Err(Error::out_of_range(bits, "an integer has at most 64 bits")),
        }
    }

    #[inline]
    fn read_bytes(&mut self, buffer: &mut [u8]) -> Result<()> {
        self.require(buffer.len() as u64, 8)?;
        if self.position.is_multiple_of(8) {
            buffer.copy_from_slice(&self.whole[self.position / 8..][..buffer.len()]);
            self.position += buffer.len() * 8;
            return Ok(());
        }
        for chunk in buffer.chunks_mut(WIDEST as usize / 8) {
            let word = self.take(chunk.len() as u32 * 8)?;
            chunk.copy_from_slice(&O::store(word)[..chunk.len()]);
        }
        Ok(())
    }
}

/// The last eight bytes, or all of them and then zeros, and the bit where they start.
#[inline(always)]
fn tail_of<O: Order>(bytes: &[u8]) -> (u64, usize) {
    let short = || bytes.iter().rev().fold(0_u64, |word, &byte| word << 8 | u64::from(byte));
    let word = bytes.last_chunk().copied().unwrap_or_else(|| short().to_le_bytes());
    (O::load(word), bytes.len().saturating_sub(8) * 8)
}

#[cold]
#[inline(never)]
fn truncated(bits: u32, position: usize, end: usize) -> Error {
    Error::truncated(bits.into(), end - position).at(position)
}
