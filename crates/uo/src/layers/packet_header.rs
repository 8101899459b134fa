//! The id, the length and the subcommands in front of a packet's body.
//!
//! A member's id in the unions is those bytes but the length, joined: `0xbf_0006_01`.

use std::io::{Read, Seek, Write};

use binrw::Endian;
use binrw::io::Cursor;
use gamewire_core::codec::{
    Appender, ByteSink, ByteSource, Decode, DecodeMember, Encode, EncodeMember, Scope, Sink,
    SliceSink, SliceSource, Source,
};
use gamewire_core::inspect::View;
use gamewire_core::{Context, Direction, Error, Message, Result};

use crate::frame::{self, Length, STATED_HEAD_BYTES};
use crate::{ClientPacket, ServerPacket};

/// The id whose packets go on with a subcommand.
const EXTENDED: u8 = 0xbf;

/// The subcommands that go on with a byte that chooses among their messages.
const WITH_ACTION: [u32; 2] = [0x0006, 0x0019];

/// Gives a union its codecs: for a whole slice, and for a place in a binrw stream.
macro_rules! framed {
    ($packet:ty, $direction:expr) => {
        impl Message for $packet {
            fn read_from(bytes: &[u8], scope: Scope<'_>) -> Result<Self> {
                read(bytes, scope)
            }

            fn write_to(&self, context: &Context, out: &mut Vec<u8>) -> Result<()> {
                write(self, context, out)
            }
        }

        /// Reads one packet and no more, so that others can follow it in a stream.
        impl<R: Read + Seek> Decode<ByteSource<'_, R>> for $packet {
            fn read(source: &mut ByteSource<'_, R>) -> Result<Self> {
                read_next(source, source.context().with_direction($direction))
            }
        }

        impl<W: Write + Seek> Encode<ByteSink<'_, W>> for $packet {
            fn write(&self, sink: &mut ByteSink<'_, W>) -> Result<()> {
                sink.write_bytes(&self.encode(sink.context().with_direction($direction))?)
            }
        }

        gamewire_core::impl_binrw!($packet, Endian::Big);
    };
}

framed!(ClientPacket, Direction::ToServer);
framed!(ServerPacket, Direction::ToClient);

fn read_next<P: Message>(source: &mut impl Source, context: Context) -> Result<P> {
    let (start, left) = (source.position(), source.remaining() / 8);
    let head = source.read_vec(STATED_HEAD_BYTES.min(left) as u64)?;
    source.rewind(start);
    // Where the head gives no length, decoding it says why.
    let whole = frame::measure(&head, &context).ok().flatten().map_or(head.len(), |it| it.1);
    let bytes = source.read_vec(whole.min(left) as u64)?;
    P::decode(&bytes, context).map_err(|error| error.after(start))
}

#[inline(always)]
fn read<P>(bytes: &[u8], scope: Scope<'_>) -> Result<P>
where
    P: for<'a, 'b> DecodeMember<SliceSource<'a, 'b>>,
{
    let Some((head, whole)) = frame::measure(bytes, scope.context())? else {
        return Err(cut_in_head(bytes, scope.context()));
    };
    let mut cursor = Cursor::new(&bytes[..whole.min(bytes.len())]);
    cursor.set_position(head as u64);
    let mut source = ByteSource::new(&mut cursor, Endian::Big, scope);
    let mut id = bytes[0].into();
    if let Some(tracer) = scope.tracer()
        && P::has_layout(id)
    {
        tracer.span("id", 0..8, View::Unsigned(id.into()));
        tracer.span("length", 8..head * 8, View::Unsigned(whole as u64));
    }
    if bytes[0] == EXTENDED {
        id = read_subcommand(&mut source, P::has_layout).map_err(|it| it.in_message("extended"))?;
    }
    let packet = P::read_member(id, 0, &mut source);
    if whole == bytes.len() {
        return packet;
    }
    // A packet that is cut short is best described by the field that the cut is in.
    Err(match packet {
        Ok(packet) => wrong_length(packet.view(), whole, bytes.len()),
        Err(error) if P::has_layout(id) => error,
        Err(error) => error.in_message(frame::name(bytes[0], scope.context().direction())),
    })
}

/// The id of the member that an extended packet is. Only that of a known one is read past.
#[inline]
fn read_subcommand(source: &mut impl Source, has_layout: fn(u32) -> bool) -> Result<u32> {
    let start = source.position();
    let subcommand = source.read_uint(16).map_err(|error| error.in_field("subcommand"))? as u32;
    let (mut id, end) = (u32::from(EXTENDED) << 16 | subcommand, source.position());
    if WITH_ACTION.contains(&subcommand) {
        id = id << 8 | source.read_uint(8).map_err(|error| error.in_field("action"))? as u32;
    }
    if !has_layout(id) {
        source.rewind(start);
        return Ok(EXTENDED.into());
    }
    if let Some(tracer) = source.scope().tracer() {
        tracer.span("subcommand", start..end, View::Unsigned(subcommand.into()));
    }
    source.mark("action", end, View::Unsigned((id & 0xff).into()));
    Ok(id)
}

#[inline(always)]
fn write<P>(packet: &P, context: &Context, out: &mut Vec<u8>) -> Result<()>
where
    P: for<'a, 'b> EncodeMember<SliceSink<'a, 'b>>,
{
    let start = out.len();
    let mut appender = Appender::new(out);
    let mut sink = ByteSink::new(&mut appender, Endian::Big, Scope::new(context));
    let Some(member_id) = packet.member_id() else { return packet.write_member(&mut sink) };
    let (id, subcommand) = match &member_id.to_be_bytes() {
        [0, 0, 0, id] => (*id, None),
        [0, id, high, low] => (*id, Some(([*high, *low], None))),
        [id, high, low, action] => (*id, Some(([*high, *low], Some(*action)))),
    };
    let length = frame::length(id, context);
    sink.write(&id)?;
    if length == Length::Stated {
        sink.write(&0_u16)?;
    }
    if let Some((subcommand, action)) = subcommand {
        sink.write_bytes(&subcommand)?;
        sink.write_bytes(action.as_slice())?;
    }
    packet.write_member(&mut sink)?;
    let whole = frame::check(id, length, out.len() - start)
        .map_err(|error| error.in_message(packet.view().name().unwrap_or_default()))?;
    if length == Length::Stated {
        out[start + 1..start + STATED_HEAD_BYTES].copy_from_slice(&whole.to_be_bytes());
    }
    Ok(())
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
fn wrong_length(packet: View<'_>, whole: usize, given: usize) -> Error {
    let error = match given.checked_sub(whole) {
        Some(excess) => Error::leftover(excess * 8).at(whole * 8),
        None => Error::truncated(whole as u64 * 8, given * 8).at(0),
    };
    error.in_message(packet.name().unwrap_or_default())
}
