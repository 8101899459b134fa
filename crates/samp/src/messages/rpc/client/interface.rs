//! What the player types and clicks.

use gamewire_core::{Vec3, message};

use crate::field::{Argb, EditResponse, SelectType, Text8, Text32};

/// A line that the player says.
#[message(Msb0, trailing)]
#[doc(alias = "OnPlayerText")]
pub struct Chat {
    /// What they typed.
    #[wire(personal = Typed)]
    pub text: Text8,
}

/// A line that starts with a slash.
#[message(Msb0, trailing)]
#[doc(alias = "OnPlayerCommandText")]
pub struct Command {
    /// What they typed, which is often `/login` and a password.
    #[wire(secret)]
    pub text: Text32,
}

/// The player closes a dialog.
#[message(Msb0, trailing)]
#[doc(alias = "OnDialogResponse")]
pub struct DialogResponse {
    /// The id that it was shown with.
    pub dialog_id: i16,
    /// 1 for the first button, 0 for the second.
    pub button: u8,
    /// The chosen row, or -1 outside lists.
    #[wire(default = -1)]
    pub list_item: i16,
    /// What was typed or chosen. It is often a password.
    #[wire(secret)]
    pub text: Text8,
}

/// The player double-clicks a name.
#[message(Msb0, trailing)]
#[doc(alias = "OnPlayerClickPlayer")]
pub struct ClickPlayer {
    /// Whose name.
    pub player_id: u16,
    /// Where: 0 is the scoreboard.
    pub source: u8,
}

/// The player clicks a textdraw, or leaves the selection.
#[message(Msb0, trailing)]
#[doc(alias = "OnPlayerClickTextDraw")]
pub struct ClickTextdraw {
    /// What was clicked, or 65535.
    pub textdraw_id: u16,
}

/// The player sets a waypoint on the map.
#[message(Msb0, trailing)]
#[doc(alias = "OnPlayerClickMap")]
pub struct ClickMap {
    /// The place.
    pub position: Vec3,
}

/// The player picks from a menu.
#[message(Msb0, trailing)]
#[doc(alias = "OnPlayerSelectedMenuRow")]
pub struct MenuSelect {
    /// The row, from 0.
    pub row: u8,
}

/// The player leaves a menu.
#[message(Msb0, trailing)]
#[doc(alias = "OnPlayerExitedMenu")]
pub struct MenuQuit {}

/// The player picks an object with the mouse.
#[message(Msb0, trailing)]
#[doc(alias = "OnPlayerSelectObject")]
pub struct SelectObject {
    /// Whether everybody sees it, or this player alone.
    pub select_type: SelectType,
    /// The object.
    pub object_id: u16,
    /// The game's number for its shape.
    pub model_id: i32,
    /// Where it is.
    pub position: Vec3,
}

/// The player moves an object in the editor.
#[message(Msb0, trailing)]
#[doc(alias = "OnPlayerEditObject")]
pub struct EditObject {
    /// Whether the object exists for this player alone.
    pub player_object: bool,
    /// The object.
    pub object_id: u16,
    /// Whether the player is still at it, saves or gives up.
    pub response: EditResponse,
    /// Where it is now.
    pub position: Vec3,
    /// Its turn about each axis, in degrees.
    pub rotation: Vec3,
}

/// The player moves an object that they wear.
#[message(Msb0, trailing)]
#[doc(alias = "OnPlayerEditAttachedObject")]
pub struct EditAttachedObject {
    /// Whether the player is still at it, saves or gives up.
    pub response: EditResponse,
    /// Which of the player's ten slots holds it.
    pub index: u32,
    /// The game's number for its shape.
    pub model_id: i32,
    /// The part of the body that it follows.
    pub bone: u32,
    /// Its place, from that bone.
    pub offset: Vec3,
    /// Its turn about each axis, in degrees.
    pub rotation: Vec3,
    /// How it is stretched along each axis.
    pub scale: Vec3,
    /// A tint for its first material, or 0.
    pub colour_1: Argb,
    /// A tint for its second material, or 0.
    pub colour_2: Argb,
}
