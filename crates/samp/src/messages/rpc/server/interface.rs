//! Text, dialogs and menus.

use gamewire_core::{Vec2, Vec3, message};

use crate::field::{
    Abgr, CompressedText, DialogStyle, FixedText, NO_ID, Rgba, Text8, Text16, Text32,
    TextdrawFlags, Weapon,
};

/// A line that a player says.
#[message(Msb0, trailing)]
#[doc(alias = "SendPlayerMessageToPlayer")]
pub struct Chat {
    /// Who says it.
    pub player_id: u16,
    /// What they say.
    #[wire(personal = Typed)]
    pub text: Text8,
}

/// A line from the server in the chat box.
#[message(Msb0, trailing)]
#[doc(alias = "SendClientMessage")]
pub struct ClientMessage {
    /// The colour that it starts in.
    pub colour: Rgba,
    /// The line, in which `{RRGGBB}` changes the colour.
    #[wire(personal = Typed)]
    pub text: Text32,
}

/// Shows text over a player's head.
#[message(Msb0, trailing)]
#[doc(alias = "SetPlayerChatBubble")]
pub struct ChatBubble {
    /// The player.
    pub player_id: u16,
    /// The colour of the letters.
    pub colour: Rgba,
    /// How far away it is drawn, in metres.
    pub draw_distance: f32,
    /// How long it lasts, in milliseconds.
    pub duration: u32,
    /// What it reads.
    #[wire(personal = Typed)]
    pub text: Text8,
}

/// Adds a line to the list of kills.
#[message(Msb0, trailing)]
#[doc(alias = "SendDeathMessage")]
pub struct DeathMessage {
    /// Who did it, or 65535.
    #[wire(default = NO_ID)]
    pub killer_id: u16,
    /// Who died.
    pub player_id: u16,
    /// The weapon, or another cause.
    #[wire(bits = 8)]
    pub reason: Weapon,
}

/// Shows large letters on the screen.
#[message(Msb0, trailing)]
#[doc(alias = "GameTextForPlayer")]
pub struct GameText {
    /// The game's number for the font and the place.
    pub style: u32,
    /// How long it lasts, in milliseconds.
    pub duration: u32,
    /// What it reads, with markup such as `~r~`.
    #[wire(personal = Typed)]
    pub text: Text32,
}

/// Opens a dialog.
#[message(Msb0, trailing)]
#[doc(alias = "ShowPlayerDialog")]
pub struct ShowDialog {
    /// What the answer will repeat. A negative id closes the open dialog.
    pub dialog_id: i16,
    /// What it offers.
    pub style: DialogStyle,
    /// Its caption.
    #[wire(personal = Typed)]
    pub title: Text8,
    /// The label of the left button.
    #[wire(personal = Typed)]
    pub button_1: Text8,
    /// The label of the right button, which is left out if this is empty.
    #[wire(personal = Typed)]
    pub button_2: Text8,
    /// Its message, or its rows with a line break between them.
    #[wire(personal = Typed)]
    pub text: CompressedText,
}

/// Floats text in the world.
#[message(Msb0, trailing)]
#[doc(alias = "Create3DTextLabel")]
pub struct CreateTextLabel {
    /// The server's number for the text. Those of one player start at 1024.
    pub label_id: u16,
    /// The colour of the letters.
    pub colour: Rgba,
    /// Where it floats, or its offset from what it rides on.
    pub position: Vec3,
    /// How far away it is drawn, in metres.
    pub draw_distance: f32,
    /// 1 if walls hide it.
    pub test_line_of_sight: u8,
    /// The player that it rides on, or 65535.
    #[wire(default = NO_ID)]
    pub player_id: u16,
    /// The vehicle that it rides on, or 65535.
    #[wire(default = NO_ID)]
    pub vehicle_id: u16,
    /// What it reads.
    #[wire(personal = Typed)]
    pub text: CompressedText,
}

/// Removes floating text.
#[message(Msb0, trailing)]
#[doc(alias = "Delete3DTextLabel")]
pub struct DestroyTextLabel {
    /// The server's number for the text. Those of one player start at 1024.
    pub label_id: u16,
}

