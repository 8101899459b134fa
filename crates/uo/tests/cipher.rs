//! The login cipher's keys, which are worked out from the version, against the published ones.

use gamewire_uo::Version;
use gamewire_uo::cipher::Cipher;

/// The key stream for the seed 0.
fn stream_of([first, second]: [u32; 2]) -> Vec<u8> {
    let step = |&(low, high): &(u32, u32)| {
        let carry = low << 31;
        let stirred = ((high >> 1 | carry) ^ (first - 1)) >> 1;
        Some(((low >> 1 | high << 31) ^ second, (stirred | carry) ^ first))
    };
    let states = std::iter::successors(Some((0xeca8_aaaa, 0x5432_4321)), step);
    states.map(|(low, _)| low as u8).take(128).collect()
}

#[test]
fn the_login_keys_are_the_published_ones() {
    for (version, keys) in [
        (Version::new(7, 0, 10, 0), [0x2da3_6d5d, 0xa3c0_a27f]),
        (Version::new(5, 0, 9, 1), [0x2f6b_076d, 0xa2a3_be7f]),
    ] {
        let mut stream = vec![0; 128];
        Cipher::login(0, version).apply(&mut stream);
        assert_eq!(stream, stream_of(keys), "{version}");
    }
}
