//! Alpine Faction's packets.

pub mod client_request;
mod modes;
pub mod server_message;
pub mod server_request;
pub mod spawn_info;

use gamewire_core::codec::form::Constant;
use gamewire_core::{Bytes, Vec3, message};

use self::client_request::ClientRequest;
pub use self::modes::*;
use self::server_message::ServerMessage;
use self::server_request::ServerRequest;
use self::spawn_info::SpawnInfo;
use crate::field::form::UnsignedByte;
use crate::field::{
    AlpineRules, AlpineServerFlags, BotCommand, DamageFlags, GameType, Handle, InfoFlags,
    RespawnFlags, StockRules, Str, Weapon,
};

/// Alpine Faction's answer to [`PfPlayersRequest`](super::PfPlayersRequest). A long one comes in
/// segments that each decode alone.
#[message(little)]
pub struct AfPlayerInfo {
    /// Always 2, which tells it from Pure Faction's answer.
    #[wire(with = Constant(2), default = 2)]
    pub version: u8,
    /// The same in all segments of one answer.
    #[wire(volatile)]
    pub response_id: u8,
    /// Counts the segments from 0.
    pub segment: u8,
    /// The segments in all.
    #[wire(default = 1)]
    pub segment_count: u8,
    /// The state of the match, in the first segment only.
    #[br(if(segment == 0))]
    #[wire(flatten, default = Some(MatchSummary::default()))]
    pub summary: Option<MatchSummary>,
    /// This segment's share of the players.
    #[wire(until_end)]
    pub players: Vec<InfoEntry>,
    /// Whether the packet's size counts its header too, as Pure Faction has it. Nothing can follow
    /// such a packet.
    #[wire(skip, omit_blank)]
    pub size_includes_header: bool,
}

/// The state of a match, for a server browser.
#[message(little)]
pub struct MatchSummary {
    /// The red team's points.
    pub red_score: u16,
    /// The blue team's points.
    pub blue_score: u16,
    /// Seconds until the level ends; all ones if it has no limit.
    #[wire(volatile)]
    pub time_left: u32,
    /// How the server is run.
    pub flags: AlpineServerFlags,
    /// What is being played.
    #[wire(bits = 8)]
    pub game_type: GameType,
    /// The level's `.rfl` file.
    pub level_filename: Str,
}

/// A player in [`AfPlayerInfo`].
#[message(little)]
pub struct InfoEntry {
    /// What kind of player it is.
    pub flags: InfoFlags,
    /// The player's points.
    pub score: i16,
    /// The kills in all.
    pub kills: u16,
    /// How often the player has died.
    pub deaths: u16,
    /// Flags brought home.
    pub captures: u16,
    /// What the player is called.
    #[wire(personal = Name)]
    pub name: Str,
}

/// The rules that the server plays by now.
#[message(little, trailing)]
pub struct AfServerInfo {
    /// Those of the stock game.
    pub game_flags: StockRules,
    /// What is being played.
    #[wire(bits = 8)]
    pub game_type: GameType,
    /// Alpine Faction's own.
    pub alpine_flags: AlpineRules,
    /// The score that wins the match.
    pub win_condition: u32,
    /// The least time between two shots of a semi-automatic weapon.
    pub semi_auto_cooldown: u16,
}

/// The player points a place out to the team.
#[message(little, trailing)]
pub struct AfPingLocationRequest {
    /// The place.
    pub pos: Vec3,
}

/// A team-mate has pointed a place out.
#[message(little, trailing)]
pub struct AfPingLocation {
    /// The team-mate.
    pub player_id: u8,
    /// The place.
    pub pos: Vec3,
}

/// Tells a player of a hit that they have made.
#[message(little, trailing)]
pub struct AfDamageNotify {
    /// The player who was hit.
    pub player_id: u8,
    /// The harm done.
    pub damage: u16,
    /// What came of it.
    pub flags: DamageFlags,
}

/// A shot was a critical one.
#[message(little, trailing)]
pub struct AfCritShot {
    /// The shooter.
    pub player_id: u8,
    /// What was fired.
    #[wire(with = UnsignedByte)]
    pub weapon: Weapon,
}

/// The ammunition of other players.
#[message(little)]
pub struct AfObjUpdate {
    /// An entry for each entity.
    #[wire(until_end)]
    pub objects: Vec<AmmoState>,
}

/// One entity in an [`AfObjUpdate`].
#[message(little)]
pub struct AmmoState {
    /// The entity.
    pub handle: Handle,
    /// The weapon in its hands.
    #[wire(with = UnsignedByte)]
    pub weapon: Weapon,
    /// The kind of ammunition that the weapon takes.
    pub ammo_type: u8,
    /// The rounds in the weapon.
    pub clip_ammo: u16,
    /// The rounds outside the weapon.
    pub reserve_ammo: u16,
}

/// Tells a player more about a new life.
#[message(little, trailing)]
pub struct AfJustSpawnedInfo {
    /// What there is to tell.
    pub info: SpawnInfo,
}

/// Tells a dead player how to come back.
#[message(little, trailing)]
pub struct AfJustDiedInfo {
    /// Whether the player may, or must.
    pub flags: RespawnFlags,
    /// Milliseconds until then.
    pub spawn_delay: u16,
}

/// The player starts to watch.
#[message(little, trailing)]
pub struct AfSpectateStart {
    /// Whom; [`NOBODY`](crate::field::NOBODY) is the free camera.
    pub player_id: u8,
}

/// Somebody starts or stops watching the receiver.
#[message(little, trailing)]
pub struct AfSpectateNotify {
    /// The spectator.
    pub player_id: u8,
    /// 0 if they have stopped.
    pub spectating: u8,
}

/// A client asks the server for something.
#[message(little, trailing)]
pub struct AfClientRequest {
    /// For what.
    pub request: ClientRequest,
}

/// The server has a client show or do something.
#[message(little, trailing)]
pub struct AfServerRequest {
    /// What.
    pub request: ServerRequest,
}

/// The server has something to say.
#[message(little, trailing)]
pub struct AfServerMessage {
    /// What.
    pub content: ServerMessage,
}

/// Steers a client that the server's operator runs as a bot.
#[message(little)]
pub struct AfBotControl {
    /// The version of this packet.
    #[wire(default = 1)]
    pub version: u8,
    /// What the bot is to do.
    pub command: BotCommand,
    /// The command's arguments, whose layout is still changing.
    pub data: Bytes,
}

/// A member with no known layout, of a union in one of Alpine Faction's packets.
#[message(little, name = "unknown")]
pub struct UnknownMember {
    /// The byte that selects it.
    #[wire(id)]
    pub selector: u8,
    /// The rest of the packet.
    pub data: Bytes,
}
