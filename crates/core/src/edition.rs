//! Editions: how gamewire learns layouts without changing what a program already gets.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// A set of layouts. It decides which variants and records come out of decoding.
///
/// A message with no layout is its union's catch-all, and programs match on that. So a layout that
/// is learnt later belongs to a later edition, which a program has to ask for. Encoding takes both
/// forms under any edition.
///
/// ```
/// use gamewire_core::{Bytes, Context, Direction, Edition, Message, message};
///
/// #[message(Lsb0, id_bits = 8)]
/// enum Packet {
///     #[wire(since = 2)]
///     Ping(Ping) = 1,
///     Unknown(Unknown) = _,
/// }
/// # #[message(Lsb0)]
/// # struct Ping { index: u8 }
/// # #[message(Lsb0)]
/// # struct Unknown { #[wire(id)] id: u8, body: Bytes }
///
/// let opaque = Packet::decode(&[1, 5], Direction::ToServer)?;
/// assert!(matches!(opaque, Packet::Unknown(_)));
///
/// let context = Context::new(Direction::ToServer).with_edition(Edition::V2);
/// assert_eq!(Packet::decode(&[1, 5], context)?, Packet::Ping(Ping { index: 5 }));
/// assert_eq!(opaque.upgrade(context)?, Packet::Ping(Ping { index: 5 }));
/// # Ok::<(), gamewire_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Edition {
    /// The layouts of the first release.
    #[default]
    V1 = 1,
    /// Adds the layouts of the second release.
    V2 = 2,
}

impl Edition {
    /// The newest edition of this release. A program that matches on a catch-all should name an
    /// edition instead, as this one changes with upgrades.
    pub const LATEST: Self = Self::V2;

    /// Every edition, the oldest first.
    pub const ALL: &'static [Self] = &[Self::V1, Self::V2];

    /// Its number, as records have it.
    #[inline]
    pub const fn number(self) -> u8 {
        self as u8
    }

    /// The edition with this number, if this release has it.
    pub fn from_number(number: u8) -> Option<Self> {
        Self::ALL.iter().copied().find(|edition| edition.number() == number)
    }
}

impl fmt::Display for Edition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

/// Reads an edition's number, or `latest`.
impl FromStr for Edition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let numbered = text.parse().ok().and_then(Self::from_number);
        numbered.or((text == "latest").then_some(Self::LATEST)).ok_or_else(|| {
            let latest = Self::LATEST;
            Error::invalid(format_args!(
                "{text:?} is no edition: there are 1 to {latest}, and `latest`"
            ))
        })
    }
}
