//! Time, weather, sound, pickups and the radar.

use gamewire_core::{Vec2, Vec3, message};

use crate::field::{Abgr, FixedText, Rgba, Text8};

/// Sets the player's time of day.
#[message(Msb0, trailing)]
#[doc(alias = "SetPlayerTime")]
pub struct SetTime {
    /// 0 to 23.
    pub hour: u8,
    /// 0 to 59.
    pub minute: u8,
}

/// Sets everybody's time of day.
#[message(Msb0, trailing)]
pub struct SetWorldTime {
    /// 0 to 23.
    pub hour: u8,
}

/// Shows the clock and lets time pass, or stops it.
#[message(Msb0, trailing)]
#[doc(alias = "TogglePlayerClock")]
pub struct ToggleClock {
    /// 1 to show it.
    pub enabled: u8,
}

/// Changes the sky.
#[message(Msb0, trailing)]
#[doc(alias = "SetPlayerWeather")]
pub struct SetWeather {
    /// The game's number for the sky.
    pub weather: u8,
}

/// Changes how fast things fall.
#[message(Msb0, trailing)]
pub struct SetGravity {
    /// 0.008 is usual.
    pub gravity: f32,
}

/// Sets off an explosion.
#[message(Msb0, trailing)]
pub struct CreateExplosion {
    /// Where.
    pub position: Vec3,
    /// The game's number for its looks and force.
    pub explosion_type: u32,
    /// How far it reaches, in metres.
    pub radius: f32,
}

/// Plays one of the game's sounds.
#[message(Msb0, trailing)]
#[doc(alias = "PlayerPlaySound")]
pub struct PlaySound {
    /// Which one.
    pub sound_id: u32,
    /// Where it comes from, or zero for everywhere.
    pub position: Vec3,
}

/// Plays sound from the web.
#[message(Msb0, trailing)]
#[doc(alias = "PlayAudioStreamForPlayer")]
pub struct PlayAudioStream {
    /// Where to fetch it.
    #[wire(personal = Address)]
    pub url: Text8,
    /// Where it comes from.
    pub position: Vec3,
    /// How far it carries, in metres.
    pub radius: f32,
    /// 1 if it has a place, 0 if it is heard everywhere.
    pub use_position: u8,
}

/// Stops the sound from the web.
#[message(Msb0, trailing)]
#[doc(alias = "StopAudioStreamForPlayer")]
pub struct StopAudioStream {}

/// Plays a call on the police radio.
#[message(Msb0, trailing)]
#[doc(alias = "PlayCrimeReportForPlayer")]
pub struct PlayCrimeReport {
    /// The suspect.
    pub player_id: u16,
    /// 1 if they are in a vehicle.
    pub in_vehicle: u32,
    /// That vehicle's model.
    pub vehicle_model: u32,
    /// Its colour, from the game's palette.
    pub vehicle_colour: u32,
    /// The game's number for what they did.
    pub crime: u32,
    /// Where they are.
    pub position: Vec3,
}

/// Starts the game's own script for a shop.
#[message(Msb0, trailing)]
#[doc(alias = "SetPlayerShopName")]
pub struct SetShopName {
    /// The shop, such as `FDPIZA`.
    pub name: FixedText,
}

/// Places something to pick up.
#[message(Msb0, trailing)]
pub struct CreatePickup {
    /// The pickup.
    pub pickup_id: i32,
    /// The game's number for its shape.
    pub model_id: i32,
    /// The game's number for how it is taken and comes back.
    pub pickup_type: u32,
    /// Where it is.
    pub position: Vec3,
}

/// Removes a pickup.
#[message(Msb0, trailing)]
pub struct DestroyPickup {
    /// The pickup.
    pub pickup_id: i32,
}

/// Removes a weapon that was dropped.
#[message(Msb0, trailing)]
pub struct DestroyWeaponPickup {
    /// The dropped weapon.
    pub pickup_id: u8,
}

/// Shows a red cylinder to go to.
#[message(Msb0, trailing)]
#[doc(alias = "SetPlayerCheckpoint")]
pub struct SetCheckpoint {
    /// Where it stands.
    pub position: Vec3,
    /// Its size, in metres.
    pub radius: f32,
}

/// Removes the checkpoint.
#[message(Msb0, trailing)]
#[doc(alias = "DisablePlayerCheckpoint")]
pub struct DisableCheckpoint {}

/// Shows the next gate of a race.
#[message(Msb0, trailing)]
#[doc(alias = "SetPlayerRaceCheckpoint")]
pub struct SetRaceCheckpoint {
    /// The game's number for its looks: arrow, flag or ring.
    pub checkpoint_type: u8,
    /// Where it stands.
    pub position: Vec3,
    /// Where its arrow points.
    pub next_position: Vec3,
    /// Its size, in metres.
    pub radius: f32,
}

/// Removes the gate of a race.
#[message(Msb0, trailing)]
#[doc(alias = "DisablePlayerRaceCheckpoint")]
pub struct DisableRaceCheckpoint {}

/// Puts an icon on the radar.
#[message(Msb0, trailing)]
#[doc(alias = "SetPlayerMapIcon")]
pub struct SetMapIcon {
    /// The server's number for the icon, 0 to 99.
    pub icon_id: u8,
    /// What it marks.
    pub position: Vec3,
    /// The picture, or 0 for a plain square.
    pub icon_type: u8,
    /// The colour of a plain square.
    pub colour: Rgba,
    /// Whether it shows from afar, and has a checkpoint: 0 to 3.
    pub style: u8,
}

/// Takes an icon off the radar.
#[message(Msb0, trailing)]
#[doc(alias = "RemovePlayerMapIcon")]
pub struct RemoveMapIcon {
    /// The server's number for the icon, 0 to 99.
    pub icon_id: u8,
}

/// Shades a rectangle on the radar.
#[message(Msb0, trailing)]
#[doc(alias = "GangZoneShowForPlayer")]
pub struct ShowGangZone {
    /// The server's number for the rectangle.
    pub zone_id: u16,
    /// Its south-western corner.
    pub min: Vec2,
    /// Its north-eastern corner.
    pub max: Vec2,
    /// Its shade.
    pub colour: Abgr,
}

/// Takes a shaded rectangle off the radar.
#[message(Msb0, trailing)]
#[doc(alias = "GangZoneHideForPlayer")]
pub struct HideGangZone {
    /// The server's number for the rectangle.
    pub zone_id: u16,
}

/// Makes a shaded rectangle blink.
#[message(Msb0, trailing)]
#[doc(alias = "GangZoneFlashForPlayer")]
pub struct FlashGangZone {
    /// The server's number for the rectangle.
    pub zone_id: u16,
    /// The shade that it alternates with.
    pub colour: Abgr,
}

/// Ends the blinking of a shaded rectangle.
#[message(Msb0, trailing)]
#[doc(alias = "GangZoneStopFlashForPlayer")]
pub struct StopFlashGangZone {
    /// The server's number for the rectangle.
    pub zone_id: u16,
}
