//! Which way a unit faces.

use gamewire_core::{Vec3, message};

use crate::field::{Interpolation, PackedFloat, SplineMode};

/// Turns the unit.
#[message(Lsb0)]
pub struct SetRotation {
    /// Radians; `x` is the yaw, `atan2(-x, -z)` of the facing direction.
    pub rotation: Vec3,
    /// Eases into the new value instead of snapping to it.
    pub blend: bool,
}

/// Turns the unit through rotations at given times.
#[message(Lsb0)]
pub struct SetRotationKeys {
    /// When each key applies, in milliseconds.
    #[wire(count = u10, volatile)]
    pub times: Vec<u32>,
    /// The rotation at each key.
    #[wire(same_count_as = times)]
    pub rotations: Vec<Vec3>,
    /// How values between two keys are worked out.
    #[wire(bits = 2)]
    pub interpolation: Interpolation,
    /// The milliseconds of it that have already gone by.
    pub offset: u32,
    /// Eases into the new value instead of snapping to it.
    pub blend: bool,
}

/// Turns the unit along a spline that the client knows.
#[message(Lsb0)]
pub struct SetRotationSpline {
    /// A row of the client's spline table.
    pub spline_id: u32,
    /// How fast the unit follows it.
    pub speed: PackedFloat,
    /// How far along the spline the unit starts.
    pub spline_position: f32,
    /// What the unit does at the end.
    #[wire(bits = 4)]
    pub spline_mode: SplineMode,
    /// The milliseconds of it that have already gone by.
    pub offset: u32,
    /// Eases into the new value instead of snapping to it.
    pub blend: bool,
    /// Whether the speed is scaled to the spline's length. The client ignores it.
    pub adjust_speed_to_length: bool,
}

/// Turns the unit along several splines in turn.
#[message(Lsb0)]
pub struct SetRotationMultiSpline {
    /// Rows of the client's spline table.
    #[wire(count = u10)]
    pub spline_ids: Vec<u32>,
    /// How fast the unit follows it.
    pub speed: PackedFloat,
    /// How far along the spline the unit starts.
    pub spline_position: f32,
    /// The height at the start.
    pub takeoff_height: f32,
    /// The height at the end.
    pub landing_height: f32,
    /// What the unit does at the end.
    #[wire(bits = 4)]
    pub spline_mode: SplineMode,
    /// The milliseconds of it that have already gone by.
    pub offset: u32,
    /// Bits whose meaning is not known.
    pub flags: u32,
    /// Eases into the new value instead of snapping to it.
    pub blend: bool,
}

/// Keeps the unit facing another.
#[message(Lsb0)]
pub struct SetRotationFaceUnit {
    /// The unit to face.
    pub unit_id: u32,
    /// Eases into the new value instead of snapping to it.
    pub blend: bool,
}

/// Keeps the unit facing a place.
#[message(Lsb0)]
pub struct SetRotationFacePosition {
    /// The place to face.
    pub position: Vec3,
    /// Eases into the new value instead of snapping to it.
    pub blend: bool,
}

/// Spins the unit around its upright axis.
#[message(Lsb0)]
pub struct SetRotationSpin {
    /// The rotation that it starts from.
    pub rotation: Vec3,
    /// How long it spins, in milliseconds.
    pub duration: u32,
    /// Radians of yaw a second.
    pub spin_rate: PackedFloat,
    /// The milliseconds of it that have already gone by.
    pub offset: u32,
    /// Eases into the new value instead of snapping to it.
    pub blend: bool,
}

/// Lets the client work out the unit's rotation.
#[message(Lsb0)]
pub struct SetRotationDefaults {
    /// Eases into the new value instead of snapping to it.
    pub blend: bool,
}
