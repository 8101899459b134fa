//! The field types that more than one protocol uses.

mod bits;
mod bytes;
mod containers;
mod enumeration;
mod floats;
mod numbers;
pub(crate) mod scaled;
pub(crate) mod text;
mod vector;

pub use self::bits::{Bits, Fill};
pub use self::bytes::{ByteArray, Bytes};
pub use self::text::{CodePage, Text};
pub use self::vector::{Quat, Vec2, Vec3};
