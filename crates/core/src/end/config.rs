//! The settings that the ends of the UDP games share.

use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher, RandomState};
use std::time::Duration;

use siphasher::sip::SipHasher24;

use crate::inspect::MASK;
use crate::{CodePage, Context, Direction, Edition};

/// The limits and settings of a UDP game's server or end. The defaults suit a public port.
///
/// ```
/// let mut config = gamewire_core::end::Config::default();
/// config.peers = 50;
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Config {
    /// The most connections of a server, half-open ones included. The default is 1,024.
    pub peers: usize,
    /// The most connections that have not both proved their address and been let in. A further
    /// client gets no answer, and tries again. The default is 128.
    pub half_open: usize,
    /// The most of those from one IPv4 address or IPv6 /64. The default is 16.
    pub half_open_per_host: usize,
    /// The bytes that may wait to be sent on one connection before it is
    /// [full](super::SendError::Full). The default is 256 KiB.
    pub backlog_bytes: usize,
    /// How long a peer may fail to answer. The default, `None`, is the game's own time.
    pub timeout: Option<Duration>,
    /// Which messages are typed. The default is edition 2.
    pub edition: Edition,
    /// The code page of 8-bit text. The default is Windows-1252.
    pub code_page: CodePage,
    /// What cookies and signatures are derived from. The default is drawn at random.
    pub key: AddressKey,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            peers: 1024,
            half_open: 128,
            half_open_per_host: 16,
            backlog_bytes: 256 << 10,
            timeout: None,
            edition: Edition::V2,
            code_page: CodePage::default(),
            key: AddressKey::random(),
        }
    }
}

impl Config {
    /// What messages that travel this way are read and written under.
    pub fn context(&self, direction: Direction) -> Context {
        Context::new(direction).with_edition(self.edition).with_code_page(self.code_page)
    }
}

/// The secret from which an end derives the numbers that a peer has to echo. Whoever forges an
/// address never sees them, and so gets no further.
///
/// A fixed key makes a test repeatable. On a public port, use a [random](Self::random) one.
#[derive(Clone, Copy)]
pub struct AddressKey(SipHasher24);

impl AddressKey {
    /// A key from the operating system's randomness.
    pub fn random() -> Self {
        let random = RandomState::new();
        Self(SipHasher24::new_with_keys(random.hash_one(0), random.hash_one(1)))
    }

    /// A number that cannot be worked out from `value` without this key.
    pub fn derive(&self, value: impl Hash) -> u64 {
        let mut hasher = self.0;
        value.hash(&mut hasher);
        hasher.finish()
    }
}

impl From<[u8; 16]> for AddressKey {
    fn from(key: [u8; 16]) -> Self {
        Self(SipHasher24::new_with_key(&key))
    }
}

impl fmt::Debug for AddressKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "AddressKey({MASK})")
    }
}
