//! What an [`AfJustSpawnedInfo`](super::AfJustSpawnedInfo) can tell.

use gamewire_core::message;

use super::UnknownMember;
use crate::field::Weapon;
use crate::field::form::UnsignedByte;

/// What a player is told about a new life.
#[message(little, id_bits = 8, id_name = selector, id_type = u8)]
pub enum SpawnInfo {
    Loadout(Loadout) = 0,
    Unknown(UnknownMember) = _,
}

/// What the player starts with.
#[message(little)]
pub struct Loadout {
    /// The weapons.
    #[wire(count = u8)]
    pub weapons: Vec<LoadoutEntry>,
}

/// A weapon in a [`Loadout`].
#[message(little)]
pub struct LoadoutEntry {
    /// Which.
    #[wire(with = UnsignedByte)]
    pub weapon: Weapon,
    /// The rounds that come with it.
    pub ammo: u32,
}
