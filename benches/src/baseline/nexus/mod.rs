//! WildStar's two movement batches: read with the bitter crate, and written through an accumulator.

mod decoder;
mod encoder;

pub use self::decoder::{decode, padded};
pub use self::encoder::encode;
