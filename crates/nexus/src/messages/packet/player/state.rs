//! The player's own character.

use gamewire_core::message;

use crate::field::{CharacterFlags, EntitlementType, Faction, ItemProficiencies, ItemUpdateReason};
use crate::packet::ItemInstance;

/// The whole state of the player's own character.
#[message(Lsb0, fill)]
pub struct ServerPlayerCreate {
    #[wire(count = u32)]
    pub inventory: Vec<ItemUpdate>,
    /// The element at `n` is the balance of the [`CurrencyType`](crate::field::CurrencyType) `n + 1`.
    pub currencies: [u64; 15],
    pub money_trade_limit: u64,
    pub xp: u32,
    pub rest_xp: u32,
    pub item_proficiencies: ItemProficiencies,
    pub elder_points: u32,
    pub daily_elder_points: u32,
    #[wire(bits = 3)]
    pub spec_index: u8,
    pub bonus_power: i16,
    /// Not known.
    pub unknown_10: u32,
    pub reputations: Reputations,
    #[wire(count = u32)]
    pub pets: Vec<SummonedPet>,
    pub input_key_set: u32,
    pub bind_point_id: u16,
    pub costume_index: i32,
    pub attribute_points: u32,
    pub pvp_cooldown_ms: u32,
    #[wire(count = u6)]
    pub cached_amps: Vec<u16>,
    pub supply_satchel: [u16; 512],
    pub gear_score: f32,
    pub is_pvp_server: bool,
    pub matching_privileges: u32,
    #[wire(count = u32)]
    pub entitlements: Vec<CharacterEntitlement>,
}

/// An item in a [`ServerPlayerCreate`].
#[message(Lsb0)]
pub struct ItemUpdate {
    pub item: ItemInstance,
    #[wire(bits = 6)]
    pub reason: ItemUpdateReason,
}

/// The player's standing with the factions.
#[message(Lsb0)]
pub struct Reputations {
    /// Not known.
    #[wire(bits = 14)]
    pub unknown_0: u16,
    #[wire(count = u16)]
    pub factions: Vec<Reputation>,
}

/// The standing with one faction.
#[message(Lsb0)]
pub struct Reputation {
    #[wire(bits = 14)]
    pub faction_id: Faction,
    pub value: f32,
}

/// A pet that is out when the player enters the world.
#[message(Lsb0)]
pub struct SummonedPet {
    pub unit_id: u32,
    #[wire(bits = 18)]
    pub summoning_spell_id: u32,
    #[wire(bits = 5)]
    pub valid_stances: u8,
    #[wire(bits = 5)]
    pub stance: u8,
}

/// An entitlement in a [`ServerPlayerCreate`].
#[message(Lsb0)]
pub struct CharacterEntitlement {
    #[wire(bits = 14)]
    pub entitlement: EntitlementType,
    pub count: u32,
}

/// Changes the character's options that the server keeps.
#[message(Lsb0)]
pub struct ServerCharacterFlagsUpdated {
    pub flags: CharacterFlags,
}

/// Asks for a [`ServerPlayerPlayed`].
#[message(Lsb0)]
pub struct ClientRequestPlayed {}

/// How long the character has been played.
#[message(Lsb0)]
pub struct ServerPlayerPlayed {
    /// A Windows `FILETIME`.
    pub create_time: u64,
    #[wire(volatile)]
    pub time_played_session: u32,
    #[wire(volatile)]
    pub time_played_total: u32,
    #[wire(volatile)]
    pub time_played_level: u32,
}

/// The place that the character recalls to.
#[message(Lsb0)]
pub struct ServerCharacterBindPoint {
    pub bind_point_id: u16,
}
