//! Trade between two players.

use gamewire_core::message;

use crate::field::TradeResult;

/// The player asks another to trade.
#[message(Lsb0)]
pub struct ClientP2pTradingInitiateTrade {
    pub target_unit_id: u32,
}

/// Another player asks to trade.
#[message(Lsb0)]
pub struct ServerP2pTradeInvite {
    pub trade_inviter_unit_id: u32,
}

/// The player agrees to trade.
#[message(Lsb0)]
pub struct ClientP2pTradingAcceptInvite {}

/// The player refuses to trade.
#[message(Lsb0)]
pub struct ClientP2pTradingDeclineInvite {}

/// The player offers an item.
#[message(Lsb0)]
pub struct ClientP2pTradingAddItem {
    pub item_guid: u64,
}

/// The player takes an item out of the offer.
///
/// NexusForever has 32 bits of `item_guid`.
#[message(Lsb0)]
pub struct ClientP2pTradingRemoveItem {
    pub item_guid: u64,
}

/// An item is in one side's offer.
///
/// The names of its last five fields are inferred from [`ItemInstance`](crate::packet::ItemInstance).
#[message(Lsb0, fill)]
pub struct ServerP2pTradeUpdateItem {
    pub trade_index: u32,
    pub owner_unit_id: u32,
    #[wire(bits = 18)]
    pub item_id: u32,
    pub item_guid: u64,
    pub quantity: u32,
    pub circuit_data: u64,
    pub rune_data: u32,
    pub threshold_data: u64,
    #[wire(bits = 18)]
    pub power_core_item_id: u32,
    pub microchips: [u32; 5],
}

/// An item is no longer offered.
#[message(Lsb0)]
pub struct ServerP2pTradeItemRemoved {
    pub item_guid: u64,
}

/// The player offers money.
///
/// NexusForever has 32 bits of `credits`.
#[message(Lsb0)]
pub struct ClientP2pTradingSetMoney {
    pub credits: u64,
}

/// The money in one side's offer.
///
/// NexusForever has the two fields the other way round.
#[message(Lsb0)]
pub struct ServerP2pTradeUpdateMoney {
    pub unit_id: u32,
    pub credits: u64,
}

/// The player agrees to the offers as they stand.
#[message(Lsb0)]
pub struct ClientP2pTradingCommit {}

/// The player breaks the trade off.
#[message(Lsb0)]
pub struct ClientP2pTradingCancelTrade {}

/// The trade has moved on a step, or ended.
#[message(Lsb0, fill)]
pub struct ServerP2pTradeResult {
    #[wire(bits = 5)]
    pub result: TradeResult,
    pub cancelled: bool,
}
