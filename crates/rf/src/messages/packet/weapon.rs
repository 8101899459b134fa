//! Choosing, firing and loading weapons.

use gamewire_core::{Vec3, message};

use super::LagSample;
use crate::field::{FireFlags, Handle, PackedDirection, Velocity, Weapon};

/// A shot. Which optional parts it has depends on `flags` and on the way that it travels.
#[message(little, trailing)]
#[doc(alias = "rfShoot", alias = "rfShoot2")]
pub struct WeaponFire {
    /// What is fired.
    #[wire(bits = 8)]
    pub weapon: Weapon,
    /// How, and the parts that follow.
    pub flags: FireFlags,
    /// The shooter. Only a server sends it, and always.
    #[br(if(!context.is_to_server()))]
    pub player_id: Option<u8>,
    /// The line of the shot. Only a server may leave it out.
    #[br(if(context.is_to_server() || !flags.contains(FireFlags::NO_POSITION)))]
    #[wire(flatten)]
    pub aim: Option<Aim>,
    /// The players in front of the shooter. Only a client sends them.
    #[br(if(context.is_to_server() && flags.contains(FireFlags::LAG_SAMPLES)))]
    #[wire(count = u8)]
    pub lag_samples: Option<Vec<LagSample>>,
}

/// The line of a shot.
#[message(little)]
pub struct Aim {
    /// Where it starts.
    pub pos: Vec3,
    /// The way that it goes.
    pub dir: PackedDirection,
}

/// The player wants another weapon in hand.
#[message(little, trailing)]
pub struct SelectWeaponRequest {
    /// Which.
    pub weapon: Weapon,
}

/// The player wants to reload. A client sends it even with a full clip.
#[message(little, trailing)]
#[doc(alias = "rfReloadAmmo")]
pub struct ReloadRequest {
    /// What is to be loaded.
    pub weapon: Weapon,
}

/// An entity reloads.
#[message(little, trailing)]
#[doc(alias = "rfPlayerReloadsAmmo")]
pub struct Reload {
    /// The entity.
    pub entity_handle: Handle,
    /// What it loads.
    pub weapon: Weapon,
    /// The rounds outside the weapon.
    pub reserve_ammo: i32,
    /// The rounds in the weapon.
    pub clip_ammo: i32,
}

/// Tells a new player of the remote charges that lie about.
#[message(little, trailing)]
pub struct PregameRemoteCharge {
    /// The charges.
    #[wire(count = u8)]
    pub charges: Vec<Charge>,
}

/// A remote charge that has been thrown.
#[message(little)]
pub struct Charge {
    /// Tells it from the others.
    pub charge_id: u32,
    /// The object that it sticks to.
    #[wire(default = Handle::NONE)]
    pub parent_handle: Handle,
    /// The entity that threw it.
    pub owner_handle: Handle,
    /// How much longer it lasts.
    pub life_left: f32,
    /// Where it is.
    pub pos: Vec3,
    /// The way that it faces.
    pub forward: Vec3,
    /// Where it is, seen from its parent.
    pub local_pos: Vec3,
    /// The way that it faces, seen from its parent.
    pub local_forward: Vec3,
    /// How it takes part in the physics. The bits are not known.
    pub physics_flags: u32,
    /// How it moves.
    pub velocity: Velocity,
}

/// Ends all the remote charges of one entity.
#[message(little, trailing)]
pub struct RemoteChargeKill {
    /// The entity that threw them.
    pub owner_handle: Handle,
    /// Not 0 to set them off, 0 to take them away.
    pub detonate: u8,
}
