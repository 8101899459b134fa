//! From a layout to the shapes that printers and filters go by.
//!
//! Shapes are `'static`, so they are leaked: each once, and only when it is first needed.

use super::{Count, FieldLayout, FieldType, Form, Group, Layout, Stream, Union, Values};
use crate::codec::{Charset, Extent, Field, Format, Nul};
use crate::inspect::detail::{Detail, TypeInfo};
use crate::inspect::{ChoiceInfo, FieldInfo, MemberInfo, Names, Notation, Shape, StructInfo};
use crate::protocol::Entry;
use crate::{Bytes, Edition};

fn keep<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

fn keep_text(text: impl Into<String>) -> &'static str {
    text.into().leak()
}

fn keep_all<T>(items: impl IntoIterator<Item = T>) -> &'static [T] {
    Box::leak(items.into_iter().collect())
}

impl Layout {
    /// Its line in a catalog.
    pub fn entry(&self) -> Entry {
        let info = self.body.info();
        Entry {
            name: info.name(),
            family: Some(self.family.name),
            id: Some(self.id),
            direction: self.direction,
            shape: self.body.shape(),
            since: Edition::V1,
        }
    }
}

impl Group {
    /// Its declaration.
    pub fn info(&self) -> &'static StructInfo {
        self.kept().0
    }

    fn shape(&self) -> &'static Shape {
        self.kept().1
    }

    fn kept(&self) -> (&'static StructInfo, &'static Shape) {
        *self.info.get_or_init(|| {
            let fields = keep_all(self.fields.iter().map(|field| self.field_info(field)));
            let counts = self.counts.iter().map(|count| {
                let name = keep_text(format!("{}_count", self.fields[count.list].name));
                Detail::Unstored(count.before, name, keep([Detail::Bits(count.bits as usize)]))
            });
            let details = keep_all([Detail::Order(self.stream.words())].into_iter().chain(counts));
            let (name, doc) = (keep_text(&self.name), keep_text(&self.doc));
            let info = keep(StructInfo::new(name, doc, fields, None, details));
            (info, keep(Shape::Struct(info)))
        })
    }

    fn field_info(&self, FieldLayout { name, form, marks }: &FieldLayout) -> FieldInfo {
        let (count, element) = match form {
            Form::List(count, element) => (Some(*count), &**element),
            Form::Bytes(count) => (Some(*count), form),
            _ => (None, form),
        };
        let count = count.and_then(|count| match count {
            Count::Bits(bits) => Some(Detail::CountBits(bits)),
            Count::Fixed(_) => None,
            Count::Like(other) => {
                Some(Detail::Count(keep_text(format!("count({})", self.fields[other].name))))
            }
            Count::Apart => Some(Detail::Count(keep_text(format!("{name}_count")))),
            Count::UntilEnd => Some(Detail::UntilEnd),
        });
        let width = match *element {
            Form::Unsigned(bits, _) | Form::Signed(bits) if bits != Form::type_bits(bits) => {
                Some(Detail::Bits(bits as usize))
            }
            _ => None,
        };
        let flags = (u8::from(marks.is_secret) * FieldInfo::SECRET)
            | (u8::from(marks.is_volatile) * FieldInfo::VOLATILE)
            | (u8::from(marks.is_hidden) * FieldInfo::HIDDEN);
        let details = keep_all(width.into_iter().chain(count));
        let info = FieldInfo::new(keep_text(name), "", "", form.type_info(), details, flags);
        marks.personal.into_iter().fold(info, FieldInfo::of_a_person)
    }
}

impl Form {
    /// The width of the Rust type that holds an integer of this many bits.
    pub fn type_bits(bits: u32) -> u32 {
        bits.next_power_of_two().clamp(u8::BITS, u64::BITS)
    }

    fn type_info(&self) -> &'static TypeInfo {
        let new = |shape: Shape, details: &'static [Detail]| keep(TypeInfo { shape, details });
        let by_width = |bits: u32, types: [&'static TypeInfo; 4]| {
            types[Self::type_bits(bits).ilog2() as usize - 3]
        };
        let unsigned = [u8::TYPE_INFO, u16::TYPE_INFO, u32::TYPE_INFO, u64::TYPE_INFO];
        match self {
            Self::Unsigned(bits, None) => by_width(*bits, unsigned),
            Self::Unsigned(bits, Some(values)) => {
                let TypeInfo { shape, details } = by_width(*bits, unsigned);
                new(Shape::Named(values.names(shape.name())), details)
            }
            Self::Signed(bits) => {
                by_width(*bits, [i8::TYPE_INFO, i16::TYPE_INFO, i32::TYPE_INFO, i64::TYPE_INFO])
            }
            Self::Typed(ty) => ty.info,
            Self::Padded(ty, units) => {
                let extent = Extent::Fixed(units * ty.unit_bytes());
                let format = Format::new(extent, Nul::Ends, ty.charset());
                new(ty.info.shape, keep([Detail::Text(format)]))
            }
            Self::Bytes(Count::Fixed(bytes)) => new(Bytes::SHAPE, keep([Detail::Bits(bytes * 8)])),
            Self::Bytes(_) => Bytes::TYPE_INFO,
            Self::List(count, element) => {
                let TypeInfo { shape, details } = element.type_info();
                let Count::Fixed(length) = *count else { return new(Shape::List(shape), details) };
                new(Shape::List(shape), keep([Detail::Array(length, details)]))
            }
            Self::Struct(group) => new(*group.shape(), &[]),
            Self::Union(union) => new(Shape::Choice(union.info()), &[]),
        }
    }
}

impl Union {
    pub(crate) fn info(&self) -> &'static ChoiceInfo {
        self.info.get_or_init(|| {
            let members = self.members.iter().map(|(kind, group)| {
                MemberInfo::new(group.info().name(), Some(*kind), group.shape())
            });
            keep(ChoiceInfo::new(keep_text(&self.name), keep_all(members)))
        })
    }
}

impl Values {
    fn names(&self, integer: &'static str) -> &'static Names {
        let entries = self.kept.get_or_init(|| {
            let entries = self.entries.iter();
            keep_all(entries.map(|(name, it)| (keep_text(name.to_uppercase()), it.cast_signed())))
        });
        let notation = if self.are_flags { Notation::Flags } else { Notation::Decimal };
        keep(Names::new(integer, notation, entries))
    }
}

impl FieldType {
    /// That of a text.
    fn charset(&self) -> Charset {
        let of_text = |detail: &Detail| match detail {
            Detail::Text(format) => Some(format.parts().2),
            _ => None,
        };
        self.info.details.iter().find_map(of_text).unwrap_or(Charset::Latin1)
    }

    /// The bytes in a code unit of a text.
    pub(super) fn unit_bytes(&self) -> usize {
        self.charset().unit()
    }
}

impl Stream {
    const fn words(self) -> &'static str {
        match self {
            Self::Lsb0 => "low bit first",
            Self::Msb0 => "high bit first",
            Self::Little => "little-endian",
            Self::Big => "big-endian",
        }
    }
}
