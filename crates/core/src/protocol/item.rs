use std::any::Any;
use std::fmt::Debug;

use crate::inspect::{MemberInfo, Shape, Struct};
use crate::record::Record;
use crate::{Direction, Edition, Result};

/// Any message of a protocol, at any layer: what its [`Observer`](super::Observer) yields.
///
/// `#[message(items)]` implements it for an enum of structs and unions.
pub trait Item: Debug + Send + Sync + 'static {
    /// The message's name in records, and its fields.
    fn parts(&self) -> (&'static str, &dyn Struct);

    /// The declaration of every message of edition 1.
    fn catalog() -> Vec<Entry>
    where
        Self: Sized;

    /// The declaration of every message of this edition.
    fn catalog_in(edition: Edition) -> Vec<Entry>
    where
        Self: Sized,
    {
        let _ = edition;
        Self::catalog()
    }

    /// The message of a record that travels this way, whatever records it wraps.
    ///
    /// # Errors
    ///
    /// If there is no such message, or a field is missing, unknown or out of range.
    fn from_record(record: &Record, direction: Direction) -> Result<Self>
    where
        Self: Sized,
    {
        Err(record.error(format_args!("{:?} is no {direction} message", record.name())))
    }

    /// The message's name in records.
    fn name(&self) -> &'static str {
        self.parts().0
    }

    /// For a message that edition 1 leaves opaque, the first edition that has its layout.
    fn typed_since(&self) -> Option<Edition> {
        None
    }

    /// The item itself, for `downcast_ref`. `#[message(items)]` provides it.
    #[doc(hidden)]
    fn as_any(&self) -> Option<&dyn Any> {
        None
    }

    /// The struct that `get` gives as its own type.
    #[doc(hidden)]
    fn typed_fields(&self) -> &dyn Struct {
        self.parts().1
    }

    /// A clone. `#[message(items)]` provides it.
    #[doc(hidden)]
    fn boxed(&self) -> Option<Box<dyn Item>> {
        None
    }
}

impl dyn Item {
    /// The item as its protocol's own enum, if that is `I`.
    #[inline]
    pub fn downcast_ref<I: Item>(&self) -> Option<&I> {
        self.as_any()?.downcast_ref()
    }
}

/// One message in a protocol's [catalog](Item::catalog).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// Its name in records.
    pub name: &'static str,
    /// The name of the union that it is a member of.
    pub family: Option<&'static str>,
    /// The id that selects it there.
    pub id: Option<u32>,
    /// The way that it travels, if the other way has another layout or none.
    pub direction: Option<Direction>,
    /// Its fields.
    pub shape: &'static Shape,
    /// The first edition that has it.
    pub since: Edition,
}

impl Entry {
    /// The entry of a struct, or those of a union's members in edition 1.
    pub fn all_of(shape: &'static Shape, direction: Option<Direction>) -> Vec<Self> {
        Self::all_in(shape, direction, Edition::V1)
    }

    /// The entry of a struct, or those of a union's members in this edition.
    pub fn all_in(
        shape: &'static Shape,
        direction: Option<Direction>,
        edition: Edition,
    ) -> Vec<Self> {
        let whole = Self {
            name: shape.name(),
            family: None,
            id: None,
            direction,
            shape,
            since: Edition::V1,
        };
        let Shape::Choice(union) = shape else { return vec![whole] };
        let entry = |member: &MemberInfo| Self {
            name: member.name(),
            family: Some(whole.name),
            id: member.id(),
            shape: member.shape(),
            since: member.since(),
            direction,
        };
        union.members().iter().filter(|member| member.is_in(edition)).map(entry).collect()
    }
}
