//! How fast a unit moves, and how fast it is told to.

use gamewire_core::message;

use crate::field::{Interpolation, PackedVec3};

/// Sets the unit's velocity.
#[message(Lsb0)]
pub struct SetVelocity {
    /// The velocity.
    pub velocity: PackedVec3,
    /// Eases into the new value instead of snapping to it.
    pub blend: bool,
}

/// Takes the unit through velocities at given times.
#[message(Lsb0)]
pub struct SetVelocityKeys {
    /// When each key applies, in milliseconds.
    #[wire(count = u10, volatile)]
    pub times: Vec<u32>,
    /// The velocity at each key.
    #[wire(same_count_as = times)]
    pub velocities: Vec<PackedVec3>,
    /// How values between two keys are worked out.
    #[wire(bits = 2)]
    pub interpolation: Interpolation,
    /// The milliseconds of it that have already gone by.
    pub offset: u32,
    /// Eases into the new value instead of snapping to it.
    pub blend: bool,
}

/// Lets the client work out the unit's velocity.
#[message(Lsb0)]
pub struct SetVelocityDefaults {
    /// Eases into the new value instead of snapping to it.
    pub blend: bool,
}

/// Sets the velocity that the unit is told to move at.
#[message(Lsb0)]
pub struct SetMove {
    /// The velocity that it aims for.
    pub commanded_velocity: PackedVec3,
    /// Eases into the new value instead of snapping to it.
    pub blend: bool,
}

/// Takes the unit through commanded velocities at given times.
#[message(Lsb0)]
pub struct SetMoveKeys {
    /// When each key applies, in milliseconds.
    #[wire(count = u10, volatile)]
    pub times: Vec<u32>,
    /// The commanded velocity at each key.
    #[wire(same_count_as = times)]
    pub commanded_velocities: Vec<PackedVec3>,
    /// How values between two keys are worked out.
    #[wire(bits = 2)]
    pub interpolation: Interpolation,
    /// The milliseconds of it that have already gone by.
    pub offset: u32,
    /// Eases into the new value instead of snapping to it.
    pub blend: bool,
}

/// Lets the client work out the unit's commanded velocity.
#[message(Lsb0)]
pub struct SetMoveDefaults {
    /// Eases into the new value instead of snapping to it.
    pub blend: bool,
}
