//! A player's commands while editing a custom house. The subcommand stands after the serial.

use gamewire_core::message;

use crate::field::{Serial, TaggedInteger};

/// Saves the design as it is.
#[message(big, trailing)]
pub struct HouseBackup {
    /// The player's character.
    pub serial: Serial,
    /// Ends the command. No server reads it.
    #[brw(magic = 0x0002_u16)]
    #[wire(tail, default = Some(0x0a))]
    pub end: Option<u8>,
}

/// Goes back to the design of the last [`HouseBackup`].
#[message(big, trailing)]
pub struct HouseRestore {
    /// The player's character.
    pub serial: Serial,
    /// Ends the command. No server reads it.
    #[brw(magic = 0x0003_u16)]
    #[wire(tail, default = Some(0x0a))]
    pub end: Option<u8>,
}

/// Asks to have the design built.
#[message(big, trailing)]
pub struct HouseCommit {
    /// The player's character.
    pub serial: Serial,
    /// Ends the command. No server reads it.
    #[brw(magic = 0x0004_u16)]
    #[wire(tail, default = Some(0x0a))]
    pub end: Option<u8>,
}

/// Takes a tile out.
#[message(big, trailing)]
pub struct HouseRemoveItem {
    /// The player's character.
    pub serial: Serial,
    /// Its art.
    #[brw(magic = 0x0005_u16)]
    #[wire(with = TaggedInteger)]
    pub graphic: i32,
    /// Tiles east of the house's centre.
    #[wire(with = TaggedInteger)]
    pub x: i32,
    /// Tiles south of it.
    #[wire(with = TaggedInteger)]
    pub y: i32,
    /// The height above the ground.
    #[wire(with = TaggedInteger)]
    pub z: i32,
    /// Ends the command. No server reads it.
    #[wire(tail, default = Some(0x0a))]
    pub end: Option<u8>,
}

/// Puts a tile on the floor that is being edited.
#[message(big, trailing)]
pub struct HouseAddItem {
    /// The player's character.
    pub serial: Serial,
    /// Its art.
    #[brw(magic = 0x0006_u16)]
    #[wire(with = TaggedInteger)]
    pub graphic: i32,
    /// Tiles east of the house's centre.
    #[wire(with = TaggedInteger)]
    pub x: i32,
    /// Tiles south of it.
    #[wire(with = TaggedInteger)]
    pub y: i32,
    /// Ends the command. No server reads it.
    #[wire(tail, default = Some(0x0a))]
    pub end: Option<u8>,
}

/// Answers a [`HouseDesign`](crate::packet::HouseDesign) that wants a reply.
#[message(big, trailing)]
pub struct HouseReply {
    /// The player's character.
    pub serial: Serial,
    /// Ends the command. No server reads it.
    #[brw(magic = 0x000a_u16)]
    #[wire(tail, default = Some(0x0a))]
    pub end: Option<u8>,
}

/// Ends the editing.
#[message(big, trailing)]
pub struct HouseExit {
    /// The player's character.
    pub serial: Serial,
    /// Ends the command. No server reads it.
    #[brw(magic = 0x000c_u16)]
    #[wire(tail, default = Some(0x0a))]
    pub end: Option<u8>,
}

/// Puts in a flight of stairs.
#[message(big, trailing)]
pub struct HouseAddStairs {
    /// The player's character.
    pub serial: Serial,
    /// The flight's number among the client's buildings.
    #[brw(magic = 0x000d_u16)]
    #[wire(with = TaggedInteger)]
    pub multi: i32,
    /// Tiles east of the house's centre.
    #[wire(with = TaggedInteger)]
    pub x: i32,
    /// Tiles south of it.
    #[wire(with = TaggedInteger)]
    pub y: i32,
    /// Ends the command. No server reads it.
    #[wire(tail, default = Some(0x0a))]
    pub end: Option<u8>,
}

/// Asks for the whole design again.
#[message(big, trailing)]
pub struct HouseResync {
    /// The player's character.
    pub serial: Serial,
    /// Ends the command. No server reads it.
    #[brw(magic = 0x000e_u16)]
    #[wire(tail, default = Some(0x0a))]
    pub end: Option<u8>,
}

/// Takes out all but the foundation.
#[message(big, trailing)]
pub struct HouseClear {
    /// The player's character.
    pub serial: Serial,
    /// Ends the command. No server reads it.
    #[brw(magic = 0x0010_u16)]
    #[wire(tail, default = Some(0x0a))]
    pub end: Option<u8>,
}

/// Picks the floor to edit.
#[message(big, trailing)]
pub struct HouseFloor {
    /// The player's character.
    pub serial: Serial,
    /// Counted from 1.
    #[brw(magic = 0x0012_u16)]
    #[wire(with = TaggedInteger)]
    pub floor: i32,
    /// Ends the command. No server reads it.
    #[wire(tail, default = Some(0x0a))]
    pub end: Option<u8>,
}

/// Puts in a piece of roof.
#[message(big, trailing)]
pub struct HouseAddRoof {
    /// The player's character.
    pub serial: Serial,
    /// Its art.
    #[brw(magic = 0x0013_u16)]
    #[wire(with = TaggedInteger)]
    pub graphic: i32,
    /// Tiles east of the house's centre.
    #[wire(with = TaggedInteger)]
    pub x: i32,
    /// Tiles south of it.
    #[wire(with = TaggedInteger)]
    pub y: i32,
    /// The height above the ground.
    #[wire(with = TaggedInteger)]
    pub z: i32,
    /// Ends the command. No server reads it.
    #[wire(tail, default = Some(0x0a))]
    pub end: Option<u8>,
}

/// Takes a piece of roof out.
#[message(big, trailing)]
pub struct HouseRemoveRoof {
    /// The player's character.
    pub serial: Serial,
    /// Its art.
    #[brw(magic = 0x0014_u16)]
    #[wire(with = TaggedInteger)]
    pub graphic: i32,
    /// Tiles east of the house's centre.
    #[wire(with = TaggedInteger)]
    pub x: i32,
    /// Tiles south of it.
    #[wire(with = TaggedInteger)]
    pub y: i32,
    /// The height above the ground.
    #[wire(with = TaggedInteger)]
    pub z: i32,
    /// Ends the command. No server reads it.
    #[wire(tail, default = Some(0x0a))]
    pub end: Option<u8>,
}

/// Goes back to the design that is built.
#[message(big, trailing)]
pub struct HouseRevert {
    /// The player's character.
    pub serial: Serial,
    /// Ends the command. No server reads it.
    #[brw(magic = 0x001a_u16)]
    #[wire(tail, default = Some(0x0a))]
    pub end: Option<u8>,
}
