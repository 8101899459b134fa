//! Telling from a client's first packet whether it is enciphered.

use gamewire_core::{Direction, Version};

use super::Cipher;
use super::game::ClientKeys;

const ACCOUNT_LOGIN: u8 = 0x80;
const GAME_LOGIN: u8 = 0x91;
const TEXT_BYTES: usize = 30;
const ACCOUNT_LOGIN_BYTES: usize = 62;
const GAME_LOGIN_BYTES: usize = 65;

/// What the bytes after a seed turn out to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Detected {
    /// One of the two logins, in clear.
    PlainLogin,
    /// An account's login under the keys of this version.
    LoginCipher(Version),
    /// A game login under the game's cipher.
    GameCipher,
    /// None of these, so they are taken to be in clear.
    Other,
}

impl Detected {
    /// The cipher of one direction, if that has one.
    pub(crate) fn cipher(self, seed: u32, direction: Direction) -> Option<Cipher> {
        match (self, direction) {
            (Self::LoginCipher(version), Direction::ToServer) => Some(Cipher::login(seed, version)),
            (Self::GameCipher, _) => Some(Cipher::game(seed, direction)),
            _ => None,
        }
    }
}

/// What the `bytes` after a seed are, or `None` if it takes more of them to tell.
///
/// It waits only while the first byte suits a login, and the answer does not depend on what follows
/// that packet. `version` is the one to try first.
pub(crate) fn detect(seed: u32, version: Option<Version>, bytes: &[u8]) -> Option<Detected> {
    let &first = bytes.first()?;
    // The first key byte of the login cipher is the same for every version.
    let [as_login] = deciphered(Cipher::login(seed, Version::new(0, 0, 0, 0)), [first]);
    if first == ACCOUNT_LOGIN && has_ended_texts(&bytes.first_chunk::<ACCOUNT_LOGIN_BYTES>()?[1..])
    {
        return Some(Detected::PlainLogin);
    }
    if as_login == ACCOUNT_LOGIN
        && let Some(version) = find_login_keys(seed, version, bytes.first_chunk()?)
    {
        return Some(Detected::LoginCipher(version));
    }
    if first == GAME_LOGIN && is_game_login(seed, bytes.first_chunk()?) {
        return Some(Detected::PlainLogin);
    }
    if first ^ ClientKeys::first_byte(seed) == GAME_LOGIN {
        let packet = deciphered(Cipher::game(seed, Direction::ToServer), *bytes.first_chunk()?);
        if is_game_login(seed, &packet) {
            return Some(Detected::GameCipher);
        }
    }
    let has_full_texts =
        first == ACCOUNT_LOGIN && bytes.get(1..=2 * TEXT_BYTES).is_some_and(are_printable);
    Some(if has_full_texts { Detected::PlainLogin } else { Detected::Other })
}

fn deciphered<const N: usize>(mut cipher: Cipher, mut bytes: [u8; N]) -> [u8; N] {
    cipher.apply(&mut bytes);
    bytes
}

fn find_login_keys(
    seed: u32,
    stated: Option<Version>,
    packet: &[u8; ACCOUNT_LOGIN_BYTES],
) -> Option<Version> {
    let passes = |version: Version, test: fn(&[u8]) -> bool| {
        let [_, texts @ ..] = deciphered(Cipher::login(seed, version), *packet);
        test(&texts) || are_printable(&texts)
    };
    stated.filter(|&version| passes(version, has_ended_texts)).or_else(|| {
        let usual = (2..=7).rev().flat_map(|major| (0..128).map(move |at| (major, 0, at)));
        let oldest = (0..=4).map(|revision| (1, 26, revision));
        // Many keys are tried, and a wrong one would often put a NUL in both texts by chance. So
        // these need a stricter test.
        (usual.chain(oldest).map(|(major, minor, at)| Version::new(major, minor, at, 0)))
            .find(|&version| passes(version, are_padded))
    })
}

fn is_game_login(seed: u32, packet: &[u8; GAME_LOGIN_BYTES]) -> bool {
    let (key, texts) = packet[1..].split_at(4);
    key == seed.to_be_bytes() || has_ended_texts(texts)
}

/// The fields of the account and the password, at the start of `bytes`.
fn texts(bytes: &[u8]) -> impl Iterator<Item = &[u8; TEXT_BYTES]> {
    bytes.as_chunks().0.iter().take(2)
}

fn has_ended_texts(bytes: &[u8]) -> bool {
    texts(bytes).all(|text| text.ends_with(&[0]))
}

/// Whether each text has a NUL, and nothing else after it.
fn are_padded(bytes: &[u8]) -> bool {
    let is_padded =
        |text: &[u8; TEXT_BYTES]| text.iter().skip_while(|&&byte| byte != 0).all(|&byte| byte == 0);
    has_ended_texts(bytes) && texts(bytes).all(is_padded)
}

/// Whether each text is printable ASCII and zeros, as one that fills its field has to be to count.
fn are_printable(bytes: &[u8]) -> bool {
    texts(bytes).flatten().all(|byte| matches!(byte, 0 | b' '..=b'~'))
}
