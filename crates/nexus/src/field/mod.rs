//! The types of fields.

mod named;
mod packed_float;
mod text;

pub use self::named::*;
pub use self::packed_float::PackedFloat;
pub use self::text::{Narrow, NarrowText, Terminated, TerminatedText, Wide, WideText};

/// A vector of packed floats. `y` is up.
#[doc(alias = "pvec")]
pub type PackedVec3 = gamewire_core::Vec3<PackedFloat>;

/// The secret that the login server hands to the client, and that keys the world connection.
pub type SessionKey = gamewire_core::ByteArray<16>;
