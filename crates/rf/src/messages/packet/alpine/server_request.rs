//! What an [`AfServerRequest`](super::AfServerRequest) can have a client show or do.

use gamewire_core::{Bytes, Vec3, message};

use super::UnknownMember;
use crate::field::form::UnsignedByte;
use crate::field::{DamageType, Handle, KillFlags, Mat3, VoteEvent, Weapon};

/// What a server has a client show or do.
#[message(little, id_bits = 8, id_name = selector, id_type = u8)]
pub enum ServerRequest {
    Gib(Gib) = 0,
    Teleport(Teleport) = 1,
    Spray(Spray) = 2,
    ReadyPrompt(ReadyPrompt) = 3,
    PitQueueState(PitQueueState) = 4,
    VoteState(VoteState) = 5,
    VoteOptionsData(VoteOptionsData) = 6,
    KillInfo(KillInfo) = 7,
    OnFire(OnFire) = 8,
    Jetpack(Jetpack) = 9,
    RiotShield(RiotShield) = 10,
    Award(Award) = 11,
    ActiveMutators(ActiveMutators) = 12,
    Unknown(UnknownMember) = _,
}

/// Blows an entity to pieces.
#[message(little)]
pub struct Gib {
    /// The entity.
    pub handle: Handle,
}

/// Puts an entity somewhere else.
#[message(little)]
pub struct Teleport {
    /// The entity.
    pub handle: Handle,
    /// Where.
    pub pos: Vec3,
    /// How it is turned there.
    pub orient: Mat3,
    /// How it moves on.
    pub velocity: Vec3,
}

/// A player has sprayed a picture on a surface.
#[message(little)]
pub struct Spray {
    /// The player.
    pub player_id: u8,
    /// The picture.
    pub texture_id: u16,
    /// Where.
    pub pos: Vec3,
    /// The normal of the surface.
    pub normal: Vec3,
    /// Not known.
    pub flags: u8,
}

/// Asks the player to get ready for a match, or stops asking.
#[message(little)]
pub struct ReadyPrompt {
    /// What to show. The values are not known.
    pub state: u8,
}

/// The player's place in the queue for the pit.
#[message(little)]
pub struct PitQueueState {
    /// Not known.
    pub flags: u8,
    /// The place.
    pub position: u8,
    /// The players in the queue.
    pub total: u8,
}

/// How the vote stands.
#[message(little)]
pub struct VoteState {
    /// What has happened to it.
    pub event: VoteEvent,
    /// The details, whose layout is still changing.
    pub data: Bytes,
}

/// Answers [`VoteOptions`](super::client_request::VoteOptions).
#[message(little)]
pub struct VoteOptionsData {
    /// What can be voted for, in a layout that is still changing.
    pub data: Bytes,
}

/// More about a kill.
#[message(little)]
pub struct KillInfo {
    /// The player who died.
    pub victim_id: u8,
    /// The player who did it.
    pub killer_id: u8,
    /// With what.
    #[wire(with = UnsignedByte)]
    pub weapon: Weapon,
    /// How.
    pub flags: KillFlags,
    /// What did the harm.
    #[wire(with = UnsignedByte)]
    pub damage_type: DamageType,
    /// The players who helped.
    #[wire(count = u8)]
    pub assist_ids: Vec<u8>,
}

/// An entity catches fire, or stops burning.
#[message(little)]
pub struct OnFire {
    /// The entity.
    pub handle: Handle,
    /// 0 if it stops.
    pub on: u8,
}

/// An entity's jetpack fires, or stops.
#[message(little)]
pub struct Jetpack {
    /// The entity.
    pub handle: Handle,
    /// 0 if it stops.
    pub on: u8,
}

/// An entity's riot shield is hit.
#[message(little)]
pub struct RiotShield {
    /// The entity.
    pub handle: Handle,
    /// How much more the shield can take.
    pub life: f32,
    /// Where it is hit.
    pub impact_pos: Vec3,
}

/// The player has earned an award.
#[message(little)]
pub struct Award {
    /// Which.
    pub award_id: u8,
    /// At whose cost.
    pub victim_id: u8,
}

/// The changes to the rules that are in force.
#[message(little)]
pub struct ActiveMutators {
    /// Their list, in a layout that is still changing.
    pub data: Bytes,
}
