//! Telling from a client's login whether it is enciphered.

use gamewire_core::{Context, Direction, Version};

use super::Cipher;
use super::game::ClientKeys;
use crate::frame;
use crate::limits::BEFORE_LOGIN_BYTES;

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
    /// An account's login under a shard's own keys.
    OwnLoginCipher([u32; 2]),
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
            (Self::OwnLoginCipher(keys), Direction::ToServer) => {
                Some(Cipher::login_with_keys(seed, keys))
            }
            (Self::GameCipher, _) => Some(Cipher::game(seed, direction)),
            _ => None,
        }
    }
}

/// Tells what the bytes after one seed are.
pub(crate) struct Detector {
    seed: u32,
    version: Option<Version>,
    own_keys: Option<[u32; 2]>,
    /// The first key byte of the login cipher, which is the same under all keys.
    first_login_key: u8,
    first_game_key: u8,
}

impl Detector {
    /// A shard's `own_keys` and those of `version` are tried before the other versions'.
    pub(crate) fn new(seed: u32, version: Option<Version>, own_keys: Option<[u32; 2]>) -> Self {
        let [first_login_key] = deciphered(Cipher::login_with_keys(seed, [0; 2]), [0]);
        let first_game_key = ClientKeys::first_byte(seed);
        Self { seed, version, own_keys, first_login_key, first_game_key }
    }

    /// What the first packet is, or `None` if it takes more bytes to tell.
    ///
    /// It waits only while the first byte suits a login, and the answer does not depend on what
    /// follows that packet.
    pub(crate) fn first_packet(&self, bytes: &[u8]) -> Option<Detected> {
        let (&first, seed) = (bytes.first()?, self.seed);
        if first == ACCOUNT_LOGIN && is_account_login(bytes.first_chunk()?) {
            return Some(Detected::PlainLogin);
        }
        if first ^ self.first_login_key == ACCOUNT_LOGIN
            && let Some(detected) = self.find_login_keys(bytes.first_chunk()?)
        {
            return Some(detected);
        }
        if first == GAME_LOGIN && is_game_login(seed, bytes.first_chunk()?) {
            return Some(Detected::PlainLogin);
        }
        if first ^ self.first_game_key == GAME_LOGIN {
            let packet = deciphered(Cipher::game(seed, Direction::ToServer), *bytes.first_chunk()?);
            if is_game_login(seed, &packet) {
                return Some(Detected::GameCipher);
            }
        }
        let has_full_texts =
            first == ACCOUNT_LOGIN && bytes.get(1..=2 * TEXT_BYTES).is_some_and(are_printable);
        Some(if has_full_texts { Detected::PlainLogin } else { Detected::Other })
    }

    /// As [`first_packet`](Self::first_packet), but it also looks past packets that
    /// [may precede a login](may_precede_login), and gives the place where the login starts.
    pub(crate) fn find_login(&self, bytes: &[u8]) -> Option<(Detected, usize)> {
        match self.first_packet(bytes)? {
            Detected::Other => {}
            detected => return Some((detected, 0)),
        }
        let bytes = &bytes[..bytes.len().min(BEFORE_LOGIN_BYTES + GAME_LOGIN_BYTES)];
        let in_any_case = [(Detected::PlainLogin, 0), (Detected::GameCipher, self.first_game_key)];
        let likely = self.likely_login_ciphers().map(|cipher| (cipher, self.first_login_key));
        let mut is_undecided = false;
        for (detected, first_key) in in_any_case.into_iter().chain(likely) {
            if !may_precede_login(bytes[0] ^ first_key) {
                continue;
            }
            let mut plain = bytes.to_vec();
            if let Some(mut cipher) = detected.cipher(self.seed, Direction::ToServer) {
                cipher.apply(&mut plain);
            }
            match self.place_of_login(&plain) {
                Some(Some(place)) => return Some((detected, place)),
                Some(None) => {}
                None => is_undecided = true,
            }
        }
        (!is_undecided).then_some((Detected::Other, 0))
    }

    /// Where plain bytes have a login, if they do; `None` if it takes more of them to tell.
    fn place_of_login(&self, plain: &[u8]) -> Option<Option<usize>> {
        let mut place = 0;
        while place <= BEFORE_LOGIN_BYTES {
            let rest = plain.get(place..)?;
            let is_login = match *rest.first()? {
                ACCOUNT_LOGIN => is_account_login(rest.first_chunk()?),
                GAME_LOGIN => is_game_login(self.seed, rest.first_chunk()?),
                id if may_precede_login(id) => {
                    let Ok(measured) = frame::measure(rest, &Context::ANY) else { break };
                    place += measured?.1;
                    continue;
                }
                _ => false,
            };
            return Some(is_login.then_some(place));
        }
        Some(None)
    }

    fn likely_login_ciphers(&self) -> impl Iterator<Item = Detected> {
        let own = self.own_keys.map(Detected::OwnLoginCipher);
        own.into_iter().chain(self.version.map(Detected::LoginCipher))
    }

    fn find_login_keys(&self, packet: &[u8; ACCOUNT_LOGIN_BYTES]) -> Option<Detected> {
        let passes = |detected: Detected, test: fn(&[u8]) -> bool| {
            detected.cipher(self.seed, Direction::ToServer).is_some_and(|cipher| {
                let [_, texts @ ..] = deciphered(cipher, *packet);
                test(&texts) || are_printable(&texts)
            })
        };
        self.likely_login_ciphers().find(|&likely| passes(likely, has_ended_texts)).or_else(|| {
            let usual = (2..=7).rev().flat_map(|major| (0..128).map(move |at| (major, 0, at)));
            let oldest = (0..=4).map(|revision| (1, 26, revision));
            // Many keys are tried, and a wrong one would often put a NUL in both texts by chance. So
            // these need a stricter test.
            (usual.chain(oldest))
                .map(|(major, minor, at)| Detected::LoginCipher(Version::new(major, minor, at, 0)))
                .find(|&stock| passes(stock, are_padded))
        })
    }
}

/// Whether packets of this id need no login: `ping`, and those in which a client describes itself
/// (`system_info`, `client_version`, `extended`, `hardware_info`, `client_type` and `assistant`).
pub(crate) fn may_precede_login(id: u8) -> bool {
    matches!(id, 0x73 | 0xa4 | 0xbd | 0xbf | 0xd9 | 0xe1 | 0xf0)
}

fn deciphered<const N: usize>(mut cipher: Cipher, mut bytes: [u8; N]) -> [u8; N] {
    cipher.apply(&mut bytes);
    bytes
}

fn is_account_login(packet: &[u8; ACCOUNT_LOGIN_BYTES]) -> bool {
    has_ended_texts(&packet[1..])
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
