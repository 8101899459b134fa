use super::form::{Plain, ReadAs};
use super::{Field, Scope};
use crate::inspect::{Inspect, View};
use crate::{Context, Error, Result};

/// A type that can be read from the source `S`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no layout of its own in this kind of message",
    note = "a list needs `count`, `same_count_as`, `until` or `until_end`, an address needs `with`, and a nested struct needs the same kind of codec and bit order"
)]
pub trait Decode<S>: Sized {
    /// Whether it is a struct that is [fixed](Field::IS_FIXED) but for the bits that may trail it.
    #[doc(hidden)]
    const IS_FIXED_AT_END: bool = false;

    /// Reads one value.
    ///
    /// # Errors
    ///
    /// If the input is malformed or ends too soon.
    fn read(source: &mut S) -> Result<Self>;

    /// Reads a [fixed](Field::IS_FIXED) value whose bits are known to be there, without tracing.
    ///
    /// A struct that has no `Result` around each of its parts is copied far faster.
    #[doc(hidden)]
    #[inline(always)]
    fn read_present(source: &mut S) -> Self
    where
        Self: Field,
    {
        Self::read(source).unwrap_or_else(|_| Self::initial())
    }

    /// Reads all of `bytes` without tracing: as `otherwise` does, but faster if they are a union's id
    /// and a member of a fixed size.
    #[doc(hidden)]
    #[inline(always)]
    fn read_fixed_member_or(
        bytes: &[u8],
        context: &Context,
        otherwise: impl FnOnce(&[u8], &Context) -> Result<Self>,
    ) -> Result<Self> {
        otherwise(bytes, context)
    }
}

/// A field's name, and how it shows in errors and in the field tree.
#[derive(Clone, Copy, Debug)]
pub struct Label {
    pub(crate) name: &'static str,
    pub(crate) secret: bool,
    pub(crate) flattened: bool,
}

impl Label {
    /// An ordinary field.
    pub const fn new(name: &'static str) -> Self {
        Self { name, secret: false, flattened: false }
    }

    /// A field that holds a password or a key.
    #[must_use]
    pub const fn secret(self) -> Self {
        Self { secret: true, ..self }
    }

    /// A group whose fields stand beside those around it.
    #[must_use]
    pub const fn flattened(self) -> Self {
        Self { flattened: true, ..self }
    }

    /// What the field adds to a path.
    #[inline(always)]
    pub(crate) const fn path(self) -> &'static str {
        if self.flattened { "" } else { self.name }
    }
}

impl From<&'static str> for Label {
    #[inline(always)]
    fn from(name: &'static str) -> Self {
        Self::new(name)
    }
}

/// Where fields are read from. Positions and amounts are in bits.
pub trait Source: Sized {
    /// Whether messages call one reader for each kind of field, in place of having it inlined. That is
    /// slower, and takes a fraction of the code.
    #[doc(hidden)]
    const SHARES_FIELD_READERS: bool = false;

    /// The context and the tracer.
    fn scope(&self) -> Scope<'_>;

    /// How far reading has come.
    fn position(&mut self) -> usize;

    /// How much is left.
    fn remaining(&mut self) -> usize;

    /// Goes back to an earlier position.
    fn rewind(&mut self, position: usize);

    /// Reads an unsigned integer of up to 64 bits, in the source's own bit and byte order.
    ///
    /// # Errors
    ///
    /// If too few bits are left, or a byte-level source is asked for a part of a byte.
    fn read_uint(&mut self, bits: u32) -> Result<u64>;

    /// Fills `buffer` with the next bytes.
    ///
    /// # Errors
    ///
    /// If too few bits are left.
    fn read_bytes(&mut self, buffer: &mut [u8]) -> Result<()>;

    /// The context.
    #[inline(always)]
    fn context(&self) -> &Context {
        self.scope().context()
    }

    /// What `look` makes of the bits ahead, which stay unread. It should give them no span.
    #[inline(always)]
    fn peek<T>(&mut self, look: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.position();
        let seen = look(self);
        self.rewind(start);
        seen
    }

