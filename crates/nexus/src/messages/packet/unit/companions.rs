//! Vehicles and pets.

use gamewire_core::message;

use crate::field::{PetStance, VehicleSeatType};

/// A unit takes a seat in a vehicle.
#[message(Lsb0, fill)]
pub struct ServerVehiclePassengerAdd {
    pub vehicle_unit_id: u32,
    #[wire(bits = 2)]
    pub seat_type: VehicleSeatType,
    #[wire(bits = 3)]
    pub seat_position: u8,
    pub unit_id: u32,
}

/// A unit leaves a vehicle.
#[message(Lsb0)]
pub struct ServerVehiclePassengerRemove {
    pub vehicle_unit_id: u32,
    pub unit_id: u32,
}

/// Says which vehicle and seat a unit is in.
#[message(Lsb0, fill)]
pub struct ServerUnitVehicle {
    pub unit_id: u32,
    pub vehicle_unit_id: u32,
    #[wire(bits = 2)]
    pub seat_type: VehicleSeatType,
    #[wire(bits = 3)]
    pub seat_position: u8,
}

/// The player has summoned a pet.
#[message(Lsb0, fill)]
pub struct ServerPetSpawned {
    pub pet_unit_id: u32,
    #[wire(bits = 18)]
    pub summoning_spell_id: u32,
    #[wire(bits = 5)]
    pub valid_stances: u8,
    #[wire(bits = 5)]
    pub stance: u8,
}

/// One of the player's pets is gone.
#[message(Lsb0)]
pub struct ServerPetDespawned {
    pub pet_unit_id: u32,
}

/// The player tells a pet how to behave.
///
/// NexusForever has 8 bits of `stance`.
#[message(Lsb0, fill)]
pub struct ClientPetSetStance {
    pub pet_unit_id: u32,
    #[wire(bits = 5)]
    pub stance: PetStance,
}

/// A pet behaves in another way.
#[message(Lsb0, fill)]
pub struct ServerPetStanceChanged {
    pub pet_unit_id: u32,
    #[wire(bits = 5)]
    pub stance: PetStance,
}
