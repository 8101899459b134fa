//! The standard library's containers as fields. A form gives them their layout.

use crate::codec::{Field, Generator};
use crate::inspect::detail::Detail;
use crate::inspect::{Inspect, List, Shape, View};
use crate::record::{Input, Value};
use crate::{Context, Error, Result};

impl<T: Inspect> Inspect for Option<T> {
    #[inline]
    fn view(&self) -> View<'_> {
        self.as_ref().map_or(View::Absent, T::view)
    }

    #[inline]
    fn raw(&self) -> Option<Value> {
        self.as_ref()?.raw()
    }
}

impl<T: Field> Field for Option<T> {
    const SHAPE: Shape = Shape::Optional(&T::SHAPE);
    const DETAILS: &'static [Detail] = T::DETAILS;

    #[inline]
    fn initial() -> Self {
        None
    }

    fn generate(generator: &mut Generator<'_>) -> Self {
        generator.one_in(2).then(|| T::generate(generator))
    }

    fn from_input(input: &Input<'_>) -> Result<Self> {
        if *input.value() == Value::Null { Ok(None) } else { T::from_input(input).map(Some) }
    }

    #[inline(always)]
    fn may_be_ambiguous(&self) -> bool {
        self.as_ref().is_some_and(T::may_be_ambiguous)
    }

    #[inline(always)]
    fn takes_the_rest(&self) -> bool {
        self.as_ref().is_some_and(T::takes_the_rest)
    }

    fn fit(&mut self, context: &Context) {
        self.iter_mut().for_each(|inner| inner.fit(context));
    }
}

impl<T: Inspect> List for Vec<T> {
    fn count(&self) -> usize {
        self.len()
    }

    fn item(&self, index: usize) -> Option<&dyn Inspect> {
        if index < self.len() { Some(&self[index]) } else { None }
    }
}

impl<T: Inspect> Inspect for Vec<T> {
    fn view(&self) -> View<'_> {
        View::List(self)
    }
}

impl<T: Field> Field for Vec<T> {
    const SHAPE: Shape = Shape::List(&T::SHAPE);
    const DETAILS: &'static [Detail] = T::DETAILS;

    #[inline]
    fn initial() -> Self {
        Self::new()
    }

    fn generate(generator: &mut Generator<'_>) -> Self {
        (0..generator.length()).map(|_| T::generate(generator)).collect()
    }

    fn from_input(input: &Input<'_>) -> Result<Self> {
        input.list()
    }

    #[inline(always)]
    fn may_be_ambiguous(&self) -> bool {
        may_be_ambiguous(self)
    }

    #[inline(always)]
    fn takes_the_rest(&self) -> bool {
        matches!(self.as_slice(), [.., last] if last.takes_the_rest())
    }

    fn fit(&mut self, context: &Context) {
        self.iter_mut().for_each(|inner| inner.fit(context));
    }
}

impl<T: Inspect, const N: usize> List for [T; N] {
    fn count(&self) -> usize {
        N
    }

    fn item(&self, index: usize) -> Option<&dyn Inspect> {
        if index < self.len() { Some(&self[index]) } else { None }
    }
}

impl<T: Inspect, const N: usize> Inspect for [T; N] {
    fn view(&self) -> View<'_> {
        View::List(self)
    }
}

impl<T: Field, const N: usize> Field for [T; N] {
    const SHAPE: Shape = Shape::List(&T::SHAPE);
    const DETAILS: &'static [Detail] = &[Detail::Array(N, T::DETAILS)];
    const LEAST_BITS: usize = N * T::LEAST_BITS;

    #[inline]
    fn initial() -> Self {
        std::array::from_fn(|_| T::initial())
    }

    fn generate(generator: &mut Generator<'_>) -> Self {
        std::array::from_fn(|_| T::generate(generator))
    }

    fn from_input(input: &Input<'_>) -> Result<Self> {
        let wrong =
            |list: Vec<T>| Error::invalid(format_args!("needs {N} elements, not {}", list.len()));
        input.list()?.try_into().map_err(wrong)
    }

    #[inline(always)]
    fn may_be_ambiguous(&self) -> bool {
        may_be_ambiguous(self)
    }

    #[inline(always)]
    fn takes_the_rest(&self) -> bool {
        matches!(self.as_slice(), [.., last] if last.takes_the_rest())
    }

    fn fit(&mut self, context: &Context) {
        self.iter_mut().for_each(|inner| inner.fit(context));
    }
}

impl Inspect for String {
    fn view(&self) -> View<'_> {
        View::Text(self)
    }
}

impl Field for String {
    const SHAPE: Shape = Shape::Scalar("text");

    fn initial() -> Self {
        Self::new()
    }

    fn generate(generator: &mut Generator<'_>) -> Self {
        let length = generator.below(10);
        generator.letters(length)
    }

    fn from_input(input: &Input<'_>) -> Result<Self> {
        input.text().map(str::to_owned)
    }
}

// A loop, since every list type would get its own copy of each iterator adapter.
#[inline]
fn may_be_ambiguous<T: Field>(mut items: &[T]) -> bool {
    while let [item, rest @ ..] = items {
        if item.may_be_ambiguous() || !rest.is_empty() && item.takes_the_rest() {
            return true;
        }
        items = rest;
    }
    false
}
