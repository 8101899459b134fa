//! The layouts of text. All of it is in the [code page](crate::CodePage) of the context.

use gamewire_core::Text;

pub use super::huffman::Huffman;

/// Text in RakNet's fixed Huffman code.
#[doc(alias = "StringCompressor")]
pub type CompressedText = Text<Huffman>;

gamewire_core::text_formats! {
    /// Text after a count of 8 bits.
    pub type Text8 as Counted8 = (Extent::Bytes(8), Nul::None, Charset::CodePage);

    /// Text after a count of 16 bits.
    pub type Text16 as Counted16 = (Extent::Bytes(16), Nul::None, Charset::CodePage);

    /// Text after a count of 32 bits.
    pub type Text32 as Counted32 = (Extent::Bytes(32), Nul::None, Charset::CodePage);

    /// Text in 32 bytes, which ends at the first NUL.
    pub type FixedText as Fixed32 = (Extent::Fixed(32), Nul::Ends, Charset::CodePage);

    /// Text and a NUL, which end the message.
    pub type FinalText as Final = (Extent::End, Nul::Last, Charset::CodePage);

    /// Text and a NUL, after a count of 8 bits.
    pub type ChallengeText as Challenge = (Extent::Bytes(8), Nul::Last, Charset::CodePage);

    /// Text after a count of 8 bits. A NUL at its end is not part of it.
    pub type AnswerText as Answer = (Extent::Bytes(8), Nul::MaybeLast, Charset::CodePage);
}
