//! The newer way to walk, and pausing the client.

use gamewire_core::message;

use crate::field::{Bool, Facing, Gait};

/// Takes steps. It replaces [`MoveRequest`](crate::packet::MoveRequest) if the character list has
/// the flag for that.
///
/// It has the id of the assistants' packets, and is told from those by its length.
#[message(big)]
#[doc(alias = "NewMovementReq")]
pub struct MoveRequestV2 {
    /// One or more.
    #[wire(count = u8, assert(!steps.is_empty(), "at least one step"))]
    pub steps: Vec<Step>,
}

/// One step of a [`MoveRequestV2`].
#[message(big)]
#[expect(missing_docs, reason = "the names say it")]
pub struct Step {
    /// By the clock that [`TimeSync`](crate::packet::TimeSync) sets.
    #[wire(volatile)]
    pub start_time: u64,
    /// By the clock that [`TimeSync`](crate::packet::TimeSync) sets.
    #[wire(volatile)]
    pub end_time: u64,
    /// Comes back in the server's answer.
    pub sequence: u8,
    pub direction: Facing,
    pub mode: Gait,
    /// The tile from the west.
    pub x: u32,
    /// The tile from the north.
    pub y: u32,
    /// The height.
    pub z: i32,
}

/// Makes the client hold back what it receives, or go on.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct Pause {
    pub paused: Bool,
}
