//! The id, the length and the subcommands in front of a packet's body.
//!
//! A member's id in the unions is those bytes but the length, joined: `0xbf_0006_01`. Where a
//! subcommand stands after other fields, it is only looked at here, and its member reads and writes
//! it as a `magic`.

use std::ops::Range;

use binrw::Endian;
use gamewire_core::codec::{
    DecodeMember, Framing, Scope, Sink, SliceSink, SliceSource, Source, read_slice, write_vec,
};
use gamewire_core::inspect::View;
use gamewire_core::{Context, Direction, Edition, Error, Result};

use crate::frame::{self, Length, STATED_HEAD_BYTES};
use crate::packet::TooltipRevisionOld;

/// The id whose packets go on with a subcommand.
pub(crate) const EXTENDED: u8 = 0xbf;

/// The subcommands that go on with a byte that chooses among their messages.
const WITH_ACTION: [u32; 2] = [0x0006, 0x0019];

/// The id of the assistants' packets. From a client it also carries steps, with no subcommand.
const ASSISTANT: u8 = 0xf0;

/// The size of one of those steps.
const STEP_BYTES: usize = 34;

/// The member that subcommand 0x10 is when it has 13 bytes. That length ends its id.
const OLD_TOOLTIP_REVISION: u32 = TooltipRevisionOld::ID;

/// An id that no member has, and so selects the catch-all.
const NO_MEMBER: u32 = u32::MAX;

pub(crate) type FromClient = ByLengthTable<true>;
pub(crate) type FromServer = ByLengthTable<false>;

/// The framing of both unions. It cannot be a declared frame, since most packets have no length on
/// the wire: [`frame::length`] has it, by id and client version.
pub(crate) enum ByLengthTable<const IS_TO_SERVER: bool> {}

