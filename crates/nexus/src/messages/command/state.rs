//! A unit's clock, size, state and mode.

use gamewire_core::message;

use crate::field::{Interpolation, Mode, PackedFloat, State};

/// Says when the commands after it apply. The client opens each batch with its clock plus two
/// intervals.
#[message(Lsb0)]
pub struct SetTime {
    /// Milliseconds on the sender's clock.
    #[wire(volatile)]
    pub time: u32,
}

/// Resizes the unit.
#[message(Lsb0)]
pub struct SetScale {
    /// The factor of its size.
    pub scale: PackedFloat,
    /// Eases into the new value instead of snapping to it.
    pub blend: bool,
}

/// Takes the unit through sizes at given times.
#[message(Lsb0)]
pub struct SetScaleKeys {
    /// When each key applies, in milliseconds.
    #[wire(count = u8, volatile)]
    pub times: Vec<u32>,
    /// The scale at each key.
    #[wire(same_count_as = times)]
    pub scales: Vec<PackedFloat>,
    /// How values between two keys are worked out.
    #[wire(bits = 2)]
    pub interpolation: Interpolation,
    /// The milliseconds of it that have already gone by.
    pub offset: u32,
    /// Eases into the new value instead of snapping to it.
    pub blend: bool,
}

/// Sets what the unit is doing.
#[message(Lsb0)]
pub struct SetState {
    /// The new state.
    pub state: State,
}

/// Takes the unit through states at given times.
#[message(Lsb0)]
pub struct SetStateKeys {
    /// When each key applies, in milliseconds.
    #[wire(count = u8, volatile)]
    pub times: Vec<u32>,
    /// The state at each key.
    #[wire(same_count_as = times)]
    pub states: Vec<State>,
    /// The milliseconds of it that have already gone by.
    pub offset: u32,
}

/// Lets the client work out the unit's state.
#[message(Lsb0)]
pub struct SetStateDefault {
    /// Whether the unit moves sideways.
    pub strafe: bool,
}

/// Sets what the unit moves through.
#[message(Lsb0)]
pub struct SetMode {
    /// The new mode.
    pub mode: Mode,
}

/// Takes the unit through modes at given times.
#[message(Lsb0)]
pub struct SetModeKeys {
    /// When each key applies, in milliseconds.
    #[wire(count = u8, volatile)]
    pub times: Vec<u32>,
    /// The mode at each key.
    #[wire(same_count_as = times)]
    pub modes: Vec<Mode>,
    /// The milliseconds of it that have already gone by.
    pub offset: u32,
}

/// Lets the client work out the unit's mode.
#[message(Lsb0)]
pub struct SetModeDefault {
    /// The client ignores it.
    pub unused: bool,
}
