//! The abilities that a character has, and where they are on its bars.

use gamewire_core::message;

use crate::field::{
    AmpRespecType, LimitedActionSetResult, ShortcutSet, ShortcutType, SpecError, UiLocation,
};
use crate::packet::ItemLocation;

/// All of the character's abilities.
#[message(Lsb0, fill)]
pub struct ServerAbilityBook {
    #[wire(count = u32)]
    pub abilities: Vec<Ability>,
}

/// An entry of a [`ServerAbilityBook`].
#[message(Lsb0)]
pub struct Ability {
    #[wire(bits = 18)]
    pub spell_base_id: u32,
    #[wire(bits = 4)]
    pub tier_index_achieved: u8,
    #[wire(bits = 3)]
    pub spec_index: u8,
}

/// Changes one entry of the ability book.
#[message(Lsb0, fill)]
pub struct ServerSpellUpdate {
    #[wire(bits = 18)]
    pub spell_base_id: u32,
    #[wire(bits = 4)]
    pub tier_index: u8,
    #[wire(bits = 3)]
    pub spec_index: u8,
    pub activated: bool,
}

/// Takes an ability out of its slot.
#[message(Lsb0, fill)]
pub struct ServerAbilityRemove {
    pub location: ItemLocation,
}

/// Asks to switch an ability on or off.
#[message(Lsb0, fill)]
pub struct ClientAbilityBookActivateSpell {
    #[wire(bits = 18)]
    pub spell_id: u32,
    pub active: bool,
}

/// What is on the bars in one of the character's builds.
#[message(Lsb0, fill)]
pub struct ServerActionSet {
    #[wire(bits = 3)]
    pub spec_index: u8,
    #[wire(bits = 2)]
    pub unlocked: u8,
    #[wire(bits = 6)]
    pub result: LimitedActionSetResult,
    #[wire(count = u6)]
    pub actions: Vec<ActionSlot>,
}

/// A slot of a [`ServerActionSet`].
#[message(Lsb0)]
pub struct ActionSlot {
    #[wire(bits = 4)]
    pub shortcut_type: ShortcutType,
    pub location: ItemLocation,
    pub object_id: u32,
}

/// Asks to change the abilities of a build.
#[message(Lsb0, fill)]
pub struct ClientRequestActionSetChanges {
    #[wire(count = u4)]
    pub actions: Vec<u32>,
    #[wire(bits = 3)]
    pub action_set_index: u8,
    #[wire(count = u5)]
    pub action_tiers: Vec<ActionTier>,
    #[wire(count = u7)]
    pub amps: Vec<u16>,
}

/// The tier wanted for one ability.
#[message(Lsb0)]
pub struct ActionTier {
    #[wire(bits = 18)]
    pub action: u32,
    pub tier: u8,
}

/// Makes the client drop the changes to a build that it has not committed.
#[message(Lsb0, fill)]
pub struct ServerActionSetClearCache {
    pub generate_chat_log_message: bool,
}

/// Asks to put something other than an ability on a bar.
///
/// NexusForever has 4 bits of `spec_index`.
#[message(Lsb0, fill)]
pub struct ClientNonSpellActionSetChanges {
    #[wire(bits = 6)]
    pub action_bar_index: UiLocation,
    #[wire(bits = 4)]
    pub shortcut_type: ShortcutType,
    pub object_id: u32,
    #[wire(bits = 3)]
    pub spec_index: u8,
}

/// Shows a further bar, such as a vehicle's or a pet's.
#[message(Lsb0, fill)]
pub struct ServerShowActionBar {
    #[wire(bits = 4)]
    pub shortcut_set: ShortcutSet,
    #[wire(bits = 14)]
    pub action_bar_shortcut_set_id: u16,
    pub associated_unit_id: u32,
}

/// The points that the character has for raising abilities.
#[message(Lsb0)]
pub struct ServerAbilityPoints {
    pub ability_points: u32,
    pub total_ability_points: u32,
}

/// Asks to switch to another build.
#[message(Lsb0, fill)]
pub struct ClientSetSpec {
    #[wire(bits = 3)]
    pub spec_index: u8,
}

/// Answers a [`ClientSetSpec`].
#[message(Lsb0, fill)]
pub struct ServerSpecChanged {
    #[wire(bits = 3)]
    pub action_set_index: u8,
    pub spec_error: SpecError,
}

/// Asks to switch to another innate ability.
#[message(Lsb0)]
pub struct ClientSetStance {
    pub innate_index: u8,
}

/// The character has switched to another innate ability.
#[message(Lsb0, fill)]
pub struct ServerStanceChanged {
    #[wire(bits = 2)]
    pub innate_index: u8,
}

/// Changes the bonus power that the character has for AMPs, its passive upgrades.
#[message(Lsb0)]
pub struct ServerAmpPowerUpdate {
    pub bonus_power: i16,
}

/// The AMPs of one build.
#[message(Lsb0, fill)]
pub struct ServerAmpList {
    #[wire(bits = 3)]
    pub spec_index: u8,
    #[wire(count = u7)]
    pub amps: Vec<u16>,
}

/// Asks to add these AMPs to the active build.
#[message(Lsb0, fill)]
pub struct ClientCommitAmpSpec {
    #[wire(count = u7)]
    pub amps: Vec<u16>,
}

/// Asks to take AMPs out of a build.
#[message(Lsb0, fill)]
pub struct ClientRespecAmps {
    #[wire(bits = 3)]
    pub spec_index: u8,
    #[wire(bits = 3)]
    pub respec_type: AmpRespecType,
    pub value: u32,
}
