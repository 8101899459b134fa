//! Commands that are laid out at run time.

use std::ops::Range;

use gamewire_core::__private::Assembled;
use gamewire_core::bitvec::order::Lsb0;
use gamewire_core::bitvec::vec::BitVec;
use gamewire_core::codec::form::Width;
use gamewire_core::codec::{BitReader, BitWriter, Scope, Sink, Source};
use gamewire_core::inspect::Inspect;
use gamewire_core::layout::{Ending, Family, FieldType, Grammar, InOrder, Layout, Member, Stream};
use gamewire_core::protocol::Output;
use gamewire_core::record::Record;
use gamewire_core::{BitMessage, Bits, Context, Error, Result};

use crate::bit_buffer::{EntityCommands, TrailingBits};
use crate::command::Unknown;
use crate::field::{CommandId, Coordinate, LongStr, Position, Str, Target};
use crate::{Command, Item};

const ID_BITS: u32 = 6;

pub(super) const GRAMMAR: Grammar = Grammar {
    stream: Stream::Lsb0,
    families: &[COMMAND],
    types: &[
        FieldType::in_form::<Bits<Lsb0>, InOrder<Lsb0>>(
            "rest",
            "gamewire_core::Bits<gamewire_core::bitvec::order::Lsb0>",
            "",
        ),
        FieldType::FLAG,
        FieldType::of::<Str>("str", "crate::field::Str"),
        FieldType::of::<LongStr>("str32", "crate::field::LongStr"),
        FieldType::of::<Coordinate>("coordinate", "crate::field::Coordinate"),
        FieldType::of::<Position>("position", "crate::field::Position"),
    ],
    ..Grammar::NONE
};

const COMMAND: Family = Family {
    refusal: |id| (id > CommandId::CHEAT_COMMAND.0.into()).then_some("the last command is 61"),
    carrier: Some(|| Record::of("entity_commands", &EntityCommands::default())),
    first_field: Some(&FieldType::in_form::<Target, Width<2>>(
        "target",
        "crate::field::Target",
        "bits = 2",
    )),
    ..Family::new("command", &["command"], "bit_buffer")
};

/// The command at the start of `bits`, unless they are too few for an id.
pub(crate) fn member(data: &[u8], bits: Range<usize>) -> Option<Member<'_>> {
    let mut reader = BitReader::<Lsb0>::within(data, bits.clone(), Scope::default());
    let (id, bits) = (reader.read_uint(ID_BITS).ok()? as u32, reader.position()..bits.end);
    Some(Member { family: &COMMAND, id, bytes: data, bits, ending: Ending::Open })
}

/// Reads the command at the start of `bits` if it has a layout, and gives where it ends.
pub(crate) fn read(
    data: &[u8],
    bits: Range<usize>,
    scope: Scope<'_>,
    output: &Output<'_, Item>,
) -> Option<Result<(Assembled, usize)>> {
    let (overlay, member) = (output.overlay()?, member(data, bits.clone())?);
    let layout = overlay.of_id(&COMMAND, member.id, output.direction())?;
    scope.span("id", bits.start..member.bits.start, member.id.view());
    Some(layout.read(&member, scope))
}

/// The commands and trailing bits of some records as one opaque command, since a buffer's own type
/// cannot hold those that have a layout.
pub(super) fn as_one_command(records: &[Record]) -> Result<Command> {
    let (mut all, mut is_closed) = (BitVec::<u8, Lsb0>::new(), false);
    for record in records {
        if is_closed {
            let reason = "the `rest` of the record before would take it in";
            return Err(record.locate(Error::ambiguous(reason)));
        }
        let bits = if let Some(layout) = record.layout() {
            is_closed = layout.body.takes_the_rest();
            encode(record, layout)
        } else if record.is::<TrailingBits>() {
            is_closed = true;
            Ok(record.parse_leaf::<TrailingBits>()?.rest.to_bitvec())
        } else {
            let command: Command = record.parse_leaf()?;
            is_closed = command.is_open_ended();
            command.encode_bits(Context::ANY)
        };
        all.extend_from_bitslice(&bits.map_err(|error| record.locate(error))?);
    }
    Unknown::decode_bits(&all, Context::ANY).map(Command::Unknown)
}

fn encode(record: &Record, layout: &Layout) -> Result<BitVec<u8, Lsb0>> {
    let ((body, bits), mut bytes) = (record.encode_body(layout, &Context::ANY)?, Vec::new());
    let mut writer = BitWriter::<Lsb0>::new(&mut bytes, &Context::ANY);
    writer.write_uint(layout.id.into(), ID_BITS)?;
    writer.write_first_bits(&body, bits);
    let bits = writer.finish();
    Ok(Bits::<Lsb0>::from_bytes(&bytes, bits).to_bitvec())
}
