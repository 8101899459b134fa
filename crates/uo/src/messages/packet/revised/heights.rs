//! The packets whose height is one byte, though it has room for two.

use gamewire_core::{ByteArray, message};

use crate::field::{Facing, Graphic, Height, Serial, TargetFlags, TargetType};

/// Asks the player to point at something, or answers. The server leaves the last five fields zero.
///
/// Unlike [`Target`](crate::packet::Target), it has the right height whoever wrote it.
#[message(big, trailing, name = "target")]
pub struct RevisedTarget {
    /// Whether the ground may be picked.
    pub r#type: TargetType,
    /// Matches the answer to the request.
    pub cursor_id: u32,
    /// What it is for, or that it is withdrawn.
    pub flags: TargetFlags,
    /// The object that was picked, or none.
    pub serial: Serial,
    /// The tile from the west. With no serial, 0xffff here and in `y` cancels.
    pub x: u16,
    /// The tile from the north.
    pub y: u16,
    /// The height.
    pub z: Height,
    /// The art of what was picked, or 0 for bare ground.
    pub graphic: Graphic,
}

/// Puts the player's character into the world.
///
/// Unlike [`LoginConfirm`](crate::packet::LoginConfirm), it has the right height whoever wrote it.
#[message(big, trailing, name = "login_confirm")]
pub struct RevisedLoginConfirm {
    /// The player's character.
    pub serial: Serial,
    /// Not known.
    pub unknown_1: u32,
    /// Its shape, from the client's animations.
    pub body: Graphic,
    /// The tile from the west.
    pub x: u16,
    /// The tile from the north.
    pub y: u16,
    /// The height.
    pub z: Height,
    /// The way that it faces.
    pub direction: Facing,
    /// Not known.
    pub unknown_2: ByteArray<9>,
    /// The map's width in tiles.
    pub map_width: u16,
    /// Its height.
    pub map_height: u16,
    /// Not known.
    pub unknown_3: ByteArray<6>,
}
