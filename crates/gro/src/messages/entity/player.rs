//! A player, and the pawn that the player moves.

use gamewire_core::codec::form::Constant;
use gamewire_core::{ByteArray, Bytes, message};

use super::{Ability, Armor, Body, Grenade, Mask, PassiveAbility, Weapon};
use crate::field::{Halves, LongStr, MoveMode, Slot, Tenths};

/// A player in the match, who outlives deaths.
#[message(big)]
#[expect(missing_docs, reason = "the game's own names are all that is known of some fields")]
pub struct AbstractPlayerEntity {
    /// The number that commands and updates name it by.
    pub handle: u32,
    /// For the first block, which runs to `name`. It has 12 fields.
    pub mask_1: Mask,
    pub death_count: u32,
    pub ability_inventory_id: u32,
    pub passive_ability_inventory_id: u32,
    /// The main weapon, the pistol and the grenade.
    pub weapon_inventory_ids: [u32; 3],
    pub achievement_points: u32,
    pub helmet_inventory_id: u32,
    pub armor_inventory_id: u32,
    /// Anything but 0 keeps the player from spawning.
    pub spawn_blocking_reasons: u16,
    /// The pawn has to have the same.
    pub class: u8,
    pub class_level: u16,
    pub portrait_id: u32,
    /// What name tags and the list of kills show.
    #[brw(little)]
    #[wire(personal = Name)]
    pub name: LongStr,
    /// For the second block, which has no fields.
    pub mask_2: Mask,
    pub local_index: u8,
    pub pad_id: u8,
    pub team: u8,
    /// The player's account.
    #[wire(personal = Account)]
    pub pid: u32,
    pub game_mode: u32,
}

/// A player's pawn, which is made anew for each life. How its fields of bytes are packed is not known.
#[message(big)]
#[expect(missing_docs, reason = "the game's own names are all that is known of some fields")]
pub struct PlayerEntity {
    /// The number that commands and updates name it by.
    pub handle: u32,
    /// For the first block, which runs to `health_regen_active`. It has 33 fields.
    pub mask_1: Mask,
    #[wire(volatile)]
    pub crit_salt: u32,
    #[wire(volatile)]
    pub crit_seed: u32,
    /// An entity, or 0 for none.
    pub shoot_target_handle: u32,
    pub whistling_bullet: u8,
    pub rush: u8,
    /// 0 is the main weapon.
    pub current_weapon_slot: u8,
    pub wanted_weapon_slot: u8,
    pub old_weapon_slot: u8,
    // The layout of a position to go to is not known.
    #[br(temp)]
    #[bw(calc = 0)]
    #[wire(with = Constant(0))]
    go_to_position_count: u8,
    pub move_mode: MoveMode,
    pub focused_entity: u32,
    #[brw(little)]
    pub cover_height: Halves,
    /// 0 out of cover.
    pub cover_flags: u16,
    pub cover_normal: ByteArray<9>,
    pub state: ByteArray<4>,
    pub server_state: ByteArray<4>,
    pub laser_sight_state: u8,
    pub slide_velocity: ByteArray<12>,
    pub slide_animation: u8,
    #[brw(little)]
    pub ads_damage: Tenths,
    #[brw(little)]
    pub post_ads_damage: Tenths,
    pub in_ads_cone: u8,
    pub blitz_shield_armed: u8,
    pub order_status: ByteArray<13>,
    pub fire_mode: u8,
    pub roll_animation: u8,
    pub power: ByteArray<5>,
    /// The ability's charge.
    #[brw(little)]
    pub energy: Tenths,
    pub kikoo_move_count: u16,
    /// Emulators send 0xce. With 0 the pawn is not animated.
    pub mood: u32,
    pub hit_part: u8,
    pub left_hand_side: u8,
    pub health_regen_active: u8,
    /// For the second block, which runs to `camera_pitch`. It has 5 fields.
    pub mask_2: Mask,
    pub position: ByteArray<8>,
    pub angle: ByteArray<2>,
    pub shoot_position: ByteArray<8>,
    pub fire: u8,
    pub camera_pitch: ByteArray<2>,
    pub team: u8,
    /// That of its player.
    pub class: u8,
    pub health: f32,
    /// Not known. Emulators send 0.
    pub unknown_1: u32,
    /// The bit 2 says that it is alive. Without that, it stands still on other players' screens.
    pub ragdoll_flags: u8,
    pub action_count: u8,
    /// Not known. Emulators send 0.
    pub unknown_2: u8,
    #[wire(with = Slot)]
    pub main_weapon: Weapon,
    #[wire(with = Slot)]
    pub pistol: Weapon,
    #[wire(with = Slot)]
    pub grenade: Grenade,
    #[wire(with = Slot)]
    pub armor: Armor,
    /// The key of the helmet's asset.
    #[wire(with = Slot)]
    pub helmet_key: u32,
    #[wire(with = Slot)]
    pub ability: Ability,
    #[wire(with = Slot)]
    pub passive_ability: PassiveAbility,
    /// Emulators write a byte, two ids and a float, in a byte order that nobody has checked.
    #[wire(count = u8)]
    pub boost: Bytes,
    #[wire(with = Slot)]
    pub body: Body,
    /// In seconds. Emulators send 0.
    #[wire(volatile)]
    pub birth_time: f32,
}
