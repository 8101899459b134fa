use gamewire_core::{Context, Message, Result, message};

use crate::ClientPacket;
use crate::packet::LoginSeed;

pub(crate) const LOGIN_SEED_ID: u8 = 0xef;
pub(crate) const SEED_BYTES: usize = 4;
pub(crate) const LOGIN_SEED_BYTES: usize = 21;

/// Opens a game connection, or the login connection of an old client. It has no id.
#[message(big)]
pub struct Seed {
    /// The key from the relay or, on a login connection, often the client's address. It keys the ciphers.
    #[wire(secret, volatile)]
    pub seed: u32,
}

/// What a client sends first. It is never enciphered.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Opening {
    /// The form of four bytes.
    Seed(Seed),
    /// The form that states the client's version.
    LoginSeed(LoginSeed),
}

impl Opening {
    /// The number that keys the ciphers.
    pub fn seed(&self) -> u32 {
        match self {
            Self::Seed(Seed { seed }) | Self::LoginSeed(LoginSeed { seed, .. }) => *seed,
        }
    }

    /// The opening at the start of a client's stream and its length, or `None` if it takes more bytes
    /// to tell. A key can start with the long form's id, so `is_relay_key` is asked about it.
    pub(crate) fn read(
        stream: &[u8],
        is_relay_key: impl FnOnce(u32) -> bool,
    ) -> Option<(Self, usize)> {
        let seed = u32::from_be_bytes(*stream.first_chunk()?);
        let numbers = stream.get(1 + SEED_BYTES..).unwrap_or_default().iter().take(16);
        let has_large_number = numbers.enumerate().any(|(at, &byte)| at % 4 != 3 && byte != 0);
        if stream[0] != LOGIN_SEED_ID || has_large_number || is_relay_key(seed) {
            return Some((Seed { seed }.into(), SEED_BYTES));
        }
        let body = LoginSeed::decode(stream.get(1..LOGIN_SEED_BYTES)?, Context::ANY).ok()?;
        Some((body.into(), LOGIN_SEED_BYTES))
    }

    pub(crate) fn write(&self, out: &mut Vec<u8>) -> Result<()> {
        match self {
            Self::Seed(seed) => seed.encode_into(Context::ANY, out),
            Self::LoginSeed(seed) => {
                ClientPacket::from(seed.clone()).encode_into(Context::ANY, out)
            }
        }
    }
}

impl From<Seed> for Opening {
    fn from(seed: Seed) -> Self {
        Self::Seed(seed)
    }
}

impl From<LoginSeed> for Opening {
    fn from(seed: LoginSeed) -> Self {
        Self::LoginSeed(seed)
    }
}
