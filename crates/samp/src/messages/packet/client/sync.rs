//! What a client reports of its player, many times a second.

use gamewire_core::{Quat, Vec3, message};

use crate::field::{
    AdditionalKey, AnimationFlags, HitType, Keys, NO_ID, SpecialAction, Weapon, WeaponState,
};

/// The state of a player on foot.
#[message(Msb0, trailing)]
#[doc(alias = "ID_PLAYER_SYNC")]
pub struct OnfootSync {
    /// The stick, from -128 (left) to 128 (right).
    pub left_right: i16,
    /// The stick, from -128 (up) to 128 (down).
    pub up_down: i16,
    /// The controls that are held down.
    pub keys: Keys,
    /// Where the player is.
    pub position: Vec3,
    /// The way that the player faces.
    pub rotation: Quat,
    /// 100 is full, and 0 dead.
    pub health: u8,
    /// 100 is a new vest, and 0 none.
    pub armour: u8,
    /// One more key that is held down.
    #[wire(bits = 2)]
    pub additional_key: AdditionalKey,
    /// What is in the player's hand.
    #[wire(bits = 6)]
    pub weapon_id: Weapon,
    /// What the player does besides walking and fighting.
    pub special_action: SpecialAction,
    /// Metres in a fiftieth of a second.
    pub velocity: Vec3,
    /// The player's place, from the centre of what they stand on.
    pub surfing_offset: Vec3,
    /// What they stand on: 1 to 1999 is a vehicle, and 2000 to 3999 an object's id plus 2000.
    pub surfing_id: u16,
    /// The game's number for the animation that plays.
    pub animation_id: u16,
    /// How it plays.
    pub animation_flags: AnimationFlags,
}

/// The state of a driver and their vehicle.
#[message(Msb0, trailing)]
#[doc(alias = "ID_VEHICLE_SYNC")]
pub struct DriverSync {
    /// The vehicle that is driven.
    pub vehicle_id: u16,
    /// The stick, from -128 (left) to 128 (right).
    pub left_right: i16,
    /// The stick, from -128 (up) to 128 (down).
    pub up_down: i16,
    /// The controls that are held down.
    pub keys: Keys,
    /// The way that it is turned.
    pub rotation: Quat,
    /// Where the vehicle is.
    pub position: Vec3,
    /// Metres in a fiftieth of a second.
    pub velocity: Vec3,
    /// 1000 when new. Below 250 it burns.
    pub vehicle_health: f32,
    /// 100 is full, and 0 dead.
    pub health: u8,
    /// 100 is a new vest, and 0 none.
    pub armour: u8,
    /// One more key that is held down.
    #[wire(bits = 2)]
    pub additional_key: AdditionalKey,
    /// What is in the player's hand.
    #[wire(bits = 6)]
    pub weapon_id: Weapon,
    /// 1 while the siren sounds.
    pub siren: u8,
    /// The state of an aircraft's wheels, 0 or 1.
    pub landing_gear: u8,
    /// The vehicle that is towed, or 0.
    pub trailer_id: u16,
    /// The bits of an `f32` for a train's speed or a bike's lean, or two `u16` nozzle angles of a
    /// Hydra.
    pub model_data: u32,
}

/// The state of a passenger.
#[message(Msb0, trailing)]
#[doc(alias = "ID_PASSENGER_SYNC")]
pub struct PassengerSync {
    /// The vehicle that they ride in.
    pub vehicle_id: u16,
    /// Whether they are in handcuffs.
    pub cuffed: bool,
    /// Whether they lean out to shoot.
    pub drive_by: bool,
    /// 0 is the driver's seat, 1 the one beside it, and so on.
    #[wire(bits = 6)]
    pub seat_id: u8,
    /// One more key that is held down.
    #[wire(bits = 2)]
    pub additional_key: AdditionalKey,
    /// What is in the player's hand.
    #[wire(bits = 6)]
    pub weapon_id: Weapon,
    /// 100 is full, and 0 dead.
    pub health: u8,
    /// 100 is a new vest, and 0 none.
    pub armour: u8,
    /// The stick, from -128 (left) to 128 (right).
    pub left_right: i16,
    /// The stick, from -128 (up) to 128 (down).
    pub up_down: i16,
    /// The controls that are held down.
    pub keys: Keys,
    /// Where they are.
    pub position: Vec3,
}

