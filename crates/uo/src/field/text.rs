//! The layouts of text. 8-bit text is in the context's code page, Windows-1252 unless it is changed.

use std::marker::PhantomData;

use gamewire_core::codec::form::{Form, ReadAs, WriteAs};
use gamewire_core::codec::{
    Charset, Extent, Field, Format, Generator, Nul, Sink, Source, TextFormat,
};
use gamewire_core::{Result, Text};

/// 8-bit text in a field of `N` bytes.
pub type Str<const N: usize> = Text<Padded<N>>;

/// 8-bit text up to a NUL.
pub type StrZ = Text<Terminated>;

/// 8-bit text after a count of `BITS` bits.
pub type CountedStr<const BITS: u32> = Text<Counted<BITS>>;

/// 8-bit text and a NUL, after a count of `BITS` bits.
pub type CountedStrZ<const BITS: u32> = Text<CountedTerminated<BITS>>;

/// Big-endian UTF-16 up to a NUL.
pub type Utf16BeZ = Text<Utf16BeTerminated>;

/// Little-endian UTF-16 up to a NUL.
pub type Utf16LeZ = Text<Utf16LeTerminated>;

/// Big-endian UTF-16 after a count of its code units.
pub type CountedUtf16Be = Text<Utf16BeCounted>;

/// Little-endian UTF-16 after a count of its bytes.
pub type CountedUtf16Le = Text<Utf16LeCounted>;

/// The layout of a [`Str`].
#[derive(Debug)]
pub enum Padded<const N: usize> {}

impl<const N: usize> TextFormat for Padded<N> {
    const FORMAT: Format = Format::new(Extent::Fixed(N), Nul::Ends, Charset::CodePage);
}

/// The layout of a [`StrZ`].
#[derive(Debug)]
pub enum Terminated {}

impl TextFormat for Terminated {
    const FORMAT: Format = Format::new(Extent::NulOrEnd, Nul::Ends, Charset::CodePage);
}

/// The layout of a [`CountedStr`].
#[derive(Debug)]
pub enum Counted<const BITS: u32> {}

impl<const BITS: u32> TextFormat for Counted<BITS> {
    const FORMAT: Format = Format::new(Extent::Bytes(BITS), Nul::MayEnd, Charset::CodePage);
}

/// The layout of a [`CountedStrZ`].
#[derive(Debug)]
pub enum CountedTerminated<const BITS: u32> {}

impl<const BITS: u32> TextFormat for CountedTerminated<BITS> {
    const FORMAT: Format = Format::new(Extent::Bytes(BITS), Nul::Ends, Charset::CodePage);
}

/// The layout of a [`Utf16BeZ`].
#[derive(Debug)]
pub enum Utf16BeTerminated {}

impl TextFormat for Utf16BeTerminated {
    const FORMAT: Format = Format::new(Extent::NulOrEnd, Nul::Ends, Charset::Utf16Be);
}

/// The layout of a [`Utf16LeZ`].
#[derive(Debug)]
pub enum Utf16LeTerminated {}

impl TextFormat for Utf16LeTerminated {
    const FORMAT: Format = Format::new(Extent::NulOrEnd, Nul::Ends, Charset::Utf16Le);
}

/// The layout of a [`CountedUtf16Be`].
#[derive(Debug)]
pub enum Utf16BeCounted {}

impl TextFormat for Utf16BeCounted {
    const FORMAT: Format = Format::new(Extent::Units(16), Nul::None, Charset::Utf16Be);
}

/// The layout of a [`CountedUtf16Le`].
#[derive(Debug)]
pub enum Utf16LeCounted {}

impl TextFormat for Utf16LeCounted {
    const FORMAT: Format = Format::new(Extent::Bytes(16), Nul::None, Charset::Utf16Le);
}

/// Little-endian UTF-16 that the packet's end closes, as a rule.
#[derive(Debug)]
pub(crate) enum Utf16LeOpen {}

impl TextFormat for Utf16LeOpen {
    const FORMAT: Format = Format::new(Extent::NulOrEnd, Nul::MayEnd, Charset::Utf16Le);
}

/// UTF-8 up to a NUL.
#[derive(Debug)]
pub(crate) enum Utf8Terminated {}

impl TextFormat for Utf8Terminated {
    const FORMAT: Format = Format::new(Extent::NulOrEnd, Nul::Ends, Charset::Utf8);
}

/// Text that has the layout `G` in place of its own under a condition.
pub(crate) struct Recast<G>(bool, PhantomData<G>);

impl<G> Recast<G> {
    #[inline(always)]
    pub(crate) fn when(condition: bool) -> Self {
        Self(condition, PhantomData)
    }
}

impl<G> Clone for Recast<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G> Copy for Recast<G> {}

/// The same text in another layout, with the form that it was read in.
fn recast<F, G>(text: &Text<F>) -> Text<G> {
    let plain = Text::from(text.as_str());
    match text.wire_form() {
        Some(wire_form) => plain.with_wire_form(wire_form),
        None => plain,
    }
}

impl<F: TextFormat, G: TextFormat> Form<Text<F>> for Recast<G> {
    fn generate(self, generator: &mut Generator<'_>) -> Text<F> {
        if self.0 { Text::<G>::generate(generator).cast() } else { Text::generate(generator) }
    }
}

impl<S: Source, F: TextFormat, G: TextFormat> ReadAs<S, Text<F>> for Recast<G> {
    #[inline]
    fn read(self, source: &mut S) -> Result<Text<F>> {
        if self.0 { Ok(recast(&G::read(source)?)) } else { F::read(source) }
    }
}

impl<S: Sink, F: TextFormat, G: TextFormat> WriteAs<S, Text<F>> for Recast<G> {
    #[inline]
    fn write(self, text: &Text<F>, sink: &mut S) -> Result<()> {
        if self.0 { G::write(&recast(text), sink) } else { F::write(text, sink) }
    }
}
