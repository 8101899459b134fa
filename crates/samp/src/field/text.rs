//! The layouts of text. All of it is in the [code page](crate::code_page) of the context.

use gamewire_core::Text;
use gamewire_core::codec::{Charset, Extent, Format, Nul, TextFormat};

pub use super::huffman::Huffman;

/// Text in RakNet's fixed Huffman code.
#[doc(alias = "StringCompressor")]
pub type CompressedText = Text<Huffman>;

/// Text after a count of 8 bits.
pub type Text8 = Text<Counted8>;

/// The layout of [`Text8`].
#[derive(Debug)]
pub enum Counted8 {}

impl TextFormat for Counted8 {
    const FORMAT: Format = Format::new(Extent::Bytes(8), Nul::None, Charset::CodePage);
}

/// Text after a count of 16 bits.
pub type Text16 = Text<Counted16>;

/// The layout of [`Text16`].
#[derive(Debug)]
pub enum Counted16 {}

impl TextFormat for Counted16 {
    const FORMAT: Format = Format::new(Extent::Bytes(16), Nul::None, Charset::CodePage);
}

/// Text after a count of 32 bits.
pub type Text32 = Text<Counted32>;

/// The layout of [`Text32`].
#[derive(Debug)]
pub enum Counted32 {}

impl TextFormat for Counted32 {
    const FORMAT: Format = Format::new(Extent::Bytes(32), Nul::None, Charset::CodePage);
}

/// Text in 32 bytes, which ends at the first NUL.
pub type FixedText = Text<Fixed32>;

/// The layout of [`FixedText`].
#[derive(Debug)]
pub enum Fixed32 {}

impl TextFormat for Fixed32 {
    const FORMAT: Format = Format::new(Extent::Fixed(32), Nul::Ends, Charset::CodePage);
}

/// Text and a NUL, which end the message.
pub type FinalText = Text<Final>;

/// The layout of [`FinalText`].
#[derive(Debug)]
pub enum Final {}

impl TextFormat for Final {
    const FORMAT: Format = Format::new(Extent::End, Nul::Last, Charset::CodePage);
}

/// Text and a NUL, after a count of 8 bits.
pub type ChallengeText = Text<Challenge>;

/// The layout of [`ChallengeText`].
#[derive(Debug)]
pub enum Challenge {}

impl TextFormat for Challenge {
    const FORMAT: Format = Format::new(Extent::Bytes(8), Nul::Last, Charset::CodePage);
}

/// Text after a count of 8 bits. A NUL at its end is not part of it.
pub type AnswerText = Text<Answer>;

/// The layout of [`AnswerText`].
#[derive(Debug)]
pub enum Answer {}

impl TextFormat for Answer {
    const FORMAT: Format = Format::new(Extent::Bytes(8), Nul::MaybeLast, Charset::CodePage);
}
