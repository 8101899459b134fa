//! The id, the length and the subcommands in front of a packet's body.
//!
//! A member's id in the unions is those bytes but the length, joined: `0xbf_0006_01`.

use binrw::Endian;
use gamewire_core::codec::{
    DecodeMember, EncodeMember, Framing, Scope, Sink, SliceSink, SliceSource, Source, read_slice,
    write_vec,
};
use gamewire_core::inspect::View;
use gamewire_core::{Context, Direction, Edition, Error, Result};

use crate::frame::{self, Length, STATED_HEAD_BYTES};

/// The id whose packets go on with a subcommand.
const EXTENDED: u8 = 0xbf;

/// The subcommands that go on with a byte that chooses among their messages.
const WITH_ACTION: [u32; 2] = [0x0006, 0x0019];

pub(crate) type FromClient = ByLengthTable<true>;
pub(crate) type FromServer = ByLengthTable<false>;

/// The framing of both unions. It cannot be a declared frame, since most packets have no length on
/// the wire: [`frame::length`] has it, by id and client version.
pub(crate) enum ByLengthTable<const IS_TO_SERVER: bool> {}

impl<P, const IS_TO_SERVER: bool> Framing<P> for ByLengthTable<IS_TO_SERVER>
where
    P: for<'a, 'b> DecodeMember<SliceSource<'a, 'b>> + for<'a, 'b> EncodeMember<SliceSink<'a, 'b>>,
{
    #[inline(always)]
    fn read(bytes: &[u8], scope: Scope<'_>) -> Result<P> {
        let (context, edition) = (scope.context(), scope.context().edition());
        let Some((head, whole)) = frame::measure(bytes, context)? else {
            return Err(cut_in_head(bytes, context));
        };
        let mut id = bytes[0].into();
        if scope.tracer().is_some() && P::has_layout_in(id, edition) {
            scope.span("id", 0..8, View::Unsigned(id.into()));
            scope.span("length", 8..head * 8, View::Unsigned(whole as u64));
        }
        read_slice(
            &bytes[..whole.min(bytes.len())],
            head,
            Endian::Big,
            scope,
            #[inline(always)]
            |source| {
                if bytes[0] == EXTENDED {
                    id = read_subcommand(source, P::has_layout_in)
                        .map_err(|it| it.in_message("extended"))?;
                }
                let packet = P::read_member(id, 0, source);
                if whole == bytes.len() {
                    return packet;
                }
                // A packet that is cut short is best described by the field that the cut is in.
                Err(match packet {
                    Ok(packet) => wrong_length(whole, bytes.len()).within(&packet),
                    Err(error) if P::has_layout_in(id, edition) => error,
                    Err(error) => error.in_message(frame::name(bytes[0], context.direction())),
                })
            },
        )
    }

    #[inline(always)]
    fn write(packet: &P, context: &Context, out: &mut Vec<u8>) -> Result<()> {
        let start = out.len();
        write_vec(out, Endian::Big, context, |sink| {
            let Some(member_id) = packet.member_id() else { return packet.write_member(sink) };
            let joined = &member_id.to_be_bytes()[(member_id | 1).leading_zeros() as usize / 8..];
            let (id, length) = (joined[0], frame::length(joined[0], context));
            sink.write_bytes(&[id, 0, 0][..length.head_bytes()])?;
            sink.write_bytes(&joined[1..])?;
            packet.write_member(sink)?;
            let written = &mut sink.buffer()[start..];
            let whole =
                frame::check(id, length, written.len()).map_err(|error| error.within(packet))?;
            if length == Length::Stated {
                written[1..STATED_HEAD_BYTES].copy_from_slice(&whole.to_be_bytes());
            }
            Ok(())
        })
    }

    fn measure(head: &[u8], context: &Context) -> Option<usize> {
        frame::measure(head, context).ok()?.map(|(_, whole)| whole)
    }

    fn context_within(outer: Context) -> Context {
        outer.with_direction(if IS_TO_SERVER { Direction::ToServer } else { Direction::ToClient })
    }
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
fn wrong_length(whole: usize, given: usize) -> Error {
    match given.checked_sub(whole) {
        Some(excess) => Error::leftover(excess * 8).at(whole * 8),
        None => Error::truncated(whole as u64 * 8, given * 8).at(0),
    }
}
