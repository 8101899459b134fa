//! Messages that are laid out at run time.

use gamewire_core::bitvec::order::Lsb0;
use gamewire_core::codec::Choice;
use gamewire_core::inspect::{Inspect, View};
use gamewire_core::layout::{Family, FieldType, Grammar, InOrder, Layout, Member, Stream};
use gamewire_core::protocol::Output;
use gamewire_core::record::Record;
use gamewire_core::{Direction, Result};

use crate::field::{NarrowText, PackedFloat, PackedVec3, TerminatedText, WideText};
use crate::{Command, Item, Wrapper};

pub(super) const GRAMMAR: Grammar = Grammar {
    stream: Stream::Lsb0,
    families: &[MESSAGE],
    types: &[
        FieldType::REST,
        FieldType::FLAG,
        FieldType::reversed_ip("ip"),
        FieldType::of::<NarrowText>("str", "crate::field::NarrowText"),
        FieldType::of::<WideText>("wstr", "crate::field::WideText"),
        FieldType::of::<TerminatedText>("zwstr", "crate::field::TerminatedText"),
        FieldType::of::<PackedFloat>("pf", "crate::field::PackedFloat"),
        FieldType::of::<PackedVec3>("pvec", "crate::field::PackedVec3"),
        FieldType::in_form::<Command, InOrder<Lsb0>>("command", "crate::Command", ""),
    ],
    ..Grammar::NONE
};

const MESSAGE: Family = Family {
    refusal: |opcode| match opcode {
        0x1_0000.. => Some("an opcode has 16 bits"),
        _ => Wrapper::has_layout(opcode).then_some("it is a wrapper's"),
    },
    last_field: Some(&FieldType::FILL),
    ..Family::new("message", &["packet"], "message")
};

/// Reports the message that fills `data` from the offset `start` on if it has a layout, and tells
/// whether it has.
pub(crate) fn report(data: &[u8], start: usize, output: &mut Output<'_, Item>) -> bool {
    let Some(&opcode) = data[start..].first_chunk() else { return false };
    let (opcode, body) = (u16::from_le_bytes(opcode), start + size_of::<u16>());
    let member = Member::after_head(&MESSAGE, opcode.into(), data, body);
    let reported = output.lay_out(&member, &output.context(), |tracer| {
        tracer.span("length", 0..start * 8, View::Unsigned(data.len() as u64));
        tracer.span("opcode", start * 8..body * 8, opcode.view());
    });
    reported.is_some()
}

/// The opcode and the body of a record that has this layout.
pub(super) fn encode(record: &Record, layout: &Layout, direction: Direction) -> Result<Vec<u8>> {
    let (body, _) = record.encode_body(layout, &direction.into())?;
    Ok([&(layout.id as u16).to_le_bytes(), &body[..]].concat())
}
