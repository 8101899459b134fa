//! A player's health, pose and progress.

use gamewire_core::message;

use crate::field::{PlayerState, Stretch, Target};

/// Sets how much health a pawn has left.
#[message(Lsb0)]
pub struct UpdateHealth {
    /// The copies that run it.
    #[wire(bits = 2)]
    pub target: Target,
    /// The new amount.
    pub health: f32,
}

/// Sets how much health a pawn has when it is unhurt.
#[message(Lsb0)]
pub struct UpdateDefaultHealth {
    /// The copies that run it.
    #[wire(bits = 2)]
    pub target: Target,
    /// The new maximum.
    pub health: f32,
}

/// Says whether a pawn lives. The meaning of each flag is an emulator's guess.
#[message(Lsb0)]
pub struct UpdateHealthState {
    /// The copies that run it.
    #[wire(bits = 2)]
    pub target: Target,
    /// The pawn is in play.
    pub alive: bool,
    /// The pawn has been killed.
    pub dead: bool,
}

/// Starts or stops an animation.
#[message(Lsb0)]
pub struct Gesture {
    /// The copies that run it.
    #[wire(bits = 2)]
    pub target: Target,
    /// Which animation.
    pub gesture_id: u8,
    /// How far it is drawn out. The game's default is -1.
    #[wire(default = Stretch::from(-1.0))]
    pub stretch: Stretch,
    /// Not known beyond its name.
    #[wire(bits = 5)]
    pub order_id: u8,
    /// Whether the animation is to run.
    pub play: bool,
}

/// Moves a player on, from waiting through spawning to playing.
#[message(Lsb0)]
pub struct AbstractPlayerChangeState {
    /// The copies that run it.
    #[wire(bits = 2)]
    pub target: Target,
    /// The new state.
    #[wire(bits = 4)]
    pub state: PlayerState,
}
