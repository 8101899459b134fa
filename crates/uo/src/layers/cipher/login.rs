use gamewire_core::Version;

/// A shift register of two words, and the two keys that stir it.
#[derive(Clone)]
pub(super) struct LoginKeys {
    low: u32,
    high: u32,
    keys: [u32; 2],
}

impl LoginKeys {
    pub(super) fn new(seed: u32, keys: [u32; 2]) -> Self {
        let low = (!seed ^ 0x1357) << 16 | ((seed ^ 0xaaaa) & 0xffff);
        let high = (seed ^ 0x4321_0000) >> 16 | ((!seed ^ 0xabcd_ffff) & 0xffff_0000);
        Self { low, high, keys }
    }

    #[inline]
    pub(super) fn next_byte(&mut self) -> u8 {
        let Self { low, high, keys: [first, second] } = *self;
        self.low = (low >> 1 | high << 31) ^ second;
        self.high = (((high >> 1 | low << 31) ^ first.wrapping_sub(1)) >> 1 | low << 31) ^ first;
        low as u8
    }
}

pub(super) fn stock_keys(version: Version) -> [u32; 2] {
    // In 64 bits nothing overflows, and the low 32 come out the same.
    let [a, b, c, _] = version.numbers().map(u64::from);
    let first = (a << 23 | b << 14 | c << 4) ^ (c * c) << 9 ^ (11 * b) << 24 ^ (7 * c) << 19;
    let second = (a << 22 | c << 13 | b << 3) ^ (3 * c * c) << 10 ^ (13 * b) << 23 ^ (7 * c) << 18;
    [(first ^ (b * b)) as u32 ^ 0x2c13_a5fd, (second ^ (b * b)) as u32 ^ 0xa31d_527f]
}
