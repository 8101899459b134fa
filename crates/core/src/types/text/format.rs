use std::fmt::Debug;

use super::charset::Room;
use super::{Charset, Text, with_buffer};
use crate::codec::{Sink, Source};
use crate::inspect::View;
use crate::{Context, Error, Result};

/// How far a reader looks ahead at a time for the NUL that ends a text.
const CHUNK_BYTES: usize = 128;

/// One way to lay out text. A protocol declares a marker type for each that it has, mostly with
/// [`text_formats!`](crate::text_formats).
///
/// ```
/// use gamewire_core::Text;
/// use gamewire_core::codec::{Charset, Extent, Format, Nul, TextFormat};
///
/// /// A `u8` count, then the bytes.
/// #[derive(Debug)]
/// pub enum Counted8 {}
///
/// impl TextFormat for Counted8 {
///     const FORMAT: Format = Format::new(Extent::Bytes(8), Nul::None, Charset::CodePage);
/// }
///
/// pub type Str8 = Text<Counted8>;
/// ```
pub trait TextFormat: Debug + Sized + 'static {
    /// The layout.
    const FORMAT: Format;

    /// The most bytes of text that always fit, with room left for a NUL if writers put one. A layout
    /// with a reader of its own replaces this.
    const MOST_BYTES: usize = Self::FORMAT.most_bytes();

    /// What `gamewire list` says of a layout with a reader of its own.
    const OWN_LAYOUT: Option<&'static str> = None;

    /// Reads the text. A layout that [`Format`] cannot describe replaces this.
    ///
    /// # Errors
    ///
    /// If the input ends too soon.
    #[inline]
    fn read(source: &mut impl Source) -> Result<Text<Self>> {
        let context = *source.context();
        let mut chunk = [0; CHUNK_BYTES];
        if let Some(length) = Self::FORMAT.read_short_through_nul(source, &mut chunk)? {
            return Ok(Text::from_payload(&chunk[..length], &context));
        }
        let length = Self::FORMAT.read_length(source)?;
        with_buffer(length, |payload| {
            source.read_bytes(payload)?;
            Ok(Text::from_payload(payload, &context))
        })
    }

    /// Writes the text. A layout that [`Format`] cannot describe replaces this.
    ///
    /// # Errors
    ///
    /// If the text is too long, or holds a character that the layout cannot.
    #[inline]
    fn write(text: &Text<Self>, sink: &mut impl Sink) -> Result<()> {
        let format = Self::FORMAT;
        if let Some(payload) = text.agreeing_payload(sink.context()) {
            return format.write(payload, 0, sink);
        }
        let mut room = [0; CHUNK_BYTES];
        let bytes = match format.charset.widen_ascii(text, &mut room) {
            Some(units) => units.into(),
            None => format.charset.encode(text, sink.context())?,
        };
        format.write(&bytes, format.zeros_after(&bytes)?, sink)
    }
}

/// How a reader knows where a text field ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Extent {
    /// It has this many bytes, and a shorter text is filled up with zeros.
    Fixed(usize),
    /// A count of this many bits gives its bytes.
    Bytes(u32),
    /// A count of this many bits gives its code units.
    Units(u32),
    /// It ends with its first NUL.
    Nul,
    /// It ends with its first NUL, or else with the message.
    NulOrEnd,
    /// It ends with the message.
    End,
}

/// What a NUL in a text field means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Nul {
    /// Nothing: it is a character like any other.
    None,
    /// The first one ends the text, and writers put one there.
    Ends,
    /// The first one ends the text, but writers put none there.
    MayEnd,
    /// One at the very end is not part of the text, and writers put one there.
    Last,
    /// One at the very end is not part of the text, but writers put none there.
    MaybeLast,
}

/// The layout of a text field. Its *payload* is all that follows the count, if it has one.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    extent: Extent,
    nul: Nul,
    pub(super) charset: Charset,
}

impl Format {
    #[inline(always)]
    pub(super) const fn ends_with_the_message(&self) -> bool {
        matches!(self.extent, Extent::End)
    }

    /// A layout from its three parts.
    pub const fn new(extent: Extent, nul: Nul, charset: Charset) -> Self {
        Self { extent, nul, charset }
    }

    /// The parts that it was made from.
    pub const fn parts(self) -> (Extent, Nul, Charset) {
        (self.extent, self.nul, self.charset)
    }

    pub(super) const fn least_bits(self) -> usize {
        match self.extent {
            Extent::Fixed(bytes) => bytes * 8,
            Extent::Bytes(bits) | Extent::Units(bits) => bits as usize,
            Extent::Nul => self.charset.unit() * 8,
            Extent::NulOrEnd | Extent::End => 0,
        }
    }

