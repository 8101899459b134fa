use gamewire_core::codec::{Charset, Extent, Format, Nul, Sink, Source, TextFormat};
use gamewire_core::inspect::View;
use gamewire_core::{Context, Result, Text};

/// UTF-16 text after a count of its code units.
#[doc(alias = "wstr")]
pub type WideText = Text<Wide>;

/// The layout of a [`WideText`]: a flag, a count of 7 bits or, with the flag, 15, and the units.
#[derive(Debug)]
pub enum Wide {}

gamewire_core::text_formats! {
    /// UTF-16 text and a NUL, after a `u16` count of their code units.
    #[doc(alias = "zwstr")]
    pub type TerminatedText as Terminated = (Extent::Units(16), Nul::Last, Charset::Utf16Le);
}

const SHORT_BITS: u32 = 7;
const LONG_BITS: u32 = 15;

fn needs_long_count(payload: &[u8]) -> bool {
    payload.len() / 2 >= 1 << SHORT_BITS
}

/// The flag and the payload of the form that `text` was read in, if that still holds the text.
fn kept_form<'a>(text: &'a WideText, context: &Context) -> Option<(bool, &'a [u8])> {
    let (&flag, payload) = text.wire_form()?.split_first()?;
    let agrees =
        payload.len().is_multiple_of(2) && WideText::from_payload(payload, context) == *text;
    agrees.then_some((flag != 0, payload))
}

impl TextFormat for Wide {
    const FORMAT: Format = Format::new(Extent::Units(SHORT_BITS), Nul::None, Charset::Utf16Le);
    const MOST_BYTES: usize = ((1 << LONG_BITS) - 1) * 2;

    fn read(source: &mut impl Source) -> Result<WideText> {
        let is_long = source.read_uint(1)? == 1;
        let units = source.read_uint(if is_long { LONG_BITS } else { SHORT_BITS })?;
        source.mark_prefix("length", View::Unsigned(units));
        let payload = source.read_vec(units * 2)?;
        let text = WideText::from_payload(&payload, source.context());
        if is_long == needs_long_count(&payload) && text.wire_form().is_none() {
            return Ok(text);
        }
        Ok(text.with_wire_form([&[is_long.into()], payload.as_slice()].concat()))
    }

    fn write(text: &WideText, sink: &mut impl Sink) -> Result<()> {
        let usual = Charset::Utf16Le.encode(text, sink.context())?;
        let (is_long, payload) = kept_form(text, sink.context()).unwrap_or((false, &usual));
        let is_long = is_long || needs_long_count(payload);
        sink.write_uint(is_long.into(), 1)?;
        sink.write_count(payload.len() / 2, if is_long { LONG_BITS } else { SHORT_BITS })?;
        sink.write_bytes(payload)
    }
}
