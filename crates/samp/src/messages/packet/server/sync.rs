//! What a server passes on about other players.

use gamewire_core::{Vec3, message};

use crate::field::{
    AdditionalKey, AnimationFlags, Keys, PackedHealth, PackedQuat, PackedVec3, SpecialAction,
    Weapon,
};
use crate::packet::client;

/// Another player on foot, packed tighter than their client sent it.
#[message(Msb0, trailing)]
#[doc(alias = "ID_PLAYER_SYNC")]
pub struct OnfootSync {
    /// The player whose client sent it.
    pub player_id: u16,
    /// The stick, from -128 (left) to 128 (right), unless it is centred.
    #[wire(opt)]
    pub left_right: Option<i16>,
    /// The stick, from -128 (up) to 128 (down), unless it is centred.
    #[wire(opt)]
    pub up_down: Option<i16>,
    /// The controls that are held down.
    pub keys: Keys,
    /// Where the player is.
    pub position: Vec3,
    /// The way that the player faces.
    pub rotation: PackedQuat,
    /// 100 is full, and 0 dead.
    pub health: PackedHealth,
    /// 100 is a new vest, and 0 none.
    pub armour: PackedHealth,
    /// One more key that is held down.
    #[wire(bits = 2)]
    pub additional_key: AdditionalKey,
    /// What is in the player's hand.
    #[wire(bits = 6)]
    pub weapon_id: Weapon,
    /// What the player does besides walking and fighting.
    pub special_action: SpecialAction,
    /// Metres in a fiftieth of a second.
    pub velocity: PackedVec3,
    /// What the player stands on, if it can move.
    #[wire(flatten, opt)]
    pub surfing: Option<Surfing>,
    /// The animation that plays, if any.
    #[wire(flatten, opt)]
    pub animation: Option<Animation>,
}

/// A vehicle or an object that a player stands on.
#[message(Msb0)]
pub struct Surfing {
    /// What they stand on: 1 to 1999 is a vehicle, and 2000 to 3999 an object's id plus 2000.
    pub surfing_id: u16,
    /// The player's place, from the centre of what they stand on.
    pub surfing_offset: Vec3,
}

/// An animation that a player's body plays.
#[message(Msb0)]
pub struct Animation {
    /// The game's number for the animation that plays.
    pub animation_id: u16,
    /// How it plays.
    pub animation_flags: AnimationFlags,
}

/// Another driver, packed tighter than their client sent it.
#[message(Msb0, trailing)]
#[doc(alias = "ID_VEHICLE_SYNC")]
pub struct DriverSync {
    /// The player whose client sent it.
    pub player_id: u16,
    /// The vehicle that is driven.
    pub vehicle_id: u16,
    /// The stick, from -128 (left) to 128 (right).
    pub left_right: i16,
    /// The stick, from -128 (up) to 128 (down).
    pub up_down: i16,
    /// The controls that are held down.
    pub keys: Keys,
    /// The way that it is turned.
    pub rotation: PackedQuat,
    /// Where the vehicle is.
    pub position: Vec3,
    /// Metres in a fiftieth of a second.
    pub velocity: PackedVec3,
    /// 1000 when new. Below 250 it burns.
    pub vehicle_health: u16,
    /// 100 is full, and 0 dead.
    pub health: PackedHealth,
    /// 100 is a new vest, and 0 none.
    pub armour: PackedHealth,
    /// One more key that is held down.
    #[wire(bits = 2)]
    pub additional_key: AdditionalKey,
    /// What is in the player's hand.
    #[wire(bits = 6)]
    pub weapon_id: Weapon,
    /// Whether the siren sounds.
    pub siren: bool,
    /// The state of an aircraft's wheels.
    pub landing_gear: bool,
    /// The bits of an `f32` for a train's speed or a bike's lean, or two `u16` nozzle angles of a
    /// Hydra.
    #[wire(opt)]
    pub model_data: Option<u32>,
    /// The vehicle that is towed.
    #[wire(opt)]
    pub trailer_id: Option<u16>,
}

/// Another passenger.
#[message(Msb0)]
#[doc(alias = "ID_PASSENGER_SYNC")]
pub struct PassengerSync {
    /// The player whose client sent it.
    pub player_id: u16,
    /// What their client reported.
    #[wire(flatten)]
    pub sync: client::PassengerSync,
}

/// Another player's camera.
#[message(Msb0)]
#[doc(alias = "ID_AIM_SYNC")]
pub struct AimSync {
    /// The player whose client sent it.
    pub player_id: u16,
    /// What their client reported.
    #[wire(flatten)]
    pub sync: client::AimSync,
}

/// Another player's shot.
#[message(Msb0)]
#[doc(alias = "ID_BULLET_SYNC")]
pub struct BulletSync {
    /// The player whose client sent it.
    pub player_id: u16,
    /// What their client reported.
    #[wire(flatten)]
    pub sync: client::BulletSync,
}

/// A vehicle with no driver, as another player reports it.
#[message(Msb0)]
#[doc(alias = "ID_UNOCCUPIED_SYNC")]
pub struct UnoccupiedSync {
    /// The player whose client sent it.
    pub player_id: u16,
    /// What their client reported.
    #[wire(flatten)]
    pub sync: client::UnoccupiedSync,
}

/// A trailer that another player tows.
#[message(Msb0)]
#[doc(alias = "ID_TRAILER_SYNC")]
pub struct TrailerSync {
    /// The player whose client sent it.
    pub player_id: u16,
    /// What their client reported.
    #[wire(flatten)]
    pub sync: client::TrailerSync,
}

/// Where the players are on the radar.
#[message(Msb0, trailing)]
#[doc(alias = "ID_MARKERS_SYNC")]
pub struct MarkersSync {
    /// One for each player that is reported.
    #[wire(count = u32)]
    pub markers: Vec<Marker>,
}

/// One player's dot on the radar.
#[message(Msb0)]
pub struct Marker {
    /// The player.
    pub player_id: u16,
    /// Whether it is drawn.
    pub active: bool,
    /// Where, to the metre.
    #[wire(if(active))]
    pub position: Option<Vec3<i16>>,
}
