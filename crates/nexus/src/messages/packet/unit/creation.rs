//! Units coming into view and leaving it.

use gamewire_core::message;

use crate::Command;
use crate::field::{EntityCreateFlags, Faction, Property, Stat};
use crate::packet::{ActiveSpell, ItemVisual, UnitModel};

/// A unit comes into view. This ties a `unit_id` to a creature or to a player's name.
#[message(Lsb0, fill)]
pub struct ServerEntityCreate {
    pub unit_id: u32,
    pub model: UnitModel,
    pub create_flags: EntityCreateFlags,
    #[wire(count = u5)]
    pub stats: Vec<UnitStat>,
    /// Milliseconds on the sender's clock.
    #[wire(volatile)]
    pub time: u32,
    /// Where the unit starts, and which way it faces.
    #[wire(count = u5)]
    pub commands: Vec<Command>,
    #[wire(count = u8)]
    pub properties: Vec<PropertyValue>,
    #[wire(count = u7)]
    pub visuals: Vec<ItemVisual>,
    /// The casts and buffs that are under way.
    #[wire(count = u9)]
    pub spells: Vec<ActiveSpell>,
    pub current_cast_id: u32,
    #[wire(bits = 14)]
    pub faction: Faction,
    #[wire(bits = 14)]
    pub base_faction: Faction,
    pub tagged_by_unit_id: u32,
    pub tagged_by_group_id: u64,
    pub vendor_prerequisite: VendorPrerequisite,
    pub placement: WorldPlacement,
    /// Not known.
    pub unknown_16: UnitExtra,
    #[wire(bits = 14)]
    pub mini_map_marker_id: u16,
    #[wire(bits = 17)]
    pub display_info_id: u32,
    #[wire(bits = 15)]
    pub outfit_info_id: u16,
}

/// A unit leaves the view.
#[message(Lsb0, fill)]
pub struct ServerEntityDestroy {
    pub unit_id: u32,
    /// Not known.
    pub unknown_1: bool,
}

/// One of a unit's present values.
#[message(Lsb0)]
pub struct UnitStat {
    #[wire(bits = 5)]
    pub stat: Stat,
    pub value: StatValue,
}

/// The value of a [`UnitStat`].
///
/// The stats 1 to 9, 19 and 23 to 25 are floats. The live service sent 12 and 13 as pairs.
#[message(Lsb0, id_bits = 2)]
pub enum StatValue {
    Integer(IntegerStat) = 0,
    Float(FloatStat) = 1,
    Pair(PairedStat) = 2,
}

/// A [`StatValue`] that is a whole number.
#[message(Lsb0)]
pub struct IntegerStat {
    pub value: u32,
}

/// A [`StatValue`] that is a float.
#[message(Lsb0)]
pub struct FloatStat {
    pub value: f32,
}

/// A [`StatValue`] with a second number.
#[message(Lsb0)]
pub struct PairedStat {
    pub value: u32,
    pub data: u32,
}

/// One of a unit's properties, before and after its modifiers.
#[message(Lsb0)]
pub struct PropertyValue {
    pub property: Property,
    pub base_value: f32,
    pub value: f32,
}

/// What a player needs to trade with a unit.
#[message(Lsb0, id_bits = 2)]
pub enum VendorPrerequisite {
    None(Absent) = 0,
    Some(Prerequisite) = 1,
}

/// The member of a union that stands for nothing.
#[message(Lsb0)]
pub struct Absent {
    /// Not known.
    pub unknown_0: bool,
}

/// A row of the client's table of prerequisites.
#[message(Lsb0)]
pub struct Prerequisite {
    #[wire(bits = 17)]
    pub prerequisite_id: u32,
}

/// The fixed place in the world that a unit stands for.
#[message(Lsb0, id_bits = 2)]
pub enum WorldPlacement {
    None(Absent) = 0,
    Prop(PropPlacement) = 1,
}

/// The prop and the socket of a [`WorldPlacement`].
#[message(Lsb0)]
pub struct PropPlacement {
    pub active_prop_id: u64,
    #[wire(bits = 14)]
    pub socket_id: u16,
}

/// Its purpose is not known. Most units of the live service have it.
#[message(Lsb0, id_bits = 2)]
pub enum UnitExtra {
    None(Absent) = 0,
    Some(UnitExtraValues) = 1,
}

/// The numbers of a [`UnitExtra`].
#[message(Lsb0)]
pub struct UnitExtraValues {
    /// Not known.
    pub unknown_0: u32,
    /// Not known.
    #[wire(bits = 18)]
    pub unknown_1: u32,
}
