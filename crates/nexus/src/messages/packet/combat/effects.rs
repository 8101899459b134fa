//! What spells do to their targets.

use gamewire_core::{Vec3, message};

use crate::field::{CcState, CombatResult, DamageType, StunKeys};
use crate::packet::{Absent, SpellPosition, TelegraphPosition};

/// A unit that a cast affects.
#[message(Lsb0)]
pub struct SpellTarget {
    pub unit_id: u32,
    pub index: u8,
    pub target_flags: u8,
    pub stack_count: u16,
    #[wire(bits = 4)]
    pub combat_result: CombatResult,
    #[wire(count = u8)]
    pub effects: Vec<SpellEffect>,
}

/// One effect of a cast on a [`SpellTarget`].
#[message(Lsb0)]
pub struct SpellEffect {
    #[wire(bits = 19)]
    pub spell_effect_id: u32,
    pub effect_id: u32,
    /// In milliseconds.
    pub delay_time: u32,
    /// In milliseconds. The live service often sent -1.
    pub time_remaining: i32,
    pub outcome: EffectOutcome,
}

/// What a [`SpellEffect`] has done.
#[message(Lsb0, id_bits = 2)]
pub enum EffectOutcome {
    None(Absent) = 0,
    Damage(DamageOutcome) = 1,
}

/// An [`EffectOutcome`] that hurts or heals.
#[message(Lsb0)]
pub struct DamageOutcome {
    pub damage: Damage,
}

/// An amount of damage or of healing.
#[message(Lsb0)]
pub struct Damage {
    pub raw_damage: u32,
    pub raw_scaled_damage: u32,
    pub absorption: u32,
    pub shield: u32,
    pub amount: u32,
    /// The overkill or the overheal.
    pub excess: u32,
    pub glance: u32,
    pub killed: bool,
    #[wire(bits = 4)]
    pub combat_result: CombatResult,
    #[wire(bits = 3)]
    pub damage_type: DamageType,
    #[wire(count = u8)]
    pub multi_hits: Vec<MultiHit>,
}

/// A further hit in a [`Damage`].
#[message(Lsb0)]
pub struct MultiHit {
    /// Not known.
    pub unknown_0: u32,
    pub amount: u32,
    /// Not known.
    pub unknown_2: u32,
    pub absorption: u32,
    pub shield: u32,
    pub glance: u32,
    pub overkill: u32,
    /// Not known.
    #[wire(bits = 3)]
    pub unknown_7: u8,
}

/// An effect of a running cast strikes again.
#[message(Lsb0, fill)]
pub struct ServerSpellGoEffect {
    pub cast_id: u32,
    #[wire(bits = 19)]
    pub spell_effect_id: u32,
    pub target_id: u32,
    #[wire(count = u8)]
    pub damages: Vec<Damage>,
}

/// An effect has been thrown back.
#[message(Lsb0, fill)]
pub struct ServerSpellReflect {
    pub cast_id: u32,
    #[wire(bits = 19)]
    pub spell_effect_id: u32,
    pub unit_id: u32,
    pub target_id: u32,
    pub damage: Damage,
}

/// The casts and buffs that are under way.
///
/// Only NexusTomorrow has this layout.
#[message(Lsb0, fill)]
pub struct ServerSpellList {
    #[wire(count = u32)]
    pub spells: Vec<ActiveSpell>,
}

/// A cast or a buff that is under way.
#[message(Lsb0)]
pub struct ActiveSpell {
    pub caster_id: u32,
    pub target_id: u32,
    pub cast_id: u32,
    #[wire(bits = 18)]
    pub spell_id: u32,
    /// Not known.
    pub unknown_4: bool,
    #[wire(count = u32)]
    pub targets: Vec<SpellTarget>,
    #[wire(count = u8)]
    pub positions: Vec<SpellPosition>,
    #[wire(count = u8)]
    pub telegraphs: Vec<TelegraphPosition>,
}

/// Puts buffs on units, or changes their stacks.
#[message(Lsb0)]
pub struct ServerSpellBuffsApply {
    #[wire(count = u32)]
    pub targets: Vec<BuffTarget>,
}

/// An entry of [`ServerSpellBuffsApply`].
#[message(Lsb0)]
pub struct BuffTarget {
    pub cast_id: u32,
    pub target_id: u32,
    pub stack_count: u32,
}

/// Takes the buffs of a cast off these units.
#[message(Lsb0)]
pub struct ServerSpellBuffsRemoved {
    pub cast_id: u32,
    #[wire(count = u32)]
    pub target_ids: Vec<u32>,
}

/// Takes the buff of a cast off.
#[message(Lsb0)]
pub struct ServerSpellBuffRemove {
    pub cast_id: u32,
    pub caster_id: u32,
}

/// The player takes a buff off.
#[message(Lsb0)]
pub struct ClientCancelEffect {
    pub cast_id: u32,
}

/// Plays a visual effect on a unit.
#[message(Lsb0, fill)]
pub struct ServerEntityVisualEffect {
    pub cast_id: u32,
    pub unit_id: u32,
    #[wire(bits = 17)]
    pub visual_effect_id: u32,
    #[wire(bits = 17)]
    pub time_elapsed: u32,
    /// Not known.
    #[wire(bits = 17)]
    pub unknown_4: u32,
    /// Not known.
    pub unknown_5: u32,
    pub position: Vec3,
}

/// Puts a unit under crowd control, such as a stun.
#[message(Lsb0, fill)]
pub struct ServerEntityCcStateSet {
    pub unit_id: u32,
    #[wire(bits = 5)]
    pub state: CcState,
    pub effect_id: u32,
}

/// Ends a [`ServerEntityCcStateSet`].
#[message(Lsb0, fill)]
pub struct ServerEntityCcStateRemove {
    pub unit_id: u32,
    #[wire(bits = 5)]
    pub state: CcState,
    pub cast_id: u32,
    pub effect_id: u32,
    pub removed: bool,
}

/// Names the unit of a tether.
#[message(Lsb0)]
pub struct ServerEntityCcTetherUnit {
    pub unit_id: u32,
}

/// The keys that a stunned player presses to break out.
#[message(Lsb0)]
pub struct ClientCcStateStunUpdate {
    pub input_pressed: StunKeys,
    pub input_held: StunKeys,
}

/// The key that a stunned player has to press.
#[message(Lsb0)]
pub struct ServerCcStateStunDirection {
    pub direction: StunKeys,
}
