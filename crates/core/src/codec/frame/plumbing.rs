//! What the output of `frame` and `framing` calls. None of it is part of the API.

use std::marker::PhantomData;
use std::ops::Range;

use binrw::Endian;

use super::{Frame, Framing, check_end};
use crate::codec::{
    Choice, DecodeBody, EncodeBody, Field, Scope, Sink, SliceSink, SliceSource, Source, read_slice,
};
use crate::inspect::Shape;
use crate::{Context, Error, Message, Result};

/// The most bytes that [`Framing::measure`] is shown.
const HEAD_BYTES: usize = 32;

/// The part of a [`Frame`] that its declaration gives.
pub trait FrameFields: Field {
    const LAYOUT: FrameLayout;

    /// Also gives the id and the length.
    fn read_header_fields<U: Choice>(source: &mut SliceSource<'_, '_>) -> Result<(Self, u32, u64)>;

    fn read_trailer_fields(&mut self, source: &mut SliceSource<'_, '_>) -> Result<()>;

    /// Writes a length of 0, which is filled in once the body is there.
    fn write_header_fields(&self, id: u32, sink: &mut SliceSink<'_, '_>) -> Result<()>;

    fn write_trailer_fields(&self, sink: &mut SliceSink<'_, '_>) -> Result<()>;
}

#[derive(Clone, Copy, Debug)]
pub struct FrameLayout {
    pub endian: Endian,
    pub header_bytes: usize,
    pub id: Place,
    pub length: Place,
    /// The header's size if the length counts only the body, or else 0.
    pub uncounted_bytes: usize,
    pub has_trailer: bool,
}

/// An integer field of a header.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub name: &'static str,
    pub offset: usize,
    pub bytes: usize,
}

impl Place {
    #[inline(always)]
    pub(super) fn value_in(self, header: &[u8], endian: Endian) -> Option<u64> {
        let bytes = header.get(self.offset..self.offset + self.bytes)?.iter();
        let append = |value: u64, &byte: &u8| value << 8 | u64::from(byte);
        Some(if endian == Endian::Big { bytes.fold(0, append) } else { bytes.rfold(0, append) })
    }

    #[cold]
    fn blame(&self, error: Error, start: usize) -> Error {
        error.at((start + self.offset) * 8).in_field(self.name)
    }
}

impl FrameLayout {
    /// Where the body is, if the header starts at `start` and all bytes end at `end`.
    #[inline(always)]
    pub(super) fn body(&self, length: u64, start: usize, end: usize) -> Result<Range<usize>> {
        let body_start = start + self.header_bytes;
        let left = (end - body_start) as u64;
        match length.checked_sub((self.header_bytes - self.uncounted_bytes) as u64) {
            Some(bytes) if bytes == left || bytes < left && self.has_trailer => {
                Ok(body_start..body_start + bytes as usize)
            }
            bytes => Err(self.wrong_length(length, bytes, start, left as usize)),
        }
    }

    #[cold]
    fn wrong_length(
        &self,
        length: u64,
        body_bytes: Option<u64>,
        start: usize,
        left: usize,
    ) -> Error {
        let error = match body_bytes {
            Some(bytes) if bytes < left as u64 => {
                let body_end = start + self.header_bytes + bytes as usize;
                return Error::leftover((left - bytes as usize) * 8).at(body_end * 8);
            }
            Some(bytes) => Error::truncated(bytes.saturating_mul(8), left * 8),
            None => Error::out_of_range(
                length,
                format_args!("the header alone has {} bytes", self.header_bytes),
            ),
        };
        self.length.blame(error, start)
    }

    #[cold]
    fn too_long(&self, length: u64, most: u64) -> Error {
        self.length.blame(Error::out_of_range(length, format_args!("at most {most}")), 0)
    }

