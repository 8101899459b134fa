//! Records as JSON Lines: one object a line.
//!
//! What any release wrote, every later one reads.

mod encode;
mod flows;
mod masked;
mod objects;
mod read;
mod stored;
mod texts;
mod write;

pub use self::encode::encode;
pub use self::flows::{Encoded, encode_flows};
pub(crate) use self::masked::typed_but_for_bytes;
pub use self::read::read_records;
pub(crate) use self::stored::Stored;
pub(crate) use self::texts::{Texts, is_record, may_start_records};
pub use self::write::Writer;
