//! Handling items, and containers.

use gamewire_core::message;

use crate::field::{Graphic, Layer, LiftReason, Serial};
use crate::version;

/// Uses an object.
#[message(big, trailing)]
#[doc(alias = "UseReq")]
pub struct DoubleClick {
    /// The object. The player's own serial with bit 31 set asks for the paperdoll.
    pub serial: Serial,
}

/// Asks for an object's name.
#[message(big, trailing)]
#[doc(alias = "LookReq")]
pub struct SingleClick {
    /// The object.
    pub serial: Serial,
}

/// Picks an item up with the cursor.
#[message(big, trailing)]
#[doc(alias = "LiftReq")]
pub struct LiftRequest {
    /// The item.
    pub serial: Serial,
    /// How many to take from a stack.
    pub amount: u16,
}

/// Refuses a [`LiftRequest`], so that the item goes back.
#[message(big, trailing)]
#[doc(alias = "LiftRej")]
pub struct LiftReject {
    /// Why.
    pub reason: LiftReason,
}

/// Puts the item on the cursor down.
#[message(big, trailing)]
#[doc(alias = "DropReq")]
pub struct DropRequest {
    /// The item.
    pub serial: Serial,
    /// The tile from the west, or the pixel from the left of a container.
    pub x: u16,
    /// The tile from the north, or the pixel from the top of a container.
    pub y: u16,
    /// The height.
    pub z: i8,
    /// Its slot in a container that is shown as a grid, from 6.0.1.7 on.
    #[br(if(context.since(version::CONTAINER_GRID)))]
    #[wire(default = Some(0))]
    pub grid: Option<u8>,
    /// What it is dropped in or on. [`Serial::NOBODY`] is the ground.
    pub container: Serial,
}

/// Confirms a [`DropRequest`].
#[message(big, trailing)]
pub struct DropAccepted {}

/// Puts the item on the cursor on a mobile.
#[message(big, trailing)]
#[doc(alias = "EquipReq")]
pub struct EquipRequest {
    /// The item.
    pub serial: Serial,
    /// Where it is worn.
    pub layer: Layer,
    /// Who is to wear it.
    pub mobile: Serial,
}

/// Shows an item on a mobile.
#[message(big, trailing)]
#[doc(alias = "EquipUpdate")]
pub struct Equip {
    /// The item.
    pub serial: Serial,
    /// Its art.
    pub graphic: Graphic,
    /// Added to the graphic.
    pub graphic_offset: u8,
    /// Where it is worn.
    pub layer: Layer,
    /// Who wears it.
    pub mobile: Serial,
    /// Its colour, or 0 for that of the art.
    pub hue: u16,
}

/// Shows an item flying from one holder or place to another.
#[message(big, trailing)]
pub struct DragEffect {
    /// Its art.
    pub graphic: Graphic,
    /// Added to the graphic.
    pub graphic_offset: u8,
    /// Its colour, or 0 for that of the art.
    pub hue: u16,
    /// How many are in the stack.
    pub amount: u16,
    /// Who had it, or none.
    pub source: Serial,
    /// The tile where it starts, from the west.
    pub source_x: u16,
    /// The same from the north.
    pub source_y: u16,
    /// The height where it starts.
    pub source_z: i8,
    /// Who gets it, or none.
    pub target: Serial,
    /// The tile where it ends, from the west.
    pub target_x: u16,
    /// The same from the north.
    pub target_y: u16,
    /// The height where it ends.
    pub target_z: i8,
}

/// Opens a container's window.
#[message(big, trailing)]
#[doc(alias = "ContainerDisplay")]
pub struct OpenContainer {
    /// The container.
    pub serial: Serial,
    /// The window's art: 0xffff for a spellbook, and 0x30 for a shop.
    pub gump: Graphic,
    /// From 7.0.9.0 on. RunUO sends 0x7d for a container, and 0 for a shop.
    #[br(if(context.since(version::HIGH_SEAS)))]
    #[wire(default = Some(0))]
    pub container_type: Option<u16>,
}

/// Adds an item to a container, or changes it there.
#[message(big, trailing)]
#[doc(alias = "ContainerContentUpdate")]
pub struct ContainerItem {
    /// The item and its place.
    #[wire(flatten)]
    pub item: ContainedItem,
}

/// Lists all that a container holds.
///
/// Edition 2 decodes it as [`RevisedContainerContents`](crate::packet::RevisedContainerContents).
#[message(big, trailing)]
#[doc(alias = "ContainerContent")]
pub struct ContainerContents {
    /// The items and their places.
    #[wire(count = u16)]
    pub items: Vec<ContainedItem>,
}

/// An item in a container.
#[message(big)]
pub struct ContainedItem {
    /// The item.
    pub serial: Serial,
    /// Its art.
    pub graphic: Graphic,
    /// Added to the graphic.
    pub graphic_offset: u8,
    /// How many are in the stack.
    pub amount: u16,
    /// Pixels from the left of the container's window.
    pub x: u16,
    /// Pixels from its top.
    pub y: u16,
    /// Its slot in a container that is shown as a grid, from 6.0.1.7 on.
    #[br(if(context.since(version::CONTAINER_GRID)))]
    #[wire(default = Some(0))]
    pub grid: Option<u8>,
    /// What holds it.
    pub container: Serial,
    /// Its colour, or 0 for that of the art.
    pub hue: u16,
}

/// Says which of a corpse's contents it wears.
#[message(big, trailing)]
#[doc(alias = "CorpseEquip")]
pub struct CorpseEquipment {
    /// The corpse.
    pub corpse: Serial,
    /// What it wears.
    #[wire(until = 0_u8)]
    pub items: Vec<CorpseItem>,
}

/// An item that a corpse wears.
#[message(big)]
pub struct CorpseItem {
    /// The number of its [`Layer`], plus 1. Sphere does not add the 1.
    pub layer: u8,
    /// The item.
    pub serial: Serial,
}

/// Asks the player to pick a colour, or answers.
#[message(big, trailing)]
#[doc(alias = "DisplayHuePicker")]
pub struct HuePicker {
    /// Matches the answer to the request.
    pub serial: Serial,
    /// Not known.
    pub unknown_1: u16,
    /// From the server, a graphic to try colours on; from the client, the hue.
    pub value: u16,
}
