//! One frame: a header, a length in bits, padding to a whole byte, and a body.

use std::iter::FusedIterator;

use gamewire_core::bitvec::order::Msb0;
use gamewire_core::codec::{BitReader, BitWriter, Scope, Sink, Source};
use gamewire_core::inspect::View;
use gamewire_core::{Bytes, Context, Error, Result, enumeration, message};

use crate::Body;
use crate::field::{CompressedU32, read_compressed, write_compressed};

/// Another frame follows for as long as this many bits are left.
pub(super) const LEAST_FRAME_BITS: usize = 16;

enumeration! {
    #![binrw]

    /// What a sender promises of a frame. A receiver holds back an ordered frame that comes early,
    /// and drops a sequenced one that comes late.
    pub struct Reliability(u8) {
        UNRELIABLE = 6,
        UNRELIABLE_SEQUENCED = 7,
        RELIABLE = 8,
        RELIABLE_ORDERED = 9,
        RELIABLE_SEQUENCED = 10,
    }
}

impl Reliability {
    /// Whether the frame is sent again until it is acknowledged.
    #[inline]
    pub const fn is_reliable(self) -> bool {
        matches!(self, Self::RELIABLE | Self::RELIABLE_ORDERED | Self::RELIABLE_SEQUENCED)
    }

    /// Whether the frame has an [`Ordering`].
    #[inline]
    pub const fn has_ordering(self) -> bool {
        matches!(
            self,
            Self::UNRELIABLE_SEQUENCED | Self::RELIABLE_ORDERED | Self::RELIABLE_SEQUENCED
        )
    }
}

/// How a frame is numbered, ordered and split.
#[message(Msb0, name = "frame")]
#[derive(Copy, Eq)]
pub struct Header {
    /// Counts all frames of one direction, from 0. A resend keeps its number.
    pub message_number: u16,
    /// What the sender promises.
    #[wire(bits = 4, default = Reliability::UNRELIABLE)]
    #[wire(assert((6..=10).contains(&reliability.0), "6 to 10"))]
    pub reliability: Reliability,
    /// Its place among the frames of its channel.
    #[wire(flatten, if(reliability.has_ordering()), means = "reliability in {7, 9, 10}")]
    pub ordering: Option<Ordering>,
    /// Its place in a packet that is too large for one datagram.
    #[wire(flatten, opt)]
    pub split: Option<Split>,
}

/// The place of an ordered or sequenced frame.
#[message(Msb0)]
#[derive(Copy, Eq)]
pub struct Ordering {
    /// One of 32 queues that do not wait for each other.
    #[wire(bits = 5)]
    pub ordering_channel: u8,
    /// Counts the channel's packets. Ordered and sequenced ones are counted apart.
    pub ordering_index: u16,
}

/// The place of a fragment.
#[message(Msb0)]
#[derive(Copy, Eq)]
pub struct Split {
    /// The number that all fragments of one packet share.
    pub split_id: u16,
    /// Which fragment this is, from 0.
    pub split_index: CompressedU32,
    /// How many there are.
    #[wire(default = 1.into())]
    #[wire(assert(split_count.get() > split_index.get(), "more than `split_index`"))]
    pub split_count: CompressedU32,
}

/// A packet, or a fragment of one, as a datagram carries it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame<'a> {
    /// How it is numbered, ordered and split.
    pub header: Header,
    /// What it carries.
    pub body: Body<'a>,
    length_form: u8,
    padding: u8,
    /// A last byte of the datagram, which is too short to be a frame.
    spare: Option<u8>,
}

impl<'a> Frame<'a> {
    /// A frame from its parts. [`Framer`](super::Framer) works the header out.
    pub fn new(header: Header, body: Body<'a>) -> Self {
        Self { header, body, length_form: 0, padding: 0, spare: None }
    }

    /// Reads the frame that starts `offset` bits into `bytes`, and gives how many bytes it ends
    /// after.
    #[inline]
    fn read<const TRACED: bool>(
        bytes: &'a [u8],
        offset: usize,
        scope: Scope<'_>,
    ) -> Result<(Self, usize)> {
        let mut reader = BitReader::<Msb0, TRACED>::within(bytes, offset..usize::MAX, scope);
        reader.mark("(before)", 0, View::Absent);
        let (header, start) = (reader.read()?, reader.position());
        let (bits, length_form) =
            read_compressed::<2>(&mut reader).map_err(|error| error.in_field("bits"))?;
        if bits == 0 {
            return Err(Error::out_of_range(0, "at least 1").at(start).in_field("bits"));
        }
        reader.mark("bits", start, View::Unsigned(bits.into()));

        let start = reader.position();
        let padding = reader.read_uint((start.wrapping_neg() % 8) as u32)? as u8;
        reader.mark("padding", start, View::Unsigned(padding.into()));

        let held = reader.skip(bits.next_multiple_of(8).into());
        let held = held.map_err(|error| error.in_field("body"))?;
        let body = Body::new(&bytes[held.start / 8..held.end / 8], bits as usize);
        reader.mark("body", held.start, View::Bytes(body.bytes()));

        let spare = if reader.remaining() == 8 { Some(reader.field("spare")?) } else { None };
        Ok((Self { header, body, length_form, padding, spare }, reader.position() / 8))
    }

