//! Figures that no client plays.

use gamewire_core::{Vec3, message};

use super::Playback;
use crate::field::version::is_dl;

/// An actor, a figure that only stands and plays animations, comes into range.
#[message(Msb0, trailing)]
#[doc(alias = "CreateActor")]
pub struct ActorStreamIn {
    /// The actor.
    pub actor_id: u16,
    /// The game's number for the figure.
    pub skin: u32,
    /// A downloaded figure that replaces it, or 0 (0.3.DL only).
    #[wire(if(is_dl(&context)), means = "client_version == 0.3.DL")]
    pub custom_skin: Option<u32>,
    /// Where it stands.
    pub position: Vec3,
    /// The heading, in degrees anticlockwise from north.
    pub angle: f32,
    /// 100 is full, and 0 dead.
    pub health: f32,
    /// 1 if it cannot be hurt.
    #[wire(tail)]
    pub invulnerable: Option<u8>,
}

/// An actor goes out of range.
#[message(Msb0, trailing)]
pub struct ActorStreamOut {
    /// The actor.
    pub actor_id: u16,
}

/// Makes an actor play an animation.
#[message(Msb0, trailing)]
pub struct ApplyActorAnimation {
    /// The actor.
    pub actor_id: u16,
    /// The animation.
    #[wire(flatten)]
    pub playback: Playback,
}

/// Stops an actor's animation.
#[message(Msb0, trailing)]
pub struct ClearActorAnimations {
    /// The actor.
    pub actor_id: u16,
}

/// Turns an actor.
#[message(Msb0, trailing)]
#[doc(alias = "SetActorFacingAngle")]
pub struct SetActorAngle {
    /// The actor.
    pub actor_id: u16,
    /// The heading, in degrees anticlockwise from north.
    pub angle: f32,
}

/// Moves an actor.
#[message(Msb0, trailing)]
#[doc(alias = "SetActorPos")]
pub struct SetActorPosition {
    /// The actor.
    pub actor_id: u16,
    /// Where to.
    pub position: Vec3,
}

/// Heals or hurts an actor.
#[message(Msb0, trailing)]
pub struct SetActorHealth {
    /// The actor.
    pub actor_id: u16,
    /// 100 is full, and 0 dead.
    pub health: f32,
}
