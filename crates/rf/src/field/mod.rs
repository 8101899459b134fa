//! The types of fields.

mod enumerations;
mod flags;
pub(crate) mod form;
mod geometry;
mod patches;
mod text;

pub use self::enumerations::*;
pub use self::flags::*;
pub use self::geometry::{
    DirectionPart, Mat3, PackedDirection, Pitch, Velocity, VelocityPart, Yaw,
};
pub use self::patches::*;
pub use self::text::{RestText, Str, Terminated, Unterminated};

/// The player id that stands for nobody, or for the server.
#[doc(alias = "RF_SERVER")]
pub const NOBODY: u8 = 0xff;

gamewire_core::scaled! {
    #![binrw]

    /// A share from 0 to 1, in a byte.
    pub struct Ratio { bits: 8, signed: false, step: 1.0 / 255.0, offset: 0.0 }
}
