//! The combat log, and its entries that are not about hits.

use gamewire_core::message;

use crate::field::{
    CastResult, CcState, CcStateResult, CombatMomentumStat, CombatResult, DatacubeType,
};
use crate::packet::{
    AbsorptionLog, DamageLog, DeflectLog, FallingDamageLog, HealLog, LifestealLog, MultiHitLog,
    ReflectLog, TransferenceLog, VitalModifierLog,
};

/// Adds a line to the combat log.
#[message(Lsb0, fill)]
pub struct ServerCombatLog {
    pub entry: CombatEntry,
}

/// A line of the combat log.
///
/// NexusForever lacks the `cast` of `dispel`, `transference` and `healing_absorption`, and has no
/// kind 34.
#[message(Lsb0, id_bits = 6)]
pub enum CombatEntry {
    Absorption(AbsorptionLog) = 0,
    CcState(CcStateLog) = 1,
    CcStateBreak(CcStateBreakLog) = 2,
    Damage(DamageLog) = 3,
    DamageShields(DamageLog) = 4,
    Reflect(ReflectLog) = 5,
    MultiHit(MultiHitLog) = 6,
    MultiHitShields(MultiHitLog) = 7,
    FallingDamage(FallingDamageLog) = 8,
    Lifesteal(LifestealLog) = 9,
    DelayDeath(CastLog) = 10,
    Dispel(DispelLog) = 11,
    Heal(HealLog) = 12,
    MultiHeal(HealLog) = 13,
    ModifyInterruptArmor(AmountLog) = 14,
    Transference(TransferenceLog) = 15,
    VitalModifier(VitalModifierLog) = 16,
    Deflect(DeflectLog) = 17,
    Immune(CastLog) = 18,
    Interrupted(InterruptedLog) = 19,
    KillStreak(KillStreakLog) = 20,
    KillPvp(CastLog) = 21,
    Death(UnitLog) = 22,
    Resurrect(UnitLog) = 23,
    Stealth(StealthLog) = 24,
    Mount(MountLog) = 25,
    Pet(PetLog) = 26,
    Experience(ExperienceLog) = 27,
    Modifying(ModifyingLog) = 28,
    DurabilityLoss(DurabilityLossLog) = 29,
    Crafting(CraftingLog) = 30,
    ActionSet(UnitLog) = 31,
    BuildSwitch(BuildSwitchLog) = 32,
    Datacube(DatacubeLog) = 33,
    #[wire(name = "unknown_34")]
    Unknown34(UnknownLog) = 34,
    HealingAbsorption(AmountLog) = 35,
}

/// Crowd control was tried on a unit, or taken off it.
#[message(Lsb0)]
pub struct CcStateLog {
    #[wire(bits = 5)]
    pub state: CcState,
    pub removed: bool,
    pub interrupt_armor_taken: u32,
    #[wire(bits = 4)]
    pub result: CcStateResult,
    #[wire(bits = 14)]
    pub cc_state_diminishing_returns_id: u16,
    pub cast: CombatCast,
}

/// A unit broke out of crowd control.
#[message(Lsb0)]
pub struct CcStateBreakLog {
    pub caster_id: u32,
    #[wire(bits = 5)]
    pub state: CcState,
}

/// A [`CombatEntry`] with only a cast.
#[message(Lsb0)]
pub struct CastLog {
    pub cast: CombatCast,
}

/// A spell was taken off a unit.
#[message(Lsb0)]
pub struct DispelLog {
    pub removes_single_instance: bool,
    pub instances_removed: u32,
    #[wire(bits = 18)]
    pub spell_removed_id: u32,
    pub cast: CombatCast,
}

/// A [`CombatEntry`] with an amount and a cast.
#[message(Lsb0)]
pub struct AmountLog {
    pub amount: u32,
    pub cast: CombatCast,
}

/// A cast was broken off.
#[message(Lsb0)]
pub struct InterruptedLog {
    #[wire(bits = 18)]
    pub interrupting_spell_id: u32,
    #[wire(bits = 9)]
    pub cast_result: CastResult,
    pub cast: CombatCast,
}

/// A unit's streak has grown.
#[message(Lsb0)]
pub struct KillStreakLog {
    pub unit_id: u32,
    #[wire(bits = 5)]
    pub stat_type: CombatMomentumStat,
    pub streak_amount: u32,
}

/// A [`CombatEntry`] with only a unit.
#[message(Lsb0)]
pub struct UnitLog {
    pub unit_id: u32,
}

/// A unit entered or left stealth.
#[message(Lsb0)]
pub struct StealthLog {
    pub unit_id: u32,
    pub exiting: bool,
}

/// A unit mounted or dismounted.
#[message(Lsb0)]
pub struct MountLog {
    pub dismounted: bool,
    pub cast: CombatCast,
}

/// A pet came or went.
#[message(Lsb0)]
pub struct PetLog {
    pub dismissed: bool,
    pub killed: bool,
    pub cast: CombatCast,
}

/// A unit earned experience.
#[message(Lsb0)]
pub struct ExperienceLog {
    pub unit_id: u32,
    pub xp: u32,
    pub rest_xp: u32,
    pub elder_points: u32,
    pub rest_elder_points: u32,
}

/// A part of an item was exchanged.
#[message(Lsb0)]
pub struct ModifyingLog {
    pub caster_id: u32,
    #[wire(bits = 18)]
    pub host_item_id: u32,
    pub removed_item_id: u32,
    pub added_item_id: u32,
}

/// A unit's gear wore down.
#[message(Lsb0)]
pub struct DurabilityLossLog {
    pub unit_id: u32,
    pub amount: f32,
}

/// A unit made an item.
#[message(Lsb0)]
pub struct CraftingLog {
    pub caster_id: u32,
    #[wire(bits = 18)]
    pub item_id: u32,
}

/// A unit switched to another build.
#[message(Lsb0)]
pub struct BuildSwitchLog {
    pub unit_id: u32,
    #[wire(bits = 3)]
    pub new_spec_index: u8,
}

/// A unit found a piece of lore.
#[message(Lsb0)]
pub struct DatacubeLog {
    pub unit_id: u32,
    #[wire(bits = 3)]
    pub datacube_type: DatacubeType,
    pub has_pieces: bool,
}

/// A [`CombatEntry`] whose meaning is not known.
#[message(Lsb0)]
pub struct UnknownLog {
    /// Not known.
    pub unknown_0: u32,
}

/// The cast that a [`CombatEntry`] is about.
#[message(Lsb0)]
pub struct CombatCast {
    pub caster_id: u32,
    pub target_id: u32,
    #[wire(bits = 18)]
    pub spell_id: u32,
    #[wire(bits = 4)]
    pub combat_result: CombatResult,
}
