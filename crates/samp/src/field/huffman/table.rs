//! RakNet's fixed prefix code, which was made from English text.

/// The bits of the longest code.
pub(super) const LONGEST: u32 = 16;

/// For each byte: its code, at the top of 16 bits, and the length of that code.
#[rustfmt::skip]
pub(super) static CODES: [(u16, u8); 256] = [
    (0x578d, 16), (0x578c, 16), (0x578f, 16), (0x578e, 16), (0x5789, 16), (0x5788, 16),
    (0x578b, 16), (0x578a, 16), (0x9d25, 16), (0x9d24, 16), (0x3400,  6), (0x9d27, 16),
    (0x9d26, 16), (0xab60, 15), (0x9d21, 16), (0x9d20, 16), (0x9d23, 16), (0x9d22, 16),
    (0x9d2d, 16), (0x9d2c, 16), (0x9d2f, 16), (0x9d2e, 16), (0x9d29, 16), (0x9d28, 16),
    (0x9d2b, 16), (0x9d2a, 16), (0x7cb5, 16), (0x7cb4, 16), (0x7cb7, 16), (0x7cb6, 16),
    (0x7cb1, 16), (0x7cb0, 16), (0xe000,  3), (0x5740, 10), (0x7cc0, 10), (0x7cb3, 16),
    (0x7cb2, 16), (0x7c80, 11), (0x7cbd, 16), (0xaa00,  8), (0x7d40, 10), (0x7d00, 10),
    (0x31c0, 10), (0x7cbc, 16), (0xd600,  7), (0x57c0, 10), (0x7800,  6), (0x9c00,  8),
    (0xa880, 10), (0x9d40, 10), (0x56c0, 10), (0x5780, 13), (0xa8c0, 10), (0x55d0, 14),
    (0x55f0, 12), (0x55d6, 15), (0x9dc0, 10), (0x7cbf, 16), (0x3000,  8), (0x9d38, 13),
    (0x7cbe, 16), (0x55d4, 15), (0x3360, 11), (0x3280,  9), (0x7cb9, 16), (0x5400,  8),
    (0xa800,  9), (0x9da0, 11), (0x3380,  9), (0x5580, 10), (0x5600,  9), (0x5680, 10),
    (0x7c00,  9), (0xd400,  7), (0xab70, 12), (0xab64, 14), (0x3340, 11), (0x7dc0, 10),
    (0x3100,  9), (0x3180, 10), (0x9d80, 11), (0x55d8, 13), (0x3200,  9), (0xab00, 10),
    (0xa900,  9), (0x55c0, 12), (0x55e0, 12), (0x5700, 10), (0x57a0, 12), (0xab40, 11),
    (0x5790, 12), (0x7cb8, 16), (0x7cbb, 16), (0x7cba, 16), (0x9d32, 15), (0xab62, 15),
    (0x7ca5, 16), (0x6000,  4), (0x3c00,  6), (0xa000,  6), (0x7000,  5), (0x0000,  3),
    (0x3800,  6), (0x9800,  6), (0xc000,  5), (0x4000,  4), (0xab80,  9), (0x7e00,  7),
    (0x9000,  5), (0xd000,  6), (0x2000,  4), (0x8000,  4), (0x5000,  6), (0x3300, 10),
    (0xc800,  5), (0xd800,  5), (0xb000,  4), (0x5800,  5), (0x9e00,  7), (0xa400,  6),
    (0xa980,  9), (0xac00,  6), (0x5500,  9), (0x7ca4, 16), (0x9d30, 15), (0x7ca7, 16),
    (0xab68, 13), (0x7ca6, 16), (0x7ca1, 16), (0x7ca0, 16), (0x7ca3, 16), (0x7ca2, 16),
    (0x7cad, 16), (0x7cac, 16), (0x7caf, 16), (0x7cae, 16), (0x7ca9, 16), (0x7ca8, 16),
    (0x7cab, 16), (0x7caa, 16), (0x7d95, 16), (0x7d94, 16), (0x7d97, 16), (0x7d96, 16),
    (0x7d91, 16), (0x7d90, 16), (0x7d93, 16), (0x7d92, 16), (0x7d9d, 16), (0x7d9c, 16),
    (0x7d9f, 16), (0x7d9e, 16), (0x7d99, 16), (0x7d98, 16), (0x7d9b, 16), (0x7d9a, 16),
    (0x7d85, 16), (0x7d84, 16), (0x7d87, 16), (0x7d86, 16), (0x7d81, 16), (0x7d80, 16),
    (0x7d83, 16), (0x7d82, 16), (0x7d8d, 16), (0x7d8c, 16), (0x7d8f, 16), (0x7d8e, 16),
    (0x7d89, 16), (0x7d88, 16), (0x7d8b, 16), (0x7d8a, 16), (0x7db5, 16), (0x7db4, 16),
    (0x7db7, 16), (0x7db6, 16), (0x7db1, 16), (0x7db0, 16), (0x7db3, 16), (0x7db2, 16),
    (0x7dbd, 16), (0x7dbc, 16), (0x7dbf, 16), (0x7dbe, 16), (0x7db9, 16), (0x7db8, 16),
    (0x7dbb, 16), (0x7dba, 16), (0x7da5, 16), (0x7da4, 16), (0x7da7, 16), (0x7da6, 16),
    (0x7da1, 16), (0x7da0, 16), (0x7da3, 16), (0x7da2, 16), (0x7dad, 16), (0x7dac, 16),
    (0x7daf, 16), (0x7dae, 16), (0x7da9, 16), (0x7da8, 16), (0x7dab, 16), (0x7daa, 16),
    (0x9d15, 16), (0x9d14, 16), (0x9d17, 16), (0x9d16, 16), (0x9d11, 16), (0x9d10, 16),
    (0x9d13, 16), (0x9d12, 16), (0x9d1d, 16), (0x9d1c, 16), (0x9d1f, 16), (0x9d1e, 16),
    (0x9d19, 16), (0x9d18, 16), (0x9d1b, 16), (0x9d1a, 16), (0x9d05, 16), (0x9d04, 16),
    (0x9d07, 16), (0x9d06, 16), (0x9d01, 16), (0x9d00, 16), (0x9d03, 16), (0x9d02, 16),
    (0x9d0d, 16), (0x9d0c, 16), (0x9d0f, 16), (0x9d0e, 16), (0x9d09, 16), (0x9d08, 16),
    (0x9d0b, 16), (0x9d0a, 16), (0x57b5, 16), (0x57b4, 16), (0x57b7, 16), (0x57b6, 16),
    (0x57b1, 16), (0x57b0, 16), (0x57b3, 16), (0x57b2, 16), (0x57bd, 16), (0x57bc, 16),
    (0x57bf, 16), (0x57be, 16), (0x57b9, 16), (0x57b8, 16), (0x57bb, 16), (0x57ba, 16),
    (0x9d35, 16), (0x9d34, 16), (0x9d37, 16), (0x9d36, 16),
];

