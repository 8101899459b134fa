use std::fmt::Debug;

use crate::Direction;
use crate::inspect::{Shape, Struct};

/// Any message of a protocol, at any layer: what its [`Observer`](super::Observer) yields.
///
/// `#[message(items)]` implements it for an enum of structs and unions.
pub trait Item: Debug + Send + Sync + 'static {
    /// The message's name in records, and its fields.
    fn parts(&self) -> (&'static str, &dyn Struct);

    /// The declaration of every message.
    fn catalog() -> Vec<Entry>
    where
        Self: Sized;

    /// The message's name in records.
    fn name(&self) -> &'static str {
        self.parts().0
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
}

impl Entry {
    /// The entry of a struct, or those of a union's members.
    pub fn all_of(shape: &'static Shape, direction: Option<Direction>) -> Vec<Self> {
        let Shape::Choice(union) = shape else {
            return vec![Self { name: shape.name(), family: None, id: None, direction, shape }];
        };
        let family = Some(union.name());
        (union.members().iter())
            .map(|it| Self { name: it.name(), family, id: it.id(), direction, shape: it.shape() })
            .collect()
    }
}
