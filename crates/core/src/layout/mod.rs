//! Messages that are declared while the program runs. `gamewire::layouts` parses them from text.
//!
//! A game tells in its [`Grammar`] which of its ids can be laid out so, and with which types. Where
//! it is about to decode such an id, it first asks its [`Output`](crate::protocol::Output) for a
//! [`Layout`].

mod grammar;
mod member;
mod model;
mod overlay;
mod read;
mod shapes;
mod stream;
mod write;

pub use self::grammar::{
    Family, FieldType, Framed, Grammar, InOrder, LengthTable, OneBit, Stream, UnitForm,
};
pub use self::member::{Body, Ending, Member};
pub(crate) use self::model::NamedValue;
pub use self::model::{ApartCount, Count, FieldLayout, Form, Group, Layout, Marks, Union, Values};
pub use self::overlay::{Overlay, OwnLength, Trial};
pub use self::read::MOST_VALUES;
pub use self::stream::{Cursor, Pen};
