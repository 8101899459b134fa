//! Which cipher a connection has, and how the record `cipher` says so.

use gamewire_core::Direction::{ToClient, ToServer};
use gamewire_core::{Direction, Error, Result, Version};

use super::{AnyCipher, Cipher, Keys, OldGameCipher, Stepping};
use crate::notice::{Enciphered, Phase};
use crate::version;

/// The first clients with each of the game's ciphers. The patch `x` is number 24.
const BLOWFISH: Version = Version::new(1, 26, 0, 0);
const BLOWFISH_UNDER_TWOFISH: Version = Version::new(2, 0, 0, 24);
const TWOFISH: Version = Version::new(2, 0, 4, 0);

/// What a record has for its version where a shard's own keys have an unusual stepping.
const OWN_STEPPINGS: [(Stepping, &str); 3] = [
    (Stepping::A, "login-keys:a"),
    (Stepping::B, "login-keys:b"),
    (Stepping::ClassicUo, "login-keys:classicuo"),
];

/// A cipher and its keys, which leaves only the seed open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scheme {
    /// The login cipher with this version's keys. The oldest clients have it in the game too.
    Stock(Version, Phase),
    /// The login cipher with a shard's own keys, on either connection.
    Own([u32; 2], Stepping),
    Blowfish,
    BlowfishUnderTwofish,
    Twofish,
}

impl Scheme {
    /// That of a stock client's game connection. `None` stands for the newest version.
    pub(crate) fn of_game(version: Option<Version>) -> Self {
        match version {
            Some(version) if version < BLOWFISH => Self::Stock(version, Phase::GAME),
            Some(version) if version < BLOWFISH_UNDER_TWOFISH => Self::Blowfish,
            Some(version) if version < TWOFISH => Self::BlowfishUnderTwofish,
            _ => Self::Twofish,
        }
    }

    pub(crate) fn is_of_game(self) -> bool {
        !matches!(self, Self::Stock(_, Phase::LOGIN) | Self::Own(..))
    }

    /// The version that keys it, or else the last one that has it, unless that is the newest.
    pub(crate) fn version(self) -> Option<Version> {
        match self {
            Self::Stock(version, _) => Some(version),
            Self::Blowfish => Some(Version::new(2, 0, 0, 0)),
            Self::BlowfishUnderTwofish => Some(Version::new(2, 0, 3, 0)),
            Self::Own(..) | Self::Twofish => None,
        }
    }

    /// Its stepping, if it is the login cipher.
    pub(crate) fn stepping(self) -> Option<Stepping> {
        match self {
            Self::Stock(version, _) => Some(Stepping::of(version)),
            Self::Own(_, stepping) => Some(stepping),
            Self::Blowfish | Self::BlowfishUnderTwofish | Self::Twofish => None,
        }
    }

    /// The cipher of one direction, if that has one.
    pub(crate) fn cipher(self, seed: u32, direction: Direction) -> Option<AnyCipher> {
        match (self, direction) {
            (_, ToServer) => Some(self.client_cipher(seed)),
            (Self::Twofish, ToClient) => Some(Cipher::game(seed, ToClient).into()),
            (_, ToClient) => None,
        }
    }

    pub(crate) fn client_cipher(self, seed: u32) -> AnyCipher {
        match self {
            Self::Stock(version, _) => Cipher::login(seed, version).into(),
            Self::Own(keys, stepping) => Cipher::login_with_stepping(seed, keys, stepping).into(),
            Self::Blowfish => OldGameCipher::blowfish().into(),
            Self::BlowfishUnderTwofish => OldGameCipher::blowfish_under_twofish(seed).into(),
            Self::Twofish => Cipher::game(seed, ToServer).into(),
        }
    }

    /// As [`cipher`](Self::cipher), from the game login on, for a client that stays on its login
    /// connection. `login` is that connection's cipher, as far as it has come.
    pub(crate) fn cipher_after_relay(
        self,
        login: &Cipher,
        relay_key: u32,
        direction: Direction,
    ) -> Option<AnyCipher> {
        let (Self::Twofish, Keys::Login(keys)) = (self, &login.0) else {
            return self.cipher(relay_key, direction);
        };
        let game = Cipher::game(keys.seed_after_relay(relay_key), direction);
        Some(match direction {
            ToServer => AnyCipher::over_login(game, login.clone()),
            ToClient => game.into(),
        })
    }

    pub(crate) fn notice(self) -> Enciphered {
        let version = self.version().map(|version| version.to_string());
        match self {
            Self::Stock(_, phase) => Enciphered { phase, version },
            Self::Own(_, stepping) => {
                let named = OWN_STEPPINGS.iter().find(|(own, _)| *own == stepping);
                Enciphered { phase: Phase::LOGIN, version: named.map(|&(_, name)| name.into()) }
            }
            Self::Blowfish | Self::BlowfishUnderTwofish | Self::Twofish => {
                Enciphered { phase: Phase::GAME, version }
            }
        }
    }

    pub(crate) fn from_notice(notice: &Enciphered, own_keys: Option<[u32; 2]>) -> Result<Self> {
        let own = |stepping: Stepping, reason: &str| {
            own_keys.map(|keys| Self::Own(keys, stepping)).ok_or_else(|| Error::invalid(reason))
        };
        let scheme = match (notice.phase, notice.version.as_deref()) {
            (Phase::GAME, text) => text.map(version::parse).transpose().map(Self::of_game),
            (Phase::LOGIN, None) => {
                own(Stepping::C, "is missing, and so is the option `login-keys`")
            }
            (Phase::LOGIN, Some(text)) => match OWN_STEPPINGS.iter().find(|it| it.1 == text) {
                Some(&(stepping, _)) => own(stepping, "needs the option `login-keys`"),
                None => version::parse(text).map(|version| Self::Stock(version, Phase::LOGIN)),
            },
            (phase, _) => {
                return Err(
                    Error::out_of_range(phase, "0 is login and 1 is game").in_field("phase")
                );
            }
        };
        scheme.map_err(|error| error.in_field("version"))
    }
}
