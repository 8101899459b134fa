//! Joining, choosing a character, the scoreboard and custom models.

use gamewire_core::codec::form::Wide;
use gamewire_core::{ByteArray, Bytes, Vec3, message};

use crate::field::form::FewerLeft;
use crate::field::version::is_dl;
use crate::field::{
    FileType, LagCompensation, MarkerMode, ModelType, QuitReason, RejectReason, Rgba, SpawnOutcome,
    Text8,
};

/// Admits the player, and gives the rules of the game mode.
#[message(Msb0, trailing)]
#[doc(alias = "RPC_InitGame")]
pub struct InitGame {
    /// Whether the names of districts are shown.
    pub zone_names: bool,
    /// Whether every skin walks as the story's hero does.
    pub cj_walk: bool,
    /// Whether weapons work indoors.
    pub interior_weapons: bool,
    /// Whether chat carries only as far as `chat_radius`.
    pub limit_chat_radius: bool,
    /// How far chat carries, in metres.
    pub chat_radius: f32,
    /// Whether stunts earn cash.
    pub stunt_bonus: bool,
    /// How far away names are drawn, in metres.
    pub name_tag_distance: f32,
    /// Whether the game's own doorways are switched off.
    pub disable_enter_exits: bool,
    /// Has to do with names behind walls. Implementations disagree on which value hides them.
    pub name_tag_line_of_sight: bool,
    /// Whether the script, not the game, starts engines and lights.
    pub manual_engine_and_lights: bool,
    /// How many characters the selection screen has.
    pub class_count: u32,
    /// The id that the player has from now on.
    pub player_id: u16,
    /// Whether names are drawn over players.
    pub show_name_tags: bool,
    /// Which players the radar shows.
    pub marker_mode: MarkerMode,
    /// 0 to 23.
    pub hour: u8,
    /// The game's number for the sky.
    pub weather: u8,
    /// 0.008 is usual.
    pub gravity: f32,
    /// Whether the server is set up for a local network.
    pub lan_mode: bool,
    /// The cash that a dying player drops.
    pub death_drop_money: i32,
    /// A setting that the game no longer uses.
    pub instagib: bool,
    /// Milliseconds between two syncs on foot.
    pub onfoot_rate: u32,
    /// Milliseconds between two syncs at the wheel.
    pub driver_rate: u32,
    /// Milliseconds between two syncs while shooting.
    pub firing_rate: u32,
    /// A factor on those rates.
    pub send_multiplier: u32,
    /// Whether hits are judged as the shooter saw them.
    pub lag_compensation: LagCompensation,
    /// The server's name.
    #[wire(personal = Name)]
    pub hostname: Text8,
    /// A byte for each model from 400 to 611, which is not zero if it is in use.
    pub vehicle_models: ByteArray<212>,
    /// 1 if team-mates cannot damage each other's vehicles.
    #[wire(tail)]
    pub vehicle_friendly_fire: Option<u32>,
}

/// Refuses a `client_join`.
#[message(Msb0, trailing)]
#[doc(alias = "RPC_ConnectionRejected")]
pub struct ConnectionRejected {
    /// Why.
    pub reason: RejectReason,
}

/// The game mode ends, and another `init_game` will follow.
#[message(Msb0, trailing)]
#[doc(alias = "RPC_GameModeRestart")]
pub struct GameModeRestart {}

/// Puts a player on the scoreboard.
#[message(Msb0, trailing)]
#[doc(alias = "RPC_ServerJoin")]
pub struct PlayerJoin {
    /// The player.
    pub player_id: u16,
    /// The colour of their name.
    pub colour: Rgba,
    /// 1 if a script plays them.
    pub npc: u8,
    /// What they are called.
    #[wire(personal = Name)]
    pub name: Text8,
}

/// Takes a player off the scoreboard.
#[message(Msb0, trailing)]
#[doc(alias = "RPC_ServerQuit")]
pub struct PlayerQuit {
    /// The player.
    pub player_id: u16,
    /// How they left.
    pub reason: QuitReason,
}

/// The scoreboard.
#[message(Msb0, trailing)]
#[doc(alias = "RPC_UpdateScoresPingsIPs")]
pub struct Scores {
    /// One row for each player.
    #[wire(until_end)]
    pub players: Vec<Score>,
}