    const fn most_bytes(self) -> usize {
        let unit = self.charset.unit();
        let payload = match self.extent {
            Extent::Fixed(bytes) => bytes,
            Extent::Bytes(bits) => !usize::MAX.unbounded_shl(bits),
            Extent::Units(bits) => (!usize::MAX.unbounded_shl(bits)).saturating_mul(unit),
            Extent::Nul | Extent::NulOrEnd | Extent::End => usize::MAX,
        };
        payload.saturating_sub(if matches!(self.nul, Nul::Ends | Nul::Last) { unit } else { 0 })
    }

    /// The bytes of the text in `payload`, and whether the rest is what a writer would put there.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn split(self, payload: &[u8]) -> (&[u8], bool) {
        let (text, rest) = payload.split_at(match self.nul {
            Nul::None => payload.len(),
            Nul::Ends | Nul::MayEnd => self.first_nul(payload).unwrap_or(payload.len()),
            Nul::Last | Nul::MaybeLast => {
                payload.strip_suffix(self.one_nul()).unwrap_or(payload).len()
            }
        });
        let is_usual = match (self.extent, self.nul) {
            (Extent::Fixed(_), _) => rest.iter().fold(0, |all, byte| all | byte) == 0,
            (_, Nul::Ends | Nul::Last) => rest.len() == self.charset.unit(),
            (_, Nul::None | Nul::MayEnd | Nul::MaybeLast) => rest.is_empty(),
        };
        (text, is_usual)
    }

    /// Whether a reader would take exactly these bytes for the payload.
    pub(super) fn is_whole(self, payload: &[u8]) -> bool {
        let end = self.first_nul(payload).map(|nul| nul + self.charset.unit());
        match self.extent {
            Extent::Fixed(bytes) => payload.len() == bytes,
            Extent::Units(_) => payload.len().is_multiple_of(self.charset.unit()),
            Extent::Nul => end == Some(payload.len()),
            Extent::NulOrEnd => end.is_none_or(|end| end == payload.len()),
            Extent::Bytes(_) | Extent::End => true,
        }
    }

    #[inline(always)]
    fn one_nul(self) -> &'static [u8] {
        &[0, 0][..self.charset.unit()]
    }

    #[inline(always)]
    fn first_nul(self, bytes: &[u8]) -> Option<usize> {
        match self.charset.unit() {
            1 => first_zero(bytes),
            _ => bytes.as_chunks().0.iter().position(|&pair| pair == [0, 0]).map(|unit| unit * 2),
        }
    }

    /// Reads the count, if there is one, and gives the length of the payload.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_length(self, source: &mut impl Source) -> Result<usize> {
        let (bits, unit) = match self.extent {
            Extent::Fixed(bytes) => return Ok(bytes),
            Extent::End => return Ok(source.remaining() / 8),
            Extent::Nul | Extent::NulOrEnd => return self.measure_through_nul(source),
            Extent::Bytes(bits) => (bits, 1),
            Extent::Units(bits) => (bits, self.charset.unit()),
        };
        let count = source.read_uint(bits)?;
        source.mark_prefix("length", View::Unsigned(count));
        Ok(source.require(count, unit * 8)? * unit)
    }

    /// Reads a payload that ends with its first NUL in one go, if it is short, and gives its length.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_short_through_nul(
        self,
        source: &mut impl Source,
        chunk: &mut [u8; CHUNK_BYTES],
    ) -> Result<Option<usize>> {
        if !matches!(self.extent, Extent::Nul | Extent::NulOrEnd) {
            return Ok(None);
        }
        let (start, left) = (source.position(), source.remaining() / 8);
        let chunk = &mut chunk[..left.min(CHUNK_BYTES)];
        source.read_bytes(chunk)?;
        let length = self.first_nul(chunk).map(|nul| nul + self.charset.unit());
        source.rewind(start + length.unwrap_or(0) * 8);
        Ok(length)
    }

    /// Looks ahead for the first NUL, a chunk at a time.
    #[inline(always)]
    fn measure_through_nul(self, source: &mut impl Source) -> Result<usize> {
        let (start, left) = (source.position(), source.remaining() / 8);
        let (mut buffer, mut passed, mut nul) = ([0; CHUNK_BYTES], 0, None);
        while nul.is_none() && passed < left {
            let chunk = &mut buffer[..(left - passed).min(CHUNK_BYTES)];
            source.read_bytes(chunk)?;
            nul = self.first_nul(chunk).map(|nul| passed + nul);
            passed += chunk.len();
        }
        source.rewind(start);
        match nul {
            Some(nul) => Ok(nul + self.charset.unit()),
            None if self.extent == Extent::NulOrEnd => Ok(left),
            None => Err(no_terminator(left)),
        }
    }

    /// How many zero bytes a writer puts after the bytes of a text.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn zeros_after(self, text: &[u8]) -> Result<usize> {
        let is_cut = match self.nul {
            Nul::Ends | Nul::MayEnd => self.first_nul(text).is_some(),
            Nul::MaybeLast => text.ends_with(self.one_nul()),
            Nul::None | Nul::Last => false,
        };
        if is_cut {
            return Err(Error::ambiguous("a reader would end the text at its NUL"));
        }
        match (self.extent, self.nul) {
            (Extent::Fixed(bytes), _) => {
                bytes.checked_sub(text.len()).ok_or_else(|| too_long(text, bytes))
            }
            (_, Nul::Ends | Nul::Last) => Ok(self.charset.unit()),
            (_, Nul::None | Nul::MayEnd | Nul::MaybeLast) => Ok(0),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write(self, bytes: &[u8], zeros: usize, sink: &mut impl Sink) -> Result<()> {
        match self.extent {
            Extent::Bytes(bits) => sink.write_count(bytes.len() + zeros, bits)?,
            Extent::Units(bits) => {
                sink.write_count((bytes.len() + zeros) / self.charset.unit(), bits)?
            }
            Extent::Fixed(_) | Extent::Nul | Extent::NulOrEnd | Extent::End => {}
        }
        sink.write_bytes(bytes)?;
        match (self.extent, zeros) {
            (_, 0) => Ok(()),
            (Extent::Fixed(_), _) => write_zeros(zeros, sink),
            _ => sink.write_bytes(self.one_nul()),
        }
    }
}