/// Draws text, a sprite or a model on the screen.
#[message(Msb0, trailing)]
#[doc(alias = "TextDrawShowForPlayer")]
pub struct ShowTextdraw {
    /// The server's number for it. Those of one player start at 2048.
    pub textdraw_id: u16,
    /// Its box and alignment.
    pub flags: TextdrawFlags,
    /// The width and height of a letter.
    pub letter_size: Vec2,
    /// The colour of the letters.
    pub letter_colour: Abgr,
    /// How far its box reaches.
    pub box_size: Vec2,
    /// The colour of the box.
    pub box_colour: Abgr,
    /// The length of the letters' shadow.
    pub shadow: u8,
    /// The width of their outline.
    pub outline: u8,
    /// The colour of shadow and outline.
    pub background_colour: Abgr,
    /// 0 to 3 are fonts, 4 is a sprite and 5 a model.
    pub font: u8,
    /// 1 if it can be clicked.
    pub selectable: u8,
    /// Where it is, on a screen of 640 by 448.
    pub position: Vec2,
    /// The model that font 5 draws.
    pub preview_model: u16,
    /// That model's turn about each axis, in degrees.
    pub preview_rotation: Vec3,
    /// How far away that model seems.
    pub preview_zoom: f32,
    /// A vehicle model's first colour.
    pub preview_colour_1: i16,
    /// A vehicle model's second colour.
    pub preview_colour_2: i16,
    /// What it reads, or the name of a sprite.
    #[wire(personal = Typed)]
    pub text: Text16,
}

/// Rewrites a textdraw.
#[message(Msb0, trailing)]
#[doc(alias = "TextDrawSetString")]
pub struct SetTextdrawText {
    /// The server's number for it. Those of one player start at 2048.
    pub textdraw_id: u16,
    /// What it reads now.
    #[wire(personal = Typed)]
    pub text: Text16,
}

/// Takes a textdraw off the screen.
#[message(Msb0, trailing)]
#[doc(alias = "TextDrawHideForPlayer")]
pub struct HideTextdraw {
    /// The server's number for it. Those of one player start at 2048.
    pub textdraw_id: u16,
}

/// Gives the player a mouse pointer to click textdraws with, or takes it.
#[message(Msb0, trailing)]
#[doc(alias = "SelectTextDraw")]
pub struct SelectTextdraw {
    /// Whether they have it.
    pub enabled: bool,
    /// The colour of the textdraw under the pointer.
    pub hover_colour: Rgba,
}

/// Describes a menu in the style of the game's shops.
#[message(Msb0, trailing)]
#[doc(alias = "CreateMenu")]
pub struct InitMenu {
    /// The server's number for the menu.
    pub menu_id: u8,
    /// 1 if it has a second column.
    pub two_columns: u32,
    /// Its caption.
    #[wire(personal = Typed)]
    pub title: FixedText,
    /// Where it is on the screen.
    pub position: Vec2,
    /// How wide the first column is.
    pub width_1: f32,
    /// How wide the second column is.
    #[wire(if(two_columns != 0))]
    pub width_2: Option<f32>,
    /// 1 if anything can be chosen.
    pub enabled: u32,
    /// For each row, 1 if it can be chosen.
    pub rows_enabled: [u32; 12],
    /// The heading of the first column.
    #[wire(personal = Typed)]
    pub header_1: FixedText,
    /// The rows of the first column.
    #[wire(count = u8, personal = Typed)]
    pub items_1: Vec<FixedText>,
    /// The heading of the second column.
    #[wire(if(two_columns != 0), personal = Typed)]
    pub header_2: Option<FixedText>,
    /// The rows of the second column.
    #[wire(count = u8, if(two_columns != 0), personal = Typed)]
    pub items_2: Option<Vec<FixedText>>,
}

/// Opens a menu that was described before.
#[message(Msb0, trailing)]
#[doc(alias = "ShowMenuForPlayer")]
pub struct ShowMenu {
    /// The server's number for the menu.
    pub menu_id: u8,
}

/// Closes a menu.
#[message(Msb0, trailing)]
#[doc(alias = "HideMenuForPlayer")]
pub struct HideMenu {
    /// The server's number for the menu.
    pub menu_id: u8,
}
