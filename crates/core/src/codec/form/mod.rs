//! How a field is laid out, where its type alone does not say.
//!
//! Each attribute of a declaration stands for a form, and forms nest: `#[wire(opt, count = u8)]` is
//! `Flagged(Counted::<8, _>(Plain))`. A form of your own goes in `#[wire(with = ...)]`.

mod address;
mod list;
mod optional;
mod padded;
mod single;

pub use self::address::{NetworkOrder, Reversed};
pub use self::list::{Count, Counted, Each, Exactly, Until, UntilEnd};
pub use self::optional::{EndMark, Flagged, Required, Tail, When};
pub use self::padded::Padded;
pub use self::single::{Checked, Constant, Passing, Plain, Wide, Width};
use super::Generator;
use super::field::leading_word;
use super::write_each;
use crate::Result;
use crate::inspect::Inspect;

/// A way to lay out values of the type `T`.
#[diagnostic::on_unimplemented(message = "a `{T}` cannot be laid out as `{Self}`")]
pub trait Form<T>: Copy {
    /// The fewest bits that a value takes in this form.
    const LEAST_BITS: usize = 0;

    /// A random value that suits this form.
    fn generate(self, generator: &mut Generator<'_>) -> T;

    /// The integer that `value` starts with, which a list's end mark must differ from.
    #[doc(hidden)]
    #[inline(always)]
    fn leading_word(self, value: &T) -> Option<u64>
    where
        T: Inspect,
    {
        leading_word(value.view())
    }
}

/// A form that can be read from the source `S`.
#[diagnostic::on_unimplemented(message = "a `{T}` cannot be laid out as `{Self}` here")]
pub trait ReadAs<S, T>: Form<T> {
    /// Reads one value.
    ///
    /// # Errors
    ///
    /// If the input is malformed or ends too soon.
    fn read(self, source: &mut S) -> Result<T>;
}

/// A form that can be written to the sink `S`.
#[diagnostic::on_unimplemented(message = "a `{T}` cannot be laid out as `{Self}` here")]
pub trait WriteAs<S, T>: Form<T> {
    /// Writes one value.
    ///
    /// # Errors
    ///
    /// If the value does not fit the form.
    fn write(self, value: &T, sink: &mut S) -> Result<()>;

    /// Writes the elements of a list.
    #[doc(hidden)]
    #[inline(always)]
    fn write_items(self, items: &[T], sink: &mut S) -> Result<()> {
        write_each(
            items,
            sink,
            #[inline(always)]
            |item, sink| self.write(item, sink),
        )
    }
}
