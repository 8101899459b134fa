//! What happens to a level: items, triggers, sounds, and all that breaks.

use gamewire_core::{Bytes, Vec3, message};

use crate::field::{CraterFlags, DamageType, Handle, ItemState, Mat3, Str, Team, Weapon};

/// An item appears, or is shown to a new player.
#[message(little, trailing)]
pub struct ItemCreate {
    /// Its name in the level's script.
    pub name: Str,
    /// The team that it belongs to.
    pub team: Team,
    /// A row of the game's table of items.
    pub item_type: i32,
    /// Milliseconds until it comes back once taken, or -1 for never.
    pub respawn_time: i32,
    /// How much it gives.
    pub count: i32,
    /// What later packets call it.
    pub item_handle: Handle,
    /// Its bit in [`ItemUpdate`], or -1 for an item that does not come back.
    pub item_index: i16,
    /// Whether it can be seen now.
    #[wire(default = ItemState::VISIBLE)]
    pub state: ItemState,
    /// Where it is.
    pub pos: Vec3,
    /// How it is turned.
    pub orient: Mat3,
}

/// Which of the level's items are there to be taken.
#[message(little)]
pub struct ItemUpdate {
    /// A bit for each [`ItemCreate::item_index`], the least significant first. The game sends 25
    /// bytes.
    pub visible_bitmap: Bytes,
}

/// An entity picks an item up.
#[message(little, trailing)]
#[doc(alias = "rfGotItem")]
pub struct ItemApply {
    /// The item.
    pub item_handle: Handle,
    /// The entity.
    pub entity_handle: Handle,
    /// The weapon that the item is, or is ammunition for. With any other item this and the next two
    /// are -1.
    pub weapon: Weapon,
    /// The rounds in the weapon.
    pub clip_ammo: i32,
    /// The rounds outside the weapon.
    pub reserve_ammo: i32,
}

/// One of the level's triggers goes off.
#[message(little, trailing)]
#[doc(alias = "rfTrigger", alias = "rfNoReply")]
pub struct TriggerActivate {
    /// The trigger's number in the level's file.
    pub trigger_uid: u32,
    /// The entity that set it off.
    pub entity_handle: Handle,
}

/// Plays a sound.
#[message(little, trailing)]
pub struct Sound {
    /// A row of the game's table of sounds.
    pub sound_id: i16,
    /// Where it comes from. With NaN it comes from nowhere, except in version 1.21.
    pub pos: Vec3,
}

/// A GeoMod crater is cut out of the level.
#[message(little, trailing)]
#[doc(alias = "geomod")]
pub struct Boolean {
    /// The shape that is cut out.
    pub shape_index: i32,
    /// Where it is.
    pub pos: Vec3,
    /// How it is turned.
    pub orient: Mat3,
    /// How it is cut.
    pub flags: CraterFlags,
    /// How much the shape is enlarged.
    pub scale: f32,
    /// The normal of the surface that was hit.
    pub hit_normal: Vec3,
    /// The room that it is in.
    pub room_index: i32,
    /// Not known.
    pub unknown_1: Vec3,
    /// Not known.
    pub unknown_2: Vec3,
}

/// Tells a new player of one GeoMod crater that is there already.
#[message(little, trailing)]
pub struct PregameBoolean {
    /// Where it is.
    pub pos: Vec3,
    /// How it is turned.
    pub orient: Mat3,
    /// The shape that was cut out.
    pub shape_index: i32,
    /// How much the shape is enlarged.
    pub scale: f32,
    /// The normal of the surface that was hit.
    pub hit_normal: Vec3,
    /// The room that it is in.
    pub room_index: i32,
    /// Not known.
    pub unknown_1: Vec3,
    /// Not known.
    pub unknown_2: Vec3,
}

/// A pane of glass breaks.
#[message(little, trailing)]
pub struct GlassKill {
    /// The pane's number in the level's file.
    pub room_uid: u32,
    /// Not 0 if a blast broke it.
    pub explosion: u8,
    /// Where it was hit.
    pub hit_pos: Vec3,
    /// The way that the shot went. It is ignored after a blast.
    pub hit_dir: Vec3,
}

/// Tells a new player which panes of glass are whole.
#[message(little)]
pub struct PregameGlass {
    /// A bit for each pane that can break, the least significant first; 1 while it is whole.
    pub intact_bitmap: Bytes,
}

/// A piece of the level's furniture breaks.
#[message(little, trailing)]
#[doc(alias = "rfSlayObject")]
pub struct ClutterKill {
    /// Its number in the level's file.
    pub clutter_uid: u32,
    /// What broke it.
    pub damage_type: DamageType,
}

/// Tells a new player which of the level's furniture is whole.
#[message(little, trailing)]
pub struct ClutterUpdate {
    /// The pieces that can break.
    pub clutter_count: u32,
    /// A bit for each, the least significant first; 1 while it is whole.
    #[br(count = clutter_count.div_ceil(8))]
    pub intact_bitmap: Bytes,
}
