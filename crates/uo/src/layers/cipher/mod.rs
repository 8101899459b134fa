//! The stock client's ciphers.
//!
//! They hide nothing: each key is fixed, or comes from the seed, which travels in clear, and the
//! client's version.
//!
//! | client | login connection | game connection |
//! | --- | --- | --- |
//! | up to 1.25.37 | [`Cipher::login`] | the same, or [`OldGameCipher::blowfish`] |
//! | 1.26.0 to 2.0.0 | the same | [`OldGameCipher::blowfish`] |
//! | 2.0.0x to 2.0.3 | the same | [`OldGameCipher::blowfish_under_twofish`] |
//! | from 2.0.4 | the same | [`Cipher::game`], from the server too |
//!
//! ```
//! use gamewire_uo::Version;
//! use gamewire_uo::cipher::Cipher;
//!
//! let (seed, version) = (0xc000_0206, Version::new(7, 0, 50, 0));
//! let mut bytes = *b"every byte after the seed";
//! Cipher::login(seed, version).apply(&mut bytes);
//! assert_ne!(&bytes, b"every byte after the seed");
//! Cipher::login(seed, version).apply(&mut bytes);
//! assert_eq!(&bytes, b"every byte after the seed");
//! ```

mod any;
mod detection;
mod game;
mod key_search;
mod login;
mod old_game;
mod scheme;
mod staying;
mod texts;

use std::fmt;

use gamewire_core::{Direction, Version};

pub(crate) use self::any::AnyCipher;
pub(crate) use self::detection::{Detected, Detector, may_precede_login};
use self::game::{ClientKeys, ServerKeys};
pub use self::login::Stepping;
use self::login::{LoginKeys, stock_keys};
pub use self::old_game::OldGameCipher;
pub(crate) use self::scheme::Scheme;
pub(crate) use self::staying::{Change, Handover, Next};
use self::texts::Texts;

/// One direction of a connection under one of the stream ciphers, and how far it has come.
#[derive(Clone, Debug)]
pub struct Cipher(Keys);

#[derive(Clone)]
enum Keys {
    Login(LoginKeys),
    GameClient(Box<ClientKeys>),
    GameServer(ServerKeys),
}

// Shows no state, since the seed that it comes from is a ticket to the game.
impl fmt::Debug for Keys {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Login(_) => "Login",
            Self::GameClient(_) => "GameClient",
            Self::GameServer(_) => "GameServer",
        })
    }
}

impl Cipher {
    /// The cipher of a client's bytes after the seed of a login connection, from 1.23.35 on. The
    /// version's patch plays no part. A login server does not encipher.
    pub fn login(seed: u32, version: Version) -> Self {
        Self::login_with_stepping(seed, stock_keys(version), Stepping::of(version))
    }

    /// The [login](Self::login) cipher of a shard whose client has two keys of its own in place of
    /// those of its version, from 1.25.37 on.
    pub fn login_with_keys(seed: u32, keys: [u32; 2]) -> Self {
        Self::login_with_stepping(seed, keys, Stepping::C)
    }

    /// The [login](Self::login) cipher with any keys and any stepping.
    pub fn login_with_stepping(seed: u32, keys: [u32; 2], stepping: Stepping) -> Self {
        Self(Keys::Login(LoginKeys::new(seed, keys, stepping)))
    }

    /// The cipher of a game connection, from 2.0.4 on: of a client's bytes after the seed, or of a
    /// server's compressed bytes from the first.
    pub fn game(seed: u32, direction: Direction) -> Self {
        let client = ClientKeys::new(seed);
        Self(match direction {
            Direction::ToServer => Keys::GameClient(Box::new(client)),
            Direction::ToClient => Keys::GameServer(client.for_server()),
        })
    }

    /// Enciphers or deciphers the next bytes, which is the same.
    pub fn apply(&mut self, bytes: &mut [u8]) {
        match &mut self.0 {
            Keys::Login(keys) => bytes.iter_mut().for_each(|byte| *byte ^= keys.next_byte()),
            Keys::GameClient(keys) => bytes.iter_mut().for_each(|byte| *byte ^= keys.next_byte()),
            Keys::GameServer(keys) => bytes.iter_mut().for_each(|byte| *byte ^= keys.next_byte()),
        }
    }

    /// Steps past bytes that are not at hand. For a client's cipher, that takes as long as applying it.
    pub fn skip(&mut self, bytes: u64) {
        match &mut self.0 {
            Keys::GameServer(keys) => keys.skip(bytes),
            Keys::Login(_) | Keys::GameClient(_) => (0..bytes).for_each(|_| self.apply(&mut [0])),
        }
    }

    /// The memory that it holds besides its own size.
    fn held_bytes(&self) -> usize {
        match self.0 {
            Keys::GameClient(_) => size_of::<ClientKeys>(),
            Keys::Login(_) | Keys::GameServer(_) => 0,
        }
    }
}
