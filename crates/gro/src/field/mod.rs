//! The types of fields.

mod command_id;
mod enumerations;
mod form;
mod handle;
mod rest;

use gamewire_core::{Vec3, scaled};

pub use self::command_id::CommandId;
pub use self::enumerations::{
    AbilityId, BodyPart, BroadcastId, KillCause, MethodId, MoveMode, Outcome, PacketFlags,
    PacketType, Participation, PassiveAbilityId, PlayerState, ResultCode, RuleState, StreamType,
    Target,
};
pub(crate) use self::form::{InBits, Slot, read_filling};
pub use self::handle::{Class, Handle};
pub(crate) use self::rest::AllLeft;
pub use self::rest::Rest;

scaled! {
    /// A place along one axis, from -1000 to 1097.151 in steps of 0.001.
    pub struct Coordinate { bits: 21, signed: false, step: 0.001, offset: -1000.0 }

    /// How far an animation is drawn out, from -1 to 9.23 in steps of 0.01.
    pub struct Stretch { bits: 10, signed: false, step: 0.01, offset: -1.0 }
}

scaled! {
    #![binrw]

    /// A number from 0 to 32767.5, in steps of 0.5.
    pub struct Halves { bits: 16, signed: false, step: 0.5, offset: 0.0 }

    /// A number from 0 to 6553.5, in steps of 0.1.
    pub struct Tenths { bits: 16, signed: false, step: 0.1, offset: 0.0 }
}

/// A point or a direction on the map.
pub type Position = Vec3<Coordinate>;

gamewire_core::text_formats! {
    /// Text after a length of two bytes, which counts the NUL at its end.
    pub type Str as CountedWithNul = (Extent::Bytes(16), Nul::Last, Charset::Latin1);

    /// Text after a length of four bytes, with no NUL at its end.
    pub type LongStr as Counted32 = (Extent::Bytes(32), Nul::None, Charset::Latin1);
}
