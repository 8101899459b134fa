//! Casting spells, from the key press to the end of the cast.

use gamewire_core::{Vec3, message};

use crate::field::{CastResult, ShortcutSet};
use crate::packet::SpellTarget;

/// The player casts an ability.
#[message(Lsb0, fill)]
pub struct ClientCastSpell {
    /// The client's number for this cast.
    pub client_cast_id: u32,
    pub bag_index: u16,
    pub caster_id: u32,
    pub button_pressed: bool,
}

/// The player presses or lets go of an ability's key.
#[message(Lsb0, fill)]
pub struct ClientCastSpellContinuous {
    pub bag_index: u16,
    pub unit_id: u32,
    pub button_pressed: bool,
}

/// The player casts from a further bar, such as a vehicle's.
#[message(Lsb0)]
pub struct ClientCastActionBarSpell {
    /// The client's number for this cast.
    pub client_cast_id: u32,
    #[wire(bits = 4)]
    pub action_bar_index: u8,
    #[wire(bits = 4)]
    pub shortcut_set: ShortcutSet,
    pub target_unit_id: u32,
    pub target_position: Vec3,
}

/// The player breaks a cast off.
#[message(Lsb0, fill)]
pub struct ClientSpellStopCast {
    pub cast_id: u32,
    #[wire(bits = 9)]
    pub cast_result: CastResult,
    /// Not known.
    pub unknown_2: bool,
}

/// The outcome of an interaction that the client ran by itself.
#[message(Lsb0, fill)]
pub struct ClientInteractionResult {
    pub cast_id: u32,
    #[wire(bits = 3)]
    pub result: u8,
    pub validation: u32,
}

/// Starts a cast that the client did not ask for.
#[message(Lsb0)]
pub struct ServerSpellStart {
    pub cast_id: u32,
    #[wire(bits = 18)]
    pub spell_id: u32,
    #[wire(bits = 18)]
    pub root_spell_id: u32,
    #[wire(bits = 18)]
    pub parent_spell_id: u32,
    pub caster_id: u32,
    /// Not known.
    pub unknown_5: u16,
    pub primary_target_id: u32,
    pub position: Vec3,
    pub yaw: f32,
    #[wire(count = u8)]
    pub positions: Vec<SpellPosition>,
    #[wire(count = u8)]
    pub telegraphs: Vec<TelegraphPosition>,
    pub user_initiated_spell_cast: bool,
    pub use_creature_overrides: bool,
}

/// Starts a cast that the client asked for.
#[message(Lsb0)]
pub struct ServerSpellStartClientInteraction {
    pub client_cast_id: u32,
    pub cast_id: u32,
    pub caster_id: u32,
    pub position: Vec3,
    pub yaw: f32,
    #[wire(count = u8)]
    pub positions: Vec<SpellPosition>,
    #[wire(count = u8)]
    pub telegraphs: Vec<TelegraphPosition>,
}

/// A cast takes effect.
///
/// NexusForever has 32 bits of `phase`.
#[message(Lsb0, fill)]
pub struct ServerSpellGo {
    pub cast_id: u32,
    pub ignore_cooldown: bool,
    pub primary_destination: Vec3,
    #[wire(count = u8)]
    pub targets: Vec<SpellTarget>,
    #[wire(count = u8)]
    pub positions: Vec<SpellPosition>,
    #[wire(count = u8)]
    pub telegraphs: Vec<TelegraphPosition>,
    #[wire(count = u8)]
    pub missiles: Vec<Missile>,
    pub phase: i8,
}

/// Where a unit stood for a cast.
#[message(Lsb0)]
pub struct SpellPosition {
    pub unit_id: u32,
    pub target_flags: u8,
    pub position: Vec3,
    pub yaw: f32,
    pub pitch: f32,
}

/// Where the area that a cast will hit is drawn.
#[message(Lsb0)]
pub struct TelegraphPosition {
    pub telegraph_id: u16,
    pub attached_unit_id: u32,
    pub target_flags: u8,
    pub position: Vec3,
    pub yaw: f32,
    pub pitch: f32,
}

/// Something that flies from the caster to a target.
#[message(Lsb0)]
pub struct Missile {
    pub caster_position: Vec3,
    pub missile_travel_time: u32,
    pub target_id: u32,
    pub target_position: Vec3,
    pub hit_position: bool,
}

/// A cast was broken off.
#[message(Lsb0, fill)]
pub struct ServerSpellInterrupted {
    pub cast_id: u32,
    #[wire(bits = 9)]
    pub cast_result: CastResult,
    pub caster_id: u32,
    pub cancel_cast: bool,
}

/// A cast and all of its effects are over.
#[message(Lsb0)]
pub struct ServerSpellFinish {
    pub cast_id: u32,
}

/// Tells why a cast did not start.
#[message(Lsb0, fill)]
pub struct ServerSpellCastResult {
    /// Not known.
    pub unknown_0: u32,
    #[wire(bits = 18)]
    pub spell_id: u32,
    #[wire(bits = 9)]
    pub cast_result: CastResult,
}

/// Starts a spell that is charged, or tapped several times.
#[message(Lsb0, fill)]
pub struct ServerSpellThresholdStart {
    #[wire(bits = 18)]
    pub spell_id: u32,
    #[wire(bits = 18)]
    pub root_spell_id: u32,
    #[wire(bits = 18)]
    pub parent_spell_id: u32,
    pub cast_id: u32,
}

/// Such a spell has reached another stage.
#[message(Lsb0, fill)]
pub struct ServerSpellThresholdUpdate {
    #[wire(bits = 18)]
    pub spell_id: u32,
    pub value: i8,
}

/// Such a spell is over.
#[message(Lsb0, fill)]
pub struct ServerSpellThresholdClear {
    #[wire(bits = 18)]
    pub spell_id: u32,
    /// Not known.
    pub unknown_1: bool,
}

/// Starts or changes a cooldown.
#[message(Lsb0, fill)]
pub struct ServerCooldown {
    pub cooldown: Cooldown,
}

/// All the cooldowns that are running.
#[message(Lsb0, fill)]
pub struct ServerCooldownList {
    #[wire(count = u32)]
    pub cooldowns: Vec<Cooldown>,
}

/// The time until a spell, or a group of them, can be cast again.
#[message(Lsb0)]
pub struct Cooldown {
    #[wire(bits = 3)]
    pub cooldown_type: u8,
    #[wire(bits = 18)]
    pub spell_id: u32,
    pub type_id: u32,
    pub time_remaining: u32,
}

/// How many charges an ability has left.
#[message(Lsb0, fill)]
pub struct ServerSpellAbilityCharges {
    #[wire(bits = 18)]
    pub spell_id: u32,
    pub ability_charge_count: u32,
}
