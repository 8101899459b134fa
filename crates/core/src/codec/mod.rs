//! What a declaration is made of, for those who add a field type, a message or a protocol.
//!
//! A [`Source`] gives bits and a [`Sink`] takes them; each comes in a bit-level and a byte-level
//! kind. A field type implements [`Field`], [`Decode`] and [`Encode`]. A [form] says how a field
//! is laid out where its type alone does not: as a counted list, say, or under a condition.

mod choice;
mod field;
pub mod form;
mod integer;
mod scope;
mod sink;
mod source;

pub use self::choice::{Choice, DecodeMember, EncodeMember};
pub use self::field::Field;
pub use self::integer::Integer;
pub use self::scope::Scope;
pub(crate) use self::sink::check_width;
pub use self::sink::{Encode, Sink};
pub use self::source::{Decode, Label, Source};
pub use crate::bits::{BitReader, BitWriter, Order};
pub use crate::bytes::{Appender, ByteSink, ByteSource, SliceSink, SliceSource};
pub use crate::generate::Generator;
pub use crate::types::text::{Charset, Extent, Format, Nul, TextFormat};
