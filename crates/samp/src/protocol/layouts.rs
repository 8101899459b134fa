//! Packets and RPCs that are laid out at run time.

use std::ops::Range;

use gamewire_core::bitvec::order::Msb0;
use gamewire_core::bitvec::view::BitView;
use gamewire_core::inspect::Inspect;
use gamewire_core::layout::{Ending, Family, FieldType, Grammar, InOrder, Layout, Member, Stream};
use gamewire_core::protocol::Output;
use gamewire_core::record::Record;
use gamewire_core::{Bits, Context, Quat, Result};

use crate::field::{CompressedText, PackedQuat, PackedVec3, Text8, Text16, Text32};
use crate::wrapper::{RPC_ID, TIMESTAMP_ID};
use crate::{Body, Item};

pub(super) const GRAMMAR: Grammar = Grammar {
    stream: Stream::Msb0,
    families: &[PACKET, RPC],
    types: &[
        FieldType::in_form::<Bits<Msb0>, InOrder<Msb0>>(
            "rest",
            "gamewire_core::Bits<gamewire_core::bitvec::order::Msb0>",
            "",
        ),
        FieldType::FLAG,
        FieldType::IP,
        FieldType::of::<Text8>("str", "crate::field::Text8"),
        FieldType::of::<Text8>("str8", "crate::field::Text8"),
        FieldType::of::<Text16>("str16", "crate::field::Text16"),
        FieldType::of::<Text32>("str32", "crate::field::Text32"),
        FieldType::of::<CompressedText>("huffman", "crate::field::CompressedText"),
        FieldType::of::<Quat>("quat", "gamewire_core::Quat"),
        FieldType::of::<PackedQuat>("pquat", "crate::field::PackedQuat"),
        FieldType::of::<PackedVec3>("pvec", "crate::field::PackedVec3"),
    ],
    ..Grammar::NONE
};

pub(crate) const PACKET: Family = Family {
    refusal: |id| match u8::try_from(id) {
        Ok(RPC_ID | TIMESTAMP_ID) => Some("it is a wrapper's; an RPC's id has `rpc` in front"),
        Ok(_) => None,
        Err(_) => Some("an id has one byte"),
    },
    ..Family::new("packet", &["client_packet", "server_packet"], "packet")
};

pub(crate) const RPC: Family = Family::new("rpc", &["client_rpc", "server_rpc"], "rpc");

/// Reports an id of this family and what follows it if that has a layout, and tells whether it has.
pub(crate) fn report(
    family: &'static Family,
    body: &Body<'_>,
    context: &Context,
    output: &mut Output<'_, Item>,
) -> bool {
    let Some(id) = body.id() else { return false };
    let ending = if body.is_padded() { Ending::Padded } else { Ending::Exact };
    let member =
        Member { family, id: id.into(), bytes: body.bytes(), bits: 8..body.bits(), ending };
    output.lay_out(&member, context, |tracer| tracer.span("id", 0..8, id.view())).is_some()
}

/// The same for an RPC whose payload is these bits of its envelope.
pub(crate) fn report_call(
    id: u8,
    bytes: &[u8],
    payload: Range<usize>,
    context: &Context,
    output: &mut Output<'_, Item>,
) -> bool {
    let member =
        Member { family: &RPC, id: id.into(), bytes, bits: payload, ending: Ending::Exact };
    let Some(layout) = output.announce(&member) else { return false };
    let tracer = output.tracer();
    if let Ok((call, _)) = layout.read(&member, tracer.scope(context)) {
        output.assembled(&call, bytes, member.bits, tracer);
    } else {
        // An error's bytes have no bits of the envelope.
        let alone = Bits::<Msb0>::from(&bytes.view_bits()[member.bits]);
        let member = Member { bytes: alone.as_bytes(), bits: 0..alone.len(), ..member };
        output.lay_out(&member, context, |_| {});
    }
    true
}

/// The id and the fields of a record that has this layout, where one of `family` belongs.
pub(super) fn encode(
    record: &Record,
    layout: &Layout,
    family: &Family,
    context: &Context,
) -> Result<Body<'static>> {
    if layout.family.name != family.name {
        let (name, own, wanted) = (record.name(), layout.family.name, family.name);
        return Err(record.error(format_args!("{name:?} is laid out as `{own}`, not `{wanted}`")));
    }
    let (bytes, bits) = record.encode_body(layout, context)?;
    Ok(Body::new(bytes, bits).prefixed(&[layout.id as u8]))
}
