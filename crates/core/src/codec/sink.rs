use super::form::{Plain, WriteAs};
use super::source::locate;
use super::{Label, Scope};
use crate::{Context, Error, Result};

/// A type that can be written to the sink `S`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no layout of its own in this kind of message"
)]
pub trait Encode<S> {
    /// Writes the value.
    ///
    /// # Errors
    ///
    /// If the value does not fit.
    fn write(&self, sink: &mut S) -> Result<()>;

    /// Writes the elements of a list.
    #[doc(hidden)]
    #[inline(always)]
    fn write_items(items: &[Self], sink: &mut S) -> Result<()>
    where
        Self: Sized,
    {
        write_each(
            items,
            sink,
            #[inline(always)]
            |item, sink| item.write(sink),
        )
    }
}

/// Where fields are written to. Positions and amounts are in bits.
pub trait Sink: Sized {
    /// The context.
    fn scope(&self) -> Scope<'_>;

    /// How much has been written.
    fn position(&mut self) -> usize;

    /// Writes an unsigned integer of up to 64 bits, in the sink's own bit and byte order.
    ///
    /// # Errors
    ///
    /// If the value needs more bits.
    fn write_uint(&mut self, value: u64, bits: u32) -> Result<()>;

    /// Writes bytes.
    ///
    /// # Errors
    ///
    /// If the stream under a byte-level sink fails.
    fn write_bytes(&mut self, bytes: &[u8]) -> Result<()>;

    /// The context.
    #[inline(always)]
    fn context(&self) -> &Context {
        self.scope().context()
    }

    /// Writes a count or a length.
    ///
    /// # Errors
    ///
    /// If it needs more bits.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write_count(&mut self, count: usize, bits: u32) -> Result<()> {
        if !fits(count as u64, bits) {
            return Err(too_long(count, bits));
        }
        self.write_uint(count as u64, bits)
    }

    /// Writes a value that is a part of a larger field.
    ///
    /// # Errors
    ///
    /// If the value does not fit.
    #[inline(always)]
    fn write<T: Encode<Self>>(&mut self, value: &T) -> Result<()> {
        value.write(self)
    }

    /// Writes a named field, which gets a place in error paths.
    ///
    /// # Errors
    ///
    /// If the value does not fit.
    #[inline(always)]
    fn field<T: super::Field + Encode<Self>>(
        &mut self,
        label: impl Into<Label>,
        value: &T,
    ) -> Result<()> {
        self.field_as(label, value, Plain)
    }

    /// Writes a named field that is laid out in the given form.
    ///
    /// # Errors
    ///
    /// If the value does not fit.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn field_as<T>(
        &mut self,
        label: impl Into<Label>,
        value: &T,
        form: impl WriteAs<Self, T>,
    ) -> Result<()> {
        match form.write(value, self) {
            Ok(()) => Ok(()),
            Err(error) => Err(locate(error, label.into().path(), self.position())),
        }
    }
}

#[inline(always)]
pub(crate) fn write_each<S, T>(
    items: &[T],
    sink: &mut S,
    write: impl Fn(&T, &mut S) -> Result<()>,
) -> Result<()> {
    for (index, item) in items.iter().enumerate() {
        if let Err(error) = write(item, sink) {
            return Err(error.in_item(index));
        }
    }
    Ok(())
}

/// Runs `write`, and takes back what it appended to `out` if it fails.
///
/// # Errors
///
/// That of `write`.
#[doc(hidden)]
#[inline(always)]
pub fn all_or_nothing(
    out: &mut Vec<u8>,
    write: impl FnOnce(&mut Vec<u8>) -> Result<()>,
) -> Result<()> {
    let start = out.len();
    write(out).inspect_err(|_| out.truncate(start))
}

#[inline(always)]
const fn fits(value: u64, bits: u32) -> bool {
    bits >= u64::BITS || value >> bits == 0
}

/// The check that both kinds of sink make in `write_uint`.
#[inline(always)]
pub(crate) fn check_width(value: u64, bits: u32) -> Result<()> {
    if fits(value, bits) { Ok(()) } else { Err(too_wide(value, bits)) }
}

#[cold]
#[inline(never)]
fn too_wide(value: u64, bits: u32) -> Error {
    Error::out_of_range(value, format_args!("{bits} bits hold 0 to {}", (1_u64 << bits) - 1))
}

#[cold]
#[inline(never)]
fn too_long(count: usize, bits: u32) -> Error {
    let most = (1_u64 << bits) - 1;
    Error::out_of_range(format_args!("a length of {count}"), format_args!("at most {most}"))
}
