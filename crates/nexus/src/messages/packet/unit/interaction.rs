//! What players do to units, and units to each other.

use gamewire_core::message;

use crate::field::StandState;

/// The player performs an emote.
#[message(Lsb0)]
pub struct ClientEmote {
    #[wire(bits = 14)]
    pub emote_id: u16,
    #[wire(volatile)]
    pub seed: u32,
    pub target_unit_id: u32,
    pub targeted: bool,
    pub silent: bool,
}

/// Sets a unit's pose.
#[message(Lsb0, fill)]
pub struct ServerEmote {
    pub unit_id: u32,
    #[wire(bits = 4)]
    pub stand_state: StandState,
    #[wire(bits = 14)]
    pub emote_id: u16,
}

/// A unit performs an emote.
#[message(Lsb0)]
pub struct ServerEntityEmote {
    #[wire(bits = 14)]
    pub emote_id: u16,
    #[wire(volatile)]
    pub seed: u32,
    pub unit_id: u32,
    pub target_unit_id: u32,
    pub targeted: bool,
    pub silent: bool,
}

/// The player targets a unit.
#[message(Lsb0)]
pub struct ClientEntitySelect {
    pub unit_id: u32,
}

/// A unit has changed its target.
#[message(Lsb0)]
pub struct ServerEntityTargetUnit {
    pub unit_id: u32,
    pub new_target_id: u32,
    pub threat_level: u32,
}

/// A creature has turned on another unit.
#[message(Lsb0)]
pub struct ServerEntityAggroSwitch {
    pub unit_id: u32,
    pub target_id: u32,
}

/// The five units that threaten a creature most.
#[message(Lsb0)]
pub struct ServerEntityThreatListUpdate {
    pub unit_id: u32,
    pub threat_unit_ids: [u32; 5],
    pub threat_levels: [u32; 5],
}

/// How much one unit threatens a creature.
#[message(Lsb0)]
pub struct ServerEntityThreatUpdate {
    pub unit_id: u32,
    pub target_id: u32,
    pub threat_level: u32,
}

/// The player draws or sheathes weapons.
#[message(Lsb0, fill)]
pub struct ClientToggleWeapons {
    pub toggle_state: bool,
}

/// The player uses a unit.
#[message(Lsb0)]
pub struct ClientActivateUnit {
    pub unit_id: u32,
}

/// The player uses a unit, which casts a spell.
#[message(Lsb0)]
pub struct ClientActivateUnitCast {
    pub client_cast_id: u32,
    pub activate_unit_id: u32,
}

/// The player uses a unit, which starts an interaction on the client.
#[message(Lsb0)]
pub struct ClientActivateUnitInteraction {
    pub client_cast_id: u32,
    pub activate_unit_id: u32,
}

/// The player does something with a unit, such as opening a vendor.
#[message(Lsb0, fill)]
pub struct ClientEntityInteract {
    pub unit_id: u32,
    #[wire(bits = 7)]
    pub event: u8,
}

/// The player sits down or stands up.
#[message(Lsb0, fill)]
pub struct ClientEntityInteractChair {
    pub chair_unit_id: u32,
    pub remove: bool,
}

/// Seats a unit on a chair.
#[message(Lsb0, fill)]
pub struct ServerUnitSetChair {
    pub unit_id: u32,
    pub chair_unit_id: u32,
    pub wait_for_unit: bool,
}

/// The player switches between walking and running.
#[message(Lsb0)]
pub struct ClientPlayerMovementSpeedUpdate {
    pub speed: u32,
}
