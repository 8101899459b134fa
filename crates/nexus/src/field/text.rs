use gamewire_core::codec::{Charset, Extent, Format, Nul, Sink, Source, TextFormat};
use gamewire_core::inspect::View;
use gamewire_core::{Context, Result, Text};

/// UTF-16 text after a count of its code units.
#[doc(alias = "wstr")]
pub type WideText = Text<Wide>;

/// The layout of a [`WideText`]: a flag, a count of 7 bits or, with the flag, 15, and the units.
#[derive(Debug)]
pub enum Wide {}

/// Text of single bytes, which is ASCII as far as is known. It is counted as a [`WideText`] is.
#[doc(alias = "str")]
pub type NarrowText = Text<Narrow>;

/// The layout of a [`NarrowText`].
#[derive(Debug)]
pub enum Narrow {}

gamewire_core::text_formats! {
    /// UTF-16 text and a NUL, after a `u16` count of their code units.
    #[doc(alias = "zwstr")]
    pub type TerminatedText as Terminated = (Extent::Units(16), Nul::Last, Charset::Utf16Le);
}

const SHORT_BITS: u32 = 7;
const LONG_BITS: u32 = 15;
const MOST_UNITS: usize = (1 << LONG_BITS) - 1;

impl TextFormat for Wide {
    const OWN_LAYOUT: Option<&str> =
        Some("UTF-16LE, after a bit that picks a count of 7 or of 15 bits");
    const FORMAT: Format = Format::new(Extent::Units(SHORT_BITS), Nul::None, Charset::Utf16Le);
    const MOST_BYTES: usize = MOST_UNITS * 2;

    fn read(source: &mut impl Source) -> Result<WideText> {
        read_counted(source, 2)
    }

    fn write(text: &WideText, sink: &mut impl Sink) -> Result<()> {
        write_counted(text, Charset::Utf16Le, 2, sink)
    }
}

impl TextFormat for Narrow {
    const OWN_LAYOUT: Option<&str> =
        Some("Latin-1, after a bit that picks a count of 7 or of 15 bits");
    const FORMAT: Format = Format::new(Extent::Units(SHORT_BITS), Nul::None, Charset::Latin1);
    const MOST_BYTES: usize = MOST_UNITS;

    fn read(source: &mut impl Source) -> Result<NarrowText> {
        read_counted(source, 1)
    }

    fn write(text: &NarrowText, sink: &mut impl Sink) -> Result<()> {
        write_counted(text, Charset::Latin1, 1, sink)
    }
}

fn needs_long_count(units: usize) -> bool {
    units >= 1 << SHORT_BITS
}

/// An unusual text keeps its flag and its payload as its wire form.
fn read_counted<F: TextFormat>(source: &mut impl Source, unit_bytes: usize) -> Result<Text<F>> {
    let is_long = source.read_uint(1)? == 1;
    let units = source.read_uint(if is_long { LONG_BITS } else { SHORT_BITS })?;
    source.mark_prefix("length", View::Unsigned(units));
    let payload = source.read_vec(units * unit_bytes as u64)?;
    let text = Text::from_payload(&payload, source.context());
    if is_long == needs_long_count(units as usize) && text.wire_form().is_none() {
        return Ok(text);
    }
    Ok(text.with_wire_form([&[is_long.into()], payload.as_slice()].concat()))
}

fn write_counted<F: TextFormat>(
    text: &Text<F>,
    charset: Charset,
    unit_bytes: usize,
    sink: &mut impl Sink,
) -> Result<()> {
    let usual = charset.encode(text, sink.context())?;
    let (is_long, payload) = kept_form(text, unit_bytes, sink.context()).unwrap_or((false, &usual));
    let units = payload.len() / unit_bytes;
    let is_long = is_long || needs_long_count(units);
    sink.write_uint(is_long.into(), 1)?;
    sink.write_count(units, if is_long { LONG_BITS } else { SHORT_BITS })?;
    sink.write_bytes(payload)
}

/// The flag and the payload of the form that `text` was read in, if that still holds the text.
fn kept_form<'a, F: TextFormat>(
    text: &'a Text<F>,
    unit_bytes: usize,
    context: &Context,
) -> Option<(bool, &'a [u8])> {
    let (&flag, payload) = text.wire_form()?.split_first()?;
    let agrees = payload.len().is_multiple_of(unit_bytes)
        && Text::<F>::from_payload(payload, context) == *text;
    agrees.then_some((flag != 0, payload))
}