/// For any 16 bits: the byte whose code they start with.
pub(super) static BYTES: [u8; 1 << LONGEST] = {
    let (mut table, mut byte) = ([0; 1 << LONGEST], 0);
    while byte < CODES.len() {
        let (code, length) = CODES[byte];
        let mut rest = 0;
        while rest < 1 << (LONGEST - length as u32) {
            table[code as usize + rest] = byte as u8;
            rest += 1;
        }
        byte += 1;
    }
    table
};

/// The bits that [`RUNS`] looks at. The table then fits the first-level cache.
pub(super) const RUN_BITS: u32 = 11;

/// The codes that some bits start with.
#[derive(Clone, Copy)]
#[repr(align(4))]
pub(super) struct Run {
    pub(super) bytes: [u8; 2],
    /// How many of those bytes there are: none if the first code is longer than the bits.
    pub(super) count: u8,
    /// The bits of their codes.
    pub(super) length: u8,
}

/// For any [`RUN_BITS`] bits: the whole codes that they start with, up to two.
pub(super) static RUNS: [Run; 1 << RUN_BITS] = {
    let (mut table, mut bits) = ([Run { bytes: [0; 2], count: 0, length: 0 }; 1 << RUN_BITS], 0);
    while bits < table.len() {
        let run = &mut table[bits];
        while (run.count as usize) < run.bytes.len() {
            let byte = BYTES[(bits << (LONGEST - RUN_BITS + run.length as u32)) % BYTES.len()];
            let length = run.length + CODES[byte as usize].1;
            if length as u32 > RUN_BITS {
                break;
            }
            run.bytes[run.count as usize] = byte;
            (run.count, run.length) = (run.count + 1, length);
        }
        bits += 1;
    }
    table
};
