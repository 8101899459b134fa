//! Shops, and trade between players.

use gamewire_core::message;

use crate::field::{Bool, CountedStr, CountedStrZ, Graphic, Layer, Serial, Str, TradeAction};

/// Gives the prices of a shop's stock.
#[message(big, trailing)]
#[doc(alias = "VendorBuyList")]
pub struct BuyList {
    /// The stock, which a [`ContainerContents`](super::ContainerContents) has listed.
    pub container: Serial,
    /// One for each item of the stock.
    #[wire(count = u8)]
    pub items: Vec<PricedItem>,
}

/// The price of one item of a [`BuyList`].
#[message(big)]
pub struct PricedItem {
    /// In gold, for one.
    pub price: u32,
    /// Its name, or the number of a cliloc.
    #[wire(personal = Typed)]
    pub name: CountedStrZ<8>,
}

/// Buys from a shop.
#[message(big)]
#[doc(alias = "VendorBuyReply")]
pub struct BuyRequest {
    /// The shopkeeper.
    pub vendor: Serial,
    /// 2 with items, 0 without.
    pub flag: u8,
    /// What to buy.
    #[wire(until_end)]
    pub items: Vec<BoughtItem>,
}

/// One line of a [`BuyRequest`].
#[message(big)]
pub struct BoughtItem {
    /// The shop's container that it is in.
    pub layer: Layer,
    /// The item.
    pub serial: Serial,
    /// How many.
    pub amount: u16,
}

/// Closes a shop's window.
#[message(big, trailing)]
#[doc(alias = "EndVendorBuy")]
pub struct CloseVendor {
    /// The shopkeeper.
    pub vendor: Serial,
    /// RunUO sends 0.
    pub flag: u8,
}

/// Lists what a shop would buy from the player.
#[message(big, trailing)]
#[doc(alias = "VendorSellList")]
pub struct SellList {
    /// The shopkeeper.
    pub vendor: Serial,
    /// The offers.
    #[wire(count = u16)]
    pub items: Vec<WantedItem>,
}

/// One item of a [`SellList`].
#[message(big)]
pub struct WantedItem {
    /// The item.
    pub serial: Serial,
    /// Its art.
    pub graphic: Graphic,
    /// Its colour, or 0 for that of the art.
    pub hue: u16,
    /// How many are in the stack.
    pub amount: u16,
    /// In gold, for one.
    pub price: u16,
    /// Its name, or the number of a cliloc.
    #[wire(personal = Typed)]
    pub name: CountedStr<16>,
}

/// Sells to a shop.
#[message(big, trailing)]
#[doc(alias = "VendorSellReply")]
pub struct SellRequest {
    /// The shopkeeper.
    pub vendor: Serial,
    /// What to sell.
    #[wire(count = u16)]
    pub items: Vec<SoldItem>,
}

/// One line of a [`SellRequest`].
#[message(big)]
pub struct SoldItem {
    /// The item.
    pub serial: Serial,
    /// How many.
    pub amount: u16,
}

/// Opens, changes or closes a trade between two players.
#[message(big, trailing)]
pub struct SecureTrade {
    /// What happens.
    pub action: TradeAction,
    /// The partner when it opens, and afterwards the player's trade container.
    pub serial: Serial,
    /// The player's container, tick box or gold, as the action has it.
    #[wire(tail)]
    pub first: Option<u32>,
    /// The partner's container or tick box, or platinum.
    #[wire(tail)]
    pub second: Option<u32>,
    /// Whether the name is filled in.
    #[wire(tail)]
    pub has_name: Option<Bool>,
    /// The partner's name.
    #[wire(tail, personal = Name)]
    pub name: Option<Str<30>>,
}
