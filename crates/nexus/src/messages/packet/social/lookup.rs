//! Finding out about other players.

use gamewire_core::message;

use crate::field::{Class, Faction, PlayerPath, Race, Sex, TerminatedText, WhoResult, WideText};
use crate::packet::ItemInstance;

/// A character or a guild, on any realm.
#[message(Lsb0)]
pub struct Identity {
    #[wire(bits = 14)]
    pub realm_id: u16,
    pub id: u64,
}

/// Asks what a player wears.
#[message(Lsb0)]
pub struct ClientInspectPlayerRequest {
    pub unit_id: u32,
}

/// Answers a [`ClientInspectPlayerRequest`].
#[message(Lsb0, fill)]
pub struct ServerInspectPlayerResponse {
    pub unit_id: u32,
    #[wire(count = u5)]
    pub items: Vec<ItemInstance>,
}

/// Asks who a character is.
#[message(Lsb0, fill)]
pub struct ClientPlayerInfoRequest {
    #[wire(bits = 4)]
    pub request_type: u8,
    pub player: Identity,
}

/// Answers a [`ClientPlayerInfoRequest`] with a name and a faction.
#[message(Lsb0, fill)]
pub struct ServerPlayerInfoBasicResponse {
    pub info: PlayerInfo,
}

/// Answers a [`ClientPlayerInfoRequest`] with class, path and level too.
#[message(Lsb0, fill)]
pub struct ServerPlayerInfoFullResponse {
    pub info: PlayerInfo,
    pub is_class_path_set: bool,
    #[wire(bits = 3)]
    pub path: PlayerPath,
    #[wire(bits = 14)]
    pub class: Class,
    pub level: u32,
    pub is_last_logged_on_in_days_set: bool,
    pub last_logged_in_days: f32,
}

/// What both answers to a [`ClientPlayerInfoRequest`] start with.
#[message(Lsb0)]
pub struct PlayerInfo {
    #[wire(bits = 3)]
    pub result_code: u8,
    pub player: Identity,
    #[wire(personal = Name)]
    pub name: TerminatedText,
    #[wire(bits = 14)]
    pub faction: Faction,
}

/// Searches the players who are online.
#[message(Lsb0, fill)]
pub struct ClientWhoRequest {
    #[wire(count = u32)]
    pub parameters: Vec<WhoParameter>,
    #[wire(count = u32)]
    pub group_counts: Vec<i32>,
}

/// A condition of a [`ClientWhoRequest`].
#[message(Lsb0, id_bits = 4)]
pub enum WhoParameter {
    Level(WhoLevel) = 0,
    Race(WhoRace) = 1,
    Path(WhoPath) = 2,
    Class(WhoClass) = 3,
    Zone(WhoZone) = 4,
    Guild(WhoGuild) = 5,
    Player(WhoName) = 6,
    Combo(WhoCombo) = 7,
    Faction(WhoFaction) = 8,
}

/// A range of levels to search for.
#[message(Lsb0)]
pub struct WhoLevel {
    pub bottom_level: u32,
    pub top_level: u32,
}

/// A race to search for.
#[message(Lsb0)]
pub struct WhoRace {
    #[wire(bits = 14)]
    pub race: Race,
}

/// A path to search for.
#[message(Lsb0)]
pub struct WhoPath {
    #[wire(bits = 3)]
    pub path: PlayerPath,
}

/// A class to search for.
#[message(Lsb0)]
pub struct WhoClass {
    #[wire(bits = 14)]
    pub class: Class,
}

/// A zone to search in.
#[message(Lsb0)]
pub struct WhoZone {
    #[wire(bits = 15)]
    pub zone_id: u16,
}

/// A guild to search in.
#[message(Lsb0)]
pub struct WhoGuild {
    #[wire(personal = Name)]
    pub guild_name: WideText,
}

/// A name to search for.
#[message(Lsb0)]
pub struct WhoName {
    #[wire(personal = Name)]
    pub player_name: WideText,
}

/// A text to search for, with a race, a path, a class and a zone.
#[message(Lsb0)]
pub struct WhoCombo {
    #[wire(personal = Typed)]
    pub search_string: WideText,
    #[wire(bits = 14)]
    pub race: Race,
    #[wire(bits = 3)]
    pub path: PlayerPath,
    #[wire(bits = 14)]
    pub class: Class,
    #[wire(bits = 15)]
    pub zone_id: u16,
    /// Not known.
    #[wire(bits = 14)]
    pub unknown_5: u16,
}

/// A faction to search in.
#[message(Lsb0)]
pub struct WhoFaction {
    #[wire(bits = 14)]
    pub faction: Faction,
}

/// Answers a [`ClientWhoRequest`].
#[message(Lsb0, fill)]
pub struct ServerWhoResponse {
    #[wire(count = u32)]
    pub players: Vec<WhoPlayer>,
    #[wire(bits = 2)]
    pub result: WhoResult,
}

/// A player in a [`ServerWhoResponse`].
#[message(Lsb0)]
pub struct WhoPlayer {
    #[wire(personal = Name)]
    pub name: WideText,
    #[wire(personal = Name)]
    pub realm_name: WideText,
    pub level: u32,
    #[wire(bits = 5)]
    pub race: Race,
    #[wire(bits = 5)]
    pub class: Class,
    #[wire(bits = 2)]
    pub sex: Sex,
    #[wire(bits = 14)]
    pub faction: Faction,
    #[wire(bits = 3)]
    pub path: PlayerPath,
    #[wire(bits = 15)]
    pub zone_id: u16,
}
