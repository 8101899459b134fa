use super::Generator;
use crate::inspect::detail::{Detail, TypeInfo};
use crate::inspect::{Inspect, Shape, View};
use crate::record::Input;
use crate::{Context, Result};

/// A type that a message can hold: all that a declaration needs from it but its bits.
#[diagnostic::on_unimplemented(
    message = "a message cannot hold a `{Self}`",
    note = "use an integer, `f32`, `Text`, `Bytes`, or a type declared with `#[message]`, `enumeration!`, `flags!` or `scaled!`"
)]
pub trait Field: Inspect + Clone + PartialEq {
    /// What the type looks like in a record.
    const SHAPE: Shape;

    /// What the type says of the wire.
    #[doc(hidden)]
    const DETAILS: &'static [Detail] =
        if Self::IS_FIXED { &[Detail::Bits(Self::LEAST_BITS)] } else { &[] };

    /// Both in one constant, which the compiler then works out once for each type, and not for each
    /// field.
    #[doc(hidden)]
    const TYPE_INFO: &'static TypeInfo = &TypeInfo { shape: Self::SHAPE, details: Self::DETAILS };

    /// The fewest bits that a value takes. A list's count is checked against it before anything is
    /// allocated.
    const LEAST_BITS: usize = 0;

    /// Whether every value takes exactly [`LEAST_BITS`](Self::LEAST_BITS), and any such bits are a value.
    /// That allows a faster reader.
    const IS_FIXED: bool = false;

    /// The value in a message's `Default`.
    fn initial() -> Self;

    /// A random value, for property tests.
    fn generate(generator: &mut Generator<'_>) -> Self;

    /// The value that a record spells.
    ///
    /// # Errors
    ///
    /// If the record holds another kind of value, or one out of range.
    fn from_input(input: &Input<'_>) -> Result<Self>;

    /// Whether this value's bytes might decode as something else, so that the encoder has to try.
    ///
    /// That is so where a layout depends on what follows it, as an absent last field does.
    #[inline(always)]
    fn may_be_ambiguous(&self) -> bool {
        false
    }

    /// Whether a reader of this value goes on to the end of the message, so that it would also take
    /// any field after it.
    #[inline(always)]
    fn takes_the_rest(&self) -> bool {
        false
    }

    /// The integer that the value starts with. A declared struct asks its first field directly.
    #[doc(hidden)]
    #[inline(always)]
    fn leading_word(&self) -> Option<u64> {
        leading_word(self.view())
    }

    /// Adds or drops the parts that depend on `context`, for
    /// [`Message::fitted_to`](crate::Message::fitted_to).
    #[inline]
    fn fit(&mut self, context: &Context) {
        let _ = context;
    }
}

/// The integer that a value is, or that its first field is.
#[inline]
pub(super) fn leading_word(value: View<'_>) -> Option<u64> {
    match value {
        View::Struct(fields) => fields.field(0)?.view().as_u64(),
        single => single.as_u64(),
    }
}
