//! What stands around the members of a byte-level union: a header with an id and a length.

#[doc(hidden)]
pub(crate) mod plumbing;

use std::ops::Range;

use self::plumbing::FrameFields;
use super::{Choice, Scope, SliceSink, Source, read_slice, write_vec};
use crate::inspect::Inspect;
use crate::{Context, Error, Result};

/// A header that holds an id and a length, and any fields that follow the body.
///
/// `#[message(little, frame)]` implements it. A union that names it as its `frame` needs no more;
/// the methods are for layers that treat some bodies in a way of their own.
///
/// ```
/// use gamewire_core::{Bytes, Direction, Message, message};
///
/// #[message(little, frame)]
/// struct Header {
///     #[wire(length)]
///     size: u16,
///     sequence: u8,
///     #[wire(id)]
///     kind: u8,
/// }
///
/// #[message(little, frame = Header, common(header: Header))]
/// enum Packet {
///     Ping(Ping) = 1,
///     Unknown(Unknown) = _,
/// }
///
/// #[message(little)]
/// struct Ping {
///     #[wire(skip, flatten)]
///     header: Header,
///     time: u16,
/// }
///
/// #[message(little)]
/// struct Unknown {
///     #[wire(skip, flatten)]
///     header: Header,
///     #[wire(id)]
///     kind: u8,
///     data: Bytes,
/// }
///
/// let ping = Packet::from(Ping { header: Header { sequence: 9 }, time: 5 });
/// assert_eq!(ping.encode(Direction::ToServer)?, [2, 0, 9, 1, 5, 0]);
/// let other = Packet::decode(&[1, 0, 9, 7, 0xaa], Direction::ToServer)?;
/// assert!(matches!(other, Packet::Unknown(Unknown { kind: 7, .. })));
/// # Ok::<(), gamewire_core::Error>(())
/// ```
pub trait Frame: FrameFields {
    /// The size of the header.
    const HEADER_BYTES: usize = Self::LAYOUT.header_bytes;

    /// The size of the header and the body that `bytes` start with, as the header states it.
    #[inline]
    fn stated_bytes(bytes: &[u8]) -> Option<usize> {
        let length =
            Self::LAYOUT.length.value_in(bytes.get(..Self::HEADER_BYTES)?, Self::LAYOUT.endian)?;
        usize::try_from(length).unwrap_or(usize::MAX).checked_add(Self::LAYOUT.uncounted_bytes)
    }

    /// Reads the header at the offset `start` of `bytes`, which end with the frame. Gives the id,
    /// and where in `bytes` the body is.
    ///
    /// # Errors
    ///
    /// If the header is malformed, the length does not suit `bytes`, or the union `U` has no member
    /// for the id.
    #[inline(always)]
    fn read_header<U: Choice>(
        bytes: &[u8],
        start: usize,
        scope: Scope<'_>,
    ) -> Result<(Self, u32, Range<usize>)> {
        let blame = |error: Error| {
            let header = bytes.get(start..).unwrap_or_default();
            let id = Self::LAYOUT.id.value_in(header, Self::LAYOUT.endian);
            let name = id.map(|id| U::name_of(id as u32, scope.context().edition()));
            error.in_message(name.unwrap_or(U::SHAPE.name()))
        };
        let read =
            read_slice(bytes, start, Self::LAYOUT.endian, scope, Self::read_header_fields::<U>);
        let (frame, id, length) = read.map_err(blame)?;
        let body = Self::LAYOUT.body(length, start, bytes.len()).map_err(blame)?;
        Ok((frame, id, body))
    }

    /// Reads the fields after the body, which fill `bytes` from the offset `start` on.
    ///
    /// # Errors
    ///
    /// If they are malformed, or bytes are left after them.
    #[inline(always)]
    fn read_trailer(&mut self, bytes: &[u8], start: usize, scope: Scope<'_>) -> Result<()> {
        read_slice(bytes, start, Self::LAYOUT.endian, scope, |source| {
            self.read_trailer_fields(source)?;
            check_end(source)
        })
    }

    /// Appends the frame with this id, around the body that `write_body` writes. The frame's own
    /// errors get the name of `message`.
    ///
    /// # Errors
    ///
    /// If a value does not fit its field, or the body is too long for the length.
    #[inline(always)]
    fn write_around(
        &self,
        id: u32,
        message: &dyn Inspect,
        context: &Context,
        out: &mut Vec<u8>,
        write_body: impl FnOnce(&mut SliceSink<'_, '_>) -> Result<()>,
    ) -> Result<()> {
        let (start, blame) = (out.len(), |error: Error| error.within(message));
        write_vec(
            out,
            Self::LAYOUT.endian,
            context,
            #[inline(always)]
            |sink| {
                self.write_header_fields(id, sink).map_err(blame)?;
                write_body(sink)?;
                Self::LAYOUT.fill_in_length(&mut sink.buffer()[start..]).map_err(blame)?;
                self.write_trailer_fields(sink).map_err(blame)
            },
        )
    }
}

impl<F: FrameFields> Frame for F {}

/// The framing of the byte-level union `U`, where a [`Frame`] cannot describe it. The union names it
/// with `framing = ..`, and so becomes a [`Message`](crate::Message) that also nests in binrw types.
pub trait Framing<U> {
    /// Reads all of `bytes` as one member.
    ///
    /// # Errors
    ///
    /// If they are malformed.
    fn read(bytes: &[u8], scope: Scope<'_>) -> Result<U>;

    /// Appends a member, and what stands around it. The catch-all has no `id`, and holds its own among
    /// the fields that `write_fields` writes.
    ///
    /// It is compiled for each member, so all that follows from `id` costs nothing if it is inlined.
    ///
    /// # Errors
    ///
    /// If a value does not fit its field.
    fn write(
        member: &U,
        id: Option<u32>,
        context: &Context,
        out: &mut Vec<u8>,
        write_fields: impl FnOnce(&mut SliceSink<'_, '_>) -> Result<()>,
    ) -> Result<()>;

    /// The size of the message that a stream goes on with, from up to 32 of its next bytes. It is
    /// `None` if those are malformed, and [`read`](Self::read) then says how.
    fn measure(head: &[u8], context: &Context) -> Option<usize>;

    /// The context of a message in a stream that has the context `outer`.
    fn context_within(outer: Context) -> Context {
        outer
    }
}

#[inline(always)]
fn check_end(source: &mut impl Source) -> Result<()> {
    match source.remaining() {
        0 => Ok(()),
        left => Err(Error::leftover(left).at(source.position())),
    }
}
