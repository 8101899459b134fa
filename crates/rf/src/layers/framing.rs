//! What the three kinds of header have in common: each selects a member of a union, and holds a
//! length of 16 bits.

use std::io::Cursor;

use gamewire_core::binrw::Endian;
use gamewire_core::codec::{
    Appender, ByteSink, ByteSource, Choice, DecodeMember, EncodeMember, Scope, SliceSink,
    SliceSource, Source,
};
use gamewire_core::inspect::{Shape, View};
use gamewire_core::{Bytes, Context, Error, Result};

/// The first byte of a datagram.
pub(crate) mod channel {
    pub(crate) const UNRELIABLE: u8 = 0;
    pub(crate) const RELIABLE: u8 = 1;
    pub(crate) const TRACKER: u8 = 2;
}

/// Reads `bytes` from the offset `start` on.
#[inline(always)]
pub(crate) fn read_at<T>(
    bytes: &[u8],
    start: usize,
    scope: Scope<'_>,
    read: impl FnOnce(&mut SliceSource<'_, '_>) -> Result<T>,
) -> Result<T> {
    let mut stream = Cursor::new(bytes);
    stream.set_position(start as u64);
    read(&mut ByteSource::new(&mut stream, Endian::Little, scope))
}

/// Reads a datagram's first byte, which has to be `wanted`.
#[inline(always)]
pub(crate) fn read_channel(source: &mut impl Source, wanted: u8) -> Result<()> {
    match source.field::<u8>("channel")? {
        channel if channel == wanted => Ok(()),
        other => Err(Error::out_of_range(other, wanted).at(0).in_field("channel")),
    }
}

/// Reads the member that `id` selects, which fills `bytes` from the offset `start` on.
#[inline(always)]
pub(crate) fn read_body<T>(id: u32, bytes: &[u8], start: usize, scope: Scope<'_>) -> Result<T>
where
    T: for<'a, 'b> DecodeMember<SliceSource<'a, 'b>>,
{
    read_at(bytes, start, scope, |source| {
        let member = T::read_member(id, start * 8, source);
        debug_assert!(member.is_err() || source.remaining() == 0, "a body needs `trailing`");
        member
    })
}

/// Takes what lies beyond a datagram's stated length, which ends at the offset `end`.
#[inline(always)]
pub(crate) fn read_padding(datagram: &[u8], end: usize, scope: Scope<'_>) -> Bytes {
    let padding = &datagram[end..];
    if let Some(tracer) = scope.tracer() {
        tracer.span("padding", end * 8..datagram.len() * 8, View::Bytes(padding));
    }
    padding.into()
}

/// Appends a member's fields, after a header of `header_bytes`.
#[inline(always)]
pub(crate) fn write_body<T>(
    member: &T,
    header_bytes: usize,
    context: &Context,
    out: &mut Vec<u8>,
) -> Result<()>
where
    T: for<'a, 'b> EncodeMember<SliceSink<'a, 'b>>,
{
    let mut stream = Appender::new(out);
    member
        .write_member(&mut ByteSink::new(&mut stream, Endian::Little, Scope::new(context)))
        .map_err(|error| error.after(header_bytes * 8))
}

/// Runs `write`, and takes back what it appended if it fails.
#[inline(always)]
pub(crate) fn all_or_nothing(
    out: &mut Vec<u8>,
    write: impl FnOnce(&mut Vec<u8>) -> Result<()>,
) -> Result<()> {
    let start = out.len();
    write(out).inspect_err(|_| out.truncate(start))
}

/// The place of a length in a header.
#[derive(Clone, Copy)]
pub(crate) struct Length {
    pub(crate) name: &'static str,
    pub(crate) offset: usize,
}

impl Length {
    /// Fills the length in, in the header that `message` starts with.
    #[inline(always)]
    pub(crate) fn set(self, length: usize, message: &mut [u8]) -> Result<()> {
        let too_long = |_| self.blame(Error::out_of_range(length, "at most 65535"));
        let length = u16::try_from(length).map_err(too_long)?;
        message[self.offset..self.offset + 2].copy_from_slice(&length.to_le_bytes());
        Ok(())
    }

    /// The error for a length that calls for more bytes than are left.
    #[cold]
    pub(crate) fn overrun(self, needed: usize, left: usize) -> Error {
        self.blame(Error::truncated(needed as u64 * 8, left * 8))
    }

    #[cold]
    pub(crate) fn blame(self, error: Error) -> Error {
        error.at(self.offset * 8).in_field(self.name)
    }
}

/// The name of the member that `id` selects, or else that of the union.
#[cold]
pub(crate) fn name_of<T: Choice>(id: Option<u32>) -> &'static str {
    let Shape::Choice(union) = T::SHAPE else { return T::SHAPE.name() };
    let member = union.members().iter().find(|member| id.is_some() && member.id() == id);
    member.map_or(union.name(), |member| member.name())
}

/// Names `message` in an error of its own.
#[cold]
pub(crate) fn blame(message: &impl Choice, error: Error) -> Error {
    error.or_in_message(message.view().name().unwrap_or_default())
}
