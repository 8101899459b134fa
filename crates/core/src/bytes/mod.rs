//! The byte-level codec: binrw's streams as a source and a sink.

pub(crate) mod binrw_glue;
mod binrw_impls;
pub(crate) mod run;
mod sink;
mod source;

pub use self::sink::{Appender, ByteSink, SliceSink, write_vec};
pub use self::source::{ByteSource, SliceSource, read_slice};
use crate::Error;

#[cold]
#[inline(never)]
fn not_whole_bytes(bits: u32) -> Error {
    Error::out_of_range(bits, "a byte-level integer has 8 to 64 bits, in whole bytes")
}
