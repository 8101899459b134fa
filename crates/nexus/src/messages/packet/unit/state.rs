//! Changes to a unit that is in view.

use gamewire_core::message;

use crate::field::{Faction, HealthChange, PlayerPath, PvpState, Race, Sex, Stat, WideText};
use crate::packet::{ItemVisual, PropertyValue};

/// Changes a stat that is a whole number.
#[message(Lsb0, fill)]
pub struct ServerEntityStatUpdateInteger {
    pub unit_id: u32,
    #[wire(bits = 5)]
    pub stat: Stat,
    pub value: u32,
}

/// Changes a stat that is a float.
#[message(Lsb0, fill)]
pub struct ServerEntityStatUpdateFloat {
    pub unit_id: u32,
    #[wire(bits = 5)]
    pub stat: Stat,
    pub value: f32,
}

/// Changes the limit of one of a unit's vitals.
///
/// Only NexusTomorrow has this layout.
#[message(Lsb0, fill)]
pub struct ServerUnitVitalMax {
    pub unit_id: u32,
    #[wire(bits = 5)]
    pub vital: u8,
    /// Not known.
    pub unknown_2: f32,
    pub max: f32,
}

/// Changes a unit's health.
#[message(Lsb0, fill)]
pub struct ServerEntityHealthUpdate {
    pub unit_id: u32,
    pub health: u32,
    /// Not known.
    pub unknown_2: bool,
}

/// Changes the player's health, and says what from.
#[message(Lsb0, fill)]
pub struct ServerPlayerHealthUpdate {
    pub unit_id: u32,
    pub health: u32,
    #[wire(bits = 18)]
    pub mask: HealthChange,
}

/// Changes some of a unit's properties.
#[message(Lsb0)]
pub struct ServerEntityPropertiesUpdate {
    pub unit_id: u32,
    #[wire(count = u8)]
    pub properties: Vec<PropertyValue>,
}

/// Changes all of a unit's looks.
#[message(Lsb0, fill)]
pub struct ServerEntityVisualUpdate {
    pub unit_id: u32,
    #[wire(bits = 5)]
    pub race: Race,
    #[wire(bits = 2)]
    pub sex: Sex,
    #[wire(bits = 18)]
    pub creature_id: u32,
    #[wire(bits = 17)]
    pub display_info_id: u32,
    #[wire(bits = 15)]
    pub outfit_info_id: u16,
    /// NexusTomorrow's table has it as a float. The bits are the same.
    pub item_color_set_id: u32,
    /// Not known.
    pub unknown_7: bool,
    #[wire(count = u32)]
    pub visuals: Vec<ItemVisual>,
}

/// Changes what a unit is seen to wear.
#[message(Lsb0, fill)]
pub struct ServerItemVisualUpdate {
    pub unit_id: u32,
    #[wire(count = u32)]
    pub visuals: Vec<ItemVisual>,
}

/// Changes the shape of a unit's face and body.
#[message(Lsb0)]
pub struct ServerEntityBoneUpdate {
    pub unit_id: u32,
    #[wire(count = u32)]
    pub bones: Vec<f32>,
}

/// Renames a unit.
///
/// Only NexusTomorrow has this layout.
#[message(Lsb0)]
pub struct ServerUnitName {
    pub unit_id: u32,
    /// Empty for the creature's own name.
    #[wire(personal = Name)]
    pub name: WideText,
}

/// Changes a unit's mark on the map.
///
/// Only NexusTomorrow has this layout.
#[message(Lsb0, fill)]
pub struct ServerUnitMiniMapMarker {
    pub unit_id: u32,
    #[wire(bits = 14)]
    pub mini_map_marker_id: u16,
}

/// Changes a unit's faction.
#[message(Lsb0, fill)]
pub struct ServerEntityFaction {
    pub unit_id: u32,
    #[wire(bits = 14)]
    pub faction: Faction,
}

/// Says which group a unit is in.
#[message(Lsb0)]
pub struct ServerEntityGroupAssociation {
    pub unit_id: u32,
    pub group_id: u64,
}

/// Changes the title that a unit shows.
#[message(Lsb0, fill)]
pub struct ServerTitleSet {
    pub unit_id: u32,
    #[wire(bits = 14)]
    pub title_id: u16,
}

/// Changes the path that a unit shows.
#[message(Lsb0, fill)]
pub struct ServerSetUnitPathType {
    pub unit_id: u32,
    #[wire(bits = 3)]
    pub path: PlayerPath,
}

/// Says whether other players may attack a unit.
#[message(Lsb0, fill)]
pub struct ServerUnitPvpStateChange {
    pub unit_id: u32,
    #[wire(bits = 3)]
    pub state: PvpState,
}

/// A unit enters or leaves combat.
#[message(Lsb0, fill)]
pub struct ServerUnitEnteredCombat {
    pub unit_id: u32,
    pub in_combat: bool,
}

/// A unit dies or comes back to life.
#[message(Lsb0, fill)]
pub struct ServerEntityDeathState {
    pub unit_id: u32,
    pub dead: bool,
    #[wire(bits = 5)]
    pub reason: u8,
    pub rez_health: u32,
}

/// A unit enters or leaves stealth.
#[message(Lsb0, fill)]
pub struct ServerUnitStealth {
    pub unit_id: u32,
    pub stealthed: bool,
}

/// Changes which objective a unit counts for.
#[message(Lsb0)]
pub struct ServerUnitUpdateObjectiveIndex {
    pub unit_id: u32,
    pub objective_index: u32,
}

/// Says whether somebody is using a unit.
#[message(Lsb0, fill)]
pub struct ServerEntityInteractiveUpdate {
    pub unit_id: u32,
    pub in_use: bool,
}
