//! Text in all its layouts.

mod charset;
mod code_page;
mod declare;
mod format;
mod multi_byte;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::Deref;

use compact_str::CompactString;

pub use self::charset::Charset;
pub use self::code_page::CodePage;
pub use self::format::{Extent, Format, Nul, TextFormat};
use crate::Result;
use crate::codec::{Decode, Encode, Field, Generator, Sink, Source};
use crate::inspect::detail::Detail;
use crate::inspect::{Inspect, Shape, View};
use crate::record::{Input, Value};

/// A text field in the layout `F`. It derefs to `str`, and is built with `"text".into()`.
///
/// Text that does not fit the layout is an error when it is encoded; [`lossy`](Self::lossy) makes it
/// fit. Decoded text remembers whatever else its field held, such as junk after the NUL or a lone
/// surrogate, and writes it back; comparison looks at the text alone.
pub struct Text<F> {
    text: CompactString,
    wire_form: Option<Box<[u8]>>,
    format: PhantomData<fn() -> F>,
}

impl<F> Text<F> {
    /// The text.
    #[inline]
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The field as it was read, if that is not what a writer makes of the text.
    #[inline]
    pub fn wire_form(&self) -> Option<&[u8]> {
        self.wire_form.as_deref()
    }

    /// The same text, which remembers an unusual form. This is for a [`TextFormat`] with its own
    /// reader, whose writer has to check that the form still agrees with the text.
    #[must_use]
    pub fn with_wire_form(self, wire_form: impl Into<Box<[u8]>>) -> Self {
        Self::from_parts(self.text, Some(wire_form.into()))
    }

    /// The same text, for a field with another layout.
    pub fn cast<G>(self) -> Text<G> {
        Text::from_parts(self.text, None)
    }

    #[inline(always)]
    fn from_parts(text: CompactString, wire_form: Option<Box<[u8]>>) -> Self {
        Self { text, wire_form, format: PhantomData }
    }
}

/// Lends `length` zero bytes, from the stack if they are few.
#[inline(always)]
fn with_buffer<T>(length: usize, work: impl FnOnce(&mut [u8]) -> T) -> T {
    let (mut small, mut large) = ([0; 128], Vec::new());
    work(small.get_mut(..length).unwrap_or_else(|| {
        large.resize(length, 0);
        &mut large
    }))
}

impl<F> Deref for Text<F> {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        &self.text
    }
}

impl<F> AsRef<str> for Text<F> {
    fn as_ref(&self) -> &str {
        self
    }
}

impl<F> From<&str> for Text<F> {
    #[inline]
    fn from(text: &str) -> Self {
        Self::from_parts(text.into(), None)
    }
}

impl<F> From<String> for Text<F> {
    #[inline]
    fn from(text: String) -> Self {
        Self::from_parts(text.into(), None)
    }
}

impl<F> From<Text<F>> for String {
    fn from(text: Text<F>) -> Self {
        text.text.into()
    }
}

impl<F> Default for Text<F> {
    #[inline]
    fn default() -> Self {
        Self::from_parts(CompactString::default(), None)
    }
}

impl<F> Clone for Text<F> {
    fn clone(&self) -> Self {
        Self::from_parts(self.text.clone(), self.wire_form.clone())
    }
}

impl<F, G> PartialEq<Text<G>> for Text<F> {
    fn eq(&self, other: &Text<G>) -> bool {
        self.text == other.text
    }
}

impl<F> Eq for Text<F> {}

impl<F> PartialEq<str> for Text<F> {
    fn eq(&self, other: &str) -> bool {
        self.text == other
    }
}

impl<F> PartialEq<&str> for Text<F> {
    fn eq(&self, other: &&str) -> bool {
        self.text == *other
    }
}

impl<F> Hash for Text<F> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.text.hash(state);
    }
}

impl<F> fmt::Display for Text<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.text, f)
    }
}

impl<F> fmt::Debug for Text<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.text, f)
    }
}

impl<F: 'static> Inspect for Text<F> {
    #[inline]
    fn view(&self) -> View<'_> {
        View::Text(self)
    }

    #[inline]
    fn raw(&self) -> Option<Value> {
        self.wire_form().map(Value::hex)
    }
}

impl<F: TextFormat> Field for Text<F> {
    const SHAPE: Shape = String::SHAPE;
    const DETAILS: &'static [Detail] = &[match F::OWN_LAYOUT {
        Some(words) => Detail::Form(words),
        None => Detail::Text(F::FORMAT),
    }];
    const LEAST_BITS: usize = F::FORMAT.least_bits();

    #[inline]
    fn initial() -> Self {
        Self::default()
    }

    fn generate(generator: &mut Generator<'_>) -> Self {
        let length = generator.byte_count(F::MOST_BYTES / F::FORMAT.charset.unit());
        let mut text = generator.letters(length);
        if generator.one_in(4) {
            text.push(match F::FORMAT.charset {
                // Every multi-byte page has this character.
                Charset::CodePage if !generator.context().code_page().is_single_byte() => '中',
                Charset::CodePage => {
                    generator.context().code_page().decode(generator.byte() | 0x80)
                }
                Charset::Latin1 => 'é',
                Charset::Utf8 | Charset::Utf16Le | Charset::Utf16Be => '🗡',
            });
        }
        Self::lossy(&text, generator.context())
    }

    // The raw bytes are kept unchecked, as the code page is not known here. The writer uses them
    // only if they still hold this text.
    fn from_input(input: &Input<'_>) -> Result<Self> {
        let wire_form = input.raw().and_then(Value::as_bytes).map(Vec::into_boxed_slice);
        Ok(Self::from_parts(input.text()?.into(), wire_form))
    }

    #[inline(always)]
    fn may_be_ambiguous(&self) -> bool {
        self.wire_form.is_some()
    }

    #[inline(always)]
    fn takes_the_rest(&self) -> bool {
        F::FORMAT.ends_with_the_message()
    }
}

impl<S: Source, F: TextFormat> Decode<S> for Text<F> {
    #[inline(always)]
    fn read(source: &mut S) -> Result<Self> {
        F::read(source)
    }
}

impl<S: Sink, F: TextFormat> Encode<S> for Text<F> {
    #[inline(always)]
    fn write(&self, sink: &mut S) -> Result<()> {
        F::write(self, sink)
    }
}

crate::impl_serde!([F: TextFormat] Text<F>);
crate::impl_binrw!([F: TextFormat] Text<F>);