/// One row of the scoreboard.
#[message(Msb0)]
pub struct Score {
    /// The player.
    pub player_id: u16,
    /// The points that the game mode gave them.
    pub score: i32,
    /// Their round trip, in milliseconds.
    #[wire(volatile)]
    pub ping: u32,
}

/// The server's network statistics.
#[message(Msb0, trailing)]
pub struct ServerStats {
    /// Their layout is not known.
    pub data: Bytes,
}

/// Asks for a checksum of some of the client's memory or files.
#[message(Msb0, trailing)]
#[doc(alias = "SendClientCheck")]
pub struct ClientCheck {
    /// The kind of check.
    pub check_type: u8,
    /// What to look at.
    pub address: u32,
    /// Where to start in it.
    pub offset: u16,
    /// How many bytes.
    pub size: u16,
}

/// Tells the server's clock.
#[message(Msb0, trailing)]
pub struct UpdateGameTime {
    /// Milliseconds on it.
    #[wire(volatile)]
    pub time: u32,
}

/// Shows a character on the selection screen.
#[message(Msb0, trailing)]
#[doc(alias = "RPC_RequestClass")]
pub struct RequestClassResponse {
    /// 1 if the player may choose it.
    pub selectable: u8,
    /// The character, and where it starts.
    #[wire(flatten)]
    pub spawn: SpawnInfo,
}

/// Sets how the player spawns next.
#[message(Msb0, trailing)]
pub struct SetSpawnInfo {
    /// The character, and where it starts.
    #[wire(flatten)]
    pub spawn: SpawnInfo,
}

/// How a player enters the world.
#[message(Msb0)]
pub struct SpawnInfo {
    /// The side, or 255 for none.
    pub team: u8,
    /// The game's number for the figure.
    pub skin: u32,
    /// A downloaded figure that replaces it, or 0 (0.3.DL only).
    #[wire(if(is_dl(&context)), means = "client_version == 0.3.DL")]
    pub custom_skin: Option<u32>,
    /// Not known.
    pub unknown_1: u8,
    /// Where they appear.
    pub position: Vec3,
    /// The heading, in degrees anticlockwise from north.
    pub angle: f32,
    /// What they carry. 0 or -1 is nothing.
    pub weapons: [i32; 3],
    /// The rounds for each of those.
    pub ammo: [i32; 3],
}

/// Allows or refuses a spawn, or orders one.
#[message(Msb0, trailing, verify)]
#[doc(alias = "RPC_RequestSpawn")]
pub struct RequestSpawnResponse {
    /// Whether `outcome` takes 8 bits, as some writers have it, and not 32.
    #[wire(hidden, with = FewerLeft(32))]
    pub is_one_byte: bool,
    /// The verdict.
    #[wire(with = Wide(if is_one_byte { 8 } else { 32 }))]
    pub outcome: SpawnOutcome,
}

/// Sends the player to the selection screen at their next death.
#[message(Msb0, trailing)]
pub struct ForceClassSelection {}

/// Announces a custom model (0.3.DL).
#[message(Msb0, trailing)]
pub struct ModelInfo {
    /// Its place among those announced.
    pub index: u32,
    /// How many there are.
    pub total: u32,
    /// What it is for.
    pub model_type: ModelType,
    /// The virtual world that it exists in, or -1 for all.
    pub world: i32,
    /// The game's model that it behaves like.
    pub base_id: i32,
    /// The id that it goes by.
    pub new_id: i32,
    /// The CRC of its geometry file.
    pub dff_checksum: u32,
    /// The CRC of its texture file.
    pub txd_checksum: u32,
    /// The bytes of its geometry file.
    pub dff_size: u32,
    /// The bytes of its texture file.
    pub txd_size: u32,
    /// The hour at which it appears.
    pub time_on: u8,
    /// The hour at which it vanishes.
    pub time_off: u8,
}

/// Tells where to download a custom model's file (0.3.DL).
#[message(Msb0, trailing)]
pub struct ModelUrl {
    /// Not known. open.mp writes 6.
    #[wire(default = 6)]
    pub unknown_1: u8,
    /// Geometry or textures.
    pub file_type: FileType,
    /// The file, as it was asked for.
    pub checksum: u32,
    /// Where it is.
    #[wire(personal = Address)]
    pub url: Text8,
}

/// The client may go on with the custom models that it has (0.3.DL).
#[message(Msb0, trailing)]
pub struct DownloadCompleted {}