    /// Checks that `count` things of `bits` each can follow, and gives the count.
    ///
    /// # Errors
    ///
    /// If too few bits are left.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn require(&mut self, count: u64, bits: usize) -> Result<usize> {
        let (needed, left) = (count.saturating_mul(bits as u64), self.remaining());
        if needed > left as u64 {
            return Err(Error::truncated(needed, left).at(self.position()));
        }
        Ok(count as usize)
    }

    /// Reads `count` bytes, and allocates only once they are known to be there.
    ///
    /// # Errors
    ///
    /// If too few bits are left.
    #[inline]
    fn read_vec(&mut self, count: u64) -> Result<Vec<u8>> {
        let mut bytes = crate::spare::zeros(self.require(count, 8)?);
        self.read_bytes(&mut bytes)?;
        Ok(bytes)
    }

    /// Reads a value that has no span of its own: a part of a larger field.
    ///
    /// # Errors
    ///
    /// If the value is malformed.
    #[inline(always)]
    fn read<T: Decode<Self>>(&mut self) -> Result<T> {
        T::read(self)
    }

    /// Reads a named field, which gets a span and a place in error paths.
    ///
    /// # Errors
    ///
    /// If the field is malformed.
    #[inline(always)]
    fn field<T: Field + Decode<Self>>(&mut self, label: impl Into<Label>) -> Result<T> {
        self.field_as(label, Plain)
    }

    /// Reads a named field that is laid out in the given form.
    ///
    /// # Errors
    ///
    /// If the field is malformed.
    // Here and elsewhere, only release builds force the inlining. A debug build would compile a copy
    // for each type of field.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn field_as<T: Inspect>(
        &mut self,
        label: impl Into<Label>,
        form: impl ReadAs<Self, T>,
    ) -> Result<T> {
        let label = label.into();
        if Self::SHARES_FIELD_READERS {
            return read_field_apart(self, &label, form);
        }
        let start = enter_field(self, label);
        match form.read(self) {
            Ok(value) => Ok(leave(self, value)),
            Err(error) => Err(locate(error, label.path(), start)),
        }
    }

    /// Reads an element of a list.
    ///
    /// # Errors
    ///
    /// If the element is malformed.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn item_as<T: Inspect>(&mut self, index: usize, form: impl ReadAs<Self, T>) -> Result<T> {
        let start = enter_item(self, index);
        match form.read(self) {
            Ok(value) => Ok(leave(self, value)),
            Err(error) => Err(error.at(start).in_item(index)),
        }
    }

    /// Reads the next element of `list` and appends it, with one copy less than [`item_as`](Self::item_as).
    ///
    /// # Errors
    ///
    /// If the element is malformed.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn push_item<T: Inspect>(
        &mut self,
        list: &mut Vec<T>,
        form: impl ReadAs<Self, T>,
    ) -> Result<()> {
        let (index, start) = (list.len(), enter_item(self, list.len()));
        match form.read(self) {
            Ok(item) => list.push(item),
            Err(error) => return Err(error.at(start).in_item(index)),
        }
        let end = self.position();
        if let Some(tracer) = self.scope().tracer() {
            tracer.leave(end, &list[index]);
        }
        Ok(())
    }

    /// Gives what has been read of the current field so far a span of its own, such as
    /// `players.count`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn mark_prefix(&mut self, name: &'static str, value: View<'_>) {
        let end = self.position();
        if let Some(tracer) = self.scope().tracer() {
            tracer.prefix(name, end, value);
        }
    }

    /// Gives the bits from `start` to here a span, for what is no field: an id, a length, padding.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn mark(&mut self, name: &'static str, start: usize, value: View<'_>) {
        let end = self.position();
        if let Some(tracer) = self.scope().tracer() {
            tracer.span(name, start..end, value);
        }
    }
}

/// Reads a named field in code that all fields of this type and form share.
#[inline(never)]
pub(crate) fn read_field_apart<S: Source, T: Inspect>(
    source: &mut S,
    label: &Label,
    form: impl ReadAs<S, T>,
) -> Result<T> {
    let start = enter_field(source, *label);
    match form.read(source) {
        Ok(value) => {
            leave_apart(source, &value);
            Ok(value)
        }
        Err(error) => Err(locate(error, label.path(), start)),
    }
}

/// Ends the span of a field, in code that all types share.
fn leave_apart(source: &mut impl Source, value: &dyn Inspect) {
    let end = source.position();
    if let Some(tracer) = source.scope().tracer() {
        tracer.leave(end, value);
    }
}

/// Opens the span of a field, and gives its start.
#[cfg_attr(not(debug_assertions), inline(always))]
fn enter_field(source: &mut impl Source, label: Label) -> usize {
    let start = source.position();
    if let Some(tracer) = source.scope().tracer() {
        tracer.enter_field(label.name, label.secret, label.flattened, start);
    }
    start
}

/// Opens the span of a list's element, and gives its start.
#[cfg_attr(not(debug_assertions), inline(always))]
fn enter_item(source: &mut impl Source, index: usize) -> usize {
    let start = source.position();
    if let Some(tracer) = source.scope().tracer() {
        tracer.enter_item(index, start);
    }
    start
}

/// Ends the span of the field or the element that has just been read.
#[inline(always)]
fn leave<T: Inspect>(source: &mut impl Source, value: T) -> T {
    let end = source.position();
    match source.scope().tracer() {
        Some(tracer) => tracer.leave_with(end, value),
        None => value,
    }
}

#[cold]
#[inline(never)]
pub(super) fn locate(error: Error, name: &str, bit: usize) -> Error {
    error.at(bit).in_field(name)
}
