//! What a game offers to those who lay its messages out in text.

use std::any::Any;
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use super::write::other_type;
use super::{Cursor, Pen};
use crate::codec::Field;
use crate::codec::form::{NetworkOrder, Plain, ReadAs, Reversed, Width, WriteAs};
use crate::inspect::Inspect;
use crate::inspect::assembled::Part;
use crate::inspect::detail::TypeInfo;
use crate::record::{Input, Record};
use crate::{Direction, Result};

/// One game's part of the notation.
#[derive(Debug)]
pub struct Grammar {
    /// How its bits or bytes follow each other.
    pub stream: Stream,
    /// The kinds of message that can be laid out. The first needs no naming.
    pub families: &'static [Family],
    /// Its own types. `rest` is among them.
    pub types: &'static [FieldType],
    /// The texts that fill a field of some size, which follows their name: `chars30`.
    pub padded_texts: &'static [FieldType],
    /// The table that frames its messages, if the wire lacks their lengths.
    pub lengths: Option<LengthTable>,
}

impl Grammar {
    /// That of a protocol which takes no layouts.
    pub const NONE: Self = Self {
        stream: Stream::Little,
        families: &[],
        types: &[],
        padded_texts: &[],
        lengths: None,
    };
}

/// The codec of a game's messages, as the first argument of `#[message]` names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    /// Bits, from the low end of each byte.
    Lsb0,
    /// Bits, from the high end.
    Msb0,
    /// Whole bytes, little-endian.
    Little,
    /// Whole bytes, big-endian.
    Big,
}

impl Stream {
    /// Whether every field has whole bytes.
    pub const fn is_bytes(self) -> bool {
        matches!(self, Self::Little | Self::Big)
    }
}

/// Messages that share one range of ids.
#[derive(Debug)]
pub struct Family {
    /// Its name in a layout.
    pub name: &'static str,
    /// The unions that hold its declared members, as the catalog names them.
    pub unions: &'static [&'static str],
    /// Why an id cannot be laid out, if it cannot.
    pub refusal: fn(u32) -> Option<&'static str>,
    /// The layer that holds one member by itself.
    pub layer: &'static str,
    /// The record that a member needs around it at that layer.
    pub carrier: Option<fn() -> Record>,
    /// The field that every member starts with, which has its type's name.
    pub first_field: Option<&'static FieldType>,
    /// The same for the field that every member ends with. It is hidden.
    pub last_field: Option<&'static FieldType>,
}

impl Family {
    /// A family whose members are their fields and nothing else, under the ids of one byte.
    pub const fn new(
        name: &'static str,
        unions: &'static [&'static str],
        layer: &'static str,
    ) -> Self {
        Self {
            name,
            unions,
            refusal: |id| (id > 0xff).then_some("an id has one byte"),
            layer,
            carrier: None,
            first_field: None,
            last_field: None,
        }
    }
}

/// What a table of lengths knows of the ids of one byte.
#[derive(Debug)]
pub struct LengthTable {
    /// The byte that frames the member with this id.
    pub framing_id: fn(u32) -> u8,
    /// Whether it has the length of an id.
    pub knows: fn(u8) -> bool,
    /// The name of an id's record.
    pub name: fn(u8, Direction) -> &'static str,
}

