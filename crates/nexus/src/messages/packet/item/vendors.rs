//! Buying from vendors and selling to them.

use gamewire_core::message;

use crate::field::CurrencyType;
use crate::packet::{ItemLocation, Price};

/// What a vendor sells.
#[message(Lsb0, fill)]
pub struct ServerVendorItemsUpdated {
    pub unit_id: u32,
    #[wire(count = u32)]
    pub categories: Vec<VendorCategory>,
    #[wire(count = u32)]
    pub items: Vec<VendorItem>,
    pub sell_price_multiplier: f32,
    pub buy_price_multiplier: f32,
    /// Not known.
    pub unknown_5: bool,
    /// Not known.
    pub unknown_6: bool,
    /// Not known.
    pub unknown_7: bool,
}

/// A heading in a vendor's list.
#[message(Lsb0)]
pub struct VendorCategory {
    pub index: u32,
    pub text_id: u32,
}

/// A row of a vendor's list.
#[message(Lsb0)]
pub struct VendorItem {
    pub index: u32,
    /// Not known.
    #[wire(bits = 4)]
    pub unknown_1: u8,
    pub item_id: u32,
    /// Not known.
    pub unknown_3: u32,
    /// Not known.
    pub unknown_4: u32,
    /// Not known.
    #[wire(bits = 17)]
    pub unknown_5: u32,
    /// Not known.
    pub unknown_6: u32,
    pub category_index: u32,
    /// Not known.
    pub unknown_8: u32,
    /// Not known.
    pub unknown_9: u64,
    /// Not known.
    pub unknown_10: u32,
    pub extra_cost_1: Price,
    pub extra_cost_2: Price,
}

/// The player buys from the vendor.
#[message(Lsb0)]
pub struct ClientVendorPurchase {
    pub vendor_index: u32,
    pub vendor_item_qty: u32,
}

/// The player sells to the vendor.
#[message(Lsb0, fill)]
pub struct ClientSellItemToVendor {
    pub item_location: ItemLocation,
    pub quantity: u32,
}

/// What the player has sold, and can buy back.
#[message(Lsb0, fill)]
pub struct ServerBuybackItems {
    #[wire(count = u32)]
    pub buyback_items: Vec<BuybackItem>,
}

/// Adds to that list, or changes an entry.
#[message(Lsb0, fill)]
pub struct ServerBuybackItemUpdated {
    pub buyback_item: BuybackItem,
}

/// Takes an entry off that list.
#[message(Lsb0)]
pub struct ServerBuybackItemRemoved {
    pub unique_id: u32,
}

/// The player buys an item back.
#[message(Lsb0)]
pub struct ClientBuybackItemFromVendor {
    pub unique_id: u32,
}

/// An item that can be bought back.
///
/// The names from `circuit_data` to `rune_item_ids` are inferred from
/// [`ItemInstance`](crate::packet::ItemInstance).
#[message(Lsb0)]
pub struct BuybackItem {
    pub unique_id: u32,
    #[wire(bits = 18)]
    pub item_id: u32,
    pub quantity: u32,
    pub circuit_data: u64,
    pub rune_data: u32,
    pub threshold_data: u64,
    /// Not known.
    pub unknown_6: u64,
    #[wire(bits = 18)]
    pub power_core_item_id: u32,
    pub microchips: [u32; 5],
    pub rune_item_ids: [u32; 8],
    pub currency_amounts: [u64; 2],
    #[wire(bits = 4)]
    pub currency_types: [CurrencyType; 2],
    /// Not known.
    pub unknown_12: u32,
}
