//! The ciphers alone, and the search for a login's keys.

use blowfish::Blowfish;
use blowfish::cipher::{BlockCipherEncrypt, KeyInit};
use gamewire_core::protocol::{Protocol, Sample, Verdict};
use gamewire_testkit::{Seen, check_layer, config, decode_layer};
use gamewire_uo::Direction::ToServer;
use gamewire_uo::cipher::{Cipher, OldGameCipher, Stepping};
use gamewire_uo::packet::AccountLogin;
use gamewire_uo::{ClientPacket, Message, Uo, Version};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

const BYTES_A_KEY: usize = 21_036;

fn key_stream(mut cipher: Cipher) -> Vec<u8> {
    let mut stream = vec![0; 128];
    cipher.apply(&mut stream);
    stream
}

/// The key stream of stepping C for the seed 0.
fn stream_of([first, second]: [u32; 2]) -> Vec<u8> {
    let step = |&(low, high): &(u32, u32)| {
        let carry = low << 31;
        let stirred = ((high >> 1 | carry) ^ first) >> 1;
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
        (Version::new(1, 25, 37, 0), [0x3787_57dc, 0x0595_dcc6]),
    ] {
        assert_eq!(key_stream(Cipher::login(0, version)), stream_of(keys), "{version}");
    }
    for (version, keys, stepping) in [
        (Version::new(1, 25, 36, 2), [0x387f_c5cc, 0x0215_10c6], Stepping::B),
        (Version::new(1, 25, 35, 0), [0x3834_77bc, 0x0234_5cc6], Stepping::A),
        (Version::new(1, 23, 35, 0), [0xd637_f7dc, 0x3534_5cd6], Stepping::A),
    ] {
        let published = Cipher::login_with_stepping(0, keys, stepping);
        assert_eq!(key_stream(Cipher::login(0, version)), key_stream(published), "{version}");
    }
}

#[test]
fn classicuos_stepping_differs_for_an_even_key_only() {
    let is_same = |first: u32| {
        let [stock, other] = [Stepping::C, Stepping::ClassicUo]
            .map(|stepping| key_stream(Cipher::login_with_stepping(7, [first, 99], stepping)));
        stock == other
    };
    assert_eq!([0x1bad_c0df, 0x1bad_c0de].map(is_same), [true, false]);
}

#[test]
fn blowfish_goes_through_all_its_keys() {
    // Each key's initial block as that key enciphers it, in the order of their turns.
    let first_blocks = [
        0x8772_5038_aceb_a896,
        0x4c99_d681_3f0b_1771,
        0x16c6_b444_bc4d_154a,
        0xaf71_9136_9872_86f0,
        0xa5e8_c0e4_664b_86a9,
        0x7250_34b8_0339_f049,
        0x494d_2054_7c1c_2c3e,
        0x4013_b88c_a83b_7a98,
        0x7569_5e50_5c34_833e,
        0x327c_9f2b_db69_f246,
        0xcbc7_9e56_1d41_c630,
    ];
    let mut stream = vec![0; BYTES_A_KEY * 11 + 8];
    OldGameCipher::blowfish().encipher(&mut stream);
    let found = stream.chunks(BYTES_A_KEY).map(|it| u64::from_be_bytes(*it.first_chunk().unwrap()));
    assert_eq!(found.skip(1).collect::<Vec<_>>(), first_blocks);

    // Over zeros, each block is the one before it enciphered.
    let first_key: Blowfish = Blowfish::new_from_slice(b"\x0c\x96\xd2\x40\x93\x21").unwrap();
    let mut block = 0xf8c4_d872_54fc_f9de_u64.to_be_bytes();
    for found in stream[..BYTES_A_KEY].chunks(8) {
        first_key.encrypt_block((&mut block).into());
        assert_eq!(found, &block[..found.len()]);
    }
}

#[test]
fn blowfish_falls_into_step_after_a_gap() {
    let plain: Vec<u8> = (0..BYTES_A_KEY + 64).map(|at| (at * 7) as u8).collect();
    for fresh in [OldGameCipher::blowfish(), OldGameCipher::blowfish_under_twofish(7)] {
        let mut sent = plain.clone();
        fresh.clone().encipher(&mut sent);
        for (start, end, garbled) in [
            (0, 0, 0),
            (3, 16, 8),
            (3, 17, 15),
            (90, BYTES_A_KEY - 3, 3),
            (90, BYTES_A_KEY, 0),
            (90, BYTES_A_KEY + 1, 15),
        ] {
            let (mut cipher, mut bytes) = (fresh.clone(), sent.clone());
            cipher.decipher(&mut bytes[..start]);
            cipher.skip((end - start) as u64);
            assert_eq!(cipher.garbled_bytes(), garbled);
            cipher.decipher(&mut bytes[end..]);
            assert!(bytes[end + garbled..] == plain[end + garbled..], "{end}");
            assert_eq!(cipher.garbled_bytes(), 0);
        }
    }
}

