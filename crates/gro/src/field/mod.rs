//! The types of fields.

mod command_id;
mod enumerations;
mod handle;
mod rest;

use gamewire_core::{Vec3, scaled};

pub use self::command_id::CommandId;
pub use self::enumerations::{
    BodyPart, BroadcastId, KillCause, MethodId, Outcome, PacketFlags, PacketType, PlayerState,
    StreamType, Target,
};
pub use self::handle::{Class, Handle};
pub(crate) use self::rest::AllLeft;
pub use self::rest::Rest;

scaled! {
    /// A place along one axis, from -1000 to 1097.151 in steps of 0.001.
    pub struct Coordinate { bits: 21, signed: false, step: 0.001, offset: -1000.0 }

    /// How far an animation is drawn out, from -1 to 9.23 in steps of 0.01.
    pub struct Stretch { bits: 10, signed: false, step: 0.01, offset: -1.0 }
}

/// A point or a direction on the map.
pub type Position = Vec3<Coordinate>;

gamewire_core::text_formats! {
    /// Text after a length of two bytes, which counts the NUL at its end.
    pub type Str as CountedWithNul = (Extent::Bytes(16), Nul::Last, Charset::Latin1);
}
