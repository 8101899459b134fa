//! Fights between players.

use gamewire_core::message;

use crate::field::{DuelFailureReason, DuelFinishReason};

/// The player challenges the target. The name has the spelling of the emulators' table.
#[message(Lsb0)]
pub struct ClientDuelInitate {}

/// The player takes a challenge up.
#[message(Lsb0)]
pub struct ClientDuelAccept {}

/// The player turns a challenge down.
#[message(Lsb0)]
pub struct ClientDuelDecline {}

/// The player gives a duel up.
#[message(Lsb0)]
pub struct ClientDuelForfeit {}

/// Tells why there is no duel.
#[message(Lsb0, fill)]
pub struct ServerDuelFailure {
    #[wire(bits = 5)]
    pub reason: DuelFailureReason,
}

/// A duel is about to start.
#[message(Lsb0)]
pub struct ServerDuelCountdown {
    pub challenger_unit_id: u32,
    pub opponent_unit_id: u32,
}

/// A duel starts.
#[message(Lsb0)]
pub struct ServerDuelStart {
    pub challenger_unit_id: u32,
    pub opponent_unit_id: u32,
}

/// A duel is over.
#[message(Lsb0, fill)]
pub struct ServerDuelResult {
    pub winner_unit_id: u32,
    pub loser_unit_id: u32,
    #[wire(bits = 3)]
    pub reason: DuelFinishReason,
}

/// The player opts in to fights with other players, or out.
#[message(Lsb0, fill)]
pub struct ClientPvpToggleFlags {
    pub value: bool,
}
