//! The named values of movement.

use gamewire_core::{enumeration, flags};

enumeration! {
    #![binrw]

    /// The way that a player dashes.
    pub struct DashDirection(u8) {
        FORWARD = 1,
        BACK = 2,
        LEFT = 3,
        RIGHT = 4,
    }

    /// How values between two keys are worked out. The client rejects 2 and 3 for positions.
    pub struct Interpolation(u8) {
        LINEAR = 0,
    }

    /// What a unit moves through.
    pub struct Mode(u32) {
        WALK = 0,
        SWIM = 1,
        SLIDE = 2,
        FREE = 3,
    }

    /// What a unit does at the end of a spline. The values 6 to 10 exist, but have no names.
    pub struct SplineMode(u8) {
        ONE_SHOT = 0,
        BACK_AND_FORTH = 1,
        CYCLIC = 2,
        ONE_SHOT_REVERSED = 3,
        BACK_AND_FORTH_REVERSED = 4,
        CYCLIC_REVERSED = 5,
    }

    /// The curve that a path takes through its positions.
    pub struct SplineType(u8) {
        LINEAR = 0,
        CATMULL_ROM = 1,
    }
}

flags! {
    #![binrw]

    /// What a unit is doing. The bits 0x80 to 0x400 are in use, but have no names.
    pub struct State(u32) {
        /// Its velocity is zero.
        STILL = 0x1,
        /// Its commanded velocity is not zero.
        MOVING = 0x2,
        JUMP = 0x40,
        DOUBLE_JUMP = 0x800,
        ROLL_FORWARD = 0x1000,
        ROLL_BACKWARD = 0x2000,
    }
}
