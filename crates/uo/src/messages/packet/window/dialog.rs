//! Small dialogs whose look is built into the client.

use gamewire_core::message;

use crate::field::{Bool, CountedStrZ, EntryStyle, Graphic, Serial, Str, Utf16BeZ};

/// Asks the player for a text or a number.
#[message(big, trailing)]
#[doc(alias = "StringQuery")]
#[expect(missing_docs, reason = "the names say it")]
pub struct TextEntry {
    /// Comes back in the answer.
    pub serial: Serial,
    /// Comes back too.
    pub parent: u8,
    /// Comes back too.
    pub button: u8,
    /// The heading.
    #[wire(personal = Typed)]
    pub text: CountedStrZ<16>,
    pub can_cancel: Bool,
    pub style: EntryStyle,
    /// The longest text, or the largest number.
    pub maximum: u32,
    /// What stands above the field.
    #[wire(personal = Typed)]
    pub caption: CountedStrZ<16>,
}

/// Answers a [`TextEntry`].
#[message(big, trailing)]
pub struct TextEntryResponse {
    /// That of the request.
    pub serial: Serial,
    /// That of the request.
    pub parent: u8,
    /// That of the request.
    pub button: u8,
    /// False if the player has cancelled.
    pub accepted: Bool,
    /// What the player typed.
    #[wire(secret)]
    pub text: CountedStrZ<16>,
}

/// Shows a sign with two texts.
#[message(big, trailing)]
#[doc(alias = "DisplaySignGump")]
#[expect(missing_docs, reason = "the names say it")]
pub struct SignGump {
    /// The sign.
    pub serial: Serial,
    /// The window's art.
    pub gump: Graphic,
    #[wire(personal = Typed)]
    pub title: CountedStrZ<16>,
    #[wire(personal = Typed)]
    pub text: CountedStrZ<16>,
}

/// Asks for another tip, which comes as a [`ScrollMessage`](crate::packet::ScrollMessage).
#[message(big, trailing)]
pub struct TipRequest {
    /// The one that is shown.
    pub tip: u16,
    /// Whether the one after it is wanted, or the one before.
    pub next: Bool,
}

/// Asks for [`ObjectHelp`].
#[message(big, trailing)]
pub struct ObjectHelpRequest {
    /// The object.
    pub serial: Serial,
    /// Not known.
    pub unknown_1: u8,
    /// Three letters, such as `ENU`.
    pub language: Str<3>,
}

/// Explains an object.
#[message(big, trailing)]
#[doc(alias = "ObjectHelpResponse")]
#[expect(missing_docs, reason = "the names say it")]
pub struct ObjectHelp {
    /// The object.
    pub serial: Serial,
    #[wire(personal = Typed)]
    pub text: Utf16BeZ,
}

/// Points the player to a topic of the client's own help.
#[message(big, trailing)]
#[doc(alias = "DisplayHelpTopic")]
#[expect(missing_docs, reason = "the names say it")]
pub struct HelpTopic {
    /// Not known.
    #[wire(default = 1)]
    pub unknown_1: u8,
    pub topic: u32,
    /// Whether to show it at once.
    pub open: Bool,
}

/// Asks for the window of the shard's store.
#[message(big, trailing)]
pub struct OpenStore {}

/// Asks for the guild's window.
#[message(big, trailing)]
pub struct GuildMenuRequest {
    /// The player's character.
    pub serial: Serial,
    /// Ends the command. No server reads it.
    #[brw(magic = 0x0028_u16)]
    #[wire(tail, default = Some(0x0a))]
    pub end: Option<u8>,
}

/// Asks for the window of the quests.
#[message(big, trailing)]
pub struct QuestMenuRequest {
    /// The player's character.
    pub serial: Serial,
    /// Ends the command. No server reads it.
    #[brw(magic = 0x0032_u16)]
    #[wire(tail, default = Some(0x0a))]
    pub end: Option<u8>,
}
