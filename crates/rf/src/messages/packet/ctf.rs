//! Capture the flag.

use gamewire_core::{Vec3, message};

use crate::field::{CtfFlag, Mat3, NOBODY};

/// A player has taken the other team's flag.
#[message(little, trailing)]
#[doc(alias = "rfFlagSteal")]
pub struct CtfFlagPickedUp {
    /// The new carrier.
    pub player_id: u8,
    /// The red team's captures.
    pub red_score: u8,
    /// The blue team's captures.
    pub blue_score: u8,
}

/// A player has brought the other team's flag home.
#[message(little, trailing)]
#[doc(alias = "rfFlagCapture")]
pub struct CtfFlagCaptured {
    /// The flag that was carried.
    pub flag: CtfFlag,
    /// The carrier.
    pub player_id: u8,
    /// The red team's captures.
    pub red_score: u8,
    /// The blue team's captures.
    pub blue_score: u8,
}

/// A dropped flag is back at its base.
#[message(little, trailing)]
#[doc(alias = "rfFlagReturn")]
pub struct CtfFlagReturned {
    /// Which.
    pub flag: CtfFlag,
    /// The player who sent it back.
    pub player_id: u8,
    /// The red team's captures.
    pub red_score: u8,
    /// The blue team's captures.
    pub blue_score: u8,
}

/// A carrier has lost a flag.
#[message(little, trailing)]
#[doc(alias = "rfFlagLose")]
pub struct CtfFlagDropped {
    /// Which.
    pub flag: CtfFlag,
    /// The red team's captures.
    pub red_score: u8,
    /// The blue team's captures.
    pub blue_score: u8,
    /// Where it falls.
    pub pos: Vec3,
}

/// Tells a new player where both flags are.
#[message(little, trailing)]
#[doc(alias = "rfFlagHaving")]
pub struct CtfFlagUpdate {
    /// The red team's flag.
    pub red: FlagState,
    /// The blue team's flag.
    pub blue: FlagState,
}

/// Where a flag is. The default is at its base.
#[message(little)]
pub struct FlagState {
    /// The player who has it, or [`NOBODY`].
    #[wire(default = NOBODY)]
    pub carrier_id: u8,
    /// If nobody has it: 0 if it has been dropped.
    #[br(if(carrier_id == NOBODY))]
    #[wire(means = "carrier_id == 255")]
    #[wire(default = Some(1))]
    pub at_base: Option<u8>,
    /// Where it lies, if it has been dropped.
    #[br(if(at_base == Some(0)))]
    pub pos: Option<Vec3>,
    /// How it is turned, if it has been dropped.
    #[br(if(at_base == Some(0)))]
    pub orient: Option<Mat3>,
}
