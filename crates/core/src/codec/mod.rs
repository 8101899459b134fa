//! What a declaration is made of, for those who add a field type, a message or a protocol.
//!
//! A [`Source`] gives bits and a [`Sink`] takes them; each comes in a bit-level and a byte-level
//! kind. A field type implements [`Field`], [`Decode`] and [`Encode`]. A [form] says how a field
//! is laid out where its type alone does not: as a counted list, say, or under a condition. A [`Frame`]
//! puts a header and a length around the members of a union.

mod choice;
mod field;
pub mod form;
mod frame;
mod integer;
pub(crate) mod members;
mod packed;
mod scope;
mod sink;
mod source;

pub use self::choice::{Choice, DecodeBody, DecodeMember, EncodeBody, EncodeMember};
pub use self::field::Field;
pub(crate) use self::frame::plumbing as frame_plumbing;
pub use self::frame::{Frame, Framing};
pub use self::integer::Integer;
pub use self::packed::Packed;
pub(crate) use self::packed::plumbing as packed_plumbing;
pub use self::scope::Scope;
pub use self::sink::{Encode, Sink, all_or_nothing};
pub(crate) use self::sink::{check_width, write_each};
pub(crate) use self::source::read_field_apart;
pub use self::source::{Decode, Label, Source};
pub use crate::bits::{BitReader, BitWriter, Order};
pub use crate::bytes::{
    Appender, ByteSink, ByteSource, SliceSink, SliceSource, read_slice, write_vec,
};
pub use crate::generate::Generator;
pub use crate::types::text::{Charset, Extent, Format, Nul, TextFormat};
