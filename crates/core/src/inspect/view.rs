use std::any::Any;
use std::fmt::Debug;
use std::net::Ipv4Addr;
use std::ops::ControlFlow;

use super::{FieldInfo, Names, StructInfo};
use crate::record::Value;

/// A value that can show itself.
pub trait Inspect: Any + Debug + Send + Sync {
    /// The value as a record has it.
    fn view(&self) -> View<'_>;

    /// What else it takes to get the same bits back, if the view is not enough.
    ///
    /// It goes under the record's `raw`, and comes back through
    /// [`Input::raw`](crate::record::Input::raw).
    fn raw(&self) -> Option<Value> {
        None
    }

    /// Whether [`raw`](Self::raw) has anything. Through a `dyn`, this is the cheaper call.
    #[inline]
    fn has_raw(&self) -> bool {
        self.raw().is_some()
    }
}

/// A value with named fields.
pub trait Struct: Inspect {
    /// The declaration.
    fn info(&self) -> &'static StructInfo;

    /// The field at `index` in the declaration.
    fn field(&self, index: usize) -> Option<&dyn Inspect>;

    /// The name in records. That of a message with no layout may depend on its id.
    fn name(&self) -> &'static str {
        self.info().name()
    }
}

/// A value with numbered elements.
pub trait List: Debug {
    /// The number of elements.
    fn count(&self) -> usize;

    /// The element at `index`.
    fn item(&self, index: usize) -> Option<&dyn Inspect>;
}

/// One value, in the few kinds that records know.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum View<'a> {
    /// An optional field that is not there.
    Absent,
    /// A flag.
    Bool(bool),
    /// An unsigned integer.
    Unsigned(u64),
    /// A signed integer.
    Signed(i64),
    /// An enumeration or a set of flags.
    Named(i64, &'static Names),
    /// A float, or the number that a quantised value stands for.
    Float(f32),
    /// A vector of up to four numbers that are packed together, and their names.
    Vector(&'static [&'static str], [f32; 4]),
    /// Text.
    Text(&'a str),
    /// Opaque bytes.
    Bytes(&'a [u8]),
    /// An IPv4 address.
    Address(Ipv4Addr),
    /// A list.
    List(&'a dyn List),
    /// A group of fields.
    Struct(&'a dyn Struct),
    /// A member of a union: its name, and its fields.
    Choice(&'static str, &'a dyn Struct),
    /// A float of 64 bits.
    Double(f64),
}

impl<'a> View<'a> {
    /// The name that a struct or a union's member has in records.
    pub fn name(self) -> Option<&'static str> {
        match self {
            Self::Struct(fields) => Some(fields.name()),
            Self::Choice(name, _) => Some(name),
            _ => None,
        }
    }

    /// The fields of a struct or of a union's member.
    #[inline]
    pub fn fields(self) -> Option<&'a dyn Struct> {
        match self {
            Self::Struct(fields) | Self::Choice(_, fields) => Some(fields),
            _ => None,
        }
    }

    /// The value of an integer that is not negative.
    #[inline]
    pub fn as_u64(self) -> Option<u64> {
        match self {
            Self::Unsigned(value) => Some(value),
            Self::Signed(value) | Self::Named(value, _) => value.try_into().ok(),
            _ => None,
        }
    }

    /// Whether the value is absent, false, zero or empty.
    #[inline]
    pub fn is_blank(self) -> bool {
        match self {
            Self::Absent => true,
            Self::Bool(value) => !value,
            Self::Text(text) => text.is_empty(),
            Self::Bytes(bytes) => bytes.is_empty(),
            Self::List(list) => list.count() == 0,
            other => other.as_u64() == Some(0),
        }
    }

    /// Whether it is an integer, with or without names, or a float.
    #[inline]
    pub fn is_number(self) -> bool {
        matches!(
            self,
            Self::Unsigned(_)
                | Self::Signed(_)
                | Self::Named(..)
                | Self::Float(_)
                | Self::Double(_)
        )
    }

    /// Whether this is a message that has a layout, and nothing after its last field. Random bytes
    /// seldom decode as one.
    pub fn is_exact(self) -> bool {
        self.fields().is_some_and(|fields| {
            fields.opaque_id().is_none() && fields.trailing().is_none_or(Self::is_blank)
        })
    }

    /// Whether the value holds a secret field, or opaque bytes in which one could hide.
    pub(crate) fn may_hold_secret(self) -> bool {
        match self {
            Self::Bytes(bytes) => !bytes.is_empty(),
            Self::List(list) => list.items().any(|item| item.view().may_hold_secret()),
            other => other.fields().is_some_and(|fields| {
                fields
                    .declared()
                    .any(|(info, field)| info.is_secret() || field.view().may_hold_secret())
            }),
        }
    }
}

impl dyn List + '_ {
    /// The elements.
    pub fn items(&self) -> impl Iterator<Item = &dyn Inspect> {
        (0..self.count()).filter_map(|index| self.item(index))
    }
}

impl dyn Struct {
    /// Every field as it is declared: hidden and absent ones too, and groups unopened.
    #[inline]
    pub fn declared(&self) -> impl Iterator<Item = (&'static FieldInfo, &dyn Inspect)> {
        let infos = self.info().fields().iter().enumerate();
        infos.filter_map(|(index, info)| Some((info, self.field(index)?)))
    }

    /// Calls `visit` with each field that a record shows, in wire order, until it breaks.
    pub fn visit<'a, B>(
        &'a self,
        visit: &mut impl FnMut(&'static FieldInfo, View<'a>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        for (info, field) in self.declared() {
            match field.view() {
                View::Struct(group) if info.is_flattened() => group.visit(visit)?,
                view if info.shows(view) => visit(info, view)?,
                _ => {}
            }
        }
        ControlFlow::Continue(())
    }

    /// The id of a message that has no known layout.
    pub fn opaque_id(&self) -> Option<u64> {
        let index = self.info().id_field()?;
        self.field(index)?.view().as_u64()
    }

    /// What follows the last known field, if the declaration keeps that.
    pub fn trailing(&self) -> Option<View<'_>> {
        self.declared().find(|(info, _)| info.is_trailing()).map(|(_, field)| field.view())
    }

    /// The struct as its own type.
    pub fn downcast_ref<T: Struct>(&self) -> Option<&T> {
        (self as &dyn Any).downcast_ref()
    }
}
