//! The bytes of an [`Rmc`]. What tells its members apart lies on both sides of an id that has two
//! sizes, which no declaration can say.

use gamewire_core::bitvec::order::Lsb0;
use gamewire_core::codec::form::{Checked, Plain, Width};
use gamewire_core::codec::{
    BitReader, BitWriter, Decode, DecodeMember, Encode, EncodeMember, Label, Scope, Sink, Source,
};
use gamewire_core::inspect::View;
use gamewire_core::{Bytes, Context, Error, Message, Result};

use super::{Name, Rmc, RmcError, RmcRequest, RmcResponse};
use crate::frame::{SIZE_BYTES, stated_size};

/// In the place of a protocol's id, it says that the id follows in two bytes. It is an id itself, and
/// the lowest that goes so.
pub(super) const LONG_ID: u16 = 0x7f;
const SHORT_ID_BITS: u32 = 7;

/// Set in a response's method.
pub(super) const RESPONSE_BIT: u32 = 0x8000;

/// Each member has two words between its head and its last field.
const WORDS_BYTES: usize = 8;

/// Whether the bytes start with their own size, and so are no mere piece of a message.
pub(crate) fn is_whole(bytes: &[u8]) -> bool {
    stated_size(bytes).is_some_and(|size| size == bytes.len() - SIZE_BYTES)
}

impl Message for Rmc {
    fn read_from(bytes: &[u8], scope: Scope<'_>) -> Result<Self> {
        let reader = &mut BitReader::<Lsb0, true>::new(bytes, scope);
        let read = |id: u8, reader| Self::read_member(id.into(), 0, reader);
        match bytes.get(SIZE_BYTES..).unwrap_or_default() {
            [RmcRequest::ID..=u8::MAX, ..] => read(RmcRequest::ID, reader),
            [0x7f, _, _, RmcError::ID, ..] | [0..=0x7e, RmcError::ID, ..] => {
                read(RmcError::ID, reader)
            }
            [0x7f, _, _, RmcResponse::ID, ..] | [0..=0x7e, RmcResponse::ID, ..] => {
                read(RmcResponse::ID, reader)
            }
            // It is no member, and any of them finds the field of the head that is at fault.
            _ => read(RmcResponse::ID, reader).map_err(|error| error.in_message("rmc")),
        }
    }

    fn write_to(&self, context: &Context, out: &mut Vec<u8>) -> Result<()> {
        let mut writer = BitWriter::<Lsb0>::new(out, context);
        self.write_member(&mut writer)?;
        writer.finish();
        Ok(())
    }
}

/// What follows the size in every member.
struct Head {
    protocol_id: u16,
    has_long_id: bool,
    /// A request has none.
    status: Option<u8>,
}

impl Head {
    fn read(source: &mut impl Source) -> Result<Self> {
        let size = source.field::<u32>("size")?;
        let left = source.remaining() / 8;
        if size as usize != left {
            let error = Error::invalid(format_args!("it is {size}, but {left} bytes follow"));
            return Err(error.at(0).in_field("size"));
        }
        let start = source.position();
        let first = source.read::<u8>().map_err(|error| error.in_field("protocol_id"))?;
        let (short_id, is_request) = (u16::from(first) & LONG_ID, first & RmcRequest::ID != 0);
        let (flag_at, is_long) = (start + SHORT_ID_BITS as usize, short_id == LONG_ID);
        let name = if is_long { "escape" } else { "protocol_id" };
        source.scope().span(name, start..flag_at, View::Unsigned(short_id.into()));
        source.mark("is_request", flag_at, View::Bool(is_request));
        let protocol_id = if is_long { source.field("protocol_id")? } else { short_id };
        let is_status = |status: &u8| matches!(*status, RmcResponse::ID | RmcError::ID);
        let status = Checked(is_status, "1 for success, or 0 for an error", Plain);
        let status = (!is_request).then(|| source.field_as("status", status)).transpose()?;
        Ok(Self { protocol_id, has_long_id: is_long && protocol_id < LONG_ID, status })
    }

