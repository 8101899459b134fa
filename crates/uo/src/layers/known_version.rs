//! What a connection knows of its client's version, and how it comes to know more.

use std::fmt;

use gamewire_core::{Context, Direction, Version};

use crate::cipher::Scheme;
use crate::layers::key_exchange;
use crate::packet::LoginSeed;
use crate::{ClientPacket, Opening, version};

pub(crate) const FEATURES_ID: u8 = 0xb9;
pub(crate) const CHARACTER_LIST_ID: u8 = 0xa9;

/// What servers take a client for that has not stated its version.
const OLD: Version = Version::new(5, 0, 9, 0);

/// The first version with all the layouts of the newest.
pub(crate) const NEWEST: Version = version::LOGIN_DELAY;

/// One version for each set of lengths and layouts that is in common use, the newest first.
const CANDIDATES: [Version; 5] =
    [NEWEST, version::CITY_PLACES, version::STYGIAN_ABYSS, version::CONTAINER_GRID, OLD];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum KnownVersion {
    #[default]
    Unknown,
    /// Unknown, and the connection has opened with a seed of four bytes.
    AfterShortSeed,
    /// One whose layouts suit the traffic so far.
    Assumed(Version),
    /// The client's word.
    Stated(Version),
    /// The user's word, which nothing replaces.
    Given(Version),
}

impl KnownVersion {
    /// The version whose layouts are in force, unless they are the newest for want of better.
    #[inline]
    pub(crate) fn in_force(self) -> Option<Version> {
        match self {
            Self::Unknown | Self::AfterShortSeed => None,
            Self::Assumed(version) | Self::Stated(version) | Self::Given(version) => Some(version),
        }
    }

    /// The version, if somebody has said what it is.
    pub(crate) fn certain(self) -> Option<Version> {
        self.in_force().filter(|_| !matches!(self, Self::Assumed(_)))
    }

    #[inline]
    pub(crate) fn context(self, direction: Direction) -> Context {
        let context = Context::new(direction);
        self.in_force().map_or(context, |version| context.with_version(version))
    }

    /// The others that are worth trying, unless it is certain.
    pub(crate) fn alternatives(self) -> impl Iterator<Item = Self> {
        CANDIDATES.into_iter().filter(move |_| self.certain().is_none()).map(Self::Assumed)
    }

    /// Says where it comes from, and how to settle it if it is not certain.
    pub(crate) fn with_remedy(self) -> String {
        let remedy = if self.certain().is_some() {
            ""
        } else {
            "; the option `client-version` settles that"
        };
        format!("client version: {self}{remedy}")
    }

    /// Assumes the version that keys the login cipher, where only the patch may differ from the
    /// client's, or else one that has this cipher.
    pub(crate) fn learn_from_cipher(&mut self, scheme: Scheme) {
        let known = if scheme.stepping().is_some() { self.certain() } else { self.in_force() };
        if let (Some(version), None) = (scheme.version(), known) {
            *self = Self::Assumed(version);
        }
    }

    pub(crate) fn learn_from_opening(&mut self, opening: &Opening) {
        match opening {
            Opening::LoginSeed(seed) => self.state(seed.version()),
            Opening::Seed(_) if *self == Self::Unknown => *self = Self::AfterShortSeed,
            Opening::Seed(_) => {}
        }
    }

    #[inline]
    pub(crate) fn learn(&mut self, packet: &ClientPacket) {
        match packet {
            ClientPacket::LoginSeed(seed) => self.state(LoginSeed::version(seed)),
            ClientPacket::ClientVersion(said) => self.state(version::parse(&said.version).ok()),
            ClientPacket::AccountLogin(_) if *self == Self::AfterShortSeed => {
                *self = Self::Assumed(OLD);
            }
            // Kingdom Reborn has a short seed too, but is no old client.
            _ if *self == Self::AfterShortSeed
                && packet.id() == u32::from(key_exchange::CLIENTS_ID) =>
            {
                *self = Self::Unknown;
            }
            _ => {}
        }
    }

    /// Assumes a version that suits the form of a whole character list, unless one is certain.
    pub(crate) fn learn_from_character_list(&mut self, packet: &[u8]) {
        let has_places = self.context(Direction::ToClient).since(version::CITY_PLACES);
        match cities_have_places(packet) {
            _ if self.certain().is_some() => {}
            Some(true) if !has_places => *self = Self::Assumed(NEWEST),
            Some(false) if has_places => *self = Self::Assumed(version::HIGH_SEAS),
            _ => {}
        }
    }

    fn state(&mut self, version: Option<Version>) {
        if let Some(version) = version
            && !matches!(self, Self::Given(_))
        {
            *self = Self::Stated(version);
        }
    }
}

/// Says where the version in force comes from.
impl fmt::Display for KnownVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown | Self::AfterShortSeed => write!(f, "the newest is assumed"),
            Self::Assumed(version) => write!(f, "{version} is assumed"),
            Self::Stated(version) => write!(f, "the client states {version}"),
            Self::Given(version) => write!(f, "{version} is given"),
        }
    }
}

/// Whether a character list has room for cities of 89 bytes, and not just of 63.
fn cities_have_places(packet: &[u8]) -> Option<bool> {
    let (&slots, rest) = packet.get(3..)?.split_first()?;
    let (&cities, rest) = rest.get(usize::from(slots) * 60..)?.split_first()?;
    (cities > 0).then(|| rest.len() >= usize::from(cities) * 89)
}

/// The version that the start of a game server's plain stream suggests, or `None` if it takes more
/// bytes to tell. The stream starts with the features, in 3 bytes or in 5, and the character list
/// follows. `ends_block` tells whether a Huffman block ended after so many bytes.
pub(crate) fn guess_from_features(
    plain: &[u8],
    ends_block: impl Fn(usize) -> bool,
) -> Option<Version> {
    let lists_at = |at: usize| Some(*plain.get(at)? == CHARACTER_LIST_ID);
    // Byte 1 is always 0 in the long form, since its top eight flags are unused.
    if ends_block(3) && *plain.get(1)? != 0 {
        return Some(OLD);
    }
    let is_old = match (lists_at(3)?, ends_block(3)) {
        (true, true) => true,
        (false, false) => false,
        (false, true) => !lists_at(5)?,
        // If these are the short features, byte 4 is the high byte of the list's length, and so is
        // small.
        (true, false) => !ends_block(5) && (!lists_at(5)? || plain[4] < 0x10),
    };
    Some(if is_old { OLD } else { NEWEST })
}
