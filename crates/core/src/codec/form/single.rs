//! Forms of one value.

use binrw::io::{Read, Seek, Write};

use super::{Form, ReadAs, WriteAs};
use crate::codec::integer::extend_sign;
use crate::codec::{ByteSink, ByteSource, Decode, Encode, Field, Generator, Integer, Sink, Source};
use crate::inspect::Inspect;
use crate::{Error, Result};

/// The layout that the type has by itself.
#[derive(Clone, Copy, Debug)]
pub struct Plain;

impl<T: Field> Form<T> for Plain {
    const LEAST_BITS: usize = T::LEAST_BITS;

    fn generate(self, generator: &mut Generator<'_>) -> T {
        T::generate(generator)
    }

    #[inline(always)]
    fn leading_word(self, value: &T) -> Option<u64> {
        value.leading_word()
    }
}

impl<S, T: Field + Decode<S>> ReadAs<S, T> for Plain {
    #[inline(always)]
    fn read(self, source: &mut S) -> Result<T> {
        T::read(source)
    }
}

impl<S, T: Field + Encode<S>> WriteAs<S, T> for Plain {
    #[inline(always)]
    fn write(self, value: &T, sink: &mut S) -> Result<()> {
        value.write(sink)
    }

    #[inline(always)]
    fn write_items(self, items: &[T], sink: &mut S) -> Result<()> {
        T::write_items(items, sink)
    }
}

/// An integer in fewer bits than its type has: `#[wire(bits = 6)]`.
#[derive(Clone, Copy, Debug)]
pub struct Width<const BITS: u32>;

impl<T: Integer, const BITS: u32> Form<T> for Width<BITS> {
    const LEAST_BITS: usize = BITS as usize;

    fn generate(self, generator: &mut Generator<'_>) -> T {
        let word = T::generate(generator).to_word() & (u64::MAX >> (u64::BITS - BITS));
        T::from_word(if T::SIGNED { extend_sign(word, BITS) } else { word })
    }
}

impl<S: Source, T: Integer, const BITS: u32> ReadAs<S, T> for Width<BITS> {
    #[inline(always)]
    fn read(self, source: &mut S) -> Result<T> {
        const { assert!(0 < BITS && BITS <= T::BITS, "`bits` is wider than the field's type") };
        T::read_bits(source, BITS)
    }
}

impl<S: Sink, T: Integer, const BITS: u32> WriteAs<S, T> for Width<BITS> {
    #[inline(always)]
    fn write(self, value: &T, sink: &mut S) -> Result<()> {
        value.write_bits(sink, BITS)
    }
}

/// An integer whose width, 1 bit up to that of its type, depends on the context or on earlier fields.
#[derive(Clone, Copy, Debug)]
pub struct Wide(pub u32);

impl<T: Integer> Form<T> for Wide {
    fn generate(self, generator: &mut Generator<'_>) -> T {
        let word = generator.word(self.0);
        T::from_word(if T::SIGNED { extend_sign(word, self.0) } else { word })
    }
}

impl<S: Source, T: Integer> ReadAs<S, T> for Wide {
    #[inline]
    fn read(self, source: &mut S) -> Result<T> {
        T::read_bits(source, self.0.min(T::BITS))
    }
}

impl<S: Sink, T: Integer> WriteAs<S, T> for Wide {
    #[inline]
    fn write(self, value: &T, sink: &mut S) -> Result<()> {
        value.write_bits(sink, self.0.min(T::BITS))
    }
}

/// An integer that has to have this value.
#[derive(Clone, Copy, Debug)]
pub struct Constant<T>(pub T);

impl<T: Integer> Constant<T> {
    #[inline(always)]
    pub(super) fn check(self, value: T) -> Result<T> {
        match (value.to_word(), self.0.to_word()) {
            (found, wanted) if found == wanted => Ok(value),
            (found, wanted) => Err(Error::out_of_range(
                format_args!("{found:#x}"),
                format_args!("only {wanted:#x}"),
            )),
        }
    }
}

impl<T: Integer> Form<T> for Constant<T> {
    const LEAST_BITS: usize = T::LEAST_BITS;

    fn generate(self, _: &mut Generator<'_>) -> T {
        self.0
    }
}

impl<S: Source, T: Integer> ReadAs<S, T> for Constant<T> {
    #[inline(always)]
    fn read(self, source: &mut S) -> Result<T> {
        self.check(T::read_bits(source, T::BITS)?)
    }
}

impl<S: Sink, T: Integer> WriteAs<S, T> for Constant<T> {
    #[inline(always)]
    fn write(self, value: &T, sink: &mut S) -> Result<()> {
        self.check(*value)?.write_bits(sink, T::BITS)
    }
}

/// A value that has to keep a rule, and the rule in words: `assert(n > 0, "at least 1")`.
#[derive(Clone, Copy, Debug)]
pub struct Checked<R, F>(pub R, pub &'static str, pub F);

impl<T, R: Fn(&T) -> bool + Copy, F: Form<T>> Form<T> for Checked<R, F> {
    const LEAST_BITS: usize = F::LEAST_BITS;

    fn generate(self, generator: &mut Generator<'_>) -> T {
        let kept = (0..8).map(|_| self.2.generate(generator)).find(self.0);
        kept.unwrap_or_else(|| self.2.generate(generator))
    }
}

impl<S, T: Inspect, R: Fn(&T) -> bool + Copy, F: ReadAs<S, T>> ReadAs<S, T> for Checked<R, F> {
    #[inline(always)]
    fn read(self, source: &mut S) -> Result<T> {
        let value = self.2.read(source)?;
        if self.0(&value) { Ok(value) } else { Err(Error::out_of_range(value.view(), self.1)) }
    }
}

impl<S, T: Inspect, R: Fn(&T) -> bool + Copy, F: WriteAs<S, T>> WriteAs<S, T> for Checked<R, F> {
    #[inline(always)]
    fn write(self, value: &T, sink: &mut S) -> Result<()> {
        if self.0(value) {
            self.2.write(value, sink)
        } else {
            Err(Error::out_of_range(value.view(), self.1))
        }
    }
}

/// Hands an integer down to the structs in a field: `#[br(args(flags))]`.
#[derive(Clone, Copy, Debug)]
pub struct Passing<F>(pub u64, pub F);

impl<T, F: Form<T>> Form<T> for Passing<F> {
    const LEAST_BITS: usize = F::LEAST_BITS;

    fn generate(self, generator: &mut Generator<'_>) -> T {
        generator.with_argument(self.0, |generator| self.1.generate(generator))
    }
}

impl<'a, R: Read + Seek, T, F> ReadAs<ByteSource<'a, R>, T> for Passing<F>
where
    F: ReadAs<ByteSource<'a, R>, T>,
{
    #[inline(always)]
    fn read(self, source: &mut ByteSource<'a, R>) -> Result<T> {
        let outer = source.replace_argument(self.0);
        let result = self.1.read(source);
        source.replace_argument(outer);
        result
    }
}

impl<'a, W: Write + Seek, T, F> WriteAs<ByteSink<'a, W>, T> for Passing<F>
where
    F: WriteAs<ByteSink<'a, W>, T>,
{
    #[inline(always)]
    fn write(self, value: &T, sink: &mut ByteSink<'a, W>) -> Result<()> {
        let outer = sink.replace_argument(self.0);
        let result = self.1.write(value, sink);
        sink.replace_argument(outer);
        result
    }
}