    /// `last` is the member's last field, which the size counts.
    fn write(self, last: &Bytes, sink: &mut impl Sink) -> Result<()> {
        let Self { protocol_id, has_long_id, status } = self;
        if has_long_id && protocol_id >= LONG_ID {
            let error = Error::ambiguous("this `protocol_id` has no other form");
            return Err(error.in_field("has_long_id"));
        }
        let is_long = has_long_id || protocol_id >= LONG_ID;
        let head_bytes = if is_long { 3 } else { 1 } + usize::from(status.is_some());
        sink.write_count(head_bytes + WORDS_BYTES + last.len(), u32::BITS)
            .map_err(|error| error.in_field("size"))?;
        let short_id = if is_long { LONG_ID } else { protocol_id };
        sink.field_as("protocol_id", &short_id, Width::<SHORT_ID_BITS>)?;
        sink.write_uint(status.is_none().into(), 1)?;
        if is_long {
            sink.write(&protocol_id)?;
        }
        status.map_or(Ok(()), |status| sink.write(&status))
    }
}

impl<const TRACED: bool> Decode<BitReader<'_, Lsb0, TRACED>> for RmcRequest {
    fn read(reader: &mut BitReader<'_, Lsb0, TRACED>) -> Result<Self> {
        let Head { protocol_id, has_long_id, .. } = Head::read(reader)?;
        let (call_id, method_id) = (reader.field("call_id")?, reader.field("method_id")?);
        Ok(Self {
            protocol_id,
            protocol_name: Name::of_protocol(protocol_id),
            call_id,
            method_id,
            method_name: Name::of_method(protocol_id, method_id),
            arguments: reader.field(Label::new("arguments").secret())?,
            has_long_id,
        })
    }
}

impl Encode<BitWriter<'_, Lsb0>> for RmcRequest {
    fn write(&self, writer: &mut BitWriter<'_, Lsb0>) -> Result<()> {
        let Self { protocol_id, has_long_id, .. } = *self;
        Head { protocol_id, has_long_id, status: None }.write(&self.arguments, writer)?;
        writer.write(&self.call_id)?;
        writer.write(&self.method_id)?;
        writer.write(&self.arguments)
    }
}

impl<const TRACED: bool> Decode<BitReader<'_, Lsb0, TRACED>> for RmcResponse {
    fn read(reader: &mut BitReader<'_, Lsb0, TRACED>) -> Result<Self> {
        let Head { protocol_id, has_long_id, .. } = Head::read(reader)?;
        let (call_id, start) = (reader.field("call_id")?, reader.position());
        let marked = reader.read::<u32>().map_err(|error| error.in_field("method_id"))?;
        let method_id = marked & !RESPONSE_BIT;
        reader.mark("method_id", start, View::Unsigned(method_id.into()));
        Ok(Self {
            protocol_id,
            protocol_name: Name::of_protocol(protocol_id),
            call_id,
            method_id,
            method_name: Name::of_method(protocol_id, method_id),
            data: reader.field(Label::new("data").secret())?,
            has_long_id,
            lacks_response_bit: marked == method_id,
        })
    }
}

impl Encode<BitWriter<'_, Lsb0>> for RmcResponse {
    fn write(&self, writer: &mut BitWriter<'_, Lsb0>) -> Result<()> {
        let Self { protocol_id, has_long_id, method_id, lacks_response_bit, .. } = *self;
        if method_id & RESPONSE_BIT != 0 {
            let error = Error::out_of_range(method_id, "it is given without the bit 0x8000");
            return Err(error.in_field("method_id"));
        }
        Head { protocol_id, has_long_id, status: Some(Self::ID) }.write(&self.data, writer)?;
        writer.write(&self.call_id)?;
        writer.write(&if lacks_response_bit { method_id } else { method_id | RESPONSE_BIT })?;
        writer.write(&self.data)
    }
}

impl<const TRACED: bool> Decode<BitReader<'_, Lsb0, TRACED>> for RmcError {
    fn read(reader: &mut BitReader<'_, Lsb0, TRACED>) -> Result<Self> {
        let Head { protocol_id, has_long_id, .. } = Head::read(reader)?;
        Ok(Self {
            protocol_id,
            protocol_name: Name::of_protocol(protocol_id),
            error_code: reader.field("error_code")?,
            call_id: reader.field("call_id")?,
            extra: reader.field("extra")?,
            has_long_id,
        })
    }
}

impl Encode<BitWriter<'_, Lsb0>> for RmcError {
    fn write(&self, writer: &mut BitWriter<'_, Lsb0>) -> Result<()> {
        let Self { protocol_id, has_long_id, .. } = *self;
        Head { protocol_id, has_long_id, status: Some(Self::ID) }.write(&self.extra, writer)?;
        writer.write(&self.error_code)?;
        writer.write(&self.call_id)?;
        writer.write(&self.extra)
    }
}
