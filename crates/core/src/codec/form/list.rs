//! Forms of a list, or of a run of opaque bytes. The inner form is that of an element.

use super::{Form, Plain, ReadAs, WriteAs};
use crate::codec::{Field, Generator, Integer, Sink, Source};
use crate::inspect::{Inspect, View};
use crate::{Bytes, Error, Result};

/// An element can be far larger in memory than on the wire, so a count reserves no more than this.
const MOST_RESERVED: usize = 1024;

/// A list after a count of this many bits: `#[wire(count = u8)]`, or `#[wire(count = u10)]`.
#[derive(Clone, Copy, Debug)]
pub struct Counted<const BITS: u32, F>(pub F);

impl<T, F, const BITS: u32> Form<T> for Counted<BITS, F>
where
    Exactly<F>: Form<T>,
    F: Copy,
{
    const LEAST_BITS: usize = BITS as usize;

    fn generate(self, generator: &mut Generator<'_>) -> T {
        let count = generator.count(!usize::MAX.unbounded_shl(BITS));
        Exactly(count as u64, self.0).generate(generator)
    }
}

impl<S: Source, T, F, const BITS: u32> ReadAs<S, T> for Counted<BITS, F>
where
    Exactly<F>: ReadAs<S, T>,
    F: Copy,
{
    #[inline(always)]
    fn read(self, source: &mut S) -> Result<T> {
        let count = source.read_uint(BITS)?;
        source.mark_prefix("count", View::Unsigned(count));
        Exactly(count, self.0).read(source)
    }
}

impl<S: Sink, T: Field, F: WriteAs<S, T>, const BITS: u32> WriteAs<S, Vec<T>> for Counted<BITS, F> {
    #[inline(always)]
    fn write(self, list: &Vec<T>, sink: &mut S) -> Result<()> {
        sink.write_count(list.len(), BITS)?;
        self.0.write_items(list, sink)
    }
}

impl<S: Sink, const BITS: u32> WriteAs<S, Bytes> for Counted<BITS, Plain> {
    #[inline]
    fn write(self, bytes: &Bytes, sink: &mut S) -> Result<()> {
        sink.write_count(bytes.len(), BITS)?;
        sink.write_bytes(bytes)
    }
}

/// A count of this many bits that stands apart from its list: `#[wire(count_of = members)]`.
#[derive(Clone, Copy, Debug)]
pub struct Count<const BITS: u32>;

impl<T: Integer, const BITS: u32> Form<T> for Count<BITS> {
    const LEAST_BITS: usize = BITS as usize;

    fn generate(self, generator: &mut Generator<'_>) -> T {
        T::from_word(generator.count(!usize::MAX.unbounded_shl(BITS)) as u64)
    }
}

impl<S: Source, T: Integer, const BITS: u32> ReadAs<S, T> for Count<BITS> {
    #[inline]
    fn read(self, source: &mut S) -> Result<T> {
        source.read_uint(BITS).map(T::from_word)
    }
}

impl<S: Sink, T: Integer, const BITS: u32> WriteAs<S, T> for Count<BITS> {
    #[inline]
    fn write(self, count: &T, sink: &mut S) -> Result<()> {
        sink.write_count(count.to_word() as usize, BITS)
    }
}

/// A list whose length earlier fields give: `#[wire(same_count_as = times)]`, `#[br(count = n)]`.
#[derive(Clone, Copy, Debug)]
pub struct Exactly<F>(pub u64, pub F);

impl<F> Exactly<F> {
    /// From a count of any integer type. One that is negative matches no list.
    #[inline(always)]
    pub fn counting(count: impl TryInto<u64>, element: F) -> Self {
        Self(count.try_into().unwrap_or(u64::MAX), element)
    }

    #[inline(always)]
    fn check(&self, length: usize) -> Result<()> {
        if length as u64 == self.0 { Ok(()) } else { Err(wrong_length(length, self.0)) }
    }
}

impl<T, F: Form<T>> Form<Vec<T>> for Exactly<F> {
    fn generate(self, generator: &mut Generator<'_>) -> Vec<T> {
        (0..generator.given_length(self.0)).map(|_| self.1.generate(generator)).collect()
    }
}

impl<S: Source, T: Inspect, F: ReadAs<S, T>> ReadAs<S, Vec<T>> for Exactly<F> {
    #[inline(always)]
    fn read(self, source: &mut S) -> Result<Vec<T>> {
        let count = source.require(self.0, F::LEAST_BITS.max(1))?;
        let mut list = Vec::with_capacity(count.min(MOST_RESERVED));
        for _ in 0..count {
            source.push_item(&mut list, self.1)?;
        }
        Ok(list)
    }
}

impl<S, T, F: WriteAs<S, T>> WriteAs<S, Vec<T>> for Exactly<F> {
    #[inline(always)]
    fn write(self, list: &Vec<T>, sink: &mut S) -> Result<()> {
        self.check(list.len())?;
        self.1.write_items(list, sink)
    }
}

impl Form<Bytes> for Exactly<Plain> {
    fn generate(self, generator: &mut Generator<'_>) -> Bytes {
        Form::<Vec<u8>>::generate(self, generator).into()
    }
}

