//! What is done to a player who is named by id.

use gamewire_core::codec::form::Wide;
use gamewire_core::{Vec3, message};

use crate::field::version::is_dl;
use crate::field::{Abgr, FightingStyle, Rgba, Skill, Text8};

/// A player comes into range.
#[message(Msb0, trailing)]
#[doc(alias = "RPC_WorldPlayerAdd")]
pub struct PlayerStreamIn {
    /// The player.
    pub player_id: u16,
    /// The side, or 255 for none.
    pub team: u8,
    /// The game's number for the figure.
    pub skin: u32,
    /// A downloaded figure that replaces it, or 0 (0.3.DL only).
    #[wire(if(is_dl(&context)), means = "client_version == 0.3.DL")]
    pub custom_skin: Option<u32>,
    /// Where they are.
    pub position: Vec3,
    /// The heading, in degrees anticlockwise from north.
    pub angle: f32,
    /// The colour of their name and dot.
    pub colour: Rgba,
    /// How they fight without a weapon.
    pub fighting_style: FightingStyle,
    /// 0 to 999 for each [`Skill`], in its order.
    #[wire(tail)]
    pub skill_levels: Option<[u16; 11]>,
}

/// A player goes out of range.
#[message(Msb0, trailing)]
#[doc(alias = "RPC_WorldPlayerRemove")]
pub struct PlayerStreamOut {
    /// The player.
    pub player_id: u16,
}

/// A player in range dies.
#[message(Msb0, trailing)]
#[doc(alias = "RPC_WorldPlayerDeath")]
pub struct PlayerDeath {
    /// The player.
    pub player_id: u16,
}

/// Renames a player.
#[message(Msb0, trailing)]
pub struct SetPlayerName {
    /// The player.
    pub player_id: u16,
    /// What they are called now.
    #[wire(personal = Name)]
    pub name: Text8,
    /// 1 if the name was changed.
    #[wire(default = 1)]
    pub success: u8,
}

/// Puts a player on a side.
#[message(Msb0, trailing)]
pub struct SetPlayerTeam {
    /// The player.
    pub player_id: u16,
    /// The side, or 255 for none.
    pub team: u8,
}

/// Colours a player's name and dot.
#[message(Msb0, trailing)]
#[doc(alias = "SetPlayerColor")]
pub struct SetPlayerColour {
    /// The player.
    pub player_id: u16,
    /// The new colour.
    pub colour: Rgba,
}

/// Changes a player's looks.
#[message(Msb0, trailing)]
pub struct SetPlayerSkin {
    /// The player. It takes 16 bits for 0.3.DL, and 32 for 0.3.7.
    #[wire(with = Wide(if is_dl(&context) { 16 } else { 32 }))]
    pub player_id: u32,
    /// The game's number for the figure.
    pub skin: u32,
    /// A downloaded figure that replaces it, or 0 (0.3.DL only).
    #[wire(if(is_dl(&context)), means = "client_version == 0.3.DL")]
    pub custom_skin: Option<u32>,
}

/// Sets how well a player handles a kind of gun.
#[message(Msb0, trailing)]
#[doc(alias = "SetPlayerSkillLevel")]
pub struct SetSkillLevel {
    /// The player.
    pub player_id: u16,
    /// The kind.
    pub skill: Skill,
    /// 0 to 999.
    pub level: u16,
}

/// Teaches a player a way to fight.
#[message(Msb0, trailing)]
#[doc(alias = "SetPlayerFightingStyle")]
pub struct SetFightingStyle {
    /// The player.
    pub player_id: u16,
    /// How they fight without a weapon.
    pub fighting_style: FightingStyle,
}

/// Shows or hides the name over a player.
#[message(Msb0, trailing)]
#[doc(alias = "ShowPlayerNameTagForPlayer")]
pub struct ShowNameTag {
    /// The player.
    pub player_id: u16,
    /// 1 to show it.
    pub enabled: u8,
}

/// Makes a player play an animation.
#[message(Msb0, trailing)]
pub struct ApplyAnimation {
    /// The player.
    pub player_id: u16,
    /// The animation.
    #[wire(flatten)]
    pub playback: Playback,
}

/// An animation, and how to play it.
#[message(Msb0)]
pub struct Playback {
    /// The file that holds it, such as `PED`.
    pub library: Text8,
    /// What it is called there.
    pub name: Text8,
    /// How fast it blends in. Scripts mostly use 4.1.
    pub delta: f32,
    /// Whether it repeats.
    pub looped: bool,
    /// Whether the body keeps the ground that it gains sideways.
    pub lock_x: bool,
    /// Whether the body keeps the ground that it gains forwards.
    pub lock_y: bool,
    /// Whether the body stays in its last pose.
    pub freeze: bool,
    /// Milliseconds until it is stopped, or 0 for never.
    pub duration: u32,
}

/// Stops whatever a player's body is doing.
#[message(Msb0, trailing)]
pub struct ClearAnimations {
    /// The player.
    pub player_id: u16,
}

/// Puts an object on a player's body, or takes it off.
#[message(Msb0, trailing)]
#[doc(alias = "SetPlayerAttachedObject")]
pub struct SetAttachedObject {
    /// The player.
    pub player_id: u16,
    /// Which of the player's ten slots holds it.
    pub index: u32,
    /// Whether it is put on.
    pub create: bool,
    /// What is worn, and how.
    #[wire(flatten, if(create))]
    pub object: Option<WornObject>,
}

/// An object on a player's body.
#[message(Msb0)]
pub struct WornObject {
    /// The game's number for its shape.
    pub model_id: i32,
    /// The part of the body that it follows.
    pub bone: u32,
    /// Its place, from that bone.
    pub offset: Vec3,
    /// Its turn about each axis, in degrees.
    pub rotation: Vec3,
    /// How it is stretched along each axis.
    pub scale: Vec3,
    /// A tint for its first material, or 0.
    pub colour_1: Abgr,
    /// A tint for its second material, or 0.
    pub colour_2: Abgr,
}
