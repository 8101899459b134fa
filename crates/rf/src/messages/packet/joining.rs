//! Finding a server, joining it, and changing levels.

use gamewire_core::message;

use crate::extension::{
    GameInfoExtension, GameInfoRequestExtension, JoinAcceptExtension, JoinRequestExtension,
};
use crate::field::form::Extended;
use crate::field::{DenyReason, GameFlags, GameType, GameVersion, PlayerFlags, ServerFlags, Str};

/// Asks a server for its [`GameInfo`]. It needs no join, and is broadcast to find servers on a LAN.
#[message(little, trailing)]
pub struct GameInfoRequest {
    /// What a patched client adds.
    #[wire(with = Extended)]
    pub extension: Option<GameInfoRequestExtension>,
}

/// What a server browser shows of a server.
#[message(little, trailing)]
#[doc(alias = "rfServerInfo")]
pub struct GameInfo {
    /// The protocol that the server speaks.
    #[wire(default = GameVersion::V1_2)]
    pub version: GameVersion,
    /// What the server is called.
    #[wire(personal = Name)]
    pub name: Str,
    /// What is being played.
    #[wire(bits = 8)]
    pub game_type: GameType,
    /// The players who are on it.
    pub player_count: u8,
    /// The players that it has room for, at most 32 in the game.
    pub max_players: u8,
    /// The level's title, not its file.
    pub level_name: Str,
    /// The mod that a client needs, or nothing.
    pub mod_name: Str,
    /// How it is run.
    pub flags: ServerFlags,
    /// What a patched server adds.
    #[wire(with = Extended)]
    pub extension: Option<GameInfoExtension>,
}

/// Asks for a place on a server, which answers with [`JoinAccept`] or [`JoinDeny`].
#[message(little, trailing)]
#[doc(alias = "rfJoin")]
pub struct JoinRequest {
    /// The protocol that the client speaks.
    #[wire(default = GameVersion::V1_2)]
    pub version: GameVersion,
    /// What the player is called.
    #[wire(personal = Name)]
    pub name: Str,
    /// A row of the game's table of entities; 5 is the player's model.
    #[wire(default = 5)]
    pub entity_type: u32,
    /// The server's password, in clear.
    #[wire(secret)]
    pub password: Str,
    /// The bytes a second that the client's line can take.
    pub rate: u32,
    /// Two more archives, which only versions 1.0 and 1.1 describe.
    #[br(if(version <= GameVersion::V1_0))]
    #[wire(flatten)]
    pub old_archives: Option<OldArchives>,
    /// The CRC-32 of `tables.vpp`: 0x1AC2407E in 1.2, 0x92660DCD in 1.0.
    pub tables_checksum: u32,
    /// The bytes in `tables.vpp`: 0x13C000 in both.
    pub tables_size: u32,
    /// The CRC-32 of the mod's archive, or 0.
    pub mod_checksum: u32,
    /// The bytes in the mod's archive, or 0.
    pub mod_size: u32,
    /// What a patched client adds.
    #[wire(with = Extended)]
    pub extension: Option<JoinRequestExtension>,
}

/// The archives that a [`JoinRequest`] of version 1.0 or 1.1 describes besides the others.
#[message(little)]
pub struct OldArchives {
    /// The CRC-32 of `meshes.vpp`.
    pub meshes_checksum: u32,
    /// The bytes in `meshes.vpp`.
    pub meshes_size: u32,
    /// The CRC-32 of `motions.vpp`.
    pub motions_checksum: u32,
    /// The bytes in `motions.vpp`.
    pub motions_size: u32,
}

/// Lets a client in, which then opens the reliable channel.
#[message(little, trailing)]
#[doc(alias = "rfJoinSuccess")]
pub struct JoinAccept {
    /// The level's `.rfl` file.
    pub level_filename: Str,
    /// The CRC-32 of that file, started from 0 and not inverted.
    pub level_checksum: u32,
    /// What is being played.
    pub game_type: GameType,
    /// The server's rules.
    pub game_flags: GameFlags,
    /// Seconds since the level began.
    #[wire(volatile)]
    pub level_time: f32,
    /// Seconds after which it ends.
    pub time_limit: f32,
    /// The id that the new player gets.
    pub player_id: u8,
    /// The new player's standing.
    pub player_flags: PlayerFlags,
    /// What a patched server adds.
    #[wire(with = Extended)]
    pub extension: Option<JoinAcceptExtension>,
}

/// Turns a client away.
#[message(little, trailing)]
#[doc(alias = "rfJoinFailed")]
pub struct JoinDeny {
    /// Why.
    pub reason: DenyReason,
}

/// The client has loaded a level, and asks for the state of the world in it.
#[message(little, trailing)]
#[doc(alias = "rfHaveLevel")]
pub struct StateInfoRequest {
    /// The level's `.rfl` file.
    pub level_filename: Str,
}

/// The server has sent all the state of the world.
#[message(little, trailing)]
pub struct StateInfoDone {}

/// The client is ready to play, after joining or on leaving the menu.
#[message(little, trailing)]
#[doc(alias = "rfBackInGame")]
pub struct ClientInGame {
    /// The sender.
    pub player_id: u8,
}

/// The level is over, and the scoreboard shows until the next.
#[message(little, trailing)]
#[doc(alias = "RF_MAP_END")]
pub struct EnterLimbo {}

/// Names the next level, which the client loads.
#[message(little, trailing)]
#[doc(alias = "rfMapChange")]
pub struct LeaveLimbo {
    /// The level's `.rfl` file.
    pub level_filename: Str,
    /// The CRC-32 of that file, started from 0 and not inverted.
    pub level_checksum: u32,
}

/// The server is shutting down.
#[message(little, trailing)]
#[doc(alias = "RF_SERVER_STOP")]
pub struct EndGame {}
