//! The bit-level codec: a reader and a writer that move a word at a time.

mod message;
mod order;
mod reader;
mod writer;

pub use self::message::{BitMessage, read_apart, read_fixed, read_fixed_member, split_id};
pub(crate) use self::message::{leftover, read_whole, write_whole};
pub use self::order::Order;
pub use self::reader::BitReader;
pub use self::writer::BitWriter;
