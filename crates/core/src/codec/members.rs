//! What the codec of a union calls for each of its members. None of it is part of the API.
//!
//! The members of a whole message's union have a function each. There the header is a constant, the
//! stream stays in registers, and a value is built where it is returned. A debug build passes closures as
//! trait objects, and so compiles the code around them only once.

use super::{BitWriter, Decode, Encode, Field, Framing, Order, Sink, SliceSink};
use crate::message::settle;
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

/// A member's name, in a type that holds its id. `HAS_ID` is false for the catch-all.
///
/// The name is behind a second reference, so that all arguments fit in registers.
#[derive(Debug)]
pub struct Identity<const HAS_ID: bool, const ID: u32>(pub &'static &'static str);

/// Appends a member of a bit-level `union`, after its id of so many `BITS`. With `confirms` this is
/// `Message::encode_into`, and without it `Message::write_to`.
#[inline(never)]
pub fn append_with_id<O: Order, const BITS: u32, const HAS_ID: bool, const ID: u32>(
    union: &impl Message,
    member: &(impl Field + for<'a> Encode<BitWriter<'a, O>>),
    context: &Context,
    out: &mut Vec<u8>,
    confirms: bool,
    Identity(name): Identity<HAS_ID, ID>,
) -> Result<()> {
    let (start, id) = (out.len(), const { if HAS_ID { Some(ID) } else { None } });
    let write = |writer: &mut BitWriter<'_, O>| write_with_id(member, id, BITS, name, writer);
    #[cfg(debug_assertions)]
    let write: &dyn Fn(&mut BitWriter<'_, O>) -> Result<()> = &write;
    let written = append_bits(context, out, write);
    // A catch-all may hold the id of another member, and would then decode as that.
    let is_in_doubt = confirms && (!HAS_ID || member.may_be_ambiguous());
    settle(union, written, is_in_doubt, context, out, start)
}

/// The same for a byte-level union in the framing `F`.
#[inline(never)]
pub fn append_framed<F: Framing<U>, U: Message, const HAS_ID: bool, const ID: u32>(
    union: &U,
    member: &(impl Field + for<'a, 'b> Encode<SliceSink<'a, 'b>>),
    context: &Context,
    out: &mut Vec<u8>,
    confirms: bool,
    Identity(name): Identity<HAS_ID, ID>,
) -> Result<()> {
    let (start, id) = (out.len(), const { if HAS_ID { Some(ID) } else { None } });
    let write = |sink: &mut SliceSink<'_, '_>| match member.write(sink) {
        Ok(()) => Ok(()),
        Err(error) => Err(error.in_message(name)),
    };
    #[cfg(debug_assertions)]
    let write: &dyn Fn(&mut SliceSink<'_, '_>) -> Result<()> = &write;
    let written = F::write(union, id, context, out, write);
    let is_in_doubt = confirms && (!HAS_ID || member.may_be_ambiguous());
    settle(union, written, is_in_doubt, context, out, start)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn append_bits<O: Order>(
    context: &Context,
    out: &mut Vec<u8>,
    write: impl FnOnce(&mut BitWriter<'_, O>) -> Result<()>,
) -> Result<()> {
    let mut writer = BitWriter::new(out, context);
    write(&mut writer)?;
    writer.finish();
    Ok(())
}
