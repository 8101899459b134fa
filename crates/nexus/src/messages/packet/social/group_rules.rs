//! How a group is led.

use gamewire_core::message;

use crate::field::{
    GroupActionResult, GroupFlags, GroupMarker, GroupMemberFlags, HarvestLootRule, LootRule,
    LootThreshold, WideText,
};
use crate::packet::Identity;

/// The player makes another the leader.
#[message(Lsb0, fill)]
pub struct ClientGroupPromote {
    pub group_id: u64,
    pub player: Identity,
}

/// The group has a new leader.
#[message(Lsb0, fill)]
pub struct ServerGroupPromote {
    pub group_id: u64,
    pub leader_index: u32,
    pub new_leader: Identity,
}

/// Tells what came of something that the player asked of the group.
///
/// NexusForever has 32 bits of `result`.
#[message(Lsb0, fill)]
pub struct ServerGroupActionResult {
    pub group_id: u64,
    pub player: Identity,
    #[wire(bits = 6)]
    pub result: GroupActionResult,
}

/// The player changes a member's role or rights.
#[message(Lsb0, fill)]
pub struct ClientGroupSetRole {
    pub group_id: u64,
    pub player: Identity,
    pub current_flags: GroupMemberFlags,
    pub changed_flag: GroupMemberFlags,
}

/// A member's role or rights have changed.
#[message(Lsb0, fill)]
pub struct ServerGroupMemberFlagsChanged {
    pub group_id: u64,
    pub member_index: u32,
    pub player: Identity,
    pub changed_flags: GroupMemberFlags,
    pub is_from_promotion: bool,
}

/// The player changes the group's settings.
#[message(Lsb0)]
pub struct ClientGroupFlagsChanged {
    pub group_id: u64,
    pub new_flags: GroupFlags,
}

/// The group's settings have changed.
#[message(Lsb0)]
pub struct ServerGroupFlagsChanged {
    pub group_id: u64,
    /// Not known.
    pub unknown_1: u32,
    pub flags: GroupFlags,
}

/// The player changes how loot is shared.
#[message(Lsb0, fill)]
pub struct ClientGroupLootRulesChange {
    pub group_id: u64,
    #[wire(bits = 3)]
    pub rule_under_threshold: LootRule,
    #[wire(bits = 3)]
    pub rule_from_threshold: LootRule,
    #[wire(bits = 4)]
    pub threshold: LootThreshold,
    #[wire(bits = 2)]
    pub harvest_rule: HarvestLootRule,
}

/// Loot is now shared by these rules.
#[message(Lsb0, fill)]
pub struct ServerGroupLootRulesChange {
    pub group_id: u64,
    /// Not known.
    pub unknown_1: u32,
    #[wire(bits = 3)]
    pub rule_under_threshold: LootRule,
    #[wire(bits = 3)]
    pub rule_from_threshold: LootRule,
    #[wire(bits = 4)]
    pub threshold: LootThreshold,
    #[wire(bits = 2)]
    pub harvest_rule: HarvestLootRule,
}

/// The player puts a mark over a unit.
#[message(Lsb0)]
pub struct ClientGroupMarkUnit {
    pub marker: GroupMarker,
    pub unit_id: u32,
}

/// A unit has a mark over it.
#[message(Lsb0)]
pub struct ServerGroupMarkUnit {
    pub group_id: u64,
    pub marker: GroupMarker,
    pub unit_id: u32,
}

/// A mark in a [`ServerGroupJoin`](crate::packet::ServerGroupJoin).
#[message(Lsb0)]
pub struct GroupMark {
    pub marker: GroupMarker,
    pub unit_id: u32,
}

/// The player asks whether all are ready.
#[message(Lsb0)]
pub struct ClientGroupSendReadyCheck {
    pub group_id: u64,
    #[wire(personal = Typed)]
    pub message: WideText,
}

/// A member asks whether all are ready.
#[message(Lsb0, fill)]
pub struct ServerGroupSendReadyCheck {
    pub group_id: u64,
    pub invoker: Identity,
    #[wire(personal = Typed)]
    pub message: WideText,
}
