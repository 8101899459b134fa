//! Layouts of edition 2 that take the place of released ones, under the same names in records.
//!
//! Each needs a field that the released struct lacks.

mod heights;
mod lists;
mod skills;
mod status;

pub use self::heights::*;
pub use self::lists::*;
pub use self::skills::*;
pub use self::status::*;
