//! Listing, making and choosing characters.

use gamewire_core::{Vec3, message};

use crate::field::{
    CharacterModifyResult, CharacterSelectResult, Class, Faction, PlayerPath, Race, Sex, WideText,
};
use crate::packet::{Identity, ItemVisual};

/// Asks for a [`ServerCharacterList`].
#[message(Lsb0)]
pub struct ClientCharacterList {}

/// The account's characters on this realm, and which it may make.
#[message(Lsb0, fill)]
pub struct ServerCharacterList {
    #[wire(volatile)]
    pub server_time: u64,
    #[wire(count = u32)]
    pub characters: Vec<CharacterEntry>,
    #[wire(count = u32)]
    pub enabled_character_creation_ids: Vec<u32>,
    #[wire(count = u32)]
    pub disabled_character_creation_ids: Vec<u32>,
    #[wire(bits = 14)]
    pub realm_id: u16,
    pub character_remove_identity: Identity,
    pub character_remove_time: u32,
    pub character_reservation_count: u32,
    pub max_number_characters: u32,
    pub additional_count: u32,
    #[wire(bits = 14)]
    pub faction_restriction: Faction,
    pub free_level_50: bool,
}

/// A character on the selection screen.
#[message(Lsb0)]
pub struct CharacterEntry {
    pub character_id: u64,
    #[wire(personal = Name)]
    pub name: WideText,
    #[wire(bits = 2)]
    pub sex: Sex,
    #[wire(bits = 5)]
    pub race: Race,
    #[wire(bits = 5)]
    pub class: Class,
    pub faction: Faction,
    pub level: u32,
    #[wire(count = u32)]
    pub appearance: Vec<ItemVisual>,
    #[wire(count = u32)]
    pub gear: Vec<ItemVisual>,
    #[wire(bits = 15)]
    pub world_id: u16,
    #[wire(bits = 15)]
    pub zone_id: u16,
    #[wire(bits = 14)]
    pub realm_id: u16,
    pub position: Vec3,
    pub yaw: f32,
    pub pitch: f32,
    #[wire(bits = 3)]
    pub path: PlayerPath,
    pub is_locked: bool,
    pub requires_rename: bool,
    pub gear_mask: u32,
    /// Which features of its looks were chosen.
    #[wire(count = u4)]
    pub labels: Vec<u32>,
    /// The choice for each label.
    #[wire(same_count_as = labels)]
    pub values: Vec<u32>,
    #[wire(count = u32)]
    pub bones: Vec<f32>,
    pub last_logged_out_days: f32,
}

/// The account's deleted characters.
#[message(Lsb0, fill)]
pub struct ServerCharacterDeletedInfo {
    #[wire(count = u32)]
    pub characters: Vec<DeletedCharacter>,
}

/// A character in a [`ServerCharacterDeletedInfo`].
#[message(Lsb0)]
pub struct DeletedCharacter {
    pub character_id: u64,
    /// Not known.
    pub unknown_1: u32,
    #[wire(personal = Name)]
    pub name: WideText,
    pub level: u32,
    #[wire(bits = 14)]
    pub class: Class,
    #[wire(bits = 14)]
    pub race: Race,
    #[wire(bits = 2)]
    pub sex: Sex,
    #[wire(bits = 14)]
    pub faction: Faction,
    #[wire(bits = 3)]
    pub path: PlayerPath,
    #[wire(bits = 15)]
    pub world_id: u16,
    #[wire(bits = 15)]
    pub zone_id: u16,
    pub purge_date: f32,
}

/// Asks for a new character.
#[message(Lsb0, fill)]
pub struct ClientCharacterCreate {
    pub character_creation_id: u32,
    #[wire(personal = Name)]
    pub name: WideText,
    #[wire(bits = 3)]
    pub path: PlayerPath,
    /// Which features of its looks were chosen.
    #[wire(count = u32)]
    pub labels: Vec<u32>,
    /// The choice for each label.
    #[wire(same_count_as = labels)]
    pub values: Vec<u32>,
    #[wire(count = u32)]
    pub bones: Vec<f32>,
}

/// Answers a [`ClientCharacterCreate`].
///
/// NexusForever has 3 bits of `result`.
#[message(Lsb0, fill)]
pub struct ServerCharacterCreate {
    pub character_id: u64,
    pub world_id: u32,
    #[wire(bits = 6)]
    pub result: CharacterModifyResult,
}

/// Asks for a character to be deleted.
#[message(Lsb0)]
pub struct ClientCharacterDelete {
    pub character_id: u64,
}

/// Answers a [`ClientCharacterDelete`].
#[message(Lsb0, fill)]
pub struct ServerCharacterDeleteResult {
    #[wire(bits = 6)]
    pub result: CharacterModifyResult,
    pub data: u32,
}

/// Asks for a character to be renamed.
#[message(Lsb0)]
pub struct ClientCharacterRename {
    pub character_id: u64,
    #[wire(personal = Name)]
    pub name: WideText,
}

/// Answers a [`ClientCharacterRename`].
///
/// NexusForever has 3 bits of `result`.
#[message(Lsb0, fill)]
pub struct ServerCharacterRenameResult {
    #[wire(bits = 6)]
    pub result: CharacterModifyResult,
    pub character_id: u64,
    #[wire(personal = Name)]
    pub name: WideText,
}

/// Bars a character from play, or lets it back.
#[message(Lsb0, fill)]
pub struct ServerCharacterDisabled {
    pub character_id: u64,
    pub disabled: bool,
}

/// Asks to enter the world as this character.
#[message(Lsb0)]
pub struct ClientCharacterSelect {
    pub character_id: u64,
}

/// Refuses a [`ClientCharacterSelect`].
#[message(Lsb0, fill)]
pub struct ServerCharacterSelectFail {
    #[wire(bits = 3)]
    pub result: CharacterSelectResult,
}

/// The highest level that any of the account's characters has reached.
#[message(Lsb0)]
pub struct ServerMaxCharacterLevelAchieved {
    pub level: u32,
}
