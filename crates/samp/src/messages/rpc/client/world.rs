//! What happens to the player in the world.

use gamewire_core::message;

use crate::field::{BodyPart, GarageEvent, NO_ID, Weapon};

/// The player has died.
#[message(Msb0, trailing)]
#[doc(alias = "OnPlayerDeath")]
pub struct Death {
    /// The weapon, or another cause.
    #[wire(bits = 8)]
    pub reason: Weapon,
    /// Who did it, or 65535.
    #[wire(default = NO_ID)]
    pub killer_id: u16,
}

/// The player hurts another, or is hurt.
#[message(Msb0, trailing)]
#[doc(alias = "RPC_GiveTakeDamage")]
pub struct GiveTakeDamage {
    /// Whether the sender is the one who is hurt.
    pub taken: bool,
    /// The other player, or 65535.
    pub player_id: u16,
    /// The health that is lost.
    pub amount: f32,
    /// What did it.
    pub weapon_id: Weapon,
    /// Where it struck.
    pub body_part: BodyPart,
}

/// The player hurts an actor.
#[message(Msb0, trailing)]
#[doc(alias = "OnPlayerGiveDamageActor")]
pub struct DamageActor {
    /// Not known.
    pub unknown_1: bool,
    /// The actor.
    pub actor_id: u16,
    /// The health that is lost.
    pub amount: f32,
    /// What did it.
    pub weapon_id: Weapon,
    /// Where it struck.
    pub body_part: BodyPart,
}

/// The player starts to get into a vehicle.
#[message(Msb0, trailing)]
#[doc(alias = "OnPlayerEnterVehicle")]
pub struct EnterVehicle {
    /// The vehicle.
    pub vehicle_id: u16,
    /// 1 for a passenger's seat, 0 for the driver's.
    pub passenger: u8,
}

/// The player starts to get out of a vehicle.
#[message(Msb0, trailing)]
#[doc(alias = "OnPlayerExitVehicle")]
pub struct ExitVehicle {
    /// The vehicle.
    pub vehicle_id: u16,
}

/// The visible damage of a vehicle.
#[message(Msb0, trailing)]
#[doc(alias = "UpdateVehicleDamageStatus")]
pub struct VehicleDamage {
    /// The vehicle.
    pub vehicle_id: u16,
    /// Four bits for each wing, bumper and the windscreen.
    pub panels: u32,
    /// A byte each for the bonnet, the boot and the two front doors.
    pub doors: u32,
    /// A bit for each broken light.
    pub lights: u8,
    /// A bit for each burst tyre.
    pub tyres: u8,
}

/// A vehicle has blown up or sunk.
#[message(Msb0, trailing)]
#[doc(alias = "OnVehicleDeath")]
pub struct VehicleDestroyed {
    /// The vehicle.
    pub vehicle_id: u16,
}

/// Something has happened to a vehicle in a garage.
#[message(Msb0, trailing)]
#[doc(alias = "RPC_ScmEvent")]
pub struct ScmEvent {
    /// The vehicle.
    pub vehicle_id: u32,
    /// The paint job, the part or the first colour; for a garage, 1 on the way in.
    pub argument_1: u32,
    /// The second colour.
    pub argument_2: u32,
    /// What has happened.
    pub event: GarageEvent,
}

/// The player has gone into a building, or out.
#[message(Msb0, trailing)]
#[doc(alias = "OnPlayerInteriorChange")]
pub struct InteriorChange {
    /// The game's number for the building, or 0 for outdoors.
    pub interior: u8,
}

/// The player touches a pickup.
#[message(Msb0, trailing)]
#[doc(alias = "OnPlayerPickUpPickup")]
pub struct PickUpPickup {
    /// The pickup.
    pub pickup_id: i32,
}

/// The player takes a weapon that was dropped.
#[message(Msb0, trailing)]
pub struct PickUpWeapon {
    /// The dropped weapon.
    pub pickup_id: u16,
}

/// The game itself has changed the player's cash.
#[message(Msb0, trailing)]
pub struct ScriptCash {
    /// By how much.
    pub amount: i32,
    /// The game's number for the cause.
    pub increase_type: u32,
}

/// What the player's camera points at.
#[message(Msb0, trailing)]
pub struct CameraTarget {
    /// An object, or 65535.
    #[wire(default = NO_ID)]
    pub object_id: u16,
    /// A vehicle, or 65535.
    #[wire(default = NO_ID)]
    pub vehicle_id: u16,
    /// A player, or 65535.
    #[wire(default = NO_ID)]
    pub player_id: u16,
    /// An actor, or 65535.
    #[wire(default = NO_ID)]
    pub actor_id: u16,
}
