//! Entering and leaving the world.

use gamewire_core::{Bytes, Vec3, message};

use crate::field::{LogoutReason, WorldDifficulty, WorldRemovalReason, WorldSettings};

/// Starts the loading screen for another world.
#[message(Lsb0, fill)]
pub struct ServerChangeWorld {
    #[wire(bits = 15)]
    pub world_id: u16,
    pub position: Vec3,
    pub yaw: f32,
    pub pitch: f32,
}

/// Shows the loading screen.
#[message(Lsb0)]
pub struct ServerLoadingScreen {}

/// Names the player's own unit.
#[message(Lsb0)]
pub struct ServerPlayerChanged {
    pub unit_id: u32,
    /// Not known.
    pub unknown_1: u32,
}

/// The server has sent all that the client needs to show the world.
#[message(Lsb0)]
pub struct ServerPlayerEnteredWorld {}

/// The client has finished loading.
#[message(Lsb0, fill)]
pub struct ClientEnteredWorld {
    #[wire(bits = 15)]
    pub zone_id: u16,
}

/// The rules of the instance that the player is in.
#[message(Lsb0, fill)]
pub struct ServerInstanceSettings {
    #[wire(bits = 2)]
    pub difficulty: WorldDifficulty,
    pub prime_level: u32,
    pub flags: WorldSettings,
    /// As in [`MovementInterval`](crate::packet::MovementInterval).
    pub interval_ms: u32,
}

/// Sets the world's clock.
#[message(Lsb0)]
pub struct ServerTimeOfDay {
    #[wire(volatile)]
    pub time_of_day: u32,
    pub season: u32,
    pub length_of_day: u32,
}

/// The phases of the world that the player is seen in, and sees.
#[message(Lsb0)]
pub struct ServerPhaseVisibilityWorldLocation {
    pub phases_that_perceive_me: u32,
    pub phases_i_perceive: u32,
}

/// How much of a zone's map the player has uncovered.
#[message(Lsb0)]
pub struct ServerZoneMap {
    pub zone_map_id: u32,
    /// A set of bits.
    #[wire(count = u32)]
    pub explored: Bytes,
}

/// Warns that the player will be moved out of this world.
#[message(Lsb0, fill)]
pub struct ServerPendingWorldRemoval {
    #[wire(bits = 3)]
    pub reason: WorldRemovalReason,
}

/// Takes a [`ServerPendingWorldRemoval`] back.
#[message(Lsb0)]
pub struct ServerPendingWorldRemovalCancel {}

/// Starts or cancels a logout.
#[message(Lsb0, fill)]
pub struct ClientLogoutRequest {
    pub initiated: bool,
}

/// The player wants to leave without waiting.
#[message(Lsb0)]
pub struct ClientLogoutConfirm {}

/// The countdown to a logout.
#[message(Lsb0, fill)]
pub struct ServerLogoutUpdate {
    pub time_till_logout: u32,
    pub cancel_camp: bool,
    pub bonus_xp: u32,
    pub bonus_elder_points: u32,
    pub bonus_currencies: [u64; 15],
    pub bonus_account_currencies: [u64; 19],
}

/// The player has left the world.
#[message(Lsb0, fill)]
pub struct ServerLogout {
    pub requested: bool,
    #[wire(bits = 5)]
    pub reason: LogoutReason,
}
