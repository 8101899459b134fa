//! A part of a message that is kept on the heap.

use std::ops::{Deref, DerefMut};

use crate::codec::{Decode, Encode, Field, Generator, Sink, Source};
use crate::inspect::{Inspect, Shape, View};
use crate::record::{Input, Value};
use crate::{Context, Result};

/// A `T` on the heap, with the same bits and the same record.
///
/// A union is as large as its largest member, and every message that it decodes is moved at that
/// size. Boxing the bulk of a large, rare member keeps the common ones fast.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Boxed<T>(pub Box<T>);

impl<T> From<T> for Boxed<T> {
    fn from(value: T) -> Self {
        Self(Box::new(value))
    }
}

impl<T> Deref for Boxed<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Boxed<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

impl<T: Inspect> Inspect for Boxed<T> {
    fn view(&self) -> View<'_> {
        self.0.view()
    }

    fn raw(&self) -> Option<Value> {
        self.0.raw()
    }
}

impl<T: Field> Field for Boxed<T> {
    const SHAPE: Shape = T::SHAPE;
    const LEAST_BITS: usize = T::LEAST_BITS;

    fn initial() -> Self {
        T::initial().into()
    }

    fn generate(generator: &mut Generator<'_>) -> Self {
        T::generate(generator).into()
    }

    fn from_input(input: &Input<'_>) -> Result<Self> {
        T::from_input(input).map(Self::from)
    }

    fn may_be_ambiguous(&self) -> bool {
        self.0.may_be_ambiguous()
    }

    #[inline(always)]
    fn takes_the_rest(&self) -> bool {
        self.0.takes_the_rest()
    }

    fn fit(&mut self, context: &Context) {
        self.0.fit(context);
    }
}

impl<S: Source, T: Decode<S>> Decode<S> for Boxed<T> {
    fn read(source: &mut S) -> Result<Self> {
        T::read(source).map(Self::from)
    }
}

impl<S: Sink, T: Encode<S>> Encode<S> for Boxed<T> {
    fn write(&self, sink: &mut S) -> Result<()> {
        self.0.write(sink)
    }
}

crate::impl_serde!([T: Field] Boxed<T>);
