//! The course of a match. Times are seconds on the session's clock.

use gamewire_core::codec::form::Constant;
use gamewire_core::message;

use crate::field::RuleState;

/// Sent by a client, for a purpose that is not known. The layout is a guess: the one emulator that
/// has it never uses it.
#[message(little)]
pub struct Connection {
    /// Not known.
    #[wire(default = 0x8000_0019, with = Constant(0x8000_0019))]
    pub unknown_1: u32,
    /// Said to be stations.
    #[wire(count = u32)]
    pub stations: Vec<u32>,
}

/// Tells the state of the match's rules. Its bytes are three word parameters, each with its tag.
#[message(big)]
pub struct NetRuleSynchronize {
    /// How far the match is.
    #[brw(magic = 0_u8)]
    pub state: RuleState,
    /// Not known. Emulators send 0x12345678.
    #[brw(magic = 0_u8)]
    #[wire(default = 0x1234_5678)]
    pub unknown_1: u32,
    /// Not known. Emulators send 1.
    #[brw(magic = 0_u8)]
    #[wire(default = 1)]
    pub unknown_2: u32,
}

/// Starts a round.
#[message(little, trailing = extra)]
pub struct StartRound {
    /// When the match came into this state, in seconds on the session's clock.
    #[wire(volatile)]
    pub state_start_time: f32,
    /// A client that gets the same number again keeps its round.
    pub round_id: u8,
    /// When the round's clock started.
    #[wire(volatile)]
    pub round_start_time: f32,
    /// In seconds.
    pub round_duration: f32,
    /// Not known. Emulators send 0.
    pub contested: u8,
    /// 1 if no round follows it.
    pub last_round: u8,
}

/// Starts the wait before a round.
#[message(little, trailing = extra)]
pub struct Warmup {
    /// When it started, in seconds on the session's clock.
    #[wire(volatile)]
    pub state_start_time: f32,
}
