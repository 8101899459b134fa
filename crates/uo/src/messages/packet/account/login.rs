//! From the seed to the choice of a server.

use std::net::Ipv4Addr;

use gamewire_core::codec::form::{NetworkOrder, Reversed, Wide};
use gamewire_core::{ByteArray, Context, Version, message};

use crate::field::{Bool, DenialReason, Facing, Features, Graphic, PopupReason, Serial, Str, StrZ};
use crate::version;

/// Opens a login connection and states the client's version, from 6.0.5.0 on.
#[message(big, trailing)]
#[doc(alias = "LoginServerSeed")]
pub struct LoginSeed {
    /// Keys the login cipher.
    #[wire(volatile, personal = Address)]
    pub seed: u32,
    /// The first number of the version.
    pub major: u32,
    /// The second.
    pub minor: u32,
    /// The third.
    pub revision: u32,
    /// The fourth.
    pub patch: u32,
}

impl LoginSeed {
    /// The seed of a client of this version.
    pub fn new(seed: u32, version: Version) -> Self {
        let [major, minor, revision, patch] = version.numbers().map(u32::from);
        Self { seed, major, minor, revision, patch, ..Self::default() }
    }

    /// The version that it states, unless one of the numbers is beyond all reason.
    pub fn version(&self) -> Option<Version> {
        let [major, minor, revision, patch] =
            [self.major, self.minor, self.revision, self.patch].map(|it| it.try_into().ok());
        Some(Version::new(major?, minor?, revision?, patch?))
    }
}

/// Logs in to the login server.
#[message(big, trailing)]
pub struct AccountLogin {
    /// The account's name.
    #[wire(personal = Account)]
    pub account: Str<30>,
    /// The password, in clear.
    #[wire(secret)]
    pub password: Str<30>,
    /// A number from the client's configuration. Emulators ignore it.
    pub next_login_key: u8,
}

/// Refuses a login, and ends the connection.
#[message(big, trailing)]
#[doc(alias = "AccountLoginRej")]
pub struct LoginDenied {
    /// Why.
    pub reason: DenialReason,
}

/// Accepts a login, and offers game servers.
#[message(big, trailing)]
#[doc(alias = "AccountLoginAck")]
pub struct ServerList {
    /// 0x5d from RunUO and 0xff from Sphere.
    #[wire(default = 0x5d)]
    pub flags: u8,
    /// The choices.
    #[wire(count = u16)]
    pub servers: Vec<ListedServer>,
}

/// One game server of a [`ServerList`].
#[message(big)]
pub struct ListedServer {
    /// What [`SelectServer`] answers with. Sphere counts from 1.
    pub index: u16,
    /// The name in the list.
    #[wire(personal = Name)]
    pub name: Str<32>,
    /// Its load.
    pub percent_full: u8,
    /// Its offset from UTC, in hours.
    pub timezone: i8,
    /// Where the client sends pings. It connects where [`ServerRelay`] says.
    #[wire(with = Reversed, personal = Address)]
    pub address: Ipv4Addr,
}

/// Picks a game server.
#[message(big, trailing)]
#[doc(alias = "PlayServer")]
pub struct SelectServer {
    /// The `index` of an entry of the [`ServerList`].
    pub index: u16,
}

/// Sends the client on to the game server.
#[message(big, trailing)]
#[doc(alias = "PlayServerAck")]
pub struct ServerRelay {
    /// Where to connect. It is often wrong behind NAT or a proxy.
    #[wire(with = NetworkOrder, personal = Address)]
    pub address: Ipv4Addr,
    /// The game server's TCP port.
    pub port: u16,
    /// The ticket that opens the game connection.
    #[wire(secret, volatile)]
    pub key: u32,
}

/// Logs in to the game server. All that the server sends from here on is compressed.
#[message(big, trailing)]
pub struct GameLogin {
    /// The ticket from [`ServerRelay`].
    #[wire(secret, volatile)]
    pub key: u32,
    /// The account's name.
    #[wire(personal = Account)]
    pub account: Str<30>,
    /// The password, in clear.
    #[wire(secret)]
    pub password: Str<30>,
}

/// Unlocks expansions in the client.
#[message(big, trailing, fit = Self::drop_later_flags)]
pub struct SupportedFeatures {
    /// What is unlocked. Only 16 bits are sent before 6.0.14.2.
    #[wire(with = Wide(if context.since(version::LONG_FEATURES) { 32 } else { 16 }))]
    pub flags: Features,
}

impl SupportedFeatures {
    fn drop_later_flags(&mut self, context: &Context) {
        if !context.since(version::LONG_FEATURES) {
            self.flags.0 &= u32::from(u16::MAX);
        }
    }
}

/// Asks for [`ClientVersion`].
#[message(big, trailing)]
#[doc(alias = "ClientVersionReq")]
pub struct ClientVersionRequest {}

/// States the client's version.
#[message(big, trailing)]
pub struct ClientVersion {
    /// Such as `7.0.50.0` or `4.0.11c`.
    ///
    /// [`version::parse`] reads it.
    pub version: StrZ,
}

/// Puts the player's character into the world.
///
/// Edition 2 decodes it as [`RevisedLoginConfirm`](crate::packet::RevisedLoginConfirm).
#[message(big, trailing)]
pub struct LoginConfirm {
    /// The player's character.
    pub serial: Serial,
    /// Not known.
    pub unknown_1: u32,
    /// Its shape, from the client's animations.
    pub body: Graphic,
    /// The tile from the west.
    pub x: u16,
    /// The tile from the north.
    pub y: u16,
    /// The height.
    pub z: i16,
    /// The way that it faces.
    pub direction: Facing,
    /// Not known.
    pub unknown_2: ByteArray<9>,
    /// The map's width in tiles.
    pub map_width: u16,
    /// Its height.
    pub map_height: u16,
    /// Not known.
    pub unknown_3: ByteArray<6>,
}

/// Ends the first description of the world, so that play can begin.
#[message(big, trailing)]
pub struct LoginComplete {}

/// Shows one of the client's own notices about logging in.
#[message(big, trailing)]
pub struct PopupMessage {
    /// Which notice.
    pub reason: PopupReason,
}

/// Keeps the connection alive. The server echoes it.
#[message(big, trailing)]
#[doc(alias = "PingReq")]
pub struct Ping {
    /// Matches the echo to the request.
    #[wire(volatile)]
    pub sequence: u8,
}

/// Says that the client has gone back to its main menu.
#[message(big, trailing)]
pub struct Disconnect {
    /// Not known.
    #[wire(default = u32::MAX)]
    pub unknown_1: u32,
}

/// Asks to leave the world, or answers that.
#[message(big, trailing)]
#[doc(alias = "LogoutReq")]
pub struct Logout {
    /// Set in the server's answer.
    pub acknowledged: Bool,
}
