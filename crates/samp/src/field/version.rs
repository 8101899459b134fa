use std::fmt;
use std::str::FromStr;

use gamewire_core::{Context, Error, Result, Version};

/// A line of clients that share their layouts. A [`Context`] with no version stands for 0.3.7.
///
/// ```
/// use gamewire_samp::rpc::server::SetPlayerSkin;
/// use gamewire_samp::{ClientVersion, Context, Direction, Message};
///
/// let context = Context::new(Direction::ToClient).with_version(ClientVersion::V03Dl);
/// let skin = SetPlayerSkin { skin: 7, custom_skin: Some(20001), ..Default::default() };
/// assert_eq!(skin.encode(context)?.len(), 10);
/// assert!(skin.encode(Direction::ToClient).is_err());
/// # Ok::<(), gamewire_samp::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ClientVersion {
    /// 0.3.7, in any of its revisions.
    #[default]
    V037,
    /// 0.3.DL, which downloads custom models.
    V03Dl,
}

impl ClientVersion {
    /// The line of a client that joins with this number. One that is not known counts as 0.3.7.
    pub const fn from_network_version(number: u32) -> Self {
        if number == Self::V03Dl.network_version() { Self::V03Dl } else { Self::V037 }
    }

    /// The number that its clients join with.
    pub const fn network_version(self) -> u32 {
        match self {
            Self::V037 => 4057,
            Self::V03Dl => 4062,
        }
    }

    const fn name(self) -> &'static str {
        match self {
            Self::V037 => "0.3.7",
            Self::V03Dl => "0.3.DL",
        }
    }
}

/// 0.3.DL came out of the trials for 0.3.8, and has that number.
impl From<ClientVersion> for Version {
    #[inline]
    fn from(version: ClientVersion) -> Self {
        match version {
            ClientVersion::V037 => Self::new(0, 3, 7, 0),
            ClientVersion::V03Dl => Self::new(0, 3, 8, 0),
        }
    }
}

impl fmt::Display for ClientVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for ClientVersion {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let known = [Self::V037, Self::V03Dl];
        (known.into_iter().find(|version| version.name().eq_ignore_ascii_case(name)))
            .ok_or_else(|| Error::invalid("needs 0.3.7 or 0.3.DL"))
    }
}

/// Whether messages have the fields that 0.3.DL added.
#[inline]
pub(crate) fn is_dl(context: &Context) -> bool {
    context.version() == Some(ClientVersion::V03Dl.into())
}
