//! Mahjong, as ServUO plays it. The subcommand stands after the table, and places are in pixels.

use gamewire_core::{ByteArray, Bytes, message};

use crate::field::{
    Bool, MahjongDirection, MahjongOptions, MahjongRole, MahjongTileFlags, Serial, Str, Wind,
};

/// Lists who sits at the table.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct MahjongPlayers {
    /// The table.
    pub game: Serial,
    #[brw(magic = 0x0002_u16)]
    #[wire(count = u16)]
    pub players: Vec<MahjongPlayer>,
}

/// One of the [`MahjongPlayers`].
#[message(big)]
#[expect(missing_docs, reason = "the names say it")]
pub struct MahjongPlayer {
    pub serial: Serial,
    pub role: MahjongRole,
    pub seat: u8,
    pub score: i32,
    /// Not known.
    pub unknown_1: ByteArray<3>,
    /// Whether the others see the hand.
    pub public_hand: Bool,
    #[wire(personal = Name)]
    pub name: Str<30>,
    /// Whether the player has left the seat.
    pub absent: Bool,
}

/// Shows one tile at its new place.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct MahjongTile {
    /// The table.
    pub game: Serial,
    #[brw(magic = 0x0003_u16)]
    #[wire(flatten)]
    pub tile: MahjongPiece,
}

/// Shows all the tiles.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct MahjongTiles {
    /// The table.
    pub game: Serial,
    #[brw(magic = 0x0004_u16)]
    #[wire(count = u16)]
    pub tiles: Vec<MahjongPiece>,
}

/// A tile on the table.
#[message(big)]
#[expect(missing_docs, reason = "the names say it")]
pub struct MahjongPiece {
    /// Tells it from the others.
    pub number: u8,
    /// What it shows, or 0 if the player may not see that.
    pub face: u8,
    pub y: i16,
    pub x: i16,
    /// Its place in a stack.
    pub level: u8,
    pub direction: MahjongDirection,
    pub flags: MahjongTileFlags,
}

/// Shows the dice, the dealer's marker and the break in the wall.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct MahjongTable {
    /// The table.
    pub game: Serial,
    #[brw(magic = 0x0005_u16)]
    pub options: MahjongOptions,
    pub dice: [u8; 2],
    pub wind: Wind,
    pub dealer_y: i16,
    pub dealer_x: i16,
    pub dealer_direction: MahjongDirection,
    pub wall_y: i16,
    pub wall_x: i16,
}

/// Opens the table's window.
#[message(big)]
pub struct MahjongOpen {
    /// The table.
    pub game: Serial,
    /// Whatever follows the subcommand. Receivers ignore it.
    #[brw(magic = 0x0019_u16)]
    #[wire(omit_blank)]
    pub trailing: Bytes,
}

/// Closes the table's window.
#[message(big)]
pub struct MahjongClose {
    /// The table.
    pub game: Serial,
    /// Whatever follows the subcommand. Receivers ignore it.
    #[brw(magic = 0x001a_u16)]
    #[wire(omit_blank)]
    pub trailing: Bytes,
}

/// Leaves the table.
#[message(big)]
pub struct MahjongLeave {
    /// The table.
    pub game: Serial,
    /// Whatever follows the subcommand. Receivers ignore it.
    #[brw(magic = 0x0006_u16)]
    #[wire(omit_blank)]
    pub trailing: Bytes,
}

/// Pays points to another player.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct MahjongGivePoints {
    /// The table.
    pub game: Serial,
    /// Who gets them.
    #[brw(magic = 0x000a_u16)]
    pub seat: u8,
    pub amount: i32,
}

/// Rolls the dice.
#[message(big)]
pub struct MahjongRollDice {
    /// The table.
    pub game: Serial,
    /// Whatever follows the subcommand. Receivers ignore it.
    #[brw(magic = 0x000b_u16)]
    #[wire(omit_blank)]
    pub trailing: Bytes,
}

/// Shuffles the tiles into new walls.
#[message(big)]
pub struct MahjongBuildWalls {
    /// The table.
    pub game: Serial,
    /// Whatever follows the subcommand. Receivers ignore it.
    #[brw(magic = 0x000c_u16)]
    #[wire(omit_blank)]
    pub trailing: Bytes,
}

/// Gives everybody the first score again.
#[message(big)]
pub struct MahjongResetScores {
    /// The table.
    pub game: Serial,
    /// Whatever follows the subcommand. Receivers ignore it.
    #[brw(magic = 0x000d_u16)]
    #[wire(omit_blank)]
    pub trailing: Bytes,
}

/// Makes a player the dealer.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct MahjongSetDealer {
    /// The table.
    pub game: Serial,
    #[brw(magic = 0x000f_u16)]
    pub seat: u8,
}

/// Frees a seat for somebody else.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct MahjongOpenSeat {
    /// The table.
    pub game: Serial,
    #[brw(magic = 0x0010_u16)]
    pub seat: u8,
}

/// Sets what the table lets people see.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct MahjongSetOptions {
    /// The table.
    pub game: Serial,
    #[brw(magic = 0x0011_u16)]
    pub options: MahjongOptions,
}

/// Moves the marker of the break in the wall.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct MahjongMoveWallBreak {
    /// The table.
    pub game: Serial,
    #[brw(magic = 0x0015_u16)]
    pub y: i16,
    pub x: i16,
}

/// Shows the player's hand to the others, or hides it.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct MahjongShowHand {
    /// The table.
    pub game: Serial,
    /// Not known.
    #[brw(magic = 0x0016_u16)]
    pub unknown_1: ByteArray<3>,
    pub public_hand: Bool,
}

/// Moves, turns or flips a tile.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct MahjongMoveTile {
    /// The table.
    pub game: Serial,
    /// That of a [`MahjongPiece`].
    #[brw(magic = 0x0017_u16)]
    pub number: u8,
    pub old_direction: MahjongDirection,
    pub direction: MahjongDirection,
    /// Not known.
    pub unknown_1: u8,
    pub face_up: Bool,
    pub old_y: i16,
    pub old_x: i16,
    /// Not known.
    pub unknown_2: u8,
    pub y: i16,
    pub x: i16,
    /// Not known.
    pub unknown_3: u8,
}

/// Moves or turns the dealer's marker.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct MahjongMoveDealer {
    /// The table.
    pub game: Serial,
    #[brw(magic = 0x0018_u16)]
    pub direction: MahjongDirection,
    pub wind: Wind,
    pub y: i16,
    pub x: i16,
}

/// A packet of id 0xda whose subcommand has no known layout in its direction.
#[message(big, verify)]
pub struct Mahjong {
    /// All that follows the length.
    pub data: Bytes,
}
