//! What the codec of a union calls for each of its members. None of it is part of the API.
//!
//! The members of a whole message's union have a function each. There the header is a constant, the
//! stream stays in registers, and a value is built where it is returned.

use super::{BitWriter, Decode, Encode, Field, Framing, Order, Sink, SliceSink};
use crate::message::confirm_or_undo;
use crate::{Context, Message, Result};

/// Reads one member, and gives the union that `wrap` makes of it.
#[inline(always)]
pub fn read_member<S, T: Decode<S>, U>(
    source: &mut S,
    name: &'static str,
    wrap: impl FnOnce(T) -> U,
) -> Result<U> {
    match T::read(source) {
        Ok(member) => Ok(wrap(member)),
        Err(error) => Err(error.in_message(name)),
    }
}

/// The same, in a function of its own.
#[inline(never)]
pub fn read_member_apart<S, T: Decode<S>, U>(
    source: &mut S,
    name: &'static str,
    wrap: impl FnOnce(T) -> U,
) -> Result<U> {
    read_member(source, name, wrap)
}

/// `Encode::write` of a union that writes its own id, for one member. The catch-all has no `id`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn write_with_id<S: Sink, T: Encode<S>>(
    member: &T,
    id: Option<u32>,
    bits: u32,
    name: &'static str,
    sink: &mut S,
) -> Result<()> {
    if let Some(id) = id {
        sink.write_uint(id.into(), bits)?;
    }
    match member.write(sink) {
        Ok(()) => Ok(()),
        Err(error) => Err(error.in_message(name)),
    }
}

/// A member's id, which the catch-all lacks, and its name. They come from a closure, as that takes none of
/// the registers for arguments.
pub trait Identity: FnOnce() -> (Option<u32>, &'static str) {}

impl<F: FnOnce() -> (Option<u32>, &'static str)> Identity for F {}

/// Appends a member of a bit-level `union`, after its id of so many `BITS`. With `confirms` this is
/// `Message::encode_into`, and without it `Message::write_to`.
#[inline(never)]
pub fn append_with_id<O: Order, const BITS: u32, T: Field + for<'a> Encode<BitWriter<'a, O>>>(
    union: &impl Message,
    member: &T,
    context: &Context,
    out: &mut Vec<u8>,
    confirms: bool,
    identity: impl Identity,
) -> Result<()> {
    let (start, (id, name)) = (out.len(), identity());
    let mut writer = BitWriter::new(out, context);
    let written = write_with_id(member, id, BITS, name, &mut writer).map(|()| _ = writer.finish());
    if written.is_err() || confirms && may_be_ambiguous(member, id) {
        return confirm_or_undo(union, written, context, out, start);
    }
    written
}

/// The same for a byte-level union in the framing `F`.
#[inline(never)]
pub fn append_framed<
    F: Framing<U>,
    U: Message,
    T: Field + for<'a, 'b> Encode<SliceSink<'a, 'b>>,
>(
    union: &U,
    member: &T,
    context: &Context,
    out: &mut Vec<u8>,
    confirms: bool,
    identity: impl Identity,
) -> Result<()> {
    let (start, (id, name)) = (out.len(), identity());
    let written = F::write(
        union,
        id,
        context,
        out,
        #[inline(always)]
        |sink| write_with_id(member, None, 0, name, sink),
    );
    if written.is_err() || confirms && may_be_ambiguous(member, id) {
        return confirm_or_undo(union, written, context, out, start);
    }
    written
}

/// A catch-all may hold the id of another member, and would then decode as that.
#[inline(always)]
fn may_be_ambiguous(member: &impl Field, id: Option<u32>) -> bool {
    id.is_none() || member.may_be_ambiguous()
}
