//! Dialog windows, and the client's own window.

use gamewire_core::message;

use crate::field::{
    Bool, ClientFlags, CountedStr, CountedUtf16Be, DeflatedLines, DeflatedStr, Graphic, PackedList,
    Serial, StrZ,
};
use crate::version;

/// Opens a dialog window.
#[message(big, trailing)]
#[doc(alias = "DisplayGumpFast")]
pub struct Gump {
    /// Matches the answer to the window.
    pub serial: Serial,
    /// The kind of window.
    pub type_id: u32,
    /// Pixels from the left of the screen.
    pub x: i32,
    /// Pixels from its top.
    pub y: i32,
    /// Commands in braces, such as `{ page 0 }{ text 20 30 1153 0 }`.
    #[wire(personal = Typed)]
    pub layout: CountedStr<16>,
    /// The texts that the layout refers to by position.
    #[wire(count = u16, personal = Typed)]
    pub lines: Vec<CountedUtf16Be>,
}

/// Opens a dialog window whose content is in zlib streams, from 5.0.0a on.
#[message(big, trailing)]
#[doc(alias = "DisplayGumpPacked")]
pub struct CompressedGump {
    /// Matches the answer to the window.
    pub serial: Serial,
    /// The kind of window.
    pub type_id: u32,
    /// Pixels from the left of the screen.
    pub x: i32,
    /// Pixels from its top.
    pub y: i32,
    /// Commands in braces, such as `{ page 0 }{ text 20 30 1153 0 }`.
    #[wire(personal = Typed)]
    pub layout: DeflatedStr,
    /// The texts that the layout refers to by position.
    #[wire(with = DeflatedLines, personal = Typed)]
    pub lines: PackedList<CountedUtf16Be>,
}

/// Answers a dialog window.
#[message(big, trailing)]
#[doc(alias = "DisplayGumpResponse")]
pub struct GumpResponse {
    /// That of the window.
    pub serial: Serial,
    /// The kind of window.
    pub type_id: u32,
    /// The button that was pressed, or 0 if the window was closed.
    pub button: u32,
    /// The boxes and radio buttons that are ticked.
    #[wire(tail, count = u32, default = Some(Vec::new()))]
    pub switches: Option<Vec<u32>>,
    /// The text fields.
    #[wire(tail, count = u32, default = Some(Vec::new()))]
    pub entries: Option<Vec<GumpEntry>>,
}

/// One text field of a [`GumpResponse`].
#[message(big)]
pub struct GumpEntry {
    /// The field's number in the layout.
    pub id: u16,
    /// What the player typed.
    #[wire(secret)]
    pub text: CountedUtf16Be,
}

/// Closes a dialog window.
#[message(big, trailing)]
pub struct CloseGump {
    /// The kind of window.
    pub type_id: u32,
    /// The button that the client is to answer with.
    pub button: u32,
}

/// Closes one of the client's own windows.
#[message(big, trailing)]
pub struct CloseWindow {
    /// 1 a paperdoll, 2 a status window, 8 a profile, 12 a container.
    pub window: u32,
    /// The object that it shows.
    pub serial: Serial,
}

/// Asks the player to pick from a row of items, or from a list of answers.
#[message(big, trailing)]
#[doc(alias = "DisplayItemListMenu")]
pub struct Menu {
    /// Matches the answer to the request.
    pub serial: Serial,
    /// Does the same.
    pub menu_id: u16,
    /// The heading.
    #[wire(personal = Typed)]
    pub question: CountedStr<8>,
    /// The choices.
    #[wire(count = u8)]
    pub entries: Vec<MenuEntry>,
}

/// One choice of a [`Menu`].
#[message(big)]
pub struct MenuEntry {
    /// Its picture, or 0 in a list of answers.
    pub graphic: Graphic,
    /// Its colour, or 0 for that of the art.
    pub hue: u16,
    /// Its label.
    #[wire(personal = Typed)]
    pub text: CountedStr<8>,
}

/// Answers a [`Menu`].
#[message(big, trailing)]
pub struct MenuResponse {
    /// That of the menu.
    pub serial: Serial,
    /// That of the menu.
    pub menu_id: u16,
    /// The choice, counted from 1, or 0 for cancelled.
    pub index: u16,
    /// Its art.
    pub graphic: Graphic,
    /// Its colour, or 0 for that of the art.
    pub hue: u16,
}

/// Opens a page in the player's browser.
#[message(big, trailing)]
#[doc(alias = "LaunchBrowser")]
pub struct OpenUrl {
    /// Its address.
    #[wire(personal = Address)]
    pub url: StrZ,
}

/// Shows a tip or a notice on a scroll.
#[message(big, trailing)]
pub struct ScrollMessage {
    /// 0 for a tip, else a notice.
    pub r#type: u8,
    /// The tip's number.
    pub tip: u32,
    /// What it says.
    #[wire(personal = Typed)]
    pub text: CountedStr<16>,
}

/// Shows or hides an arrow that points to a place.
#[message(big, trailing)]
#[doc(alias = "SetArrow")]
pub struct QuestArrow {
    /// Whether it shows.
    pub active: Bool,
    /// The tile from the west.
    pub x: u16,
    /// The tile from the north.
    pub y: u16,
    /// What it points at, from 7.0.9.0 on.
    #[br(if(context.since(version::HIGH_SEAS)))]
    #[wire(default = Some(Serial::NONE))]
    pub serial: Option<Serial>,
}

/// Says that the player clicked the [`QuestArrow`].
#[message(big, trailing)]
pub struct QuestArrowClick {
    /// Whether with the right button.
    pub right_click: Bool,
}

/// States the size of the game's window.
#[message(big, trailing)]
pub struct ScreenSize {
    /// In pixels.
    pub width: u32,
    /// In pixels from ClassicUO. The stock client sends something else.
    pub height: u32,
}

/// States the client's language.
#[message(big, trailing)]
pub struct Language {
    /// Three letters, such as `ENU`.
    pub language: StrZ,
}

/// States what the client can show.
#[message(big, trailing)]
pub struct ClientInfo {
    /// Not known.
    #[wire(default = 0x0a)]
    pub unknown_1: u8,
    /// The facets that it has.
    pub flags: ClientFlags,
}
