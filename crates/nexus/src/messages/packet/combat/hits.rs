//! The combat log's entries about damage and healing.

use gamewire_core::message;

use crate::field::{DamageType, SpellEffectType, Vital};
use crate::packet::CombatCast;

/// A shield that absorbs damage was put up.
#[message(Lsb0)]
pub struct AbsorptionLog {
    pub absorption_amount: u32,
    pub cast: CombatCast,
}

/// A unit or its shields took damage.
#[message(Lsb0)]
pub struct DamageLog {
    pub mitigated_damage: u32,
    pub raw_damage: u32,
    pub shield: u32,
    pub absorption: u32,
    pub overkill: u32,
    pub glance: u32,
    pub target_vulnerable: bool,
    pub killed: bool,
    pub periodic: bool,
    #[wire(bits = 3)]
    pub damage_type: DamageType,
    pub effect_type: SpellEffectType,
    pub cast: CombatCast,
}

/// Damage was thrown back.
///
/// NexusForever lacks `absorption`, and has a third flag.
#[message(Lsb0)]
pub struct ReflectLog {
    pub damage: u32,
    pub raw_damage: u32,
    pub shield: u32,
    pub absorption: u32,
    pub overkill: u32,
    pub glance: u32,
    pub killed: bool,
    pub periodic: bool,
    #[wire(bits = 3)]
    pub damage_type: DamageType,
    pub effect_type: SpellEffectType,
    pub cast: CombatCast,
}

/// A unit or its shields took a further hit.
#[message(Lsb0)]
pub struct MultiHitLog {
    pub damage: u32,
    pub raw_damage: u32,
    pub shield: u32,
    pub absorption: u32,
    pub overkill: u32,
    pub glance: u32,
    pub target_vulnerable: bool,
    pub killed: bool,
    pub periodic: bool,
    #[wire(bits = 3)]
    pub damage_type: DamageType,
    pub effect_type: SpellEffectType,
    pub cast: CombatCast,
}

/// A unit landed hard.
#[message(Lsb0)]
pub struct FallingDamageLog {
    pub caster_id: u32,
    pub damage: u32,
}

/// A unit was healed by the damage that it dealt.
#[message(Lsb0)]
pub struct LifestealLog {
    pub unit_id: u32,
    pub health_stolen: u32,
    pub absorption: u32,
}

/// A unit was healed.
#[message(Lsb0)]
pub struct HealLog {
    pub heal_amount: u32,
    pub overheal: u32,
    pub absorption: u32,
    pub effect_type: SpellEffectType,
    pub cast: CombatCast,
}

/// Damage to one unit healed others.
#[message(Lsb0)]
pub struct TransferenceLog {
    pub damage: u32,
    #[wire(bits = 3)]
    pub damage_type: DamageType,
    pub shield: u32,
    pub absorption: u32,
    pub overkill: u32,
    pub glance: u32,
    pub target_vulnerable: bool,
    #[wire(count = u32)]
    pub healed_units: Vec<TransferenceHeal>,
    pub cast: CombatCast,
}

/// A spell changed one of a unit's vitals.
#[message(Lsb0)]
pub struct VitalModifierLog {
    pub amount: f32,
    #[wire(bits = 5)]
    pub vital_modified: Vital,
    pub show_combat_log: bool,
    pub cast: CombatCast,
}

/// A hit was deflected.
#[message(Lsb0)]
pub struct DeflectLog {
    pub multi_hit: bool,
    pub cast: CombatCast,
}

/// A unit in a [`TransferenceLog`].
#[message(Lsb0)]
pub struct TransferenceHeal {
    pub healed_unit_id: u32,
    pub heal_amount: u32,
    #[wire(bits = 5)]
    pub vital: Vital,
    pub overheal: u32,
    pub absorption: u32,
}
