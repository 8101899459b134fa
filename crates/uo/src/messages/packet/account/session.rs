//! Waiting to play, and being sent away.

use gamewire_core::message;

use crate::field::Serial;

/// Tells a player in the queue how long the wait is, from 7.0.104.0 on.
#[message(big, trailing)]
pub struct LoginDelay {
    /// ClassicUO shows a wait between 10 × (`delay` - 1) and 10 × `delay`.
    pub delay: u8,
}

/// Says that the player is being thrown out.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct Kick {
    pub serial: Serial,
}

/// Two numbers, whose meaning is not known.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct AccountId {
    #[wire(personal = Account)]
    pub first: u32,
    #[wire(personal = Account)]
    pub second: u32,
}
