//! Chat in channels, apart from speech in the world.

use gamewire_core::{Bytes, message};

use crate::field::{ChatCommand, ChatMessageType, Str, Utf8Z, Utf16Be, Utf16BeZ};

/// Opens the chat.
#[message(big, trailing)]
pub struct OpenChat {
    /// Not known.
    pub unknown_1: u8,
    /// The name to chat under, or nothing.
    #[wire(personal = Name)]
    pub name: Utf16Be<31>,
}

/// Says something in the chat, or changes a channel.
#[message(big)]
#[expect(missing_docs, reason = "the names say it")]
pub struct ChatAction {
    /// Three letters, such as `ENU`.
    pub language: Str<4>,
    pub action: ChatCommand,
    /// What is said, or who is meant. It is `"name" password` to join a channel, and
    /// `name{password}` to create one.
    #[wire(secret)]
    pub text: Utf16BeZ,
    /// Whatever follows. ClassicUO ends a channel's name with a NUL by mistake, so its password is
    /// here.
    #[wire(secret, omit_blank)]
    pub trailing: Bytes,
}

/// Shows speech or a notice in the chat, or changes its lists.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct ChatMessage {
    pub r#type: ChatMessageType,
    /// Three letters, such as `ENU`, or nothing.
    pub language: Str<4>,
    /// The speaker, the member or the channel, or a notice's first argument. The name of a speaker
    /// or of a new member comes after one character that marks it.
    #[wire(tail, personal = Typed)]
    pub first: Option<Utf16BeZ>,
    /// What is said, or a notice's second argument. For a new channel it is `1` if that has a
    /// password.
    #[wire(tail, personal = Typed)]
    pub second: Option<Utf16BeZ>,
}

/// Carries the global chat, as XML. Only Sphere has code for it, and that is unfinished.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct GlobalChat {
    /// The kind of element.
    pub stanza: u8,
    #[wire(personal = Typed)]
    pub xml: Utf8Z,
}
