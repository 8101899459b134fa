//! Walking, and where the player is.

use gamewire_core::message;

use crate::field::{Facing, Map, Notoriety, Serial};

/// Asks to take a step, or to turn.
#[message(big, trailing)]
#[doc(alias = "MovementReq")]
pub struct MoveRequest {
    /// Where to. A character that faces another way only turns.
    pub direction: Facing,
    /// Counts 0 to 255 and on from 1. It returns to 0 after a [`MoveReject`].
    pub sequence: u8,
    /// A key from [`FastwalkKeys`], or 0.
    #[wire(volatile)]
    pub fastwalk_key: u32,
}

/// Allows a step.
#[message(big, trailing)]
#[doc(alias = "MovementAck")]
pub struct MoveAck {
    /// That of the [`MoveRequest`].
    pub sequence: u8,
    /// How the player stands to it, which colours its name.
    pub notoriety: Notoriety,
}

/// Asks where the player is, after the steps have got out of order.
#[message(big, trailing)]
#[doc(alias = "Resynchronize")]
pub struct ResyncRequest {
    /// Not known.
    pub unknown_1: u16,
}

/// Refuses a step, and puts the player back.
#[message(big, trailing)]
#[doc(alias = "MovementRej")]
pub struct MoveReject {
    /// That of the [`MoveRequest`].
    pub sequence: u8,
    /// The tile from the west.
    pub x: u16,
    /// The tile from the north.
    pub y: u16,
    /// The way that it faces.
    pub direction: Facing,
    /// The height.
    pub z: i8,
}

/// Makes the player take a step.
#[message(big, trailing)]
#[doc(alias = "PlayerMove")]
pub struct ForceMove {
    /// Where to.
    pub direction: Facing,
}

/// Makes the client walk to a place by itself.
#[message(big, trailing)]
#[doc(alias = "PathfindMessage")]
pub struct Pathfind {
    /// The tile from the west.
    pub x: u16,
    /// The tile from the north.
    pub y: u16,
    /// The height.
    pub z: i16,
}

/// Moves the player to another part of the world.
#[message(big, trailing)]
pub struct ServerChange {
    /// The tile from the west.
    pub x: u16,
    /// The tile from the north.
    pub y: u16,
    /// The height.
    pub z: i16,
    /// Not known.
    pub unknown_1: u8,
    /// The west edge of that part.
    pub origin_x: u16,
    /// Its north edge.
    pub origin_y: u16,
    /// Its width in tiles.
    pub map_width: u16,
    /// Its height.
    pub map_height: u16,
}

/// Asks for, or sets, how far the player is told of objects.
#[message(big, trailing)]
#[doc(alias = "ChangeUpdateRange")]
pub struct ViewRange {
    /// The distance in tiles.
    pub range: u8,
}

/// Fills the stack of keys that each step uses one of.
#[message(big, trailing)]
pub struct FastwalkKeys {
    /// The new stack.
    #[wire(volatile)]
    pub keys: [u32; 6],
}

/// Puts one key on the stack of [`FastwalkKeys`].
#[message(big, trailing)]
pub struct FastwalkAddKey {
    /// The key.
    #[wire(volatile)]
    pub key: u32,
}

/// Switches to another facet.
#[message(big, trailing)]
pub struct MapChange {
    /// The facet.
    pub map: Map,
}

/// Says how many of its patches the client is to apply to each facet.
#[message(big, trailing)]
pub struct MapPatches {
    /// The counts, in the order of [`Map`].
    #[wire(count = u32)]
    pub maps: Vec<MapPatchCounts>,
}

/// The patches of one facet.
#[message(big)]
pub struct MapPatchCounts {
    /// Patched blocks of fixed objects. Sphere and ClassicUO have the two counts the other way round.
    pub static_blocks: u32,
    /// Patched blocks of terrain.
    pub land_blocks: u32,
}

/// Changes how fast the player may move.
#[message(big, trailing)]
#[doc(alias = "SpeedControl")]
pub struct SpeedMode {
    /// 0 as usual, 1 at a mount's speed, 2 at a walk.
    pub mode: u8,
}

/// Makes a gargoyle take off or land.
#[message(big, trailing)]
pub struct ToggleFlying {
    /// Not known.
    pub unknown_1: u16,
    /// Not known.
    pub unknown_2: u32,
}

/// Steers a boat with the mouse.
#[message(big, trailing)]
pub struct BoatMoveRequest {
    /// The player's character.
    pub serial: Serial,
    /// Where the boat is to go.
    pub direction: Facing,
    /// Where its bow is to point.
    pub facing: Facing,
    /// 0 to stop, 1 slow, 2 fast.
    pub speed: u8,
}
