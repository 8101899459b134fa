//! The parts of a copy of a message, in which a value may have given way to one of another type.

use std::net::Ipv4Addr;
use std::sync::Arc;

use gamewire_core::__private::{Assembled, AssembledList, AssembledMember, Part};
use gamewire_core::inspect::{FieldInfo, Inspect, MASK, Names, Struct, View};

/// A single value that borrows nothing, and has no raw form.
#[derive(Debug)]
enum Single {
    Absent,
    Bool(bool),
    Unsigned(u64),
    Signed(i64),
    Named(i64, &'static Names),
    Float(f32),
    Double(f64),
    Vector(&'static [&'static str], [f32; 4]),
    Text(String),
    Bytes(Vec<u8>),
    Address(Ipv4Addr),
}

impl Inspect for Single {
    fn view(&self) -> View<'_> {
        match *self {
            Self::Absent => View::Absent,
            Self::Bool(value) => View::Bool(value),
            Self::Unsigned(value) => View::Unsigned(value),
            Self::Signed(value) => View::Signed(value),
            Self::Named(value, names) => View::Named(value, names),
            Self::Float(value) => View::Float(value),
            Self::Double(value) => View::Double(value),
            Self::Vector(names, values) => View::Vector(names, values),
            Self::Text(ref text) => View::Text(text),
            Self::Bytes(ref bytes) => View::Bytes(bytes),
            Self::Address(address) => View::Address(address),
        }
    }
}

/// A copy of a single value. Anything else is masked.
pub(crate) fn single(view: View<'_>) -> Part {
    Arc::new(match view {
        View::Absent => Single::Absent,
        View::Bool(value) => Single::Bool(value),
        View::Unsigned(value) => Single::Unsigned(value),
        View::Signed(value) => Single::Signed(value),
        View::Named(value, names) => Single::Named(value, names),
        View::Float(value) => Single::Float(value),
        View::Double(value) => Single::Double(value),
        View::Vector(names, values) => Single::Vector(names, values),
        View::Text(text) => Single::Text(text.to_owned()),
        View::Bytes(bytes) => Single::Bytes(bytes.to_vec()),
        View::Address(address) => Single::Address(address),
        _ => Single::Text(MASK.to_owned()),
    })
}

pub(crate) fn mask() -> Part {
    single(View::Text(MASK))
}

pub(crate) fn list(items: impl Iterator<Item = Part>) -> Part {
    Arc::new(AssembledList(items.collect()))
}

/// A struct with what `copy` makes of each field. Hidden ones are absent.
pub(crate) fn fields(
    name: &'static str,
    original: &dyn Struct,
    mut copy: impl FnMut(&FieldInfo, View<'_>) -> Part,
) -> Assembled {
    let fields = original.declared().map(|(info, field)| {
        if info.is_hidden() { single(View::Absent) } else { copy(info, field.view()) }
    });
    Assembled { name, info: original.info(), fields: fields.collect() }
}

/// The same for a struct or a union's member inside a message.
pub(crate) fn group(view: View<'_>, copy: impl FnMut(&FieldInfo, View<'_>) -> Part) -> Part {
    match view {
        View::Struct(inner) => Arc::new(fields(inner.name(), inner, copy)),
        View::Choice(kind, inner) => Arc::new(AssembledMember(fields(kind, inner, copy))),
        _ => mask(),
    }
}