/// A type of field that is compiled in, under the name that it has in layouts.
pub struct FieldType {
    /// That name.
    pub name: &'static str,
    /// Its path in Rust, where `crate` is the game's. A family's last field has none.
    pub rust: &'static str,
    /// What it needs in `#[wire(...)]`.
    pub attribute: &'static str,
    pub(super) info: &'static TypeInfo,
    pub(super) least_bits: usize,
    pub(super) read: fn(&mut Cursor<'_>) -> Result<Part>,
    pub(super) write: fn(&dyn Inspect, &mut Pen<'_>) -> Result<()>,
    pub(crate) from_input: fn(&Input<'_>) -> Result<Part>,
    pub(crate) initial: fn() -> Part,
}

impl FieldType {
    /// The type `T`, which any kind of source can read.
    pub const fn of<T: Field>(name: &'static str, rust: &'static str) -> Self
    where
        Plain: for<'a> ReadAs<Cursor<'a>, T> + for<'a> WriteAs<Pen<'a>, T>,
    {
        Self::in_form::<T, Plain>(name, rust, "")
    }

    /// The type `T` in the form `F`, which `attribute` stands for.
    pub const fn in_form<T, F>(
        name: &'static str,
        rust: &'static str,
        attribute: &'static str,
    ) -> Self
    where
        T: Field,
        F: UnitForm + for<'a> ReadAs<Cursor<'a>, T> + for<'a> WriteAs<Pen<'a>, T>,
    {
        Self {
            name,
            rust,
            attribute,
            info: T::TYPE_INFO,
            least_bits: F::LEAST_BITS,
            read: |cursor| Ok(Arc::new(F::FORM.read(cursor)?)),
            write: |value, pen| match (value as &dyn Any).downcast_ref() {
                Some(value) => F::FORM.write(value, pen),
                None => Err(other_type()),
            },
            from_input: |input| Ok(Arc::new(T::from_input(input)?)),
            initial: || Arc::new(T::initial()),
        }
    }

    /// An IPv4 address in dotted order.
    pub const IP: Self = Self::in_form::<std::net::Ipv4Addr, NetworkOrder>(
        "ip",
        "std::net::Ipv4Addr",
        "with = gamewire_core::codec::form::NetworkOrder",
    );

    /// An IPv4 address with its bytes reversed, under this name.
    pub const fn reversed_ip(name: &'static str) -> Self {
        let attribute = "with = gamewire_core::codec::form::Reversed";
        Self::in_form::<std::net::Ipv4Addr, Reversed>(name, "std::net::Ipv4Addr", attribute)
    }

    /// One bit.
    pub const FLAG: Self = Self::in_form::<bool, OneBit>("flag", "bool", "");

    /// All the whole bytes that are left.
    pub const REST: Self = Self::of::<crate::Bytes>("rest", "gamewire_core::Bytes");

    /// The bits up to the end of the byte.
    pub const FILL: Self =
        Self::in_form::<crate::Fill, InOrder<bitvec::order::Lsb0>>("fill", "", "");

    /// The types that every game has.
    pub const COMMON: &'static [Self] = &[
        Self::of::<f32>("f32", "f32"),
        Self::of::<f64>("f64", "f64"),
        Self::of::<crate::Vec2>("vec2", "gamewire_core::Vec2"),
        Self::of::<crate::Vec3>("vec", "gamewire_core::Vec3"),
    ];

    /// The word for it in `gamewire list`, such as `text`.
    pub const fn kind(&self) -> &'static str {
        self.info.shape.name()
    }
}

impl fmt::Debug for FieldType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// A form that holds no data.
pub trait UnitForm {
    /// Its only value.
    const FORM: Self;
}

/// The plain form of a type that only a bit stream of the order `O` can hold.
#[derive(Clone, Copy, Debug)]
pub struct InOrder<O>(PhantomData<O>);

/// The form of a flag in a bit stream of either order.
#[derive(Clone, Copy, Debug)]
pub struct OneBit;

/// The form of a flag that takes no bits, since the framing tells it.
#[derive(Clone, Copy, Debug)]
pub struct Framed;

impl UnitForm for Framed {
    const FORM: Self = Self;
}

impl UnitForm for Plain {
    const FORM: Self = Self;
}

impl UnitForm for NetworkOrder {
    const FORM: Self = Self;
}

impl UnitForm for Reversed {
    const FORM: Self = Self;
}

impl UnitForm for OneBit {
    const FORM: Self = Self;
}

impl<const BITS: u32> UnitForm for Width<BITS> {
    const FORM: Self = Self;
}

impl<O> UnitForm for InOrder<O> {
    const FORM: Self = Self(PhantomData);
}
