//! The datasets of the classes that stand for the match as a whole.

use gamewire_core::message;

use crate::arguments::MatchParameters;
use crate::field::{Handle, Str};

/// How many players are in the match.
#[message(little, trailing = extra)]
#[expect(missing_docs, reason = "the name says all")]
pub struct PlayerCount {
    pub count: u32,
}

/// What is played.
#[message(little, trailing = extra)]
pub struct SessionParameters {
    /// 1 once the parameters have values.
    pub set: u8,
    /// The map, the mode and the rest.
    #[wire(flatten)]
    pub parameters: MatchParameters,
}

/// Describes the session to those who look for one. Emulators leave it empty.
#[message(little, trailing = extra)]
#[expect(missing_docs, reason = "the emulators' names are all that is known")]
pub struct SessionDescription {
    #[wire(personal = Typed)]
    pub description: Str,
    /// Not known.
    #[wire(personal = Typed)]
    pub unknown_1: Str,
    #[wire(personal = Typed)]
    pub discovery: Str,
}

/// Names the session.
#[message(little, trailing = extra)]
#[expect(missing_docs, reason = "the emulators' names are all that is known")]
pub struct SessionInfo {
    pub multicast_group: Handle,
    #[wire(personal = Name)]
    pub name: Str,
    #[wire(volatile)]
    pub session_id: u32,
}

/// The state that the network library keeps for the session.
#[message(little, trailing = extra)]
pub struct SessionState {
    /// Its values are not known.
    pub state: u8,
}

/// The state that the game keeps for the session.
#[message(little, trailing = extra)]
pub struct SessionUserState {
    /// Its values are not known.
    pub state: u32,
}

/// The numbers that a generator has left for new objects of a class.
#[message(little, trailing = extra)]
#[expect(missing_docs, reason = "the names say all")]
pub struct IdRange {
    pub first: u32,
    pub last: u32,
}
