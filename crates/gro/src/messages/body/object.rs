//! Making, updating and removing entities.

use gamewire_core::{Bytes, message};

use crate::field::Handle;

const HANDLE_BYTES: u16 = 4;

/// New values for one of an entity's two blocks of fields.
#[message(little, trailing = extra)]
pub struct Replica {
    /// 0 for the first block, and 1 for the second, which has the movement. Only 1 has been seen.
    pub block: u8,
    #[br(temp, assert(size >= HANDLE_BYTES, "it counts the handle too"))]
    #[bw(try_calc = u16::try_from(data.len() + usize::from(HANDLE_BYTES)))]
    size: u16,
    /// The entity.
    #[brw(big)]
    pub handle: u32,
    /// Said to be a mask and the values that it selects. How they are packed is not known.
    #[br(count = size.saturating_sub(HANDLE_BYTES))]
    #[wire(means = "size - 4")]
    pub data: Bytes,
}

/// The server updates an entity on a client.
#[message(little)]
pub struct SendReplicaData {
    /// The entity and its values.
    #[wire(flatten)]
    pub replica: Replica,
}

/// A client updates its own entity on the server.
#[message(little)]
pub struct ReceiveReplicaData {
    /// The entity and its values.
    #[wire(flatten)]
    pub replica: Replica,
}

/// Brings an entity and its handle into being.
#[message(little, trailing = extra)]
pub struct NetObjectCreate {
    #[wire(count_of = data)]
    size: u16,
    /// With `element`, the kind of entity.
    pub bank: u8,
    /// Its kind within the bank.
    pub element: u8,
    /// A matrix of 4 by 4, whose items 12, 13 and 14 are the position.
    pub transform: [f32; 16],
    /// The station that has authority over it.
    pub owner_station: Handle,
    /// Its first values. Those of a player have [a layout](Self::entity).
    pub data: Bytes,
}

/// Removes an entity.
#[message(little, trailing = extra)]
pub struct NetObjectDestroy {
    /// The entity.
    pub handle: u32,
    /// 1 if it may be gone already.
    pub dead_body: u8,
}
