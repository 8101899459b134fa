//! Packets that are laid out at run time.

use std::sync::Arc;

use gamewire_core::codec::Frame;
use gamewire_core::inspect::Inspect;
use gamewire_core::layout::{Family, FieldType, Framed, Grammar, Layout, Member, Stream};
use gamewire_core::protocol::Output;
use gamewire_core::record::Record;
use gamewire_core::trace::Tracer;
use gamewire_core::{Context, Error, Result};

use crate::field::Str;
use crate::layers::packet_header::{Header, counts_its_header, is_pure_factions};

pub(super) const GRAMMAR: Grammar = Grammar {
    stream: Stream::Little,
    families: &[PACKET],
    types: &[
        FieldType::REST,
        FieldType::reversed_ip("ip"),
        FieldType::of::<Str>("str", "crate::field::Str"),
    ],
    ..Grammar::NONE
};

const PACKET: Family = Family {
    last_field: Some(&FieldType::in_form::<bool, Framed>("size_includes_header", "", "")),
    ..Family::new("packet", &["packet"], "packets")
};

/// Reports the packet that fills `data` after `lead` bytes if it has a layout, and tells whether it has.
/// Only an error's record keeps those bytes.
pub(crate) fn report(
    data: &[u8],
    lead: usize,
    context: &Context,
    output: &mut Output<'_, crate::Item>,
) -> bool {
    let packet = &data[lead..];
    let size_includes_header = counts_its_header(packet);
    if !size_includes_header && Header::stated_bytes(packet) != Some(packet.len()) {
        return false;
    }
    let member = |start: usize| {
        let bytes = &data[lead - start..];
        Member::after_head(&PACKET, packet[0].into(), bytes, start + Header::HEADER_BYTES)
    };
    let Some(layout) = output.announce(&member(0)) else { return false };
    let read = |start: usize, tracer: &Tracer| {
        let at = start * 8;
        tracer.span("channel", 0..at, data[0].view());
        tracer.span("type", at..at + 8, packet[0].view());
        tracer.span("size", at + 8..at + 24, u16::from_le_bytes([packet[1], packet[2]]).view());
        layout.read(&member(start), tracer.scope(context))
    };
    let (tracer, with_lead) = (output.tracer(), output.tracer());
    if let Ok((mut body, end)) = read(0, &tracer) {
        body.fields.pop();
        body.fields.push(Arc::new(size_includes_header));
        output.assembled(&body, packet, 0..end, tracer);
    } else if let Err(error) = read(lead, &with_lead) {
        output.error(&error, data, with_lead);
    }
    true
}

/// Appends the packet of a record that has this layout.
pub(super) fn write(
    record: &Record,
    layout: &Layout,
    context: &Context,
    out: &mut Vec<u8>,
) -> Result<()> {
    let (mut body, r#type) = (record.assemble(layout)?, layout.id as u8);
    let size_includes_header = body.fields.pop().is_some_and(|flag| !flag.view().is_blank());
    body.fields.push(Arc::new(false));
    let (bytes, _) = layout.write(&body, context)?;
    let counts_header = size_includes_header && is_pure_factions(r#type);
    let size = bytes.len() + if counts_header { Header::HEADER_BYTES } else { 0 };
    let too_long = |_| Error::limit("the size", u16::MAX.into()).in_message(body.name);
    let [low, high] = u16::try_from(size).map_err(too_long)?.to_le_bytes();
    out.extend([r#type, low, high].into_iter().chain(bytes));
    Ok(())
}
