//! What a message's bytes do not carry, but its layout depends on.

use std::fmt;
use std::str::FromStr;

use crate::{CodePage, Edition, Error};

/// Which way a message travels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// From a client to a server.
    #[doc(alias = "c2s")]
    ToServer,
    /// From a server to a client.
    #[doc(alias = "s2c")]
    ToClient,
}

impl Direction {
    /// Both directions, in the order of [`index`](Self::index).
    pub const BOTH: [Self; 2] = [Self::ToServer, Self::ToClient];

    /// The way that an answer travels.
    #[must_use]
    pub const fn reversed(self) -> Self {
        match self {
            Self::ToServer => Self::ToClient,
            Self::ToClient => Self::ToServer,
        }
    }

    /// 0 or 1, for state that is kept in an array with an entry for each direction.
    pub const fn index(self) -> usize {
        self as usize
    }

    /// `c2s` or `s2c`, as records spell it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::ToServer => "c2s",
            Self::ToClient => "s2c",
        }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a direction's [`name`](Direction::name).
///
/// ```
/// # use gamewire_core::Direction;
/// assert_eq!("s2c".parse(), Ok(Direction::ToClient));
/// assert!("up".parse::<Direction>().is_err());
/// ```
impl FromStr for Direction {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let named = Self::BOTH.into_iter().find(|direction| direction.name() == name);
        named.ok_or_else(|| Error::invalid(format_args!("{name:?} is neither `c2s` nor `s2c`")))
    }
}

/// A client's version: four numbers, compared in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version([u16; 4]);

impl Version {
    /// The version `major.minor.revision.patch`.
    pub const fn new(major: u16, minor: u16, revision: u16, patch: u16) -> Self {
        Self([major, minor, revision, patch])
    }

    /// The four numbers, most significant first.
    pub const fn numbers(self) -> [u16; 4] {
        self.0
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [major, minor, revision, patch] = self.0;
        write!(f, "{major}.{minor}.{revision}.{patch}")
    }
}

/// The direction, client version, code page and edition that a message is read or written under.
///
/// Wherever a context is asked for, a bare [`Direction`] will do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
// It is copied for each message, which goes fastest in whole words.
#[repr(align(8))]
pub struct Context {
    direction: Direction,
    version: Option<Version>,
    code_page: CodePage,
    edition: Edition,
}

const _: () = assert!(size_of::<Context>() <= 24);

impl Context {
    /// For layouts that depend on no context, such as most framing.
    pub const ANY: Self = Self::new(Direction::ToServer);

    /// A context of edition 1, with no known client version and text in Windows-1252.
    pub const fn new(direction: Direction) -> Self {
        Self { direction, version: None, code_page: CodePage::WINDOWS_1252, edition: Edition::V1 }
    }

    /// The same context, for a client of this version.
    #[must_use]
    pub fn with_version(self, version: impl Into<Version>) -> Self {
        Self { version: Some(version.into()), ..self }
    }

    /// The same context, with 8-bit text in this code page.
    #[must_use]
    pub const fn with_code_page(self, code_page: CodePage) -> Self {
        Self { code_page, ..self }
    }

    /// The same context, for messages that travel this way.
    #[must_use]
    pub const fn with_direction(self, direction: Direction) -> Self {
        Self { direction, ..self }
    }

    /// The same context, which decodes with the layouts of this edition.
    #[must_use]
    pub const fn with_edition(self, edition: Edition) -> Self {
        Self { edition, ..self }
    }

    /// The edition whose layouts decoding uses.
    pub const fn edition(&self) -> Edition {
        self.edition
    }

    /// Which way the message travels.
    pub const fn direction(&self) -> Direction {
        self.direction
    }

    /// Whether a client sends the message.
    pub const fn is_to_server(&self) -> bool {
        matches!(self.direction, Direction::ToServer)
    }

    /// The client's version, if it is known.
    pub const fn version(&self) -> Option<Version> {
        self.version
    }

    /// Whether the client is at least this new. A client of unknown version counts as the newest.
    #[inline]
    pub fn since(&self, version: impl Into<Version>) -> bool {
        self.version.is_none_or(|own| own >= version.into())
    }

    /// The code page of 8-bit text.
    pub const fn code_page(&self) -> CodePage {
        self.code_page
    }
}

impl From<Direction> for Context {
    #[inline]
    fn from(direction: Direction) -> Self {
        Self::new(direction)
    }
}

impl From<&Context> for Context {
    #[inline]
    fn from(context: &Context) -> Self {
        *context
    }
}
