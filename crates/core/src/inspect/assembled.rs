//! Structs, lists and unions that are put together while the program runs. Printers, filters and
//! comparisons cannot tell them from declared ones.

use std::any::Any;
use std::sync::Arc;

use super::{Inspect, List, Struct, StructInfo, View};
use crate::protocol::{Entry, Item};

/// The value of a field, or an element of a list.
pub type Part = Arc<dyn Inspect>;

/// A struct, which can also stand as a whole message.
#[derive(Clone, Debug)]
pub struct Assembled {
    /// Its name in records.
    pub name: &'static str,
    /// Its declaration.
    pub info: &'static StructInfo,
    /// One for each field of the declaration.
    pub fields: Vec<Part>,
}

/// A list.
#[derive(Clone, Debug)]
pub struct AssembledList(pub Vec<Part>);

/// A member of a union, whose `kind` is the struct's name.
#[derive(Clone, Debug)]
pub struct AssembledMember(pub Assembled);

impl Inspect for Assembled {
    fn view(&self) -> View<'_> {
        View::Struct(self)
    }
}

impl Struct for Assembled {
    fn info(&self) -> &'static StructInfo {
        self.info
    }

    fn field(&self, index: usize) -> Option<&dyn Inspect> {
        self.fields.get(index).map(|field| &**field)
    }

    fn name(&self) -> &'static str {
        self.name
    }
}

impl Item for Assembled {
    fn parts(&self) -> (&'static str, &dyn Struct) {
        (self.name, self)
    }

    fn catalog() -> Vec<Entry> {
        Vec::new()
    }

    fn as_any(&self) -> Option<&dyn Any> {
        Some(self)
    }

    fn boxed(&self) -> Option<Box<dyn Item>> {
        Some(Box::new(self.clone()))
    }
}

impl Inspect for AssembledList {
    fn view(&self) -> View<'_> {
        View::List(self)
    }
}

impl List for AssembledList {
    fn count(&self) -> usize {
        self.0.len()
    }

    fn item(&self, index: usize) -> Option<&dyn Inspect> {
        self.0.get(index).map(|item| &**item)
    }
}

impl Inspect for AssembledMember {
    fn view(&self) -> View<'_> {
        View::Choice(self.0.name, &self.0)
    }
}
