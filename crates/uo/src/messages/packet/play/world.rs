//! Objects on the ground, houses and boats.

use gamewire_core::message;

use crate::field::{Facing, Graphic, ItemFlags, ObjectType, Serial};
use crate::version;

/// Brings an item, a house or a boat into view, before 7.0.0.0.
///
/// The top bits of its serial, graphic and position say which of the optional fields are there.
#[message(big, trailing)]
pub struct WorldItem {
    #[br(temp)]
    #[bw(calc = serial.0 | u32::from(amount.is_some()) << 31)]
    serial_word: u32,
    /// The item.
    #[br(calc = Serial(serial_word & 0x7fff_ffff))]
    #[bw(ignore)]
    pub serial: Serial,
    #[br(temp)]
    #[bw(calc = graphic.0 | u16::from(graphic_offset.is_some()) << 15)]
    graphic_word: u16,
    /// Its art. Bit 14 marks a house or a boat.
    #[br(calc = Graphic(graphic_word & 0x7fff))]
    #[bw(ignore)]
    pub graphic: Graphic,
    /// Added to the graphic.
    #[br(if(graphic_word & 0x8000 != 0))]
    pub graphic_offset: Option<u8>,
    /// How many are in the stack.
    #[br(if(serial_word & 0x8000_0000 != 0))]
    pub amount: Option<u16>,
    #[br(temp)]
    #[bw(calc = x | u16::from(direction.is_some()) << 15)]
    x_word: u16,
    /// The tile from the west.
    #[br(calc = x_word & 0x7fff)]
    #[bw(ignore)]
    pub x: u16,
    #[br(temp)]
    #[bw(calc = y | u16::from(hue.is_some()) << 15 | u16::from(flags.is_some()) << 14)]
    y_word: u16,
    /// The tile from the north.
    #[br(calc = y_word & 0x3fff)]
    #[bw(ignore)]
    pub y: u16,
    /// The way that it faces, or the shape of its light.
    #[br(if(x_word & 0x8000 != 0))]
    pub direction: Option<Facing>,
    /// The height.
    pub z: i8,
    /// Its colour.
    #[br(if(y_word & 0x8000 != 0))]
    pub hue: Option<u16>,
    /// How it behaves.
    #[br(if(y_word & 0x4000 != 0))]
    pub flags: Option<ItemFlags>,
}

/// Brings an item, a house or a boat into view, from 7.0.0.0 on.
#[message(big, trailing)]
#[doc(alias = "WorldItemSA")]
pub struct WorldObject {
    /// What it is, and where.
    #[wire(flatten)]
    pub object: PlacedObject,
    /// Not known. It is sent from 7.0.9.0 on.
    #[br(if(context.since(version::HIGH_SEAS)))]
    #[wire(default = Some(0))]
    pub unknown_2: Option<u16>,
}

/// An object on the ground.
#[message(big)]
pub struct PlacedObject {
    /// Not known.
    #[wire(default = 1)]
    pub unknown_1: u16,
    /// Which art `graphic` is from.
    pub r#type: ObjectType,
    /// The object.
    pub serial: Serial,
    /// Its art.
    pub graphic: Graphic,
    /// Added to the graphic.
    pub graphic_offset: u8,
    /// How many are in the stack.
    pub amount: u16,
    /// The amount again.
    pub amount_2: u16,
    /// The tile from the west.
    pub x: u16,
    /// The tile from the north.
    pub y: u16,
    /// The height.
    pub z: i8,
    /// The shape of its light, or the way that it faces.
    pub light: u8,
    /// Its colour, or 0 for that of the art.
    pub hue: u16,
    /// How it behaves.
    pub flags: ItemFlags,
}

/// Brings several objects into view at once, such as all that is on a boat.
#[message(big, trailing)]
pub struct WorldObjectList {
    /// The objects.
    #[wire(count = u16)]
    pub objects: Vec<ListedObject>,
}

/// A whole [`WorldObject`] packet inside a [`WorldObjectList`].
#[message(big)]
pub struct ListedObject {
    /// The packet's id, 0xf3.
    #[wire(default = 0xf3)]
    pub id: u8,
    /// What it is, and where.
    #[wire(flatten)]
    pub object: PlacedObject,
    /// Not known.
    pub unknown_2: u16,
}

/// Moves a boat smoothly, with all that is on it.
#[message(big, trailing)]
#[doc(alias = "MoveBoatHS")]
pub struct BoatMove {
    /// The boat.
    pub serial: Serial,
    /// How fast it goes.
    pub speed: u8,
    /// Where it goes.
    pub direction: Facing,
    /// Where its bow points.
    pub facing: Facing,
    /// The tile from the west.
    pub x: u16,
    /// The tile from the north.
    pub y: u16,
    /// The height.
    pub z: i16,
    /// What is on it.
    #[wire(count = u16)]
    pub objects: Vec<Passenger>,
}

/// A mobile or an item that a [`BoatMove`] carries along.
#[message(big)]
pub struct Passenger {
    /// The object.
    pub serial: Serial,
    /// The tile from the west.
    pub x: u16,
    /// The tile from the north.
    pub y: u16,
    /// The height.
    pub z: i16,
}

/// Says which design a custom house has, so that the client can use its cache.
#[message(big, trailing)]
#[doc(alias = "DesignStateGeneral")]
pub struct HouseRevision {
    /// The house.
    pub serial: Serial,
    /// Changes with the design.
    pub revision: u32,
}

/// Asks for the design of a custom house.
#[message(big, trailing)]
#[doc(alias = "QueryDesignDetails")]
pub struct HouseRequest {
    /// The house.
    pub serial: Serial,
}
