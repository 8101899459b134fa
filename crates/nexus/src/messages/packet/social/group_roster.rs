//! Who is in a group.

use gamewire_core::{Vec3, message};

use crate::field::{
    Class, Faction, GroupFlags, GroupInviteResult, GroupMemberFlags, GroupRemoveReason,
    HarvestLootRule, LootRule, LootThreshold, PackedFloat, PlayerPath, Race, Sex, WideText,
};
use crate::packet::{GroupMark, Identity};

/// The player invites another to the group.
#[message(Lsb0)]
pub struct ClientGroupInvite {
    #[wire(personal = Name)]
    pub name: WideText,
    #[wire(personal = Name)]
    pub realm_name: WideText,
}

/// Tells what came of a [`ClientGroupInvite`].
#[message(Lsb0, fill)]
pub struct ServerGroupInviteResult {
    pub group_id: u64,
    #[wire(personal = Name)]
    pub name: WideText,
    #[wire(bits = 5)]
    pub result: GroupInviteResult,
}

/// The player is invited to a group.
#[message(Lsb0, fill)]
pub struct ServerGroupInviteReceived {
    pub group_id: u64,
    pub leader_index: u32,
    pub inviter_index: u32,
    #[wire(count = u32)]
    pub members: Vec<GroupCharacter>,
}

/// Answers a [`ServerGroupInviteReceived`].
#[message(Lsb0, fill)]
pub struct ClientGroupInviteResponse {
    pub group_id: u64,
    pub response: bool,
    /// Not known.
    pub unknown_2: u32,
}

/// The player is in a group.
#[message(Lsb0, fill)]
pub struct ServerGroupJoin {
    pub player: Identity,
    pub group_id: u64,
    pub flags: GroupFlags,
    #[wire(count_of = members)]
    member_count: u32,
    pub max_size: u32,
    #[wire(bits = 3)]
    pub rule_under_threshold: LootRule,
    #[wire(bits = 3)]
    pub rule_from_threshold: LootRule,
    #[wire(bits = 4)]
    pub threshold: LootThreshold,
    #[wire(bits = 2)]
    pub harvest_rule: HarvestLootRule,
    pub members: Vec<GroupMember>,
    pub leader: Identity,
    #[wire(bits = 14)]
    pub realm_id: u16,
    #[wire(count = u32)]
    pub marks: Vec<GroupMark>,
}

/// The group has a new member.
#[message(Lsb0, fill)]
pub struct ServerGroupMemberAdd {
    pub group_id: u64,
    /// Not known.
    pub unknown_1: u32,
    pub added_member: GroupMember,
}

/// A member is out of the group.
#[message(Lsb0, fill)]
pub struct ServerGroupRemove {
    pub group_id: u64,
    /// Not known.
    pub unknown_1: u32,
    pub player: Identity,
    #[wire(bits = 4)]
    pub reason: GroupRemoveReason,
}

/// The player leaves the group, or disbands it.
#[message(Lsb0, fill)]
pub struct ClientGroupLeave {
    pub group_id: u64,
    pub should_disband: bool,
}

/// The player is out of the group.
#[message(Lsb0, fill)]
pub struct ServerGroupLeave {
    pub group_id: u64,
    #[wire(bits = 4)]
    pub reason: GroupRemoveReason,
}

/// The player throws a member out.
#[message(Lsb0, fill)]
pub struct ClientGroupKick {
    pub group_id: u64,
    pub player: Identity,
}

/// A member of a group.
#[message(Lsb0)]
pub struct GroupMember {
    pub player: Identity,
    pub flags: GroupMemberFlags,
    pub character: GroupCharacter,
    pub group_index: u32,
}

/// What a group knows of a member's character.
///
/// The names of the vitals and the phase flags are inferred from [`ServerGroupMemberStatUpdate`].
#[message(Lsb0)]
pub struct GroupCharacter {
    #[wire(personal = Name)]
    pub name: WideText,
    #[wire(bits = 14)]
    pub faction: Faction,
    #[wire(bits = 14)]
    pub race: Race,
    #[wire(bits = 14)]
    pub class: Class,
    #[wire(bits = 2)]
    pub sex: Sex,
    #[wire(bits = 7)]
    pub level: u8,
    #[wire(bits = 7)]
    pub effective_level: u8,
    #[wire(bits = 3)]
    pub path: PlayerPath,
    /// Not known.
    #[wire(bits = 17)]
    pub unknown_8: u32,
    pub group_member_id: u16,
    pub slots: [GroupSlot; 5],
    pub mentee: Identity,
    /// Not known.
    pub unknown_12: u32,
    pub vitals: GroupVitals,
    #[wire(bits = 14)]
    pub realm_id: u16,
    #[wire(bits = 15)]
    pub zone_id: u16,
    pub map_id: u32,
    pub phase_id: u32,
    pub synced_to_group: bool,
    pub phase_flags_1: u32,
    pub phase_flags_2: u32,
    #[wire(count = u32)]
    pub extras: Vec<GroupMemberExtra>,
}

/// A member's bars.
#[message(Lsb0)]
pub struct GroupVitals {
    pub health: PackedFloat,
    pub health_max: PackedFloat,
    pub shield: PackedFloat,
    pub shield_max: PackedFloat,
    pub interrupt_armor: PackedFloat,
    pub interrupt_armor_max: PackedFloat,
    pub absorption: PackedFloat,
    pub absorption_max: PackedFloat,
    pub mana: PackedFloat,
    pub mana_max: PackedFloat,
    pub healing_absorb: PackedFloat,
    pub healing_absorb_max: PackedFloat,
}

/// Its purpose is not known.
#[message(Lsb0)]
pub struct GroupSlot {
    /// Not known.
    pub unknown_0: u16,
    /// Not known.
    pub unknown_1: u8,
}

/// Its purpose is not known.
#[message(Lsb0)]
pub struct GroupMemberExtra {
    /// Not known.
    #[wire(bits = 15)]
    pub unknown_0: u16,
    /// Not known.
    pub unknown_1: u16,
}

/// A member's level and bars.
#[message(Lsb0)]
pub struct ServerGroupMemberStatUpdate {
    pub group_id: u64,
    pub player: Identity,
    #[wire(bits = 7)]
    pub level: u8,
    #[wire(bits = 7)]
    pub effective_level: u8,
    /// Not known.
    #[wire(bits = 17)]
    pub unknown_4: u32,
    pub group_member_id: u16,
    pub slots: [GroupSlot; 5],
    pub vitals: GroupVitals,
    pub phase_flags_1: u32,
    pub phase_flags_2: u32,
    #[wire(bits = 3)]
    pub path: PlayerPath,
}

/// Which realm and zone a member is in.
#[message(Lsb0, fill)]
pub struct ServerGroupUpdatePlayerRealm {
    pub group_id: u64,
    pub player: Identity,
    #[wire(bits = 14)]
    pub realm_id: u16,
    #[wire(bits = 15)]
    pub zone_id: u16,
    pub map_id: u32,
    pub phase_id: u32,
    pub synced_to_group: bool,
}

/// Where the members are in one world.
#[message(Lsb0, fill)]
pub struct ServerGroupPositionUpdate {
    pub group_id: u64,
    #[wire(bits = 15)]
    pub world_id: u16,
    #[wire(count = u32)]
    pub players: Vec<Identity>,
    #[wire(same_count_as = players)]
    pub positions: Vec<Vec3>,
    #[wire(same_count_as = players)]
    pub zone_ids: Vec<u32>,
    #[wire(same_count_as = players)]
    pub flags: Vec<u32>,
}
