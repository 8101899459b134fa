//! Dying and coming back.

use gamewire_core::{Vec3, message};

use crate::field::ResurrectionOptions;

/// Offers the ways to come back to life.
#[message(Lsb0, fill)]
pub struct ServerResurrectionShow {
    pub ghost_id: u32,
    pub rez_cost: u32,
    pub time_until_rez_ms: u32,
    pub dead: bool,
    pub options: ResurrectionOptions,
    pub has_offer: bool,
    pub time_until_wake_here_ms: u32,
    pub time_until_force_rez_ms: u32,
}

/// Changes that offer.
#[message(Lsb0, fill)]
pub struct ServerResurrectionUpdate {
    pub options: ResurrectionOptions,
    pub has_offer: bool,
}

/// Says which ways to come back are open.
///
/// NexusForever has 64 bits of `rez_type`.
#[message(Lsb0, fill)]
pub struct ServerResurrectionState {
    pub forbidden: bool,
    pub rez_type: ResurrectionOptions,
}

/// The player has chosen a way to come back.
///
/// NexusForever has 32 bits of `rez_type`, and nothing after it.
#[message(Lsb0, fill)]
pub struct ClientResurrectAccept {
    pub unit_id: u32,
    #[wire(bits = 7)]
    pub rez_type: ResurrectionOptions,
    /// Not known.
    pub unknown_2: u32,
}

/// Another unit offers to revive the player.
#[message(Lsb0, fill)]
pub struct ServerResurrectRequest {
    pub unit_id: u32,
    #[wire(bits = 18)]
    pub spell_id: u32,
    pub time_until_rez: u32,
    pub health_restored: f32,
    pub energy_restored: f32,
    pub position: Vec3,
    /// Not known.
    pub unknown_6: bool,
}

/// The player wants to revive the target.
#[message(Lsb0)]
pub struct ClientResurrectRequest {}