fn login(seed: u32, mut cipher: Cipher, account: &str, password: &str) -> Vec<u8> {
    let (account, password) = (account.into(), password.into());
    let login = AccountLogin { account, password, ..Default::default() };
    let mut bytes = ClientPacket::from(login).encode(ToServer).unwrap();
    cipher.apply(&mut bytes);
    [&seed.to_be_bytes()[..], &bytes].concat()
}

fn versions(lines: &[(u16, u16, u16, u16)]) -> Vec<Version> {
    let line = |&(major, minor, first, last): &(u16, u16, u16, u16)| {
        (first..=last).map(move |revision| Version::new(major, minor, revision, 0))
    };
    lines.iter().flat_map(line).collect()
}

fn guesses(seen: &[Seen]) -> Vec<&str> {
    seen.iter().map(Seen::reason).filter(|reason| reason.contains("guess")).collect()
}

fn assert_key_is_found(seed: u32, version: Version, account: &str, password: &str) {
    let stream = login(seed, Cipher::login(seed, version), account, password);
    let seen = decode_layer(&Uo::default(), "client_stream", ToServer, &stream);
    assert_eq!(seen[0].fields["version"], version.to_string(), "{:?}", guesses(&seen));
    assert_eq!(seen.last().unwrap().fields["password"], password);
    assert_eq!(guesses(&seen).len(), usize::from(Stepping::of(version) == Stepping::B));
}

/// An address, as old clients have for their seed.
fn seeds() -> impl Strategy<Value = u32> {
    0x0100_0000..0xe000_0000_u32
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn no_login_from_2_0_0_to_6_0_4_takes_a_wrong_key(
        seed in seeds(),
        version in select(versions(
            &[(2, 0, 0, 9), (3, 0, 0, 8), (4, 0, 0, 11), (5, 0, 0, 9), (6, 0, 0, 4)],
        )),
        (account, password) in ("[a-z0-9]{3,16}", "[a-z0-9]{3,16}"),
    ) {
        assert_key_is_found(seed, version, &account, &password);
    }

    #[test]
    fn no_older_login_takes_a_wrong_key(
        seed in seeds(),
        version in select(versions(&[(1, 23, 35, 41), (1, 25, 0, 37), (1, 26, 0, 4)])),
        (account, password) in ("[a-z0-9]{3,16}", "[a-z0-9]{3,16}"),
    ) {
        assert_key_is_found(seed, version, &account, &password);
    }

    /// Random bytes fail every test at once, but a key stream that dies away leaves zeros as they are.
    #[test]
    fn sparse_bytes_that_start_as_an_enciphered_login_does_are_not_taken(
        seed in seeds(),
        (id, cipher) in (select(&[0x80_u8, 0x91][..]), 0..3),
        header in vec(any::<u8>(), 0..12),
    ) {
        let mut first = [id];
        match cipher {
            0 => Cipher::login(seed, Version::new(1, 25, 0, 0)).apply(&mut first),
            1 => OldGameCipher::blowfish().encipher(&mut first),
            _ => OldGameCipher::blowfish_under_twofish(seed).encipher(&mut first),
        }
        prop_assume!(![0x80, 0x91].contains(&first[0]));
        let bytes = [&seed.to_be_bytes()[..], &first, &header, &[0; 600]].concat();
        let sample = Sample::new(&bytes, 50_000, 8080).from_start(ToServer);
        prop_assert_eq!(Uo::default().recognise(&sample), Verdict::Never);
    }
}

#[test]
fn a_key_that_only_the_weaker_test_finds_is_a_guess_unless_its_version_is_given() {
    let version = Version::new(4, 0, 11, 0);
    let stream = login(0xc000_0207, Cipher::login(0xc000_0207, version), "zoë", "café");
    for (uo, count) in [(Uo::default(), 1), (Uo::default().with_client_version(version), 0)] {
        let seen = check_layer(&uo, "client_stream", ToServer, &stream);
        assert_eq!(seen.last().unwrap().fields["password"], "café");
        assert_eq!(guesses(&seen).len(), count);
    }
}

#[test]
fn a_seed_that_leaves_the_first_byte_plain_hides_no_cipher() {
    for high in 1..200 {
        assert_key_is_found(high << 16 | 0xaa, Version::new(1, 25, 36, 0), "wren", "made-up");
    }
}

#[test]
fn own_keys_are_tried_under_each_stepping_and_the_record_keeps_which() {
    let (seed, keys) = (0xc000_0207, [0x1bad_c0de, 0x5eed_1234]);
    for (stepping, name) in [
        (Stepping::A, Some("login-keys:a")),
        (Stepping::B, Some("login-keys:b")),
        (Stepping::C, None),
        (Stepping::ClassicUo, Some("login-keys:classicuo")),
    ] {
        let cipher = Cipher::login_with_stepping(seed, keys, stepping);
        let stream = login(seed, cipher, "wren", "made-up");
        let uo = Uo::default().with_login_keys(keys);
        let seen = check_layer(&uo, "client_stream", ToServer, &stream);
        assert_eq!(seen[0].fields["version"].as_str(), name);
        assert_eq!(seen.last().unwrap().fields["password"], "made-up");
    }
}
