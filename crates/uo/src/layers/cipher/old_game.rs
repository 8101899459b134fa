use std::fmt;
use std::sync::LazyLock;

use blowfish::Blowfish;
use blowfish::cipher::{BlockCipherEncrypt, KeyInit};
use gamewire_core::Direction;

use super::Cipher;

/// The keys, of 6 bytes, each with the block that its feedback starts from.
const KEYS: [(u64, u64); 11] = [
    (0x913c_2b0f_44c6, 0xd2b7_f69c_cf06_e8c1),
    (0x0c96_d240_9321, 0xe88c_2a97_d1d2_a676),
    (0xf212_a5aa_dae9, 0x2462_400b_21c6_0789),
    (0x9ad4_f714_97d0, 0xdf2b_56c9_b372_358d),
    (0xfcc9_c7d6_a8a3, 0x1c87_6cb1_d41b_a2b2),
    (0x7b67_369b_0b1a, 0x1783_1c68_b3d6_652d),
    (0x03ac_f902_ae2d, 0xce91_b98a_6120_b1f9),
    (0x0177_796b_0c67, 0x5bd2_4afd_44b7_df1f),
    (0xa4b4_1ed7_aa51, 0x356c_bdff_6253_7744),
    (0xd6e1_bc27_1525, 0xb527_0dd2_23be_40b3),
    (0x1717_4765_408b, 0xb3b4_b6d5_b6a7_666e),
];

/// The first key has an initial block of its own, which it does not get when its turn comes again.
const FIRST_KEY: (usize, u64) = (1, 0xf8c4_d872_54fc_f9de);

/// After this many bytes, in mid-block too, the key gives way to the one that is `KEY_STEP` further.
const BYTES_A_KEY: usize = 21_036;
const KEY_STEP: usize = 3;
const BLOCK_BYTES: usize = 8;

/// What every stream's first byte is masked with. Each unknown flow is tested with it.
pub(super) const FIRST_KEY_BYTE: u8 = 0x04;

/// They take 4 KiB each and are slow to work out, so all connections share them.
#[expect(clippy::expect_used, reason = "Blowfish takes any key of 6 bytes")]
static SCHEDULES: LazyLock<Vec<Blowfish>> = LazyLock::new(|| {
    let schedule = |(key, _): &(u64, u64)| Blowfish::new_from_slice(&key.to_be_bytes()[2..]);
    KEYS.iter().map(|key| schedule(key).expect("the key has 6 bytes")).collect()
});

/// A client's bytes after the seed of a game connection, from 1.26.0 to 2.0.3. Its server does not
/// encipher.
///
/// It is Blowfish with cipher feedback, so unlike a [`Cipher`] it is not its own inverse.
///
/// ```
/// use gamewire_uo::cipher::OldGameCipher;
///
/// let mut bytes = [0x91, 1, 2, 3, 4];
/// OldGameCipher::blowfish().encipher(&mut bytes);
/// assert_eq!(bytes[0], 0x95);
/// OldGameCipher::blowfish().decipher(&mut bytes);
/// assert_eq!(bytes, [0x91, 1, 2, 3, 4]);
/// ```
#[derive(Clone)]
pub struct OldGameCipher {
    key: usize,
    /// How many bytes this key has served.
    position: usize,
    /// The enciphered bytes of the current block, and after them the key bytes for its rest.
    block: [u8; BLOCK_BYTES],
    /// The position from which the feedback is right again after a gap.
    in_step_from: usize,
    twofish: Option<Cipher>,
}

impl OldGameCipher {
    /// That of 1.26.0 to 2.0.0. Neither the seed nor the version plays a part.
    pub fn blowfish() -> Self {
        let (key, block) = (FIRST_KEY.0, FIRST_KEY.1.to_be_bytes());
        Self { key, position: 0, block, in_step_from: 0, twofish: None }
    }

    /// That of 2.0.0x to 2.0.3: [Blowfish](Self::blowfish), and then the
    /// [cipher of later clients](Cipher::game) on its output.
    pub fn blowfish_under_twofish(seed: u32) -> Self {
        Self { twofish: Some(Cipher::game(seed, Direction::ToServer)), ..Self::blowfish() }
    }

    /// Enciphers the next bytes.
    pub fn encipher(&mut self, bytes: &mut [u8]) {
        for byte in &mut *bytes {
            let slot = self.next_slot();
            *byte ^= *slot;
            *slot = *byte;
        }
        self.twofish.iter_mut().for_each(|twofish| twofish.apply(bytes));
    }

    /// Deciphers the next bytes.
    pub fn decipher(&mut self, bytes: &mut [u8]) {
        self.twofish.iter_mut().for_each(|twofish| twofish.apply(bytes));
        for byte in bytes {
            *byte ^= std::mem::replace(self.next_slot(), *byte);
        }
    }

    /// Steps past bytes that are not at hand, which takes as long as deciphering them. The feedback
    /// lacks them, so [a few bytes after them](Self::garbled_bytes) are lost too.
    pub fn skip(&mut self, bytes: u64) {
        if bytes > 0 {
            (0..bytes).for_each(|_| self.decipher(&mut [0]));
            let after_whole_block = self.position.next_multiple_of(BLOCK_BYTES) + BLOCK_BYTES;
            self.in_step_from = after_whole_block.min(BYTES_A_KEY);
        }
    }

    /// How many of the next bytes may decipher wrongly, after a [gap](Self::skip): at most 15.
    pub fn garbled_bytes(&self) -> usize {
        self.in_step_from.saturating_sub(self.position)
    }

    /// The memory that it holds besides its own size.
    pub(super) fn held_bytes(&self) -> usize {
        self.twofish.as_ref().map_or(0, Cipher::held_bytes)
    }

    /// The next key byte, which the caller replaces with the enciphered byte.
    fn next_slot(&mut self) -> &mut u8 {
        if self.position == BYTES_A_KEY {
            self.key = (self.key + KEY_STEP) % KEYS.len();
            (self.position, self.in_step_from) = (0, 0);
            self.block = KEYS[self.key].1.to_be_bytes();
        }
        let at = self.position % BLOCK_BYTES;
        if at == 0 {
            SCHEDULES[self.key].encrypt_block((&mut self.block).into());
        }
        self.position += 1;
        &mut self.block[at]
    }
}

// Shows no state, since that gives away the latest bytes.
impl fmt::Debug for OldGameCipher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OldGameCipher").finish_non_exhaustive()
    }
}
