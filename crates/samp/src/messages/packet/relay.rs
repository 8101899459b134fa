//! From what a client reports to what the server passes on.

use gamewire_core::Bits;

use super::{client, server};
use crate::field::{PackedHealth, PackedQuat, PackedVec3};

fn unless_zero<T: Default + PartialEq>(value: T) -> Option<T> {
    (value != T::default()).then_some(value)
}

fn packed(health: u8) -> PackedHealth {
    PackedHealth::as_the_game_packs(health.into())
}

impl client::OnfootSync {
    /// The packet that tells other clients of this state, as that of `player_id`.
    ///
    /// What the packed fields cannot hold is clamped, and trailing bits are left behind. Whether
    /// the values make sense is for the server to judge.
    pub fn relayed(&self, player_id: u16) -> server::OnfootSync {
        let Self { surfing_id, surfing_offset, animation_id, animation_flags, .. } = *self;
        server::OnfootSync {
            player_id,
            left_right: unless_zero(self.left_right),
            up_down: unless_zero(self.up_down),
            keys: self.keys,
            position: self.position,
            rotation: PackedQuat::as_the_game_packs(self.rotation),
            health: packed(self.health),
            armour: packed(self.armour),
            additional_key: self.additional_key,
            weapon_id: self.weapon_id,
            special_action: self.special_action,
            velocity: PackedVec3::as_the_game_packs(self.velocity),
            surfing: (server::Surfing::IDS.contains(&surfing_id))
                .then_some(server::Surfing { surfing_id, surfing_offset }),
            animation: (animation_id != 0)
                .then_some(server::Animation { animation_id, animation_flags }),
            trailing: Bits::default(),
        }
    }
}

impl server::Surfing {
    /// The values of `surfing_id` that stand for a vehicle or an object.
    const IDS: std::ops::Range<u16> = 1..4000;
}

impl client::DriverSync {
    /// The packet that tells other clients of this state, as that of `player_id`.
    ///
    /// What the packed fields cannot hold is clamped, and trailing bits are left behind. Whether
    /// the values make sense is for the server to judge.
    pub fn relayed(&self, player_id: u16) -> server::DriverSync {
        server::DriverSync {
            player_id,
            vehicle_id: self.vehicle_id,
            left_right: self.left_right,
            up_down: self.up_down,
            keys: self.keys,
            rotation: PackedQuat::as_the_game_packs(self.rotation),
            position: self.position,
            velocity: PackedVec3::as_the_game_packs(self.velocity),
            vehicle_health: self.vehicle_health as u16,
            health: packed(self.health),
            armour: packed(self.armour),
            additional_key: self.additional_key,
            weapon_id: self.weapon_id,
            siren: self.siren != 0,
            landing_gear: self.landing_gear != 0,
            model_data: unless_zero(self.model_data),
            trailer_id: unless_zero(self.trailer_id),
            trailing: Bits::default(),
        }
    }
}

macro_rules! relayed_as_it_is {
    ($($name:ident)*) => {$(
        impl client::$name {
            /// The packet that tells other clients of this, as from `player_id`. Trailing bits are
            /// left behind.
            pub fn relayed(&self, player_id: u16) -> server::$name {
                server::$name { player_id, sync: Self { trailing: Bits::default(), ..*self } }
            }
        }
    )*};
}

relayed_as_it_is!(AimSync BulletSync PassengerSync TrailerSync UnoccupiedSync);
