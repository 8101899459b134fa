//! A declaration as data.

use std::sync::{Arc, OnceLock};

use super::{Family, FieldType, OwnLength, Stream};
use crate::Direction;
use crate::inspect::{ChoiceInfo, Inspect, Names, Personal, Shape, StructInfo, View};
use crate::record::Value;

/// The body of one message.
#[derive(Debug)]
pub struct Layout {
    /// The kind of message that it is.
    pub family: &'static Family,
    /// Its id among those.
    pub id: u32,
    /// The way that it travels, unless that is both.
    pub direction: Option<Direction>,
    /// The length that is given for its id, in place of the game's table's.
    pub length: Option<OwnLength>,
    /// Its name and its fields.
    pub body: Group,
}

/// Each layout is only equal to itself.
impl PartialEq for Layout {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// The fields of a message, a struct or a union's member.
#[derive(Debug)]
pub struct Group {
    /// Its name in records.
    pub name: String,
    /// Its description.
    pub doc: String,
    /// How its bits or bytes follow each other.
    pub stream: Stream,
    /// The fields, in wire order.
    pub fields: Vec<FieldLayout>,
    /// The counts that stand apart from their lists, in wire order.
    pub counts: Vec<ApartCount>,
    /// The fewest bits that it takes.
    pub least_bits: usize,
    pub(super) info: OnceLock<(&'static StructInfo, &'static Shape)>,
}

/// One field of a [`Group`].
#[derive(Debug)]
pub struct FieldLayout {
    /// Its name in records.
    pub name: String,
    /// Its bits.
    pub form: Form,
    /// How it shows.
    pub marks: Marks,
}

/// What `#[wire(...)]` says of how a field shows.
#[derive(Clone, Copy, Debug, Default)]
pub struct Marks {
    /// Redaction masks it.
    pub is_secret: bool,
    /// Comparisons pass over it.
    pub is_volatile: bool,
    /// It goes under a record's `raw`.
    pub is_hidden: bool,
    /// Anonymising replaces it.
    pub personal: Option<Personal>,
}

/// A count with other fields between it and its list.
#[derive(Clone, Copy, Debug)]
pub struct ApartCount {
    /// The index of the field behind it.
    pub before: usize,
    /// The index of its list.
    pub list: usize,
    /// Its width.
    pub bits: u32,
}

/// How one value is laid out.
#[derive(Debug)]
pub enum Form {
    /// An unsigned integer of this many bits, whose values may have names.
    Unsigned(u32, Option<Arc<Values>>),
    /// A signed integer of this many bits.
    Signed(u32),
    /// A type that is compiled in.
    Typed(&'static FieldType),
    /// Text in a field of this many code units, which zeros fill up.
    Padded(&'static FieldType, usize),
    /// Opaque bytes.
    Bytes(Count),
    /// A list.
    List(Count, Box<Self>),
    /// A struct.
    Struct(Arc<Group>),
    /// A union.
    Union(Arc<Union>),
}

/// What tells the length of a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    /// A count of this many bits in front of it.
    Bits(u32),
    /// It is always this.
    Fixed(usize),
    /// That of the earlier field with this index.
    Like(usize),
    /// One of its group's [`ApartCount`]s.
    Apart,
    /// It goes on until less than a byte is left.
    UntilEnd,
}

/// A kind, and then the fields of one member.
#[derive(Debug)]
pub struct Union {
    /// Its name.
    pub name: String,
    /// The width of the kind.
    pub bits: u32,
    /// Each member with its kind.
    pub members: Vec<(u32, Group)>,
    pub(super) info: OnceLock<&'static ChoiceInfo>,
}

/// The named values of an enumeration, or the named bits of a set of flags.
#[derive(Debug)]
pub struct Values {
    /// The name of them all.
    pub name: String,
    /// Whether they are bits.
    pub are_flags: bool,
    /// Each name and its value.
    pub entries: Vec<(String, u64)>,
    pub(super) kept: OnceLock<&'static [(&'static str, i64)]>,
}

impl Group {
    /// A group of these fields.
    pub fn new(
        name: String,
        doc: String,
        stream: Stream,
        fields: Vec<FieldLayout>,
        counts: Vec<ApartCount>,
    ) -> Self {
        let of_counts = counts.iter().map(|count| count.bits as usize);
        let all = fields.iter().map(|field| field.form.least_bits()).chain(of_counts);
        let least_bits = all.fold(0, usize::saturating_add);
        Self { name, doc, stream, fields, counts, least_bits, info: OnceLock::new() }
    }

    /// Whether it takes all that is left of the message, so that nothing can follow it.
    pub fn takes_the_rest(&self) -> bool {
        self.fields.iter().any(|field| field.form.takes_the_rest())
    }
}

impl Form {
    /// The fewest bits that a value takes.
    pub fn least_bits(&self) -> usize {
        match *self {
            Self::Unsigned(bits, _)
            | Self::Signed(bits)
            | Self::Bytes(Count::Bits(bits))
            | Self::List(Count::Bits(bits), _) => bits as usize,
            Self::Typed(ty) => ty.least_bits,
            Self::Padded(ty, units) => units * ty.unit_bytes() * 8,
            Self::Bytes(Count::Fixed(bytes)) => bytes * 8,
            Self::List(Count::Fixed(length), ref item) => length.saturating_mul(item.least_bits()),
            Self::Bytes(_) | Self::List(..) => 0,
            Self::Struct(ref group) => group.least_bits,
            Self::Union(ref union) => union.bits as usize,
        }
    }

    /// Whether it takes all that is left of the message.
    pub fn takes_the_rest(&self) -> bool {
        match self {
            Self::Typed(ty) => ty.name == FieldType::REST.name,
            Self::Bytes(count) | Self::List(count, _) => *count == Count::UntilEnd,
            _ => false,
        }
    }
}

impl Union {
    /// A union of these members.
    pub fn new(name: String, bits: u32, members: Vec<(u32, Group)>) -> Self {
        Self { name, bits, members, info: OnceLock::new() }
    }
}

impl Values {
    /// These values.
    pub fn new(name: String, are_flags: bool, entries: Vec<(String, u64)>) -> Self {
        Self { name, are_flags, entries, kept: OnceLock::new() }
    }
}

/// The value of a [`Form::Unsigned`] that has [`Values`].
#[derive(Debug)]
pub(crate) struct NamedValue(pub(crate) u64, pub(crate) &'static Names);

impl Inspect for NamedValue {
    fn view(&self) -> View<'_> {
        self.1.view(self.0.into())
    }

    fn raw(&self) -> Option<Value> {
        self.0.raw()
    }
}
