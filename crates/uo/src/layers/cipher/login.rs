use gamewire_core::Version;

/// How the login cipher gets from one key byte to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stepping {
    /// Up to 1.25.35.
    A,
    /// In 1.25.36 alone. This is a guess: no two implementations agree, and it follows POL's.
    B,
    /// From 1.25.37 on.
    #[default]
    C,
    /// What `ClassicUO` and its offshoots have for [`C`](Self::C). The two are the same if the first
    /// key is odd, as it is from 1.26.0 on.
    ClassicUo,
}

impl Stepping {
    pub(super) const ALL: [Self; 4] = [Self::C, Self::ClassicUo, Self::A, Self::B];

    /// That of the stock client of this version.
    pub fn of(version: Version) -> Self {
        match version.numbers() {
            [1, 25, 36, _] => Self::B,
            _ if version < Version::new(1, 25, 36, 0) => Self::A,
            _ => Self::C,
        }
    }
}

/// A shift register of two words, and the two keys that stir it.
#[derive(Clone)]
pub(super) struct LoginKeys {
    low: u32,
    high: u32,
    keys: [u32; 2],
    stepping: Stepping,
}

impl LoginKeys {
    pub(super) fn new(seed: u32, keys: [u32; 2], stepping: Stepping) -> Self {
        let low = (!seed ^ 0x1357) << 16 | ((seed ^ 0xaaaa) & 0xffff);
        let high = (seed ^ 0x4321_0000) >> 16 | ((!seed ^ 0xabcd_ffff) & 0xffff_0000);
        Self { low, high, keys, stepping }
    }

    /// The first key byte, which is the same under all keys and steppings.
    pub(super) fn first_byte(seed: u32) -> u8 {
        Self::new(seed, [0; 2], Stepping::A).low as u8
    }

    /// The seed of the game's cipher for a client that stays on this connection after a relay.
    pub(super) fn seed_after_relay(&self, relay_key: u32) -> u32 {
        relay_key ^ (self.keys[0] ^ self.keys[1]).swap_bytes()
    }

    #[inline]
    pub(super) fn next_byte(&mut self) -> u8 {
        let Self { low, high, keys: [first, second], stepping } = *self;
        let (next_low, shifted) = ((low >> 1 | high << 31) ^ second, high >> 1 | low << 31);
        let stirred_twice = |inner: u32| ((shifted ^ inner) >> 1 | low << 31) ^ first;
        (self.low, self.high) = match stepping {
            Stepping::A => (next_low, shifted ^ first),
            Stepping::B => multiplied(low, high, self.keys),
            Stepping::C => (next_low, stirred_twice(first)),
            Stepping::ClassicUo => (next_low, stirred_twice(first.wrapping_sub(1))),
        };
        low as u8
    }
}

/// The next low and high word under [`Stepping::B`].
fn multiplied(low: u32, high: u32, [first, second]: [u32; 2]) -> (u32, u32) {
    let squared = |word: u32, factor: u32| word.wrapping_mul(word).wrapping_mul(factor);
    // A shift keeps five bits of its count, as on the client's processor.
    let keyed = |word: u32, key: u32, factor: u32| {
        key.wrapping_shr(squared(word, factor)).wrapping_add(word.wrapping_mul(key))
    };
    let high =
        keyed(high, first, 5).wrapping_add(squared(low, 0x35ce_9581)).wrapping_add(0x07af_cc37);
    let low =
        keyed(low, second, 3).wrapping_sub(squared(high, 0x4c3a_1353)).wrapping_add(0x16ef_783f);
    (low, high)
}

pub(super) fn stock_keys(version: Version) -> [u32; 2] {
    // In 64 bits nothing overflows, and the low 32 come out the same.
    let [a, b, c, _] = version.numbers().map(u64::from);
    let first = (a << 23 | b << 14 | c << 4) ^ (c * c) << 9 ^ (11 * b) << 24 ^ (7 * c) << 19;
    let second = (a << 22 | c << 13 | b << 3) ^ (3 * c * c) << 10 ^ (13 * b) << 23 ^ (7 * c) << 18;
    [(first ^ (b * b)) as u32 ^ 0x2c13_a5fd, (second ^ (b * b)) as u32 ^ 0xa31d_527f]
}
