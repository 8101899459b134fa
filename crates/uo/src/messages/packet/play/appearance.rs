//! How mobiles look and move, in the packets that few programs use.

use gamewire_core::{ByteArray, message};

use crate::field::{
    Bool, Equipment, EquipmentLayout, Facing, Graphic, MobileFlags, Notoriety, Race, Serial,
};

/// A [`MobileMoving`](crate::packet::MobileMoving) with more bytes, as ClassicUO reads it.
#[message(big, trailing)]
pub struct MobileMovingExtended {
    /// Where it is, and how it looks.
    #[wire(flatten)]
    pub mobile: MobileState,
    /// Not known.
    pub unknown_1: ByteArray<8>,
}

/// A [`MobileIncoming`](crate::packet::MobileIncoming) with more bytes.
#[message(big, trailing)]
pub struct MobileIncomingExtended {
    /// Where it is, and how it looks.
    #[wire(flatten)]
    pub mobile: MobileState,
    /// Not known.
    pub unknown_1: ByteArray<6>,
    /// What it wears, with its hair and its mount.
    #[wire(until = 0_u32, with = EquipmentLayout)]
    pub equipment: Vec<Equipment>,
}

/// A mobile's place and look.
#[message(big)]
pub struct MobileState {
    /// The mobile.
    pub serial: Serial,
    /// Its shape, from the client's animations.
    pub body: Graphic,
    /// The tile from the west.
    pub x: u16,
    /// The tile from the north.
    pub y: u16,
    /// The height.
    pub z: i8,
    /// The way that it faces.
    pub direction: Facing,
    /// Its colour, or 0 for that of the art.
    pub hue: u16,
    /// Its state.
    pub flags: MobileFlags,
    /// How the player stands to it, which colours its name.
    pub notoriety: Notoriety,
}

/// Asks to have the player's character play an animation.
#[message(big, trailing)]
pub struct AnimationRequest {
    /// The animation, whose meaning depends on the body.
    pub action: u32,
}

/// Freezes a mobile in one frame of an animation.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct AnimationFrame {
    /// The low half of the mobile's serial.
    pub short_serial: u16,
    /// The animation, whose meaning depends on the body.
    pub action: u8,
    pub frame: u8,
}

/// Opens the window in which a character picks its looks for another race.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct RaceChange {
    pub female: Bool,
    /// The new race, or 255 to close the window.
    pub race: Race,
}

/// Answers a [`RaceChange`].
#[message(big, trailing)]
pub struct RaceChangeResponse {
    /// What the player picked, or nothing for cancelled.
    #[wire(flatten, tail)]
    pub looks: Option<Looks>,
}

/// A character's skin, hair and beard.
#[message(big)]
#[expect(missing_docs, reason = "the names say it")]
pub struct Looks {
    pub skin_hue: u16,
    /// The hair style, or 0 for none.
    pub hair: Graphic,
    pub hair_hue: u16,
    /// The beard style, or 0 for none.
    pub beard: Graphic,
    pub beard_hue: u16,
}
