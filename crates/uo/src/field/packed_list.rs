use std::fmt;
use std::ops::{Deref, DerefMut};

use gamewire_core::codec::{Field, Generator};
use gamewire_core::inspect::{Inspect, Shape, View};
use gamewire_core::record::{Input, Value};
use gamewire_core::{Context, Result, impl_serde};

/// A list that can be written in more ways than one. It derefs to a `Vec`, and is built with
/// `vec![..].into()` or `collect`.
///
/// A decoded list remembers its bytes, where a writer might choose others, and writes them back while
/// they still hold the same values. Comparison looks at the values alone.
#[derive(Clone)]
pub struct PackedList<T> {
    items: Vec<T>,
    wire_form: Option<Box<[u8]>>,
}

impl<T> PackedList<T> {
    pub(super) fn remember(&mut self, wire_form: Vec<u8>) {
        self.wire_form = Some(wire_form.into());
    }

    pub(super) fn wire_form(&self) -> Option<&[u8]> {
        self.wire_form.as_deref()
    }
}

impl<T> Default for PackedList<T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<T> From<Vec<T>> for PackedList<T> {
    fn from(items: Vec<T>) -> Self {
        Self { items, wire_form: None }
    }
}

impl<T> From<PackedList<T>> for Vec<T> {
    fn from(list: PackedList<T>) -> Self {
        list.items
    }
}

impl<T> FromIterator<T> for PackedList<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Vec::from_iter(items).into()
    }
}

impl<'a, T> IntoIterator for &'a PackedList<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.items.iter()
    }
}

impl<T> Deref for PackedList<T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.items
    }
}

impl<T> DerefMut for PackedList<T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.items
    }
}

impl<T: PartialEq> PartialEq for PackedList<T> {
    fn eq(&self, other: &Self) -> bool {
        self.items == other.items
    }
}

impl<T: fmt::Debug> fmt::Debug for PackedList<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.items.fmt(f)
    }
}

impl<T: Inspect> Inspect for PackedList<T> {
    fn view(&self) -> View<'_> {
        self.items.view()
    }

    fn raw(&self) -> Option<Value> {
        self.wire_form().map(Value::hex)
    }
}

impl<T: Field> Field for PackedList<T> {
    const SHAPE: Shape = Vec::<T>::SHAPE;

    fn initial() -> Self {
        Self::default()
    }

    fn generate(generator: &mut Generator<'_>) -> Self {
        Vec::generate(generator).into()
    }

    // The raw bytes are kept unchecked, as their layout is not known here. The form that writes the
    // list uses them only if they still hold these items.
    fn from_input(input: &Input<'_>) -> Result<Self> {
        let wire_form = input.raw().and_then(Value::as_bytes).map(Vec::into_boxed_slice);
        Ok(Self { items: input.list()?, wire_form })
    }

    fn may_be_ambiguous(&self) -> bool {
        self.items.may_be_ambiguous()
    }

    fn fit(&mut self, context: &Context) {
        self.items.fit(context);
    }
}

impl_serde!([T: Field] PackedList<T>);
