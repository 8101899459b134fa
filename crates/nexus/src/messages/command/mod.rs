//! The movement commands, which a movement message holds a list of.

mod position;
mod rotation;
mod state;
mod velocity;

use gamewire_core::message;

pub use self::position::*;
pub use self::rotation::*;
pub use self::state::*;
pub use self::velocity::*;

/// One change to a unit's movement.
///
/// A command carries no length, so an unknown kind makes its whole message malformed.
#[message(Lsb0, id_bits = 5, id_type = u8)]
#[doc(alias = "EntityCommand")]
pub enum Command {
    SetTime(SetTime) = 0,
    SetPlatform(SetPlatform) = 1,
    SetPosition(SetPosition) = 2,
    SetPositionKeys(SetPositionKeys) = 3,
    SetPositionPath(SetPositionPath) = 4,
    SetPositionSpline(SetPositionSpline) = 5,
    SetPositionMultiSpline(SetPositionMultiSpline) = 6,
    SetPositionProjectile(SetPositionProjectile) = 7,
    SetVelocity(SetVelocity) = 8,
    SetVelocityKeys(SetVelocityKeys) = 9,
    SetVelocityDefaults(SetVelocityDefaults) = 10,
    SetMove(SetMove) = 11,
    SetMoveKeys(SetMoveKeys) = 12,
    SetMoveDefaults(SetMoveDefaults) = 13,
    SetRotation(SetRotation) = 14,
    SetRotationKeys(SetRotationKeys) = 15,
    SetRotationSpline(SetRotationSpline) = 16,
    SetRotationMultiSpline(SetRotationMultiSpline) = 17,
    SetRotationFaceUnit(SetRotationFaceUnit) = 18,
    SetRotationFacePosition(SetRotationFacePosition) = 19,
    SetRotationSpin(SetRotationSpin) = 20,
    SetRotationDefaults(SetRotationDefaults) = 21,
    SetScale(SetScale) = 22,
    SetScaleKeys(SetScaleKeys) = 23,
    SetState(SetState) = 24,
    SetStateKeys(SetStateKeys) = 25,
    SetStateDefault(SetStateDefault) = 26,
    SetMode(SetMode) = 27,
    SetModeKeys(SetModeKeys) = 28,
    SetModeDefault(SetModeDefault) = 29,
}