/// Where a player's camera looks.
#[message(Msb0, trailing)]
#[doc(alias = "ID_AIM_SYNC")]
pub struct AimSync {
    /// The game's number for the kind of camera.
    pub camera_mode: u8,
    /// The way that it points.
    pub camera_front: Vec3,
    /// Where it is.
    pub camera_position: Vec3,
    /// How far up or down the player aims.
    pub aim_z: f32,
    /// What the magazine holds.
    #[wire(bits = 2)]
    pub weapon_state: WeaponState,
    /// 0 to 63, which open.mp reads as a field of view of 35 to 70 degrees.
    #[wire(bits = 6)]
    pub camera_zoom: u8,
    /// 0 to 255, which open.mp reads as a screen ratio of 1 to 2.
    pub aspect_ratio: u8,
}

/// One shot.
#[message(Msb0, trailing)]
#[doc(alias = "ID_BULLET_SYNC")]
pub struct BulletSync {
    /// The kind of thing that it hit.
    pub hit_type: HitType,
    /// Which of them, or 65535.
    #[wire(default = NO_ID)]
    pub hit_id: u16,
    /// Where it was fired.
    pub origin: Vec3,
    /// Where it struck.
    pub hit_position: Vec3,
    /// The same place, from the centre of what it hit.
    pub offset: Vec3,
    /// What fired it.
    #[wire(bits = 8)]
    pub weapon_id: Weapon,
}

/// The state of a vehicle with no driver, from a player in it or near it.
#[message(Msb0, trailing)]
#[doc(alias = "ID_UNOCCUPIED_SYNC")]
pub struct UnoccupiedSync {
    /// The vehicle.
    pub vehicle_id: u16,
    /// The sender's seat, or 0 from outside.
    pub seat_id: u8,
    /// One axis of its rotation matrix.
    pub roll: Vec3,
    /// Another axis of that matrix.
    pub direction: Vec3,
    /// Where it is.
    pub position: Vec3,
    /// Metres in a fiftieth of a second.
    pub velocity: Vec3,
    /// How fast it turns about each axis.
    pub angular_velocity: Vec3,
    /// 1000 when new. Below 250 it burns.
    pub vehicle_health: f32,
}

/// The state of a trailer, from the driver who tows it.
#[message(Msb0, trailing)]
#[doc(alias = "ID_TRAILER_SYNC")]
pub struct TrailerSync {
    /// The vehicle that is towed.
    pub trailer_id: u16,
    /// Where it is.
    pub position: Vec3,
    /// The way that it is turned.
    pub rotation: Quat,
    /// Metres in a fiftieth of a second.
    pub velocity: Vec3,
    /// How fast it turns about each axis.
    pub angular_velocity: Vec3,
}

/// The state of a player who only watches.
#[message(Msb0, trailing)]
#[doc(alias = "ID_SPECTATOR_SYNC")]
pub struct SpectatorSync {
    /// The stick, from -128 (left) to 128 (right).
    pub left_right: i16,
    /// The stick, from -128 (up) to 128 (down).
    pub up_down: i16,
    /// The controls that are held down.
    pub keys: Keys,
    /// Where the camera is.
    pub position: Vec3,
}

/// What the player carries and aims at.
#[message(Msb0, trailing)]
#[doc(alias = "ID_WEAPONS_UPDATE")]
pub struct WeaponsUpdate {
    /// The player in the sights, or 65535.
    #[wire(default = NO_ID)]
    pub target_player_id: u16,
    /// The actor in the sights, or 65535.
    #[wire(default = NO_ID)]
    pub target_actor_id: u16,
    /// Up to 13 slots; those that have not changed may be left out.
    #[wire(until_end)]
    pub weapons: Vec<WeaponSlot>,
}

/// One of the places in which a player carries a weapon.
#[message(Msb0)]
pub struct WeaponSlot {
    /// 0 to 12. Each takes one class of weapon.
    pub slot: u8,
    /// What it holds.
    #[wire(bits = 8)]
    pub weapon_id: Weapon,
    /// The number of rounds.
    pub ammo: u16,
}

/// What the client believes of its player.
#[message(Msb0, trailing)]
#[doc(alias = "ID_STATS_UPDATE")]
pub struct StatsUpdate {
    /// The cash that it shows.
    pub money: i32,
    /// How drunk they are. It falls by one with each frame drawn.
    pub drunk_level: i32,
}