    pub(super) fn write(&self, is_last: bool, writer: &mut BitWriter<'_, Msb0>) -> Result<()> {
        writer.write(&self.header).map_err(|error| error.in_message("frame"))?;
        let in_bits = |error: Error| error.in_field("bits").in_message("frame");
        if self.body.bits() == 0 {
            return Err(in_bits(Error::out_of_range(0, "at least 1")));
        }
        write_compressed::<2>(self.body.bits(), self.length_form, writer).map_err(in_bits)?;
        let bits = (writer.position().wrapping_neg() % 8) as u32;
        writer.write_uint(u64::from(self.padding) & ((1 << bits) - 1), bits)?;
        writer.write_bytes(self.body.bytes())?;
        self.spare.filter(|_| is_last).map_or(Ok(()), |spare| writer.write(&spare))
    }

    /// Whether it is written as RakNet writes it.
    pub(crate) fn is_usual(&self) -> bool {
        self.length_form == 0 && self.padding == 0 && self.spare.is_none()
    }
}

/// The frames of a datagram. A malformed one is the last, as nothing tells where the next starts.
#[derive(Clone, Debug)]
pub struct Frames<'a> {
    /// From the byte that the next frame starts in.
    rest: &'a [u8],
    offset: usize,
}

impl<'a> Frames<'a> {
    #[inline]
    pub(super) fn new(plain: &'a [u8], start: usize) -> Self {
        Self { rest: &plain[start / 8..], offset: start % 8 }
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    /// Reads the next frame, and gives the bytes that hold it: all the rest, if it is malformed.
    #[inline]
    pub(crate) fn read(&mut self, scope: Scope<'_>) -> (Result<Frame<'a>>, &'a [u8]) {
        let (rest, offset) = (std::mem::take(&mut self.rest), std::mem::take(&mut self.offset));
        let read = match scope.tracer() {
            None => Frame::read::<false>(rest, offset, scope),
            Some(_) => Frame::read::<true>(rest, offset, scope),
        };
        match read {
            Ok((frame, length)) => {
                self.rest = &rest[length..];
                (Ok(frame), &rest[..length])
            }
            Err(error) => (Err(error.in_message("frame")), rest),
        }
    }
}

impl<'a> Iterator for Frames<'a> {
    type Item = Result<Frame<'a>>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        (!self.is_empty()).then(|| self.read(Scope::new(&Context::ANY)).0)
    }
}

impl FusedIterator for Frames<'_> {}

/// Carries one packet, or a fragment of one.
///
/// It is a [`Frame`] as a [`Connection`](crate::Connection) reports it. The packet follows, one
/// deeper.
#[message(manual, name = "frame")]
pub struct FrameRecord {
    /// How it is numbered, ordered and split.
    #[wire(flatten)]
    pub header: Header,
    /// The length of its body. The encoder works it out where the body is a sound packet.
    #[wire(omit_blank)]
    pub bits: u16,
    /// The body of a fragment or a resend, which no record of a packet stands for.
    #[wire(omit_blank)]
    pub data: Bytes,
    /// The bytes that the length was written in, if that is more than it needs.
    #[wire(hidden)]
    length_form: u8,
    /// The bits in front of the body.
    #[wire(hidden)]
    padding: u8,
    /// The bits of the body's last byte that its length leaves out.
    #[wire(hidden)]
    unused: u8,
    /// A last byte of the datagram, which is too short to be a frame.
    #[wire(hidden)]
    spare: Bytes,
}

impl FrameRecord {
    #[inline]
    pub(crate) fn of(frame: &Frame<'_>, with_data: bool) -> Self {
        let Frame { header, ref body, length_form, padding, spare } = *frame;
        let data = if with_data { body.bytes().into() } else { Bytes::default() };
        let spare = spare.map_or_else(Bytes::default, |spare| [spare].into());
        let (bits, unused) = (body.bits() as u16, body.unused());
        Self { header, bits, data, length_form, padding, unused, spare }
    }

    /// The frame around `body`, or else around its own `data`.
    pub(crate) fn into_frame(self, body: Option<Body<'static>>) -> Frame<'static> {
        let Self { header, bits, data, length_form, padding, unused, spare } = self;
        let body = body.unwrap_or_else(|| Body::padded(data.0));
        let body = body.or_of_length(bits.into()).with_unused(unused);
        Frame { header, body, length_form, padding, spare: spare.first().copied() }
    }
}
