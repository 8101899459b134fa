//! Packets that are laid out at run time, and the lengths that a shard gives its own ids.

use gamewire_core::inspect::{Inspect, View};
use gamewire_core::layout::{
    Family, FieldType, Grammar, Layout, LengthTable, Member, Overlay, OwnLength, Stream,
};
use gamewire_core::protocol::Output;
use gamewire_core::record::Record;
use gamewire_core::{Context, Error, Result};

use crate::Item;
use crate::field::{Bool, CountedStr, CountedUtf16Be, StrZ, Utf8Z, Utf16BeZ, Utf16LeZ};
use crate::frame::{self, Length};
use crate::layers::packet_header::{EXTENDED, wrong_length};
use crate::messages::opening::LOGIN_SEED_ID;

pub(super) const GRAMMAR: Grammar = Grammar {
    stream: Stream::Big,
    families: &[PACKET],
    types: &[
        FieldType::REST,
        FieldType::IP,
        FieldType::of::<Bool>("flag", "crate::field::Bool"),
        FieldType::of::<StrZ>("str", "crate::field::StrZ"),
        FieldType::of::<CountedStr<8>>("str8", "crate::field::CountedStr<8>"),
        FieldType::of::<CountedStr<16>>("str16", "crate::field::CountedStr<16>"),
        FieldType::of::<Utf8Z>("utf8", "crate::field::Utf8Z"),
        FieldType::of::<Utf16BeZ>("wstr", "crate::field::Utf16BeZ"),
        FieldType::of::<Utf16LeZ>("wstr_le", "crate::field::Utf16LeZ"),
        FieldType::of::<CountedUtf16Be>("wstr16", "crate::field::CountedUtf16Be"),
    ],
    padded_texts: &[
        FieldType::of::<Unpadded>("chars", "crate::field::Str"),
        FieldType::of::<WideUnpadded>("wchars", "crate::field::Utf16Be"),
    ],
    lengths: Some(LengthTable {
        framing_id: |id| head_of(id)[0],
        knows: |id| frame::length(id, Context::ANY) != Length::Unknown,
        name: frame::name,
    }),
};

gamewire_core::text_formats! {
    type Unpadded as UnpaddedBytes = (Extent::End, Nul::MayEnd, Charset::CodePage);
    type WideUnpadded as UnpaddedUnits = (Extent::End, Nul::MayEnd, Charset::Utf16Be);
}

const PACKET: Family = Family {
    refusal: |id| match id.to_be_bytes() {
        [0, 0, 0, LOGIN_SEED_ID] => Some("it opens a connection"),
        [0, 0, 0, _] | [0, EXTENDED, _, _] => None,
        _ => Some("an id has one byte, or is 0xbf and a subcommand of two, as in 0xbf0022"),
    },
    ..Family::new("packet", &["client_packet", "server_packet"], "packet")
};

/// The id's byte, and then those of a subcommand.
fn head_of(id: u32) -> Vec<u8> {
    id.to_be_bytes()[if id > u8::MAX.into() { 1 } else { 3 }..].to_vec()
}

fn length_of(id: u8, own: Option<OwnLength>, context: &Context) -> Length {
    match own {
        Some(OwnLength::Fixed(bytes)) => Length::Fixed(bytes),
        Some(OwnLength::Stated) => Length::Stated,
        None => frame::length(id, context),
    }
}

/// As [`frame::measure`], with the lengths of `overlay` before the table's.
#[inline]
fn measure(
    stream: &[u8],
    context: &Context,
    overlay: Option<&Overlay>,
) -> Result<Option<(usize, usize)>> {
    let (Some(overlay), Some(&id)) = (overlay, stream.first()) else {
        return frame::measure(stream, context);
    };
    let length = length_of(id, overlay.lengths.get(&id).copied(), context);
    frame::measure_as(id, length, stream, context.direction())
}

/// As [`frame::split`], with the lengths of `overlay` before the table's.
#[inline]
pub(crate) fn split<'a>(
    stream: &'a [u8],
    context: &Context,
    overlay: Option<&Overlay>,
) -> Result<Option<(&'a [u8], &'a [u8])>> {
    Ok(measure(stream, context, overlay)?.and_then(|(_, whole)| stream.split_at_checked(whole)))
}

/// Reports a packet if it has a layout, and tells whether it fits that.
pub(crate) fn report(
    packet: &[u8],
    context: &Context,
    output: &mut Output<'_, Item>,
) -> Option<bool> {
    let overlay = output.overlay()?;
    let (head, whole) = measure(packet, context, Some(overlay)).ok()??;
    let layout_of = |id: u32| overlay.of_id(&PACKET, id, output.direction());
    let plain = (packet[0].into(), head);
    let (id, start) = match (packet[0], &packet[head..]) {
        (EXTENDED, &[high, low, ..]) => {
            let id = u32::from_be_bytes([0, EXTENDED, high, low]);
            let is_hidden = layout_of(id).is_none() && layout_of(plain.0).is_some();
            if is_hidden { plain } else { (id, head + 2) }
        }
        _ => plain,
    };
    if whole != packet.len() {
        let error = wrong_length(whole, packet.len()).in_message(layout_of(id)?.entry().name);
        output.error(&error, packet, output.tracer());
        return Some(false);
    }
    output.lay_out(&Member::after_head(&PACKET, id, packet, start), context, |tracer| {
        tracer.span("id", 0..8, packet[0].view());
        tracer.span("length", 8..head * 8, View::Unsigned(whole as u64));
        tracer.span("subcommand", head * 8..start * 8, (id as u16).view());
    })
}

/// Appends the packet of a record that has this layout.
pub(super) fn write(
    record: &Record,
    layout: &Layout,
    context: &Context,
    out: &mut Vec<u8>,
) -> Result<()> {
    let mut bytes = head_of(layout.id);
    bytes.extend(record.encode_body(layout, context)?.0);
    let length = length_of(bytes[0], layout.length, context);
    let locate = |error: Error| record.locate(error.in_message(layout.entry().name));
    frame::write_as(bytes[0], length, &bytes[1..], context.direction(), out).map_err(locate)
}
