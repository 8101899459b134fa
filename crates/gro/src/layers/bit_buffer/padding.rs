//! Any run of bits as a parameter's bytes: a count of pad bits, and the bits.

use std::ops::Range;

use gamewire_core::bitvec::order::Lsb0;
use gamewire_core::bitvec::slice::BitSlice;
use gamewire_core::{Error, Result};

/// The data of a buffer parameter that holds `bits`.
pub fn pack(bits: &BitSlice<u8, Lsb0>) -> Vec<u8> {
    let mut bits = bits.to_bitvec();
    bits.force_align();
    bits.set_uninitialized(false);
    [&[pad_count(bits.len())], bits.as_raw_slice()].concat()
}

/// The bits that the data of a buffer parameter holds.
///
/// # Errors
///
/// If the pad count is missing, over 7, or more than the bits that there are.
pub fn unpack(data: &[u8]) -> Result<&BitSlice<u8, Lsb0>> {
    let all = BitSlice::try_from_slice(data).map_err(Error::invalid)?;
    Ok(&all[content(data).map_err(|error| error.in_message("bit_buffer"))?])
}

/// How many bits fill up the last byte after this many.
pub(super) fn pad_count(bits: usize) -> u8 {
    (bits.wrapping_neg() % 8) as u8
}

/// The bits of `data` between the pad count and the pad bits.
pub(super) fn content(data: &[u8]) -> Result<Range<usize>> {
    let error = match *data {
        [0] => return Ok(8..8),
        [count @ 0..8, _, ..] => return Ok(8..data.len() * 8 - usize::from(count)),
        [] => Error::truncated(8, 0),
        [count @ 1..8] => Error::out_of_range(count, "no bits follow it"),
        [count, ..] => Error::out_of_range(count, "0 to 7"),
    };
    Err(error.at(0).in_field("pad_count"))
}
