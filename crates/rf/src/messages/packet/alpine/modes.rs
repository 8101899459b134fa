//! The packets of Alpine Faction's game types.

use gamewire_core::{Vec3, message};

use crate::field::form::UnsignedByte;
use crate::field::{CarryState, HillLock, HillSide, HillState, PitRole, Weapon};

/// How the fight for a hill stands.
#[message(little, trailing)]
pub struct AfKothHillState {
    /// The hill.
    pub hill_uid: u8,
    /// The team that holds it.
    pub owner: HillSide,
    /// The team that is taking it.
    pub steal_direction: HillSide,
    /// How the claim to it is changing.
    pub state: HillState,
    /// Whether it can be taken.
    pub lock_status: HillLock,
    /// How far the taking has come.
    pub capture_progress: u8,
    /// The red players on it.
    pub red_players: u8,
    /// The blue players on it.
    pub blue_players: u8,
    /// The red team's points.
    pub red_score: u16,
    /// The blue team's points.
    pub blue_score: u16,
}

/// A hill has changed hands.
#[message(little, trailing)]
pub struct AfKothHillCaptured {
    /// The hill.
    pub hill_uid: u8,
    /// The team that holds it now.
    pub owner: HillSide,
    /// The players who took it.
    #[wire(count = u8)]
    pub player_ids: Vec<u8>,
}

/// Where the bag is, and the score.
#[message(little, trailing)]
pub struct AfBagmanState {
    /// The player who has it.
    pub carrier_id: u8,
    /// Where it is.
    pub state: CarryState,
    /// Milliseconds until that changes by itself.
    pub time_left: u16,
    /// The red team's points.
    pub red_score: u16,
    /// The blue team's points.
    pub blue_score: u16,
    /// The carrier's points.
    pub carrier_score: i16,
}

/// Where the salvage flag is, and the score.
#[message(little, trailing)]
pub struct AfSalvageState {
    /// Where it is.
    pub state: CarryState,
    /// The player who has it.
    pub carrier_id: u8,
    /// Milliseconds until its state changes by itself.
    pub time_left: u16,
    /// The red team's points.
    pub red_score: u16,
    /// The blue team's points.
    pub blue_score: u16,
    /// Where it appears.
    pub spawn_pos: Vec3,
    /// Where it is now.
    pub flag_pos: Vec3,
}

/// Who fights in the pit, and who waits.
#[message(little, trailing)]
pub struct AfPitRoster {
    /// An entry for each player.
    #[wire(count = u8)]
    pub players: Vec<PitEntry>,
}

/// A player in an [`AfPitRoster`].
#[message(little)]
pub struct PitEntry {
    /// The player.
    pub player_id: u8,
    /// Whether the player fights, waits or only watches.
    pub role: PitRole,
    /// The player's place in the queue.
    pub order: u8,
}

/// The weapons that a gun game goes through.
#[message(little, trailing)]
pub struct AfGungameOrder {
    /// The weapons, in order.
    #[wire(count = u8)]
    pub steps: Vec<GungameStep>,
}

/// A weapon in an [`AfGungameOrder`].
#[message(little)]
pub struct GungameStep {
    /// The score from which a player has it.
    pub threshold: u16,
    /// Which.
    #[wire(with = UnsignedByte)]
    pub weapon: Weapon,
}
