//! Where a unit is.

use gamewire_core::{Vec3, message};

use crate::field::{Interpolation, PackedFloat, PackedVec3, SplineMode, SplineType};

/// Puts the unit on another. Until the next one, positions and rotations are relative to that.
#[message(Lsb0)]
pub struct SetPlatform {
    /// The unit that is stood on, or 0 for none.
    pub unit_id: u32,
}

/// Puts the unit in a place.
#[message(Lsb0)]
pub struct SetPosition {
    /// The place. `y` is up.
    pub position: Vec3,
    /// Eases into the new value instead of snapping to it.
    pub blend: bool,
}

/// Moves the unit through positions at given times.
#[message(Lsb0)]
pub struct SetPositionKeys {
    /// When each key applies, in milliseconds.
    #[wire(count = u10, volatile)]
    pub times: Vec<u32>,
    /// The position at each key.
    #[wire(same_count_as = times)]
    pub positions: Vec<Vec3>,
    /// How values between two keys are worked out.
    #[wire(bits = 2)]
    pub interpolation: Interpolation,
    /// The milliseconds of it that have already gone by.
    pub offset: u32,
    /// Eases into the new value instead of snapping to it.
    pub blend: bool,
}

/// Moves the unit through positions at a steady speed.
#[message(Lsb0)]
pub struct SetPositionPath {
    /// The points of the path.
    #[wire(count = u10)]
    pub positions: Vec<Vec3>,
    /// How fast the unit follows it.
    pub speed: PackedFloat,
    /// The curve through the points.
    #[wire(bits = 2)]
    pub spline_type: SplineType,
    /// What the unit does at the end.
    #[wire(bits = 4)]
    pub spline_mode: SplineMode,
    /// The milliseconds of it that have already gone by.
    pub offset: u32,
    /// Eases into the new value instead of snapping to it.
    pub blend: bool,
}

/// Moves the unit along a spline that the client knows.
#[message(Lsb0)]
pub struct SetPositionSpline {
    /// A row of the client's spline table.
    pub spline_id: u32,
    /// How fast the unit follows it.
    pub speed: f32,
    /// How far along the spline the unit starts.
    pub spline_position: f32,
    /// The unit's place in its formation, relative to the spline.
    pub formation: PackedVec3,
    /// What the unit does at the end.
    #[wire(bits = 4)]
    pub spline_mode: SplineMode,
    /// The milliseconds of it that have already gone by.
    pub offset: u32,
    /// Eases into the new value instead of snapping to it.
    pub blend: bool,
    /// Whether it carries on from an earlier spline. The client ignores it.
    pub is_continuing: bool,
    /// Whether the speed is scaled to the spline's length. The client ignores it.
    pub adjust_speed_to_length: bool,
}

/// Moves the unit along several splines in turn, as a taxi does.
#[message(Lsb0)]
pub struct SetPositionMultiSpline {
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
    /// The unit's place in its formation, relative to the spline.
    pub formation: PackedVec3,
    /// What the unit does at the end.
    #[wire(bits = 4)]
    pub spline_mode: SplineMode,
    /// The milliseconds of it that have already gone by.
    pub offset: u32,
    /// Bits whose meaning is not known.
    pub flags: u32,
    /// Eases into the new value instead of snapping to it.
    pub blend: bool,
    /// Whether it carries on from an earlier spline. The client ignores it.
    pub is_continuing: bool,
}

/// Throws the unit along an arc.
#[message(Lsb0)]
pub struct SetPositionProjectile {
    /// Where it lands.
    pub target_position: Vec3,
    /// Where it starts.
    pub start_position: Vec3,
    /// How long it flies, in milliseconds.
    pub flight_time: u32,
    /// The pull that bends the arc.
    pub gravity: f32,
    /// The milliseconds of it that have already gone by.
    pub offset: u32,
    /// Eases into the new value instead of snapping to it.
    pub blend: bool,
}
