//! Items, and the bags and slots that hold them.

use gamewire_core::{Vec3, message};

use crate::field::{CostType, GenericError, InventoryLocation, ItemSlot, ItemUpdateReason};
use crate::packet::Identity;

/// One item, or a stack of them.
#[message(Lsb0)]
pub struct ItemInstance {
    pub item_guid: u64,
    pub maker_character_id: u64,
    #[wire(bits = 18)]
    pub item_id: u32,
    pub location: ItemLocation,
    pub stack_count: u32,
    pub charges: u32,
    pub circuit_data: u64,
    pub rune_data: u32,
    pub threshold_data: u64,
    /// 1 is full.
    pub durability: f32,
    /// Not known.
    pub unknown_10: u32,
    pub flags: u8,
    pub return_time_ms: u32,
    pub duration_ms: u32,
    pub trade_time_ms: u32,
    pub return_prices: [Price; 2],
    #[wire(bits = 18)]
    pub power_core_item_id: u32,
    #[wire(count = u3)]
    pub microchips: Vec<u32>,
    #[wire(count = u4)]
    pub rune_item_ids: Vec<u32>,
    /// NexusForever writes the count of the runes in front of it.
    #[wire(count = u6)]
    pub tradable_to: Vec<Identity>,
    pub item_level: u16,
    pub quality: u8,
    pub prime_tier: u8,
}

/// A slot in one of the inventories.
#[message(Lsb0)]
pub struct ItemLocation {
    #[wire(bits = 9)]
    pub inventory: InventoryLocation,
    pub slot: u32,
}

/// What is seen of an item or of a part of the body.
#[message(Lsb0)]
pub struct ItemVisual {
    #[wire(bits = 7)]
    pub slot: ItemSlot,
    #[wire(bits = 15)]
    pub display_id: u16,
    #[wire(bits = 14)]
    pub colour_set_id: u16,
    pub dye_data: u32,
}

/// An amount of an item or of a currency.
///
/// Its names are those that a vendor's price has.
#[message(Lsb0)]
pub struct Price {
    #[wire(bits = 3)]
    pub cost_type: CostType,
    pub amount: u32,
    pub id: u32,
}

/// The player has a new item.
#[message(Lsb0, fill)]
pub struct ServerItemAdd {
    pub item: ItemInstance,
    #[wire(bits = 6)]
    pub reason: ItemUpdateReason,
}

/// One of the player's items is gone.
#[message(Lsb0, fill)]
pub struct ServerItemDelete {
    pub item_guid: u64,
    #[wire(bits = 6)]
    pub reason: ItemUpdateReason,
}

/// The player destroys an item.
#[message(Lsb0, fill)]
pub struct ClientItemDelete {
    pub from: ItemLocation,
}

/// The player drags an item to another slot.
#[message(Lsb0, fill)]
pub struct ClientItemMove {
    pub from: ItemLocation,
    pub to: ItemLocation,
}

/// An item has moved to an empty slot.
#[message(Lsb0)]
pub struct ServerItemMove {
    pub to: ItemPlacement,
}

/// Two items have changed places.
#[message(Lsb0)]
pub struct ServerItemSwap {
    pub to: ItemPlacement,
    pub from: ItemPlacement,
}

/// An item, and where it is now.
#[message(Lsb0)]
pub struct ItemPlacement {
    pub item_guid: u64,
    /// NexusForever writes `inventory << 8 | slot`.
    pub place: u64,
}

/// A stack has grown or shrunk.
#[message(Lsb0, fill)]
pub struct ServerItemStackCountUpdate {
    pub item_guid: u64,
    pub stack_count: u32,
    #[wire(bits = 6)]
    pub reason: ItemUpdateReason,
}

/// The player splits a stack.
#[message(Lsb0, fill)]
pub struct ClientItemSplit {
    pub item_guid: u64,
    pub location: ItemLocation,
    pub count: u32,
}

/// The player uses an item.
#[message(Lsb0, fill)]
pub struct ClientItemUse {
    /// The client's number for the cast that this starts.
    pub client_cast_id: u32,
    pub location: ItemLocation,
    pub target_unit_id: u32,
    pub target_location: ItemLocation,
    pub position: Vec3,
}

/// The player opens a bag of loot.
#[message(Lsb0, fill)]
pub struct ClientItemUseLootBag {
    pub location: ItemLocation,
    pub item_guid: u64,
}

/// Refuses something that the player did with an item.
///
/// NexusForever has 64 bits of `error`.
#[message(Lsb0)]
pub struct ServerItemError {
    pub item_guid: u64,
    pub error: GenericError,
}

/// Refuses something that the player did.
#[message(Lsb0)]
pub struct ServerGenericError {
    #[wire(bits = 8)]
    pub error: GenericError,
}

/// Changes the stock of a crafting material.
#[message(Lsb0, fill)]
pub struct ServerSupplySatchelUpdate {
    #[wire(bits = 14)]
    pub material_id: u16,
    pub stack_count: u16,
}

/// The character's costumes.
#[message(Lsb0, fill)]
pub struct ServerCostumeList {
    #[wire(count = u32)]
    pub costumes: Vec<Costume>,
}

/// A set of looks that is worn over the real gear.
#[message(Lsb0)]
pub struct Costume {
    pub index: u32,
    pub mask: u32,
    #[wire(bits = 2)]
    pub mannequin_index: u8,
    pub item_ids: [u32; 7],
    pub dye_data: [u32; 7],
}

/// The items whose looks the account can put in a costume.
#[message(Lsb0)]
pub struct ServerCostumeItemList {
    #[wire(count = u32)]
    pub items: Vec<u32>,
}
