//! What is done to the player who gets the RPC.

use gamewire_core::{Vec3, message};

use crate::field::{SpecialAction, Weapon};

/// Moves the player.
#[message(Msb0, trailing)]
#[doc(alias = "SetPlayerPos")]
pub struct SetPosition {
    /// Where to.
    pub position: Vec3,
}

/// Moves the player to the ground under a place.
#[message(Msb0, trailing)]
#[doc(alias = "SetPlayerPosFindZ")]
pub struct SetPositionFindZ {
    /// The place.
    pub position: Vec3,
}

/// Turns the player.
#[message(Msb0, trailing)]
#[doc(alias = "SetPlayerFacingAngle")]
pub struct SetFacingAngle {
    /// The heading, in degrees anticlockwise from north.
    pub angle: f32,
}

/// Throws the player.
#[message(Msb0, trailing)]
#[doc(alias = "SetPlayerVelocity")]
pub struct SetVelocity {
    /// Metres in a fiftieth of a second.
    pub velocity: Vec3,
}

/// Heals or hurts the player.
#[message(Msb0, trailing)]
#[doc(alias = "SetPlayerHealth")]
pub struct SetHealth {
    /// 100 is full, and 0 dead.
    pub health: f32,
}

/// Gives the player body armour, or takes it.
#[message(Msb0, trailing)]
#[doc(alias = "SetPlayerArmour")]
pub struct SetArmour {
    /// 100 is a new vest, and 0 none.
    pub armour: f32,
}

/// Freezes the player, or frees them.
#[message(Msb0, trailing)]
#[doc(alias = "TogglePlayerControllable")]
pub struct ToggleControllable {
    /// 1 if they can move.
    pub enabled: u8,
}

/// Adds to the player's cash.
#[message(Msb0, trailing)]
#[doc(alias = "GivePlayerMoney")]
pub struct GiveMoney {
    /// How much. It may be negative.
    pub amount: i32,
}

/// Takes all of the player's cash.
#[message(Msb0, trailing)]
#[doc(alias = "ResetPlayerMoney")]
pub struct ResetMoney {}

/// Hands the player a weapon.
#[message(Msb0, trailing)]
#[doc(alias = "GivePlayerWeapon")]
pub struct GiveWeapon {
    /// Which one.
    pub weapon_id: Weapon,
    /// The number of rounds.
    pub ammo: u32,
}

/// Takes all of the player's weapons.
#[message(Msb0, trailing)]
#[doc(alias = "ResetPlayerWeapons")]
pub struct ResetWeapons {}

/// Puts one of the player's weapons in their hand.
#[message(Msb0, trailing)]
#[doc(alias = "SetPlayerArmedWeapon")]
pub struct SetArmedWeapon {
    /// Which one.
    pub weapon_id: Weapon,
}

/// Reloads or empties one of the player's weapons.
#[message(Msb0, trailing)]
#[doc(alias = "SetPlayerAmmo")]
pub struct SetAmmo {
    /// Which one.
    #[wire(bits = 8)]
    pub weapon_id: Weapon,
    /// The number of rounds.
    pub ammo: u16,
}

/// Makes the player dance, smoke, wear a jetpack or the like.
#[message(Msb0, trailing)]
#[doc(alias = "SetPlayerSpecialAction")]
pub struct SetSpecialAction {
    /// What the player does besides walking and fighting.
    pub special_action: SpecialAction,
}

/// Makes the player drunk, or sober.
#[message(Msb0, trailing)]
#[doc(alias = "SetPlayerDrunkLevel")]
pub struct SetDrunkLevel {
    /// Above 2000 the camera sways.
    pub level: i32,
}

/// Sets how far drink sways the picture.
#[message(Msb0, trailing)]
pub struct SetDrunkVisuals {
    /// How strongly.
    pub level: i32,
}

/// Sets how far drink upsets the steering.
#[message(Msb0, trailing)]
pub struct SetDrunkHandling {
    /// How strongly.
    pub level: i32,
}

/// Shows the stars of a wanted player.
#[message(Msb0, trailing)]
#[doc(alias = "SetPlayerWantedLevel")]
pub struct SetWantedLevel {
    /// 0 to 6.
    pub level: u8,
}

/// Moves the player into a building's world, or out.
#[message(Msb0, trailing)]
#[doc(alias = "SetPlayerInterior")]
pub struct SetInterior {
    /// The game's number for the building, or 0 for outdoors.
    pub interior: u8,
}

/// Tells the client which copy of the world it is in (0.3.DL).
#[message(Msb0, trailing)]
pub struct SetVirtualWorld {
    /// The copy. 0 is the usual one.
    pub world: i32,
}

/// Fences the player in.
#[message(Msb0, trailing)]
#[doc(alias = "SetPlayerWorldBounds")]
pub struct SetWorldBounds {
    /// The eastern edge.
    pub max_x: f32,
    /// The western edge.
    pub min_x: f32,
    /// The northern edge.
    pub max_y: f32,
    /// The southern edge.
    pub min_y: f32,
}

/// Decides whether stunts earn cash.
#[message(Msb0, trailing)]
#[doc(alias = "EnableStuntBonusForPlayer")]
pub struct EnableStuntBonus {
    /// Whether they do.
    pub enabled: bool,
}

/// Seats the player in a vehicle at once.
#[message(Msb0, trailing)]
#[doc(alias = "PutPlayerInVehicle")]
pub struct PutInVehicle {
    /// The vehicle.
    pub vehicle_id: u16,
    /// 0 is the driver's seat, 1 the one beside it, and so on.
    pub seat_id: u8,
}

/// Makes the player get out.
#[message(Msb0, trailing)]
#[doc(alias = "RemovePlayerFromVehicle")]
pub struct RemoveFromVehicle {}