impl<P, const IS_TO_SERVER: bool> Framing<P> for ByLengthTable<IS_TO_SERVER>
where
    P: for<'a, 'b> DecodeMember<SliceSource<'a, 'b>>,
{
    #[inline(always)]
    fn read(bytes: &[u8], scope: Scope<'_>) -> Result<P> {
        let (context, edition) = (scope.context(), scope.context().edition());
        let Some((head, whole)) = frame::measure(bytes, context)? else {
            return Err(cut_in_head(bytes, context));
        };
        let packet = &bytes[..whole.min(bytes.len())];
        let (mut id, start) = if edition > Edition::V1 && head == STATED_HEAD_BYTES {
            select_member(packet, whole, edition, P::has_layout_in)
        } else {
            (bytes[0].into(), head)
        };
        if scope.tracer().is_some() && P::has_layout_in(id, edition) {
            scope.span("id", 0..8, View::Unsigned(bytes[0].into()));
            scope.span("length", 8..head * 8, View::Unsigned(whole as u64));
            let subcommand = join(0, &packet[head..start]);
            scope.span("subcommand", head * 8..start * 8, View::Unsigned(subcommand.into()));
        }
        read_slice(
            packet,
            start,
            Endian::Big,
            scope,
            #[inline(always)]
            |source| {
                if id == u32::from(EXTENDED) {
                    id = read_subcommand(source, P::has_layout_in)
                        .map_err(|it| it.in_message("extended"))?;
                }
                if whole == bytes.len() {
                    return P::read_member(id, 0, source);
                }
                // A packet that is cut short is best described by the field that the cut is in.
                Err(match P::read_member(id, 0, source) {
                    Ok(packet) => wrong_length(whole, bytes.len()).within(&packet),
                    Err(error) if P::has_layout_in(id, edition) => error,
                    Err(error) => error.in_message(frame::name(bytes[0], context.direction())),
                })
            },
        )
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write(
        packet: &P,
        member_id: Option<u32>,
        context: &Context,
        out: &mut Vec<u8>,
        write_fields: impl FnOnce(&mut SliceSink<'_, '_>) -> Result<()>,
    ) -> Result<()> {
        let start = out.len();
        write_vec(
            out,
            Endian::Big,
            context,
            #[inline(always)]
            |sink| {
                let Some(member_id) = member_id else { return write_fields(sink) };
                let id = (member_id >> ((member_id | 1).ilog2() / 8 * 8)) as u8;
                let length = frame::length(id, context);
                match length {
                    Length::Stated => sink.write_bytes(&[id, 0, 0])?,
                    Length::Fixed(_) | Length::Unknown => sink.write_bytes(&[id])?,
                }
                if member_id > u8::MAX.into() {
                    write_leading_subcommand(member_id, sink)?;
                }
                write_fields(sink)?;
                let written = &mut sink.buffer()[start..];
                let whole = frame::check(id, length, written.len())
                    .map_err(|error| error.within(packet))?;
                if length == Length::Stated {
                    written[1..STATED_HEAD_BYTES].copy_from_slice(&whole.to_be_bytes());
                }
                Ok(())
            },
        )
    }

    fn measure(head: &[u8], context: &Context) -> Option<usize> {
        frame::measure(head, context).ok()?.map(|(_, whole)| whole)
    }

    fn context_within(outer: Context) -> Context {
        outer.with_direction(if IS_TO_SERVER { Direction::ToServer } else { Direction::ToClient })
    }
}

/// For an id that has subcommands from edition 2 on, the bytes of its body that hold them.
#[inline]
fn subcommand_place(id: u8) -> Option<Range<usize>> {
    match id {
        0x71 | ASSISTANT => Some(0..1),
        0xd7 | 0xda => Some(4..6),
        0x3f => Some(10..11),
        _ => None,
    }
}

/// The id of the member for a packet that states `whole` bytes, and the offset where that member
/// starts.
#[inline]
fn select_member(
    packet: &[u8],
    whole: usize,
    edition: Edition,
    has_layout: fn(u32, Edition) -> bool,
) -> (u32, usize) {
    let (id, body) = (packet[0], &packet[STATED_HEAD_BYTES..]);
    let by_id = (id.into(), STATED_HEAD_BYTES);
    match (id, body) {
        (EXTENDED, [0x00, 0x10, ..])
            if whole == 13 && has_layout(OLD_TOOLTIP_REVISION, edition) =>
        {
            return (OLD_TOOLTIP_REVISION, STATED_HEAD_BYTES + 2);
        }
        (ASSISTANT, &[steps @ 1..=u8::MAX, ..])
            if whole == STATED_HEAD_BYTES + 1 + usize::from(steps) * STEP_BYTES
                && has_layout(id.into(), edition) =>
        {
            return by_id;
        }
        _ => {}
    }
    let Some(place) = subcommand_place(id) else { return by_id };
    let member = body.get(place.clone()).map(|subcommand| join(id.into(), subcommand));
    match member.filter(|&member| has_layout(member, edition)) {
        Some(member) if place.start == 0 => (member, STATED_HEAD_BYTES + place.end),
        Some(member) => (member, STATED_HEAD_BYTES),
        None if id == ASSISTANT => (NO_MEMBER, STATED_HEAD_BYTES),
        None => by_id,
    }
}

/// Writes the bytes of a member's id that stand between the length and that member.
#[inline]
fn write_leading_subcommand(member_id: u32, sink: &mut impl Sink) -> Result<()> {
    let joined = &member_id.to_be_bytes()[(member_id | 1).leading_zeros() as usize / 8..];
    sink.write_bytes(match subcommand_place(joined[0]) {
        Some(place) if place.start > 0 => &[],
        _ if member_id == OLD_TOOLTIP_REVISION => &joined[1..3],
        _ => &joined[1..],
    })
}

fn join(start: u32, bytes: &[u8]) -> u32 {
    bytes.iter().fold(start, |joined, &byte| joined << 8 | u32::from(byte))
}

/// Reads the subcommand of an extended packet, and gives the id of its member. One with no layout
/// is left unread, as the member `Extended` has it for a field.
#[inline]
fn read_subcommand(source: &mut impl Source, has_layout: fn(u32, Edition) -> bool) -> Result<u32> {
    let start = source.position();
    let subcommand = source.read_uint(16).map_err(|error| error.in_field("subcommand"))? as u32;
    let (mut id, end) = (u32::from(EXTENDED) << 16 | subcommand, source.position());
    if WITH_ACTION.contains(&subcommand) {
        id = id << 8 | source.read_uint(8).map_err(|error| error.in_field("action"))? as u32;
    }
    if !has_layout(id, source.context().edition()) {
        source.rewind(start);
        return Ok(EXTENDED.into());
    }
    source.scope().span("subcommand", start..end, View::Unsigned(subcommand.into()));
    source.mark("action", end, View::Unsigned((id & 0xff).into()));
    Ok(id)
}

#[cold]
fn cut_in_head(bytes: &[u8], context: &Context) -> Error {
    let Some((&id, rest)) = bytes.split_first() else {
        return Error::truncated(8, 0).at(0).in_field("id").in_message("packet");
    };
    let error = Error::truncated(16, rest.len() * 8).at(8).in_field("length");
    error.in_message(frame::name(id, context.direction()))
}

#[cold]
pub(crate) fn wrong_length(whole: usize, given: usize) -> Error {
    match given.checked_sub(whole) {
        Some(excess) => Error::leftover(excess * 8).at(whole * 8),
        None => Error::truncated(whole as u64 * 8, given * 8).at(0),
    }
}
