//! The camera, and spectating.

use gamewire_core::{Vec3, message};

use crate::field::SpectateMode;

/// Fixes the camera in one place.
#[message(Msb0, trailing)]
#[doc(alias = "SetPlayerCameraPos")]
pub struct SetCameraPosition {
    /// The place.
    pub position: Vec3,
}

/// Points the camera.
#[message(Msb0, trailing)]
#[doc(alias = "SetPlayerCameraLookAt")]
pub struct SetCameraLookAt {
    /// What it looks at.
    pub position: Vec3,
    /// 1 to glide there, 2 to jump.
    pub cut: u8,
}

/// Lets the camera follow the player again.
#[message(Msb0, trailing)]
#[doc(alias = "SetCameraBehindPlayer")]
pub struct SetCameraBehind {}

/// Glides the camera, or what it looks at.
#[message(Msb0, trailing)]
#[doc(alias = "InterpolateCameraPos")]
pub struct InterpolateCamera {
    /// Whether the camera moves, and not its target.
    pub moves_position: bool,
    /// Where it starts.
    pub from: Vec3,
    /// Where it ends.
    pub to: Vec3,
    /// How long it lasts, in milliseconds.
    pub duration: u32,
    /// 1 to glide there, 2 to jump.
    pub cut: u8,
}

/// Lets the camera ride on an object.
#[message(Msb0, trailing)]
pub struct AttachCameraToObject {
    /// The object.
    pub object_id: u16,
}

/// Decides whether the client reports what its camera points at.
#[message(Msb0, trailing)]
#[doc(alias = "EnablePlayerCameraTarget")]
pub struct ToggleCameraTarget {
    /// Whether it does.
    pub enabled: bool,
}

/// Makes the player a spectator, or a player again.
#[message(Msb0, trailing)]
#[doc(alias = "TogglePlayerSpectating")]
pub struct ToggleSpectating {
    /// 1 to watch.
    pub enabled: u32,
}

/// Makes a spectator watch a player.
#[message(Msb0, trailing)]
#[doc(alias = "PlayerSpectatePlayer")]
pub struct SpectatePlayer {
    /// The player.
    pub player_id: u16,
    /// Where the camera sits.
    pub mode: SpectateMode,
}

/// Makes a spectator watch a vehicle.
#[message(Msb0, trailing)]
#[doc(alias = "PlayerSpectateVehicle")]
pub struct SpectateVehicle {
    /// The vehicle.
    pub vehicle_id: u16,
    /// Where the camera sits.
    pub mode: SpectateMode,
}

/// Draws black bars over the picture, as in a cut scene.
#[message(Msb0, trailing)]
pub struct ToggleWidescreen {
    /// 1 to draw them.
    pub enabled: u8,
}