impl<F: TextFormat> Text<F> {
    /// As much of `text` as the field can hold, for text that comes from players or other programs.
    ///
    /// A character that the charset lacks becomes `?`. The text ends before a NUL, and before the
    /// first character that does not fit. `into` keeps all of it, and leaves the encoder to refuse.
    ///
    /// ```
    /// # use gamewire_core::Direction;
    /// gamewire_core::text_formats! {
    ///     type Name as Padded = (Extent::Fixed(8), Nul::Ends, Charset::CodePage);
    /// }
    ///
    /// assert_eq!(Name::lossy("Zoë 🗡 of Yew", Direction::ToClient), "Zoë ? o");
    /// ```
    pub fn lossy(text: &str, context: impl Into<Context>) -> Self {
        let (context, mut room) = (context.into(), F::MOST_BYTES);
        let fitted = text.chars().take_while(|&letter| letter != '\0').map_while(|letter| {
            let mut utf8 = [0; 4];
            let encoded = F::FORMAT.charset.encode(letter.encode_utf8(&mut utf8), &context);
            let (letter, bytes) = encoded.map_or(('?', 1), |bytes| (letter, bytes.len()));
            room = room.checked_sub(bytes)?;
            Some(letter)
        });
        Self::from_parts(fitted.collect(), None)
    }

    /// The text in a payload of the layout `F`. The payload is kept if it is not what a writer makes
    /// of that text.
    // Inlined, the text would be moved in pieces, and the processor would stall on each.
    #[inline(never)]
    pub fn from_payload(payload: &[u8], context: &Context) -> Self {
        let (bytes, is_usual) = F::FORMAT.split(payload);
        match F::FORMAT.charset.ascii(bytes, &mut Room([0; _])) {
            Some(text) if is_usual => text.into(),
            _ => Self::from_any_payload(payload, context),
        }
    }

    #[inline(never)]
    fn from_any_payload(payload: &[u8], context: &Context) -> Self {
        let (bytes, is_usual) = F::FORMAT.split(payload);
        let (text, is_exact) = F::FORMAT.charset.decode(bytes, context);
        Self::from_parts(text, (!(is_usual && is_exact)).then(|| payload.into()))
    }

    /// The payload that was kept, if it is a whole one and still holds the text.
    #[inline(always)]
    pub fn agreeing_payload(&self, context: &Context) -> Option<&[u8]> {
        self.wire_form().filter(|payload| self.is_held_by(payload, context))
    }

    #[cold]
    fn is_held_by(&self, payload: &[u8], context: &Context) -> bool {
        F::FORMAT.is_whole(payload) && Self::from_payload(payload, context) == *self
    }
}

fn write_zeros(count: usize, sink: &mut impl Sink) -> Result<()> {
    with_buffer(count, |zeros| sink.write_bytes(zeros))
}

/// Eight bytes at a time: names and chat lines are too short to pay for a call to `memchr`.
#[inline(always)]
fn first_zero(bytes: &[u8]) -> Option<usize> {
    const LOW_BITS: u64 = u64::from_le_bytes([0x01; 8]);
    let (words, rest) = bytes.as_chunks();
    for (index, &word) in words.iter().enumerate() {
        let word = u64::from_le_bytes(word);
        if let zeros @ 1.. = word.wrapping_sub(LOW_BITS) & !word & LOW_BITS << 7 {
            return Some(index * 8 + zeros.trailing_zeros() as usize / 8);
        }
    }
    rest.iter().position(|&byte| byte == 0).map(|index| words.len() * 8 + index)
}

#[cold]
fn no_terminator(left: usize) -> Error {
    Error::invalid(format_args!("no NUL ends the text in the {left} bytes that are left"))
}

#[cold]
fn too_long(text: &[u8], room: usize) -> Error {
    Error::out_of_range(
        format_args!("a text of {} bytes", text.len()),
        format_args!("at most {room}"),
    )
}
