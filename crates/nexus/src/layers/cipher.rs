use std::fmt;

use crate::field::SessionKey;

pub(crate) const BUILD: u32 = 16042;
pub(crate) const PROTOCOL_VERSION: u32 = 0x0979_98a0;

const MULTIPLIER: u64 = 0xaa7f_8ea9;
const INITIAL: u64 = 0x718d_a907_4f2d_eb91;
const BUILD_KEY: u64 = fold(&[0x5b88_d611_3961_9662, BUILD as u64, PROTOCOL_VERSION as u64]);

/// The cipher of the envelopes.
///
/// Each message starts afresh, and both directions use one key. There is no checksum, so a wrong key
/// shows only as senseless opcodes and bodies.
///
/// ```
/// let mut message = [0x92, 0x05, 0xaa, 0x3e, 0x00];
/// gamewire_nexus::Cipher::BUILD.encipher(&mut message);
/// assert_eq!(message, [0xd3, 0x63, 0x07, 0x90, 0x0c]);
/// ```
#[derive(Clone, PartialEq, Eq)]
#[doc(alias = "PacketCrypt")]
pub struct Cipher {
    words: [u64; 16],
    seed: u64,
}

impl Cipher {
    /// The cipher that every connection starts under, and that a login connection stays under.
    pub const BUILD: Self = Self::from_key(BUILD_KEY);

    /// The cipher of a world connection, from the message after its
    /// [`WorldHello`](crate::packet::WorldHello) on.
    pub fn world(session_key: &SessionKey) -> Self {
        let mut values = [BUILD_KEY; 17];
        values[..16].copy_from_slice(&session_key.map(u64::from));
        Self::from_key(fold(&values))
    }

    /// The cipher with this 64-bit key, such as that of another client build.
    pub const fn from_key(key: u64) -> Self {
        let (mut words, mut previous, mut index) = ([0; 16], INITIAL, 0);
        while index < words.len() {
            previous = previous.wrapping_add(key).wrapping_mul(MULTIPLIER);
            words[index] = previous;
            index += 1;
        }
        Self { seed: fold(&words), words }
    }

    /// Enciphers one message, opcode and body, in place.
    pub fn encipher(&self, message: &mut [u8]) {
        self.apply(message, |_, enciphered| enciphered);
    }

    /// Deciphers one message, opcode and body, in place.
    pub fn decipher(&self, message: &mut [u8]) {
        self.apply(message, |enciphered, _| enciphered);
    }

    /// Enciphers or deciphers. Each block is chained to the last enciphered one, which `chained`
    /// picks from a block's input and output.
    #[inline(always)]
    fn apply(&self, message: &mut [u8], chained: impl Fn(u64, u64) -> u64) {
        let first = message.len().wrapping_mul((MULTIPLIER as usize).wrapping_add(1));
        let word = |block: usize| self.words[first.wrapping_add(block) % self.words.len()];
        let (blocks, rest) = message.as_chunks_mut();
        let mut previous = self.seed;
        for (index, block) in blocks.iter_mut().enumerate() {
            let before = u64::from_le_bytes(*block);
            let after = before ^ previous ^ word(index);
            (*block, previous) = (after.to_le_bytes(), chained(before, after));
        }
        let mask = (previous ^ word(blocks.len())).to_le_bytes();
        rest.iter_mut().zip(mask).for_each(|(byte, mask)| *byte ^= mask);
    }
}

impl Default for Cipher {
    fn default() -> Self {
        Self::BUILD
    }
}

// Shows no state, since that would give the key away in a log.
impl fmt::Debug for Cipher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cipher").finish_non_exhaustive()
    }
}

const fn fold(mut values: &[u64]) -> u64 {
    let mut hash = INITIAL;
    while let [value, rest @ ..] = values {
        (hash, values) = (hash.wrapping_add(*value).wrapping_mul(MULTIPLIER), rest);
    }
    hash
}
