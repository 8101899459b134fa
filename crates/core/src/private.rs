//! What the macros' output calls, and what gamewire's own crates share. None of it is part of the
//! API.

use std::fmt;

pub use bitflags::bitflags;
#[cfg(feature = "serde")]
pub use serde;

use crate::Direction;
pub use crate::bits::{read_apart, read_fixed, read_fixed_member, split_id};
pub use crate::bytes::binrw_glue::{
    bin_read, bin_write, check_magic, derived, read_bytes, read_derived, read_field, read_magic,
    write_bytes, write_derived, write_field,
};
pub use crate::bytes::run::{Run, run_bytes};
pub use crate::codec::frame_plumbing::{
    Declared, FrameFields, FrameLayout, Framed, Place, check_id, read_from_stream, write_to_stream,
};
pub use crate::codec::members::{
    Identity, append_framed, append_with_id, read_member, read_member_apart, write_with_id,
};
pub use crate::codec::packed_plumbing::{generate_packed, packed_from_input};
use crate::codec::{DecodeMember, Field, Generator, Integer, Order, Scope, Source};
pub use crate::inspect::assembled::{Assembled, AssembledList, AssembledMember, Part};
pub use crate::inspect::detail::{Detail, TypeInfo};
pub use crate::inspect::escape::Escaped;
use crate::inspect::{ChoiceInfo, MASK, Names, Shape, Struct, View};
pub use crate::protocol::referrals::Referrals;
use crate::protocol::{Entry, Item};
#[cfg(feature = "serde")]
pub use crate::record::serde_support::{deserialize, serialize};
use crate::record::{Record, suggestion};
pub use crate::types::scaled::Scale;
use crate::{BitMessage, Context, Edition, Error, Result};

/// Buffers that an observer has done with.
pub mod spare {
    pub use crate::spare::{copy, give_back, lend, zeros};
}

/// The code that binrw derives names `binrw`, which the declaring crate need not depend on.
pub mod binrw_in_scope {
    pub use binrw;
}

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
    if source.scope().tracer().is_some() && T::has_layout_in(id as u32, source.context().edition())
    {
        source.mark(id_name, start, View::Unsigned(id));
    }
    T::read_member(id as u32, start, source)
}

/// `Decode::read` of a union whose members each read a header with the id `offset` bits into it.
/// `cut_short` names a message that ends before that.
pub fn read_choice_ahead<S: Source, T: DecodeMember<S>>(
    source: &mut S,
    (offset, bits): (u32, u32),
    cut_short: &'static str,
) -> Result<T> {
    let start = source.position();
    let id = source.peek(|source| {
        (0..offset)
            .step_by(64)
            .try_for_each(|at| source.read_uint((offset - at).min(64)).map(drop))?;
        source.read_uint(bits)
    });
    match id {
        Ok(id) => T::read_member(id as u32, start, source),
        // Any member finds the field of the header that the input ends in.
        Err(_) => T::read_member(0, start, source).map_err(|error| error.in_message(cut_short)),
    }
}

/// A catch-all that can be handed its id.
#[diagnostic::on_unimplemented(
    message = "the catch-all `{Self}` needs an integer field marked `#[wire(id)]`"
)]
pub trait DecodeAfterId<S>: Sized {
    fn read_after_id(id: u32, source: &mut S) -> Result<Self>;
}

/// A catch-all that can be written without its id.
#[diagnostic::on_unimplemented(
    message = "the catch-all `{Self}` needs an integer field marked `#[wire(id)]`"
)]
pub trait EncodeAfterId<S> {
    fn write_after_id(&self, sink: &mut S) -> Result<()>;
}

/// `Item::parts`, from the view of a struct or a union.
#[inline]
pub fn parts(view: View<'_>) -> (&'static str, &dyn Struct) {
    #[crate::message(manual)]
    struct Nothing {}

    (view.name().unwrap_or_default(), view.fields().unwrap_or(&Nothing {}))
}

/// One variant of an `Item`: the way that it travels, whether a record has one of its names, and the
/// record as that variant.
pub type ItemVariant<I> = (Option<Direction>, fn(&Record) -> bool, fn(&Record) -> Result<I>);

