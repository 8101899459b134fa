//! What a pawn carries and wears.

use gamewire_core::codec::form::Constant;
use gamewire_core::message;

use crate::field::{AbilityId, PassiveAbilityId};

/// A gun, and the parts that it is built from.
#[message(big)]
#[expect(missing_docs, reason = "the names say all that is known")]
pub struct Weapon {
    #[wire(count_of = components)]
    component_count: u8,
    pub component_list_id: u32,
    pub weapon_id: u32,
    pub name_id: u32,
    pub components: Vec<u32>,
}

/// A weapon that is thrown.
#[message(big)]
pub struct Grenade {
    /// What it has in common with a gun.
    #[wire(flatten)]
    pub weapon: Weapon,
    /// Not known. Emulators send 0.
    pub unknown_1: u8,
}

/// A pawn's armour, and what it adds.
#[message(big)]
#[expect(missing_docs, reason = "the names say all that is known")]
pub struct Armor {
    pub item_id: u32,
    pub camo_id: u8,
    // The layout of what this counts is not known.
    #[br(temp)]
    #[bw(calc = 0)]
    #[wire(with = Constant(0))]
    count: u8,
    pub bonus_health: f32,
    pub bonus_health_regen: f32,
    pub toughness: f32,
    pub critical_mitigation: f32,
    pub modifiers: Modifiers16,
}

/// The power that a player sets off, which uses energy.
#[message(big)]
#[expect(missing_docs, reason = "the names say all that is known")]
pub struct Ability {
    pub id: AbilityId,
    pub energy_pool: f32,
    pub recharge_rate: f32,
    pub upgrades: [u8; 3],
    pub base_modifiers: Modifiers8,
    pub modifiers: Modifiers16,
}

/// The power that is always at work.
#[message(big)]
#[expect(missing_docs, reason = "the names say all that is known")]
pub struct PassiveAbility {
    pub id: PassiveAbilityId,
    pub base_modifiers: Modifiers8,
    pub modifiers: Modifiers8,
}

/// A pawn's looks and build.
#[message(big)]
#[expect(missing_docs, reason = "the names say all that is known")]
pub struct Body {
    pub face_id: u32,
    pub skin_id: u8,
    pub modifiers: Modifiers16,
}

/// Numbers that tune an item, behind a mask of 8 bits.
#[message(big)]
pub struct Modifiers8 {
    #[wire(count_of = values)]
    count: u8,
    /// Only all ones have been seen.
    #[wire(default = u8::MAX)]
    pub mask: u8,
    /// What each means depends on the item.
    pub values: Vec<f32>,
}

/// Numbers that tune an item, behind a mask of 16 bits.
#[message(big)]
pub struct Modifiers16 {
    #[wire(count_of = values)]
    count: u8,
    /// Only all ones have been seen.
    #[wire(default = u16::MAX)]
    pub mask: u16,
    /// What each means depends on the item.
    pub values: Vec<f32>,
}
