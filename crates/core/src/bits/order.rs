use bitvec::order::{BitOrder, Lsb0, Msb0};

/// bitvec's [`Lsb0`] or [`Msb0`]: the end of each byte that is filled first.
///
/// In both, a value wider than a byte is cut into bytes from its low end, and these go out in turn.
pub trait Order: BitOrder + words::Words + Copy + Send + Sync {}

impl Order for Lsb0 {}
impl Order for Msb0 {}

pub(super) mod words {
    use super::{Lsb0, Msb0};

    /// Eight bytes of the stream as one integer. Widths are 1 to 56, and shifts below 64.
    pub trait Words {
        fn load(bytes: [u8; 8]) -> u64;
        fn store(word: u64) -> [u8; 8];
        /// The word without its first `bits`.
        fn skip(word: u64, bits: u32) -> u64;
        /// The word, moved to follow `bits` others.
        fn delay(word: u64, bits: u32) -> u64;
        /// The value of the word's first `bits`.
        fn to_value(word: u64, bits: u32) -> u64;
        /// A word that starts with `value`.
        fn from_value(value: u64, bits: u32) -> u64;
    }

    impl Words for Lsb0 {
        #[inline(always)]
        fn load(bytes: [u8; 8]) -> u64 {
            u64::from_le_bytes(bytes)
        }

        #[inline(always)]
        fn store(word: u64) -> [u8; 8] {
            word.to_le_bytes()
        }

        #[inline(always)]
        fn skip(word: u64, bits: u32) -> u64 {
            word >> bits
        }

        #[inline(always)]
        fn delay(word: u64, bits: u32) -> u64 {
            word << bits
        }

        #[inline(always)]
        fn to_value(word: u64, bits: u32) -> u64 {
            word & low_bits(bits)
        }

        #[inline(always)]
        fn from_value(value: u64, _: u32) -> u64 {
            value
        }
    }

    impl Words for Msb0 {
        #[inline(always)]
        fn load(bytes: [u8; 8]) -> u64 {
            u64::from_be_bytes(bytes)
        }

        #[inline(always)]
        fn store(word: u64) -> [u8; 8] {
            word.to_be_bytes()
        }

        #[inline(always)]
        fn skip(word: u64, bits: u32) -> u64 {
            word << bits
        }

        #[inline(always)]
        fn delay(word: u64, bits: u32) -> u64 {
            word >> bits
        }

        #[inline(always)]
        fn to_value(word: u64, bits: u32) -> u64 {
            let (whole, part) = (bits / 8 * 8, bits % 8);
            let bytes = word.swap_bytes() & low_bits(whole);
            if part == 0 { bytes } else { bytes | (word << whole) >> (64 - part) << whole }
        }

        #[inline(always)]
        fn from_value(value: u64, bits: u32) -> u64 {
            let (whole, part) = (bits / 8 * 8, bits % 8);
            let bytes = (value & low_bits(whole)).swap_bytes();
            if part == 0 { bytes } else { bytes | (value >> whole) << (64 - bits) }
        }
    }

    #[inline(always)]
    const fn low_bits(bits: u32) -> u64 {
        (1 << bits) - 1
    }
}
