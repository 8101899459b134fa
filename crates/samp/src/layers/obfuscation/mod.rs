//! What hides a UDP payload: a checksum byte, and then the bytes in disguise.
//!
//! ```
//! use gamewire_samp::Obfuscation;
//!
//! let obfuscation = Obfuscation::Client { server_port: 7777 };
//! assert_eq!(obfuscation.reveal(&[0x08, 0x1e, 0x77, 0xda])?, [0x18, 0x69, 0x69]);
//! assert_eq!(obfuscation.hide(&[0x18, 0x69, 0x69]), [0x08, 0x1e, 0x77, 0xda]);
//! # Ok::<(), gamewire_samp::Error>(())
//! ```

mod table;

use std::fmt;

use gamewire_core::__private::Secret;
use gamewire_core::{Error, Result};

use self::table::{PLAIN, SCRAMBLED};

/// The bits that a checksum can have.
const CHECKSUM_BITS: u8 = 0xaa;

/// One of the two disguises. [Queries](crate::query) wear neither.
#[derive(Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obfuscation {
    /// The scrambling of all that a client sends. It has no secret.
    Client {
        /// The port that the client dialled. Only its low byte counts.
        server_port: u16,
    },
    /// The mask that open.mp can lay over what it sends to a client with its mod.
    OmpMask {
        /// The key from [`OmpKey`](crate::offline::OmpKey).
        key: u32,
    },
}

impl Obfuscation {
    /// The UDP payload for a plain datagram or offline message.
    pub fn hide(self, plain: &[u8]) -> Vec<u8> {
        let mut payload = Vec::with_capacity(plain.len() + 1);
        self.hide_into(plain, &mut payload);
        payload
    }

    /// Appends what [`hide`](Self::hide) gives to `out`.
    pub fn hide_into(self, plain: &[u8], out: &mut Vec<u8>) {
        out.push(checksum(plain));
        let start = out.len();
        out.resize(start + plain.len(), 0);
        let (pattern, hidden) = (self.pattern(), &mut out[start..]);
        match self {
            Self::Client { .. } => {
                convert(plain, hidden, pattern, |byte, key| SCRAMBLED[usize::from(byte)] ^ key);
            }
            Self::OmpMask { .. } => convert(plain, hidden, pattern, |byte, key| byte ^ key),
        }
    }

    /// The plain bytes of a UDP payload.
    ///
    /// # Errors
    ///
    /// If the checksum is missing or wrong, as it mostly is under another port or key.
    pub fn reveal(self, payload: &[u8]) -> Result<Vec<u8>> {
        self.with_revealed(payload, <[u8]>::to_vec)
    }

    /// Lends what [`reveal`](Self::reveal) gives to `read`. Up to the largest MTU it allocates
    /// nothing.
    ///
    /// # Errors
    ///
    /// As for [`reveal`](Self::reveal).
    #[inline]
    pub fn with_revealed<T>(self, payload: &[u8], read: impl FnOnce(&[u8]) -> T) -> Result<T> {
        let Some((&stated, hidden)) = payload.split_first() else {
            return Err(at_checksum(Error::truncated(8, 0)));
        };
        // There are three sizes of buffer, since zeroing the largest takes as long as unscrambling
        // a usual datagram.
        let (mut usual, mut large, mut oversized);
        let plain = match hidden.len() {
            length @ ..=128 => {
                usual = [0; 128];
                &mut usual[..length]
            }
            length @ ..=1500 => {
                large = [0; 1500];
                &mut large[..length]
            }
            length => {
                oversized = vec![0; length];
                &mut oversized[..]
            }
        };
        let actual = self.reveal_into(hidden, plain);
        if actual == stated { Ok(read(plain)) } else { Err(self.mismatch(stated, actual)) }
    }

    /// Whether a payload starts with a byte that can be a checksum.
    pub(crate) fn may_hide(payload: &[u8]) -> bool {
        payload.first().is_some_and(|first| first & !CHECKSUM_BITS == 0)
    }

    /// Gives the checksum of `plain`.
    fn reveal_into(self, hidden: &[u8], plain: &mut [u8]) -> u8 {
        let pattern = self.pattern();
        match self {
            Self::Client { .. } => {
                convert(hidden, plain, pattern, |byte, key| PLAIN[usize::from(byte ^ key)]);
            }
            Self::OmpMask { .. } => convert(hidden, plain, pattern, |byte, key| byte ^ key),
        }
        checksum(plain)
    }

    /// What each four bytes on the wire are combined with.
    #[inline(always)]
    fn pattern(self) -> [u8; 4] {
        match self {
            Self::Client { server_port } => {
                let key = server_port as u8 ^ 0xcc;
                [0, key, 0, key]
            }
            Self::OmpMask { key } => key.to_le_bytes(),
        }
    }

    #[cold]
    fn mismatch(self, stated: u8, actual: u8) -> Error {
        let under = match self {
            Self::Client { server_port } => format!("for server port {server_port}"),
            Self::OmpMask { .. } => "under open.mp's mask".to_owned(),
        };
        let reason = format_args!("is {stated:#04x}, but the bytes give {actual:#04x} {under}");
        at_checksum(Error::invalid(reason))
    }
}

impl fmt::Debug for Obfuscation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Client { server_port } => {
                f.debug_struct("Client").field("server_port", server_port).finish()
            }
            Self::OmpMask { key } => f.debug_struct("OmpMask").field("key", &Secret(key)).finish(),
        }
    }
}

#[inline(always)]
fn convert(from: &[u8], to: &mut [u8], pattern: [u8; 4], each: impl Fn(u8, u8) -> u8) {
    let ((from, from_rest), (to, to_rest)) = (from.as_chunks::<4>(), to.as_chunks_mut::<4>());
    for (from, to) in from.iter().zip(to) {
        *to = std::array::from_fn(|index| each(from[index], pattern[index]));
    }
    for ((&from, to), key) in from_rest.iter().zip(to_rest).zip(pattern) {
        *to = each(from, key);
    }
}

#[inline(always)]
fn checksum(plain: &[u8]) -> u8 {
    plain.iter().fold(0, |sum, byte| sum ^ byte) & CHECKSUM_BITS
}

fn at_checksum(error: Error) -> Error {
    error.at(0).in_field("checksum").in_message("obfuscation")
}