    /// Sets the length in `frame`, which is a header and a body.
    #[inline(always)]
    pub(super) fn fill_in_length(&self, frame: &mut [u8]) -> Result<()> {
        let Place { offset, bytes, .. } = self.length;
        let length = frame.len().saturating_sub(self.uncounted_bytes) as u64;
        let most = !u64::MAX.unbounded_shl(bytes as u32 * 8);
        if length > most {
            return Err(self.too_long(length, most));
        }
        let place = &mut frame[offset..offset + bytes];
        place.copy_from_slice(&length.to_le_bytes()[..bytes]);
        if self.endian == Endian::Big {
            place.reverse();
        }
        Ok(())
    }
}

/// Refuses an id that has just been read, if the union has neither a member for it nor a catch-all.
#[inline(always)]
pub fn check_id<U: Choice>(id: u32, place: Place, source: &mut impl Source) -> Result<()> {
    let has_catch_all = const { matches!(U::SHAPE, Shape::Choice(union) if union.has_catch_all()) };
    if has_catch_all || U::has_layout_in(id, source.context().edition()) {
        return Ok(());
    }
    Err(Error::unknown_id(id).at(source.position() - place.bytes * 8).in_field(place.name))
}

/// A union in the frame `F`, whose fields its members may keep.
pub trait Framed<F: Frame>:
    for<'a, 'b> DecodeBody<SliceSource<'a, 'b>> + for<'a, 'b> EncodeBody<SliceSink<'a, 'b>>
{
    fn frame(&self) -> &F;

    fn keep_frame(&mut self, frame: F);
}

/// The [`Framing`] that the frame `F` declares.
#[derive(Debug)]
pub struct Declared<F>(PhantomData<F>);

impl<F: Frame, U: Framed<F>> Framing<U> for Declared<F> {
    fn read(bytes: &[u8], scope: Scope<'_>) -> Result<U> {
        let (mut frame, id, body) = F::read_header::<U>(bytes, 0, scope)?;
        let (mut member, outcome) =
            read_slice(&bytes[..body.end], body.start, F::LAYOUT.endian, scope, |source| {
                U::read_body(id, source).map(|member| (member, check_end(source)))
            })?;
        (outcome.and_then(|()| frame.read_trailer(bytes, body.end, scope)))
            .map_err(|error| error.within(&member))?;
        member.keep_frame(frame);
        Ok(member)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write(
        member: &U,
        id: Option<u32>,
        context: &Context,
        out: &mut Vec<u8>,
        write_fields: impl FnOnce(&mut SliceSink<'_, '_>) -> Result<()>,
    ) -> Result<()> {
        let frame = member.frame();
        match id {
            Some(id) => frame.write_around(id, member, context, out, write_fields),
            None => frame.write_around(member.wire_id(), member, context, out, |sink| {
                member.write_body(sink)
            }),
        }
    }

    fn measure(head: &[u8], _: &Context) -> Option<usize> {
        // Nothing states the size of what follows the body, so that runs to the stream's end.
        let whole = |bytes: usize| if F::LAYOUT.has_trailer { usize::MAX } else { bytes };
        F::stated_bytes(head).filter(|&bytes| bytes >= F::HEADER_BYTES).map(whole)
    }
}

/// `Decode::read` of a framed union: reads one message and no more, so that others can follow it.
pub fn read_from_stream<F: Framing<U>, U: Message>(source: &mut impl Source) -> Result<U> {
    let (start, left) = (source.position(), source.remaining() / 8);
    let context = F::context_within(*source.context());
    let head = source.peek(|source| source.read_vec(HEAD_BYTES.min(left) as u64))?;
    let length = F::measure(&head, &context).unwrap_or(head.len()).min(left);
    U::decode(&source.read_vec(length as u64)?, context).map_err(|error| error.after(start))
}

/// `Encode::write` of a framed union.
pub fn write_to_stream<F: Framing<U>, U: Message>(member: &U, sink: &mut impl Sink) -> Result<()> {
    sink.write_bytes(&member.encode(F::context_within(*sink.context()))?)
}