/// `Item::from_record`.
pub fn item_from_record<I: Item>(
    record: &Record,
    direction: Direction,
    variants: &[ItemVariant<I>],
) -> Result<I> {
    let suited = || variants.iter().filter(|(own, ..)| own.is_none_or(|own| own == direction));
    let mut first_error = None;
    for (.., parse) in suited().filter(|(_, is_named, _)| is_named(record)) {
        match parse(record) {
            Ok(item) => return Ok(item),
            Err(error) => first_error = first_error.or(Some(error)),
        }
    }
    // A message with no layout has a name that only its union's parser knows.
    suited().find_map(|(.., parse)| parse(record).ok()).ok_or_else(|| {
        first_error.unwrap_or_else(|| {
            let names = I::catalog_in(Edition::LATEST).into_iter().map(|entry| entry.name);
            let (name, hint) = (record.name(), suggestion(record.name(), names));
            let reason = format!("{name:?} is no {direction} message with such fields{hint}");
            record.locate(Error::undeclared(reason))
        })
    })
}

/// The part of `Item::catalog_in(edition)` for one variant, which is of the edition `since`.
pub fn entries(
    shape: &'static Shape,
    direction: Option<Direction>,
    since: Edition,
    edition: Edition,
) -> Vec<Entry> {
    let all = Entry::all_in(shape, direction, edition).into_iter().filter(|_| since <= edition);
    all.map(|entry| Entry { since: entry.since.max(since), ..entry }).collect()
}

/// `Item::typed_since`, from the shape and the view of a struct or a union.
pub fn typed_since(shape: &Shape, view: View<'_>) -> Option<Edition> {
    let Shape::Choice(union) = shape else { return None };
    let id = view.fields()?.opaque_id()?.try_into().ok()?;
    let members = union.members().iter().filter(|member| member.id() == Some(id));
    members.map(|member| member.since()).min().filter(|&edition| edition > Edition::V1)
}

/// A key, or bytes that may hold one, in a type that derives `Debug`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Secret<T>(pub T);

impl<T> fmt::Debug for Secret<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(MASK)
    }
}

/// `Debug` of a struct, as it would be derived, but with its secret fields masked.
pub fn debug(value: View<'_>, name: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let mut fields = f.debug_struct(name);
    for (info, field) in value.fields().into_iter().flat_map(<dyn Struct>::declared) {
        let is_masked = info.is_secret() && !matches!(field.view(), View::Absent);
        fields.field(info.name(), if is_masked { &Secret(()) } else { field });
    }
    fields.finish()
}

/// The index of a random member among those that the generator's edition has.
pub fn generate_member_index(union: &ChoiceInfo, generator: &mut Generator<'_>) -> Option<usize> {
    let edition = generator.context().edition();
    let mut members =
        union.members().iter().enumerate().filter(|(_, member)| member.is_in(edition));
    members.nth(generator.below(members.clone().count())).map(|(index, _)| index)
}

/// A value for the field that `trailing` adds. It is mostly empty, because the encoder refuses
/// trailing bytes that a reader would take for an optional field.
pub fn generate_trailing<T: Field>(generator: &mut Generator<'_>) -> T {
    if generator.one_in(6) { T::generate(generator) } else { T::initial() }
}

/// A value of an enumeration. Half of them are named ones, since conditions tend to test for those.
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

/// Implements `Serialize` for an [`Item`](crate::protocol::Item), if the `serde` feature is on.
#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! impl_serialize_item {
    ($type:ty) => {
        const _: () = {
            use $crate::__private::serde::{Serialize, Serializer};

            impl Serialize for $type {
                fn serialize<S: Serializer>(
                    &self,
                    serializer: S,
                ) -> $crate::Result<S::Ok, S::Error> {
                    (self as &dyn $crate::protocol::Item).serialize(serializer)
                }
            }
        };
    };
}

/// Implements `Serialize` for an [`Item`](crate::protocol::Item), if the `serde` feature is on.
#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! impl_serialize_item {
    ($type:ty) => {};
}

/// Gives its input back. All the output of `#[message]` stands in it.
#[doc(hidden)]
#[macro_export]
macro_rules! __declare {
    ($($output:tt)*) => { $($output)* };
}

/// The integer of an enumeration or of flags, which a record may give by name.
pub fn named_from_input<T>(
    names: &Names,
    input: &crate::record::Input<'_>,
    integer: fn(&crate::record::Input<'_>) -> Result<T>,
) -> Result<T> {
    input.unnamed(names, integer)
}
