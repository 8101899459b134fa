use std::marker::PhantomData;

use bitvec::slice::BitSlice;

use super::Order;
use super::reader::WIDEST;
use crate::codec::{Encode, Scope, Sink, check_width, write_each};
use crate::{Context, Error, Result};

/// Appends a bit stream in the order `O` to a `Vec`. Its methods are those of [`Sink`].
///
/// The last bits reach the `Vec` only with [`finish`](Self::finish).
#[derive(Debug)]
#[must_use = "the last bits are written by `finish`"]
pub struct BitWriter<'a, O> {
    out: &'a mut Vec<u8>,
    start: usize,
    /// Bits that wait for a word to fill, and how many: always fewer than 64.
    word: u64,
    used: u32,
    context: &'a Context,
    order: PhantomData<O>,
}

impl<'a, O: Order> BitWriter<'a, O> {
    /// A writer that starts at the end of `out`.
    #[inline(always)]
    pub fn new(out: &'a mut Vec<u8>, context: &'a Context) -> Self {
        Self { start: out.len(), out, word: 0, used: 0, context, order: PhantomData }
    }

    /// Writes bits as they are.
    pub fn write_bit_slice(&mut self, bits: &BitSlice<u8, O>) {
        let mut aligned = bits.to_bitvec();
        aligned.force_align();
        self.write_first_bits(aligned.as_raw_slice(), bits.len());
    }

    /// Writes the first `bits` bits of `bytes`, or all of them if they are fewer.
    pub fn write_first_bits(&mut self, bytes: &[u8], bits: usize) {
        let (whole, rest) = bytes.split_at(bytes.len().min(bits / 8));
        self.put_bytes(whole);
        if let (Some(&last), part @ 1..) = (rest.first(), (bits % 8) as u32) {
            let value = O::to_value(O::load([last, 0, 0, 0, 0, 0, 0, 0]), part);
            self.put(O::from_value(value, part), part);
        }
    }

    /// Fills the last byte up with zero bits, and gives the number of bits before them.
    #[inline(always)]
    pub fn finish(mut self) -> usize {
        let (bits, end) = (self.position(), self.out.len() + self.used.div_ceil(8) as usize);
        // Appending all eight bytes and truncating is faster than copying a varying number.
        self.out.extend_from_slice(&O::store(self.word));
        self.out.truncate(end);
        bits
    }

    /// Writes a list in one function for all lists of a `T`. That has its own copy of the writer, which
    /// stays in registers.
    #[doc(hidden)]
    #[inline(always)]
    pub fn write_list<T: for<'b> Encode<BitWriter<'b, O>>>(&mut self, items: &[T]) -> Result<()> {
        #[inline(never)]
        fn apart<O: Order, T: for<'b> Encode<BitWriter<'b, O>>>(
            items: &[T],
            out: &mut Vec<u8>,
            (start, context): (usize, &Context),
            waiting: &mut (u64, u32),
        ) -> Result<()> {
            let (word, used) = *waiting;
            let mut writer = BitWriter { out, start, word, used, context, order: PhantomData };
            let written = write_each(
                items,
                &mut writer,
                #[inline(always)]
                |item, writer| item.write(writer),
            );
            *waiting = (writer.word, writer.used);
            written
        }

        let mut waiting = (self.word, self.used);
        let written = apart(items, self.out, (self.start, self.context), &mut waiting);
        (self.word, self.used) = waiting;
        written
    }

    /// Appends the first `bits` bits of a word that has no others.
    #[inline(always)]
    fn put(&mut self, word: u64, bits: u32) {
        self.word |= O::delay(word, self.used);
        self.used += bits;
        if self.used >= u64::BITS {
            self.out.extend_from_slice(&O::store(self.word));
            self.used -= u64::BITS;
            self.word = O::skip(word, bits - self.used);
        }
    }

    #[inline]
    fn put_bytes(&mut self, bytes: &[u8]) {
        if bytes.len() > 8 && self.used.is_multiple_of(8) {
            self.out.extend_from_slice(&O::store(self.word)[..self.used as usize / 8]);
            self.out.extend_from_slice(bytes);
            (self.word, self.used) = (0, 0);
            return;
        }
        for chunk in bytes.chunks(WIDEST as usize / 8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.put(O::load(word), chunk.len() as u32 * 8);
        }
    }
}

impl<O: Order> Sink for BitWriter<'_, O> {
    #[inline(always)]
    fn scope(&self) -> Scope<'_> {
        Scope::new(self.context)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn position(&mut self) -> usize {
        (self.out.len() - self.start) * 8 + self.used as usize
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write_uint(&mut self, value: u64, bits: u32) -> Result<()> {
        check_width(value, bits)?;
        match bits {
            0 => {}
            1..=WIDEST => self.put(O::from_value(value, bits), bits),
            57..=64 => {
                self.put(O::from_value(value & u64::from(u32::MAX), 32), 32);
                self.put(O::from_value(value >> 32, bits - 32), bits - 32);
            }
            _ => return Err(Error::out_of_range(bits, "an integer has at most 64 bits")),
        }
        Ok(())
    }

    #[inline]
    fn write_bytes(&mut self, bytes: &[u8]) -> Result<()> {
        self.put_bytes(bytes);
        Ok(())
    }
}
