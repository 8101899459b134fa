//! Special moves, and the macros and the hotbar of the newer clients.

use gamewire_core::message;

use crate::field::{HotbarSlot, Resource, Serial, SkillId, TaggedInteger};

/// Readies the wrestler's move that disarms. ClassicUO swaps it with [`StunRequest`].
#[message(big, trailing)]
pub struct DisarmRequest {}

/// Readies the wrestler's move that stuns.
#[message(big, trailing)]
pub struct StunRequest {}

/// Readies one of the weapon's special moves.
#[message(big, trailing)]
pub struct SetWeaponAbility {
    /// The player's character.
    pub serial: Serial,
    /// The move's number, or 0 for none.
    #[brw(magic = 0x0019_u16)]
    #[wire(with = TaggedInteger)]
    pub ability: i32,
    /// Ends the command. No server reads it.
    #[wire(tail, default = Some(0x0a))]
    pub end: Option<u8>,
}

/// Takes up the weapon that was held before.
#[message(big, trailing)]
pub struct EquipLastWeapon {
    /// The player's character.
    pub serial: Serial,
    /// Ends the command. No server reads it.
    #[brw(magic = 0x001e_u16)]
    #[wire(tail, default = Some(0x0a))]
    pub end: Option<u8>,
}

/// Casts a spell on something, with no cursor between.
#[message(big, trailing)]
#[doc(alias = "TargetedSpell")]
#[expect(missing_docs, reason = "the names say it")]
pub struct CastSpellOn {
    /// The spell's number.
    pub spell: u16,
    pub target: Serial,
}

/// Uses a skill on something, with no cursor between.
#[message(big, trailing)]
#[doc(alias = "TargetedSkillUse")]
#[expect(missing_docs, reason = "the names say it")]
pub struct UseSkillOn {
    pub skill: SkillId,
    pub target: Serial,
}

/// Uses a tool on a resource nearby.
#[message(big, trailing)]
#[doc(alias = "TargetByResourceMacro")]
#[expect(missing_docs, reason = "the names say it")]
pub struct HarvestRequest {
    pub tool: Serial,
    pub resource: Resource,
}

/// Shows the wait until an item can be used again, as after a bandage.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct ItemTimer {
    /// Not known.
    #[wire(default = 1)]
    pub unknown_1: u16,
    /// The item's art.
    pub graphic: u32,
    pub seconds: u32,
}

/// Puts on several items.
#[message(big, trailing)]
pub struct EquipMacro {
    /// The items.
    #[wire(count = u8)]
    pub serials: Vec<Serial>,
}

/// Takes off several items.
#[message(big, trailing)]
pub struct UnequipMacro {
    /// Where they are worn, numbered as [`Layer`](crate::field::Layer) is.
    #[wire(count = u8)]
    pub layers: Vec<u16>,
}

/// Shows or hides Kingdom Reborn's hotbar.
#[message(big, trailing)]
pub struct ToggleHotbar {
    /// 1 or 0.
    pub enabled: u16,
}

/// Uses a slot of the hotbar.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct UseHotbar {
    /// Not known.
    #[wire(default = 1)]
    pub unknown_1: u16,
    /// Not known.
    #[wire(default = 6)]
    pub unknown_2: u16,
    pub r#type: HotbarSlot,
    /// Not known.
    pub unknown_3: u8,
    /// The item's serial, or the number of what else the slot holds.
    pub value: u32,
}

/// Says that a part of the client's windows is no longer highlighted.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct RemoveHighlight {
    pub serial: Serial,
    pub element: u16,
    pub destination: Serial,
    /// Not known.
    pub unknown_1: u8,
    /// Not known.
    pub unknown_2: u8,
}

/// Says whether a mobile is in a fight.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct CombatStatus {
    /// The mobile.
    pub serial: Serial,
    /// 1 if it is.
    pub status: u8,
    #[br(if(status == 1))]
    pub attacker: Option<Serial>,
}
