//! What the macros' output calls. None of it is part of the API.

pub use bitflags::bitflags;
#[cfg(feature = "serde")]
pub use serde;

pub use crate::bits::read_fixed;
pub use crate::bytes::binrw_glue::{
    derived, read_bytes, read_derived, read_field, write_bytes, write_derived, write_field,
};
use crate::codec::{
    DecodeMember, EncodeMember, Field, Generator, Integer, Order, Scope, Sink, Source,
};
use crate::inspect::{Names, Struct, View};
#[cfg(feature = "serde")]
pub use crate::record::serde_support::{deserialize, serialize};
pub use crate::types::scaled::Scale;
use crate::{BitMessage, Context, Result};

#[inline(always)]
pub fn read_bits<O: Order, T: BitMessage<O>>(bytes: &[u8], scope: Scope<'_>) -> Result<T> {
    crate::bits::read_whole::<O, T>(bytes, scope)
}

#[inline(always)]
pub fn write_bits<O: Order, T: BitMessage<O>>(
    value: &T,
    context: &Context,
    out: &mut Vec<u8>,
) -> Result<()> {
    crate::bits::write_whole::<O, T>(value, context, out).map(drop)
}

/// `Decode::read_present` of an integer in fewer bits than its type has.
#[inline(always)]
pub fn read_present_bits<T: Integer>(source: &mut impl Source, bits: u32) -> T {
    T::read_bits(source, bits).unwrap_or_else(|_| T::initial())
}

/// `Decode::read` of a union that reads its own id.
#[inline(always)]
pub fn read_choice<S: Source, T: DecodeMember<S>>(
    source: &mut S,
    id_name: &'static str,
    bits: u32,
) -> Result<T> {
    let start = source.position();
    let id = source.read_uint(bits).map_err(|error| error.in_field(id_name))?;
    if source.scope().tracer().is_some() && T::has_layout(id as u32) {
        source.mark(id_name, start, View::Unsigned(id));
    }
    T::read_member(id as u32, start, source)
}

/// `Encode::write` of a union that writes its own id.
#[inline(always)]
pub fn write_choice<S: Sink, T: EncodeMember<S>>(value: &T, sink: &mut S, bits: u32) -> Result<()> {
    if let Some(id) = value.member_id() {
        sink.write_uint(id.into(), bits)?;
    }
    value.write_member(sink)
}

/// `Item::parts`, from the view of a struct or a union.
#[inline]
pub fn parts(view: View<'_>) -> (&'static str, &dyn Struct) {
    #[crate::message(manual)]
    struct Nothing {}

    (view.name().unwrap_or_default(), view.fields().unwrap_or(&Nothing {}))
}

/// Nothing, as a rule: trailing bytes make many a message ambiguous.
pub fn generate_trailing<T: Field>(generator: &mut Generator<'_>) -> T {
    if generator.one_in(6) { T::generate(generator) } else { T::initial() }
}

/// A named value half of the time, since layouts tend to depend on those.
pub fn generate_named(names: &Names, bits: u32, generator: &mut Generator<'_>) -> u64 {
    match names.entries().get(generator.below(names.entries().len() * 2)) {
        Some((_, value)) => value.cast_unsigned(),
        None => generator.word(bits),
    }
}

/// Implements `Serialize` and `Deserialize` for a [`Field`](crate::codec::Field) type, if the `serde`
/// feature is on. The brackets hold its generic parameters: `impl_serde!([F: Bound] Text<F>)`.
#[cfg(feature = "serde")]
#[macro_export]
macro_rules! impl_serde {
    ([$($generics:tt)*] $type:ty) => {
        const _: () = {
            use $crate::__private::serde::{Deserialize, Deserializer, Serialize, Serializer};

            impl<$($generics)*> Serialize for $type {
                fn serialize<S: Serializer>(&self, serializer: S) -> $crate::Result<S::Ok, S::Error> {
                    $crate::__private::serialize(self, serializer)
                }
            }

            impl<'de, $($generics)*> Deserialize<'de> for $type {
                fn deserialize<D: Deserializer<'de>>(from: D) -> $crate::Result<Self, D::Error> {
                    $crate::__private::deserialize(from)
                }
            }
        };
    };
}

/// Implements `Serialize` and `Deserialize` for a [`Field`](crate::codec::Field) type, if the `serde`
/// feature is on. The brackets hold its generic parameters: `impl_serde!([F: Bound] Text<F>)`.
#[cfg(not(feature = "serde"))]
#[macro_export]
macro_rules! impl_serde {
    ($($ignored:tt)*) => {};
}
