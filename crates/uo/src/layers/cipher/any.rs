use super::detection::GAME_LOGIN_BYTES;
use super::{Cipher, Keys, OldGameCipher};

/// One direction of a connection under whichever cipher it has.
#[derive(Clone, Debug)]
pub(crate) enum AnyCipher {
    Stream(Cipher),
    OldGame(Box<OldGameCipher>),
    OverLogin(Box<OverLogin>),
}

/// The game's cipher, with the login cipher running on beneath it for the game login alone.
#[derive(Clone, Debug)]
pub(crate) struct OverLogin {
    game: Cipher,
    login: Cipher,
    login_bytes_left: usize,
}

impl AnyCipher {
    pub(super) fn over_login(game: Cipher, login: Cipher) -> Self {
        Self::OverLogin(Box::new(OverLogin { game, login, login_bytes_left: GAME_LOGIN_BYTES }))
    }

    pub(crate) fn encipher(&mut self, bytes: &mut [u8]) {
        match self {
            Self::OldGame(cipher) => cipher.encipher(bytes),
            Self::Stream(_) | Self::OverLogin(_) => self.decipher(bytes),
        }
    }

    pub(crate) fn decipher(&mut self, bytes: &mut [u8]) {
        match self {
            Self::Stream(cipher) => cipher.apply(bytes),
            Self::OldGame(cipher) => cipher.decipher(bytes),
            Self::OverLogin(both) => {
                let doubled = both.login_bytes_left.min(bytes.len());
                both.login_bytes_left -= doubled;
                both.login.apply(&mut bytes[..doubled]);
                both.game.apply(bytes);
            }
        }
    }

    pub(crate) fn skip(&mut self, bytes: u64) {
        match self {
            Self::Stream(cipher) => cipher.skip(bytes),
            Self::OldGame(cipher) => cipher.skip(bytes),
            Self::OverLogin(_) => (0..bytes).for_each(|_| self.decipher(&mut [0])),
        }
    }

    /// How many of the next bytes cannot be deciphered, after a gap.
    pub(crate) fn garbled_bytes(&self) -> usize {
        if let Self::OldGame(cipher) = self { cipher.garbled_bytes() } else { 0 }
    }

    /// The login cipher, if it is that.
    pub(crate) fn as_login(&self) -> Option<&Cipher> {
        match self {
            Self::Stream(cipher @ Cipher(Keys::Login(_))) => Some(cipher),
            _ => None,
        }
    }

    /// The memory that it holds besides its own size.
    pub(crate) fn held_bytes(&self) -> usize {
        match self {
            Self::Stream(cipher) => cipher.held_bytes(),
            Self::OldGame(cipher) => size_of::<OldGameCipher>() + cipher.held_bytes(),
            Self::OverLogin(both) => size_of::<OverLogin>() + both.game.held_bytes(),
        }
    }
}

impl From<Cipher> for AnyCipher {
    fn from(cipher: Cipher) -> Self {
        Self::Stream(cipher)
    }
}

impl From<OldGameCipher> for AnyCipher {
    fn from(cipher: OldGameCipher) -> Self {
        Self::OldGame(Box::new(cipher))
    }
}
