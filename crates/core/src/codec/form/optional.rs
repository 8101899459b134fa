//! Forms of a field that may be absent.

use super::{Constant, Form, ReadAs, WriteAs};
use crate::codec::{Generator, Sink, Source};
use crate::inspect::View;
use crate::{Error, Result};

/// Absent unless a condition holds: `if(flags & 1 != 0)`. The inner form is that of the `Option`.
#[derive(Clone, Copy, Debug)]
pub struct When<F>(pub bool, pub F);

impl<T, F: Form<Option<T>>> Form<Option<T>> for When<F> {
    fn generate(self, generator: &mut Generator<'_>) -> Option<T> {
        if self.0 != generator.misbehaves() { self.1.generate(generator) } else { None }
    }
}

impl<S, T, F: ReadAs<S, Option<T>>> ReadAs<S, Option<T>> for When<F> {
    #[inline(always)]
    fn read(self, source: &mut S) -> Result<Option<T>> {
        if self.0 { self.1.read(source) } else { Ok(None) }
    }
}

impl<S, T, F: WriteAs<S, Option<T>>> WriteAs<S, Option<T>> for When<F> {
    #[inline(always)]
    fn write(self, value: &Option<T>, sink: &mut S) -> Result<()> {
        match (self.0, value) {
            (true, _) => self.1.write(value, sink),
            (false, None) => Ok(()),
            (false, Some(_)) => Err(Error::ambiguous(
                "it is given, but the other fields, the direction or the version leave it out",
            )),
        }
    }
}

/// An `Option` that has to be there, inside a [`When`].
#[derive(Clone, Copy, Debug)]
pub struct Required<F>(pub F);

impl<T, F: Form<T>> Form<Option<T>> for Required<F> {
    fn generate(self, generator: &mut Generator<'_>) -> Option<T> {
        Some(self.0.generate(generator))
    }
}

impl<S, T, F: ReadAs<S, T>> ReadAs<S, Option<T>> for Required<F> {
    #[inline(always)]
    fn read(self, source: &mut S) -> Result<Option<T>> {
        Ok(Some(self.0.read(source)?))
    }
}

impl<S, T, F: WriteAs<S, T>> WriteAs<S, Option<T>> for Required<F> {
    #[inline(always)]
    fn write(self, value: &Option<T>, sink: &mut S) -> Result<()> {
        match value {
            Some(value) => self.0.write(value, sink),
            None => Err(Error::ambiguous(
                "it is missing, but the other fields, the direction or the version call for it",
            )),
        }
    }
}

/// Present if the bit in front of it is set: `#[wire(opt)]`.
#[derive(Clone, Copy, Debug)]
pub struct Flagged<F>(pub F);

impl<T, F: Form<T>> Form<Option<T>> for Flagged<F> {
    const LEAST_BITS: usize = 1;

    fn generate(self, generator: &mut Generator<'_>) -> Option<T> {
        generator.one_in(2).then(|| self.0.generate(generator))
    }
}

impl<S: Source, T, F: ReadAs<S, T>> ReadAs<S, Option<T>> for Flagged<F> {
    #[inline(always)]
    fn read(self, source: &mut S) -> Result<Option<T>> {
        let present = source.read_uint(1)? == 1;
        source.mark_prefix("present", View::Bool(present));
        if present { Ok(Some(self.0.read(source)?)) } else { Ok(None) }
    }
}

impl<S: Sink, T, F: WriteAs<S, T>> WriteAs<S, Option<T>> for Flagged<F> {
    #[inline(always)]
    fn write(self, value: &Option<T>, sink: &mut S) -> Result<()> {
        sink.write_uint(value.is_some().into(), 1)?;
        value.as_ref().map_or(Ok(()), |value| self.0.write(value, sink))
    }
}

/// Present if at least this many bytes are left: `#[wire(tail)]`, or `#[wire(tail = 12)]`.
#[derive(Clone, Copy, Debug)]
pub struct Tail<F>(pub usize, pub F);

impl<T, F: Form<T>> Form<Option<T>> for Tail<F> {
    fn generate(self, generator: &mut Generator<'_>) -> Option<T> {
        (!generator.one_in(4)).then(|| self.1.generate(generator))
    }
}

impl<S: Source, T, F: ReadAs<S, T>> ReadAs<S, Option<T>> for Tail<F> {
    #[inline(always)]
    fn read(self, source: &mut S) -> Result<Option<T>> {
        if source.remaining() / 8 >= self.0 { Ok(Some(self.1.read(source)?)) } else { Ok(None) }
    }
}

impl<S, T, F: WriteAs<S, T>> WriteAs<S, Option<T>> for Tail<F> {
    #[inline(always)]
    fn write(self, value: &Option<T>, sink: &mut S) -> Result<()> {
        value.as_ref().map_or(Ok(()), |value| self.1.write(value, sink))
    }
}

/// The mark of this many bits after a list that may also just end with the message. The field is a
/// `bool` that says whether the mark is missing, and the list's own form stops in front of the mark.
///
/// With `None`, the list has no mark.
#[derive(Clone, Copy, Debug)]
pub struct EndMark<const BITS: u32>(pub Option<u32>);

impl<const BITS: u32> Form<bool> for EndMark<BITS> {
    fn generate(self, generator: &mut Generator<'_>) -> bool {
        self.0.is_some() && generator.one_in(4)
    }
}

impl<S: Source, const BITS: u32> ReadAs<S, bool> for EndMark<BITS> {
    #[inline]
    fn read(self, source: &mut S) -> Result<bool> {
        match self.0 {
            None => Ok(false),
            Some(_) if source.remaining() == 0 => Ok(true),
            Some(mark) => Constant(mark).check(source.read_uint(BITS)? as u32).map(|_| false),
        }
    }
}

impl<S: Sink, const BITS: u32> WriteAs<S, bool> for EndMark<BITS> {
    #[inline]
    fn write(self, is_missing: &bool, sink: &mut S) -> Result<()> {
        match (self.0, is_missing) {
            (Some(mark), false) => sink.write_uint(mark.into(), BITS),
            (None, true) => Err(Error::ambiguous("this type has no end mark to leave out")),
            _ => Ok(()),
        }
    }
}
