//! The types of fields.

mod compressed;
pub(crate) mod encoding;
mod enumerations;
pub(crate) mod form;
mod huffman;
mod packed_health;
mod packed_quat;
mod packed_vec3;
pub mod text;
pub(crate) mod version;

pub use self::compressed::CompressedU32;
pub(crate) use self::compressed::{read_compressed, write_compressed};
pub use self::enumerations::*;
pub use self::packed_health::PackedHealth;
pub use self::packed_quat::PackedQuat;
pub use self::packed_vec3::PackedVec3;
#[doc(no_inline)]
pub use self::text::{
    AnswerText, ChallengeText, CompressedText, FinalText, FixedText, Text8, Text16, Text32,
};

/// Stands for no player, vehicle, object or actor.
#[doc(alias = "INVALID_PLAYER_ID")]
pub const NO_ID: u16 = u16::MAX;
