//! The layouts of text. 8-bit text is in the context's code page, Windows-1252 unless it is changed.
//!
//! Older programs put Windows-1252 in the fields that are UTF-8 today. Such bytes read as U+FFFD, and
//! are written back as they were.

use std::marker::PhantomData;

use gamewire_core::codec::form::{Form, ReadAs, WriteAs};
use gamewire_core::codec::{
    Charset, Extent, Field, Format, Generator, Nul, Sink, Source, TextFormat,
};
use gamewire_core::{Result, Text};

gamewire_core::text_formats! {
    /// 8-bit text in a field of `N` bytes.
    pub type Str<const N: usize> as Padded = (Extent::Fixed(N), Nul::Ends, Charset::CodePage);

    /// 8-bit text up to a NUL.
    pub type StrZ as Terminated = (Extent::NulOrEnd, Nul::Ends, Charset::CodePage);

    /// 8-bit text after a count of `BITS` bits.
    pub type CountedStr<const BITS: u32> as Counted =
        (Extent::Bytes(BITS), Nul::MayEnd, Charset::CodePage);

    /// 8-bit text and a NUL, after a count of `BITS` bits.
    pub type CountedStrZ<const BITS: u32> as CountedTerminated =
        (Extent::Bytes(BITS), Nul::Ends, Charset::CodePage);

    /// Big-endian UTF-16 up to a NUL.
    pub type Utf16BeZ as Utf16BeTerminated = (Extent::NulOrEnd, Nul::Ends, Charset::Utf16Be);

    /// Little-endian UTF-16 up to a NUL.
    pub type Utf16LeZ as Utf16LeTerminated = (Extent::NulOrEnd, Nul::Ends, Charset::Utf16Le);

    /// Big-endian UTF-16 after a count of its code units.
    pub type CountedUtf16Be as Utf16BeCounted = (Extent::Units(16), Nul::None, Charset::Utf16Be);

    /// Little-endian UTF-16 after a count of its bytes.
    pub type CountedUtf16Le as Utf16LeCounted = (Extent::Bytes(16), Nul::None, Charset::Utf16Le);

    /// 8-bit text in all that is left of the packet.
    pub type StrRest as Remaining = (Extent::End, Nul::Ends, Charset::CodePage);

    /// UTF-8 in a field of `N` bytes.
    pub type Utf8<const N: usize> as Utf8Padded = (Extent::Fixed(N), Nul::Ends, Charset::Utf8);

    /// UTF-8 up to a NUL.
    pub type Utf8Z as Utf8Terminated = (Extent::NulOrEnd, Nul::Ends, Charset::Utf8);

    /// UTF-8 and a NUL, after a count of `BITS` bits.
    pub type CountedUtf8Z<const BITS: u32> as Utf8Counted =
        (Extent::Bytes(BITS), Nul::Ends, Charset::Utf8);

    /// UTF-8 in all that is left of the packet.
    pub type Utf8Rest as Utf8Remaining = (Extent::End, Nul::Ends, Charset::Utf8);

    /// Big-endian UTF-16 in a field of `N` code units.
    pub type Utf16Be<const N: usize> as Utf16BePadded =
        (Extent::Fixed(2 * N), Nul::Ends, Charset::Utf16Be);

    /// Little-endian UTF-16 in a field of `N` code units.
    pub type Utf16Le<const N: usize> as Utf16LePadded =
        (Extent::Fixed(2 * N), Nul::Ends, Charset::Utf16Le);
}

/// Little-endian UTF-16 that the packet's end closes, as a rule.
#[derive(Debug)]
pub(crate) enum Utf16LeOpen {}

impl TextFormat for Utf16LeOpen {
    const FORMAT: Format = Format::new(Extent::NulOrEnd, Nul::MayEnd, Charset::Utf16Le);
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
