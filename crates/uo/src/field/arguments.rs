//! The arguments of clilocs, in the two packets whose writers disagree on them.

use gamewire_core::codec::form::{Form, ReadAs, WriteAs};
use gamewire_core::codec::{
    Charset, Extent, Field, Format, Generator, Nul, Sink, Source, TextFormat,
};
use gamewire_core::{Edition, Result, Text};

use super::form::{bytes_since, still_holds};
use super::{Utf16BeZ, Utf16LeZ};

/// A `u16` and, unless that is 0, little-endian UTF-16 up to a NUL.
///
/// The `u16` is written as the count of code units with the NUL. Some servers put other values there,
/// so it is kept but not checked.
pub type BuffArguments = Text<Announced>;

/// The layout of [`BuffArguments`].
#[derive(Debug)]
pub enum Announced {}

impl TextFormat for Announced {
    const OWN_LAYOUT: Option<&str> = Some("a u16 and, unless that is 0, UTF-16LE up to a NUL");
    const FORMAT: Format = Format::new(Extent::Units(16), Nul::Ends, Charset::Utf16Le);

    fn read(source: &mut impl Source) -> Result<BuffArguments> {
        let start = source.position();
        let count = source.read_uint(16)?;
        if count == 0 {
            return Ok(Text::default());
        }
        let text: Utf16LeZ = source.read()?;
        if count == usual_count(&text) as u64 && text.wire_form().is_none() {
            return Ok(text.cast());
        }
        Ok(text.cast().with_wire_form(bytes_since(source, start)?))
    }

    fn write(text: &BuffArguments, sink: &mut impl Sink) -> Result<()> {
        if let Some(bytes) = text.wire_form()
            && still_holds(bytes, text, sink.context(), |source| Self::read(source))
        {
            return sink.write_bytes(bytes);
        }
        sink.write_count(usual_count(text), 16)?;
        if text.is_empty() { Ok(()) } else { sink.write(&Utf16LeZ::from(text.as_str())) }
    }
}

fn usual_count(text: &str) -> usize {
    if text.is_empty() { 0 } else { text.encode_utf16().count() + 1 }
}

/// UTF-16 up to a NUL that is big-endian, unless its zero bytes suggest otherwise. Little-endian text
/// keeps its bytes.
#[derive(Clone, Copy)]
pub(crate) struct EitherOrder {
    /// Whether the packet's other texts are as a writer would make them.
    pub(crate) follows_usual_texts: bool,
}

impl Form<Utf16BeZ> for EitherOrder {
    fn generate(self, generator: &mut Generator<'_>) -> Utf16BeZ {
        Text::generate(generator)
    }
}

impl<S: Source> ReadAs<S, Utf16BeZ> for EitherOrder {
    fn read(self, source: &mut S) -> Result<Utf16BeZ> {
        let start = source.position();
        let text: Utf16BeZ = source.read()?;
        if text.is_ascii() {
            return Ok(text);
        }
        let payload = bytes_since(source, start)?;
        if !self.is_little_endian(&payload, source) {
            return Ok(text);
        }
        Ok(Utf16LeZ::from_payload(&payload, source.context()).cast().with_wire_form(payload))
    }
}

impl<S: Sink> WriteAs<S, Utf16BeZ> for EitherOrder {
    fn write(self, text: &Utf16BeZ, sink: &mut S) -> Result<()> {
        if let Some(payload) = text.wire_form()
            && still_holds(payload, &Utf16LeZ::from(text.as_str()), sink.context(), |it| it.read())
        {
            return sink.write_bytes(payload);
        }
        sink.write(text)
    }
}

impl EitherOrder {
    /// Latin letters have a zero byte, which comes second in little-endian text. But so it does in a
    /// few big-endian characters, such as U+4E00, which edition 1 has always read right. So that
    /// edition wants two or more units, all of this kind.
    fn is_little_endian(self, payload: &[u8], source: &mut impl Source) -> bool {
        let units = payload.as_chunks::<2>().0.iter().take_while(|&&unit| unit != [0, 0]);
        let zeros_at = |offset: usize| units.clone().filter(|unit| unit[offset] == 0).count();
        if source.context().edition() > Edition::V1 {
            return zeros_at(1) > zeros_at(0);
        }
        // The encoder decodes an unusual packet again to check it, and would refuse a stored record
        // of one that no edition reads as it did then.
        let is_usual = self.follows_usual_texts && source.remaining() == 0;
        is_usual
            && zeros_at(1) >= 2
            && (zeros_at(1) + 1) * 2 == payload.len()
            && payload.ends_with(&[0, 0])
    }
}