impl<S: Source> ReadAs<S, Bytes> for Exactly<Plain> {
    #[inline]
    fn read(self, source: &mut S) -> Result<Bytes> {
        source.read_vec(self.0).map(Bytes::from)
    }
}

impl<S: Sink> WriteAs<S, Bytes> for Exactly<Plain> {
    #[inline]
    fn write(self, bytes: &Bytes, sink: &mut S) -> Result<()> {
        self.check(bytes.len())?;
        sink.write_bytes(bytes)
    }
}

/// A list that runs until less than a byte is left: `#[wire(until_end)]`.
#[derive(Clone, Copy, Debug)]
pub struct UntilEnd<F>(pub F);

impl<T, F: Form<T>> Form<Vec<T>> for UntilEnd<F> {
    fn generate(self, generator: &mut Generator<'_>) -> Vec<T> {
        Exactly(generator.count(300) as u64, self.0).generate(generator)
    }
}

impl<S: Source, T: Inspect, F: ReadAs<S, T>> ReadAs<S, Vec<T>> for UntilEnd<F> {
    #[inline]
    fn read(self, source: &mut S) -> Result<Vec<T>> {
        const { assert!(F::LEAST_BITS > 0, "a list of elements that can be empty has no end") };
        let mut list = Vec::with_capacity((source.remaining() / F::LEAST_BITS).min(MOST_RESERVED));
        while source.remaining() >= 8 {
            source.push_item(&mut list, self.0)?;
        }
        Ok(list)
    }
}

impl<S, T, F: WriteAs<S, T>> WriteAs<S, Vec<T>> for UntilEnd<F> {
    #[inline(always)]
    fn write(self, list: &Vec<T>, sink: &mut S) -> Result<()> {
        self.0.write_items(list, sink)
    }
}

/// A list that ends at a mark of this many bits, which stands where the first field of the next
/// element would: `#[wire(until = 0_u32)]`.
#[derive(Clone, Copy, Debug)]
pub struct Until<const BITS: u32, F>(pub u64, pub F);

impl<T, F: Form<T>, const BITS: u32> Form<Vec<T>> for Until<BITS, F> {
    const LEAST_BITS: usize = BITS as usize;

    fn generate(self, generator: &mut Generator<'_>) -> Vec<T> {
        // A long list would use the entropy up, and then hold elements that look like the mark.
        Exactly(generator.length() as u64, self.1).generate(generator)
    }
}

impl<S: Source, T: Inspect, F: ReadAs<S, T>, const BITS: u32> ReadAs<S, Vec<T>> for Until<BITS, F> {
    #[inline]
    fn read(self, source: &mut S) -> Result<Vec<T>> {
        const { assert!(F::LEAST_BITS > 0, "a list of elements that can be empty has no end") };
        let mut list = Vec::new();
        loop {
            let start = source.position();
            if source.read_uint(BITS).map_err(|error| error.in_field("end"))? == self.0 {
                source.mark("end", start, View::Unsigned(self.0));
                return Ok(list);
            }
            source.rewind(start);
            if list.is_empty() {
                list = Vec::with_capacity((source.remaining() / F::LEAST_BITS).min(8));
            }
            source.push_item(&mut list, self.1)?;
        }
    }
}

impl<S: Sink, T: Inspect, F: WriteAs<S, T>, const BITS: u32> WriteAs<S, Vec<T>> for Until<BITS, F> {
    #[inline]
    fn write(self, list: &Vec<T>, sink: &mut S) -> Result<()> {
        let is_mark = |item: &T| self.1.leading_word(item) == Some(self.0);
        if let Some(index) = list.iter().position(is_mark) {
            return Err(Error::ambiguous("it starts with the list's end mark").in_item(index));
        }
        self.1.write_items(list, sink)?;
        sink.write_uint(self.0, BITS)
    }
}

/// An array, which needs no attribute.
#[derive(Clone, Copy, Debug)]
pub struct Each<F>(pub F);

impl<T, F: Form<T>, const N: usize> Form<[T; N]> for Each<F> {
    const LEAST_BITS: usize = N * F::LEAST_BITS;

    fn generate(self, generator: &mut Generator<'_>) -> [T; N] {
        std::array::from_fn(|_| self.0.generate(generator))
    }
}

impl<S: Source, T: Field, F: ReadAs<S, T>, const N: usize> ReadAs<S, [T; N]> for Each<F> {
    #[inline]
    fn read(self, source: &mut S) -> Result<[T; N]> {
        let mut array = <[T; N]>::initial();
        for (index, item) in array.iter_mut().enumerate() {
            *item = source.item_as(index, self.0)?;
        }
        Ok(array)
    }
}

impl<S, T, F: WriteAs<S, T>, const N: usize> WriteAs<S, [T; N]> for Each<F> {
    #[inline(always)]
    fn write(self, array: &[T; N], sink: &mut S) -> Result<()> {
        self.0.write_items(array, sink)
    }
}

#[cold]
#[inline(never)]
fn wrong_length(length: usize, wanted: u64) -> Error {
    Error::ambiguous(format_args!("it has {length} elements, but earlier fields call for {wanted}"))
}
