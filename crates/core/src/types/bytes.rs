//! Opaque bytes, which records show as hex.

use std::fmt;
use std::ops::{Deref, DerefMut};

use crate::codec::{Decode, Encode, Field, Generator, Sink, Source};
use crate::inspect::detail::Detail;
use crate::inspect::{Inspect, Shape, View};
use crate::record::Input;
use crate::{Error, Result};

/// Opaque bytes. Unless a declaration gives a count, they run to the end of the message.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Bytes(pub Vec<u8>);

impl Deref for Bytes {
    type Target = Vec<u8>;

    #[inline]
    fn deref(&self) -> &Vec<u8> {
        &self.0
    }
}

impl DerefMut for Bytes {
    fn deref_mut(&mut self) -> &mut Vec<u8> {
        &mut self.0
    }
}

impl From<Vec<u8>> for Bytes {
    #[inline]
    fn from(bytes: Vec<u8>) -> Self {
        Self(bytes)
    }
}

impl From<&[u8]> for Bytes {
    #[inline]
    fn from(bytes: &[u8]) -> Self {
        Self(bytes.to_vec())
    }
}

impl<const N: usize> From<[u8; N]> for Bytes {
    fn from(bytes: [u8; N]) -> Self {
        Self(bytes.to_vec())
    }
}

impl fmt::Debug for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Bytes({})", hex::encode(&self.0))
    }
}

impl Inspect for Bytes {
    #[inline]
    fn view(&self) -> View<'_> {
        View::Bytes(self)
    }
}

impl Field for Bytes {
    const SHAPE: Shape = Shape::Scalar("bytes");
    const DETAILS: &'static [Detail] = &[Detail::UntilEnd];

    #[inline]
    fn initial() -> Self {
        Self::default()
    }

    #[inline(always)]
    fn takes_the_rest(&self) -> bool {
        true
    }

    fn generate(generator: &mut Generator<'_>) -> Self {
        let length = generator.byte_count(300);
        Self((0..length).map(|_| generator.byte()).collect())
    }

    fn from_input(input: &Input<'_>) -> Result<Self> {
        input.bytes().map(Self)
    }
}

impl<S: Source> Decode<S> for Bytes {
    #[inline(always)]
    fn read(source: &mut S) -> Result<Self> {
        match source.remaining() / 8 {
            0 => Ok(Self::default()),
            count => source.read_vec(count as u64).map(Self),
        }
    }
}

impl<S: Sink> Encode<S> for Bytes {
    #[inline(always)]
    fn write(&self, sink: &mut S) -> Result<()> {
        if self.is_empty() { Ok(()) } else { sink.write_bytes(self) }
    }
}

/// Exactly `N` opaque bytes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ByteArray<const N: usize>(pub [u8; N]);

impl<const N: usize> Default for ByteArray<N> {
    fn default() -> Self {
        Self([0; N])
    }
}

impl<const N: usize> Deref for ByteArray<N> {
    type Target = [u8; N];

    fn deref(&self) -> &[u8; N] {
        &self.0
    }
}

impl<const N: usize> DerefMut for ByteArray<N> {
    fn deref_mut(&mut self) -> &mut [u8; N] {
        &mut self.0
    }
}

impl<const N: usize> From<[u8; N]> for ByteArray<N> {
    fn from(bytes: [u8; N]) -> Self {
        Self(bytes)
    }
}

impl<const N: usize> fmt::Debug for ByteArray<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ByteArray({})", hex::encode(self.0))
    }
}

impl<const N: usize> Inspect for ByteArray<N> {
    fn view(&self) -> View<'_> {
        View::Bytes(&self.0)
    }
}

impl<const N: usize> Field for ByteArray<N> {
    const SHAPE: Shape = Shape::Scalar("bytes");
    const DETAILS: &'static [Detail] = &[Detail::Bits(N * 8)];
    const LEAST_BITS: usize = N * 8;
    const IS_FIXED: bool = true;

    fn initial() -> Self {
        Self::default()
    }

    fn generate(generator: &mut Generator<'_>) -> Self {
        Self(std::array::from_fn(|_| generator.byte()))
    }

    fn from_input(input: &Input<'_>) -> Result<Self> {
        let wrong =
            |bytes: Vec<u8>| Error::invalid(format_args!("needs {N} bytes, not {}", bytes.len()));
        input.bytes()?.try_into().map(Self).map_err(wrong)
    }
}

impl<S: Source, const N: usize> Decode<S> for ByteArray<N> {
    #[inline(always)]
    fn read(source: &mut S) -> Result<Self> {
        let mut bytes = [0; N];
        source.read_bytes(&mut bytes)?;
        Ok(Self(bytes))
    }
}

impl<S: Sink, const N: usize> Encode<S> for ByteArray<N> {
    #[inline(always)]
    fn write(&self, sink: &mut S) -> Result<()> {
        sink.write_bytes(&self.0)
    }
}

crate::impl_serde!([] Bytes);
crate::impl_serde!([const N: usize] ByteArray<N>);
crate::impl_binrw!([] Bytes);
crate::impl_binrw!([const N: usize] ByteArray<N>);
