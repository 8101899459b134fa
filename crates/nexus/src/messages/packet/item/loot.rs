//! Loot, and how a group shares it.

use gamewire_core::message;

use crate::field::{CurrencyType, LootItemType, LootRollAction};
use crate::packet::Identity;

/// A unit has dropped loot.
#[message(Lsb0, fill)]
pub struct ServerLootNotify {
    pub owner_unit_id: u32,
    pub parent_unit_id: u32,
    pub explosion: bool,
    #[wire(count = u32)]
    pub loot_items: Vec<LootItem>,
}

/// One piece of loot.
#[message(Lsb0)]
pub struct LootItem {
    pub loot_unit_id: u32,
    pub loot_type: LootItemType,
    pub item_id: u32,
    pub amount: u32,
    pub can_loot: bool,
    pub requires_roll: bool,
    pub only_master_lootable: bool,
    pub explosion: bool,
    pub roll_time: u32,
    pub circuit_data: u64,
    pub rune_data: u32,
    pub quality_id: u32,
    #[wire(count = u32)]
    pub master_list: Vec<Identity>,
}

/// The player may now take a piece of loot.
#[message(Lsb0)]
pub struct ServerLootCanLoot {
    pub loot_unit_id: u32,
}

/// The player takes a piece of loot.
#[message(Lsb0, fill)]
pub struct ClientLootItem {
    pub owner_unit_id: u32,
    pub loot_unit_id: u32,
    pub request: bool,
}

/// The player takes all the loot nearby.
#[message(Lsb0)]
pub struct ClientLootVacuum {}

/// A piece of loot has gone to a unit.
#[message(Lsb0, fill)]
pub struct ServerLootGrant {
    pub owner_unit_id: u32,
    pub looter_unit_id: u32,
    pub loot_item: LootItem,
}

/// Tells who got a piece of loot.
#[message(Lsb0)]
pub struct ServerLootNotification {
    pub loot_unit_id: u32,
    pub item_id: u32,
    pub amount: u32,
    pub looter_unit_id: u32,
    pub loot_type: LootItemType,
    pub circuit_data: u64,
    pub rune_data: u32,
    pub quality_id: u32,
}

/// A unit's loot is gone.
#[message(Lsb0)]
pub struct ServerLootRemove {
    pub owner_unit_id: u32,
}

/// The player rolls for a piece of loot, or passes.
#[message(Lsb0, fill)]
pub struct ClientLootRollAction {
    pub owner_unit_id: u32,
    pub loot_unit_id: u32,
    #[wire(bits = 2)]
    pub action: LootRollAction,
}

/// A member of the group has rolled or passed.
#[message(Lsb0)]
pub struct ServerLootRoll {
    pub loot_unit_id: u32,
    pub roller: Identity,
    #[wire(bits = 18)]
    pub item_id: u32,
    pub action: LootRollAction,
}

/// The outcome of the rolls for a piece of loot.
#[message(Lsb0, fill)]
pub struct ServerLootWinner {
    pub loot_unit_id: u32,
    pub winning_roll: LootRoll,
    #[wire(bits = 18)]
    pub item_id: u32,
    #[wire(count = u32)]
    pub other_rolls: Vec<LootRoll>,
}

/// One roll in a [`ServerLootWinner`].
#[message(Lsb0)]
pub struct LootRoll {
    pub player: Identity,
    pub value: u32,
}

/// The master looter hands a piece of loot out.
#[message(Lsb0, fill)]
pub struct ClientLootAssignMaster {
    pub owner_unit_id: u32,
    pub loot_unit_id: u32,
    pub assignee: Identity,
}

/// Tells the loot channel of money that the player got.
#[message(Lsb0, fill)]
pub struct ServerChannelUpdateLoot {
    #[wire(bits = 4)]
    pub currency_id: CurrencyType,
    pub amount: u64,
    pub signature_bonus: u64,
}
