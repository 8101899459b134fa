//! Speech, system messages and prompts.

use gamewire_core::message;

use crate::field::{
    AffixFlags, EitherOrder, Graphic, PackedList, Recast, Serial, SpeechType, Str, StrZ,
    TwelveBits, Utf8Terminated, Utf16BeZ, Utf16LeOpen, Utf16LeZ,
};

/// Says something, in 8-bit text.
#[message(big, trailing)]
#[doc(alias = "AsciiSpeech")]
pub struct AsciiSpeechRequest {
    /// How it is said.
    pub r#type: SpeechType,
    /// Its colour, or 0 for that of the art.
    pub hue: u16,
    /// One of the client's typefaces.
    pub font: u16,
    /// What is said.
    #[wire(personal = Typed)]
    pub text: StrZ,
}

/// Says something.
#[message(big, trailing)]
#[doc(alias = "UnicodeSpeech")]
pub struct SpeechRequest {
    /// How it is said, and whether there are keywords.
    pub r#type: SpeechType,
    /// Its colour, or 0 for that of the art.
    pub hue: u16,
    /// One of the client's typefaces.
    pub font: u16,
    /// Three letters, such as `ENU`.
    pub language: Str<4>,
    /// The phrases of the client's own list that it found in the text, such as "bank".
    #[br(if(r#type.has_keywords()))]
    #[wire(means = "type & 0xc0")]
    #[wire(with = TwelveBits, personal = Typed)]
    pub keywords: Option<PackedList<u16>>,
    /// What is said. It travels as UTF-8 after keywords.
    #[wire(with = Recast::<Utf8Terminated>::when(r#type.has_keywords()), personal = Typed)]
    pub text: Utf16BeZ,
}

/// Who says a message, and how it looks.
#[message(big)]
pub struct Speaker {
    /// The object that it appears over, or none for the system.
    pub serial: Serial,
    /// That object's art.
    pub graphic: Graphic,
    /// How it is said.
    pub r#type: SpeechType,
    /// Its colour, or 0 for that of the art.
    pub hue: u16,
    /// One of the client's typefaces.
    pub font: u16,
}

/// Shows speech or a system message, in 8-bit text.
#[message(big, trailing)]
pub struct AsciiMessage {
    /// Who says it, and how it looks.
    #[wire(flatten)]
    pub speaker: Speaker,
    /// The speaker's name in the journal.
    #[wire(personal = Name)]
    pub name: Str<30>,
    /// What is said.
    #[wire(personal = Typed)]
    pub text: StrZ,
}

/// Shows speech or a system message.
#[message(big, trailing)]
pub struct UnicodeMessage {
    /// Who says it, and how it looks.
    #[wire(flatten)]
    pub speaker: Speaker,
    /// Three letters, such as `ENU`.
    pub language: Str<4>,
    /// The speaker's name in the journal.
    #[wire(personal = Name)]
    pub name: Str<30>,
    /// What is said.
    #[wire(personal = Typed)]
    pub text: Utf16BeZ,
}

/// Shows one of the client's own texts.
#[message(big, trailing)]
#[doc(alias = "MessageLocalized")]
pub struct ClilocMessage {
    /// Who says it, and how it looks.
    #[wire(flatten)]
    pub speaker: Speaker,
    /// The number of a text in the client's files.
    pub cliloc: u32,
    /// The speaker's name in the journal.
    #[wire(personal = Name)]
    pub name: Str<30>,
    /// What fills the gaps in that text, between tabs. `#123` stands for another cliloc.
    #[wire(personal = Typed)]
    pub arguments: Utf16LeZ,
}

/// Shows one of the client's own texts, with more text joined to it.
#[message(big, trailing)]
#[doc(alias = "MessageLocalizedAffix")]
pub struct ClilocAffixMessage {
    /// Who says it, and how it looks.
    #[wire(flatten)]
    pub speaker: Speaker,
    /// The number of a text in the client's files.
    pub cliloc: u32,
    /// Where the affix and the message go.
    pub affix_flags: AffixFlags,
    /// The speaker's name in the journal.
    #[wire(personal = Name)]
    pub name: Str<30>,
    /// The text to join.
    #[wire(personal = Typed)]
    pub affix: StrZ,
    /// What fills the gaps in that text, between tabs. `#123` stands for another cliloc.
    ///
    /// Sphere sends it little-endian, and so does ServUO to the Enhanced client. The order is guessed
    /// from where its zero bytes are, and kept.
    #[wire(with = EitherOrder {
        follows_usual_texts: name.wire_form().or(affix.wire_form()).is_none(),
    })]
    #[wire(personal = Typed)]
    pub arguments: Utf16BeZ,
}

/// Asks the player for a line of 8-bit text, or answers.
#[message(big, trailing)]
#[doc(alias = "AsciiPromptResponse")]
pub struct AsciiPrompt {
    /// Matches the answer to the request.
    pub serial: Serial,
    /// Does the same.
    pub prompt_id: u32,
    /// In an answer, 1, or 0 for cancelled.
    pub r#type: u32,
    /// The answer.
    #[wire(secret)]
    pub text: StrZ,
}

/// Asks the player for a line of text, or answers.
#[message(big, trailing)]
pub struct UnicodePrompt {
    /// Matches the answer to the request.
    pub serial: Serial,
    /// Does the same.
    pub prompt_id: u32,
    /// In an answer, 1, or 0 for cancelled.
    pub r#type: u32,
    /// Three letters, such as `ENU`.
    pub language: Str<4>,
    /// The answer. Clients put no NUL after it.
    #[wire(secret, with = Recast::<Utf16LeOpen>::when(context.is_to_server()))]
    pub text: Utf16LeZ,
}
