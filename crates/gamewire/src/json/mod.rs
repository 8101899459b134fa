//! Records as JSON Lines: one object a line.
//!
//! What any release wrote, every later one reads.

mod encode;
mod objects;
mod read;
mod write;

pub use self::encode::encode;
pub use self::read::read_records;
pub use self::write::Writer;
