//! Hits, damage and deaths.

use gamewire_core::message;

use crate::field::{AllLeft, BodyPart, KillCause, Position, Rest, Target};

/// The client reports that its player's shot has hit someone.
#[message(Lsb0, verify)]
pub struct HasHitATarget {
    /// The copies that run it.
    #[wire(bits = 2)]
    pub target: Target,
    /// Where the shot landed.
    pub impact: Position,
    /// Where it was fired from.
    pub source: Position,
    /// The part of the victim that it struck.
    #[wire(bits = 4)]
    pub body_part: BodyPart,
    /// Not known. It has been seen as 0.
    pub unknown_1: u32,
    /// The entity that was hit.
    pub victim_handle: u32,
    /// All that is left of the buffer, since it is not known where this command ends.
    #[wire(flatten, with = AllLeft)]
    pub rest: Rest,
}

/// Tells a shooter what a hit has done.
#[message(Lsb0)]
pub struct DamageGivenFeedback {
    /// The copies that run it.
    #[wire(bits = 2)]
    pub target: Target,
    /// Where the shot landed.
    pub impact: Position,
    /// The part of the victim that it struck.
    #[wire(bits = 4)]
    pub body_part: BodyPart,
    /// The health that it took away.
    #[wire(bits = 10)]
    pub damage: u16,
    /// Not known. An emulator repeats the body part here.
    #[wire(bits = 4)]
    pub unknown_1: u8,
    /// The entity that was hit.
    pub victim_handle: u32,
    /// Whether it counts as a shot to the head.
    pub headshot: bool,
}

/// Makes a pawn fall dead.
#[message(Lsb0)]
pub struct PlayDead {
    /// The copies that run it.
    #[wire(bits = 2)]
    pub target: Target,
    /// Where it happens.
    pub position: Position,
    /// The push that the body gets.
    pub impulse: Position,
    /// Not known.
    pub unknown_1: f32,
    /// Not known.
    pub unknown_2: f32,
    /// Where the last shot struck.
    #[wire(bits = 3)]
    pub hit_part: u8,
    /// Whether physics takes the body over.
    pub ragdoll: bool,
}

/// The client reports that its player has landed hard. The server echoes it to all.
#[message(Lsb0)]
pub struct FallingDamage {
    /// The copies that run it.
    #[wire(bits = 2)]
    pub target: Target,
    /// The health that the fall cost.
    pub damage: f32,
}

/// Announces that one player has killed another.
#[message(Lsb0)]
pub struct Kill {
    /// The copies that run it.
    #[wire(bits = 2)]
    pub target: Target,
    /// With 0 the game shows the headshot icon, so this is taken for the part that was struck.
    #[wire(bits = 4)]
    pub body_part: BodyPart,
    /// What the victim died of.
    #[wire(bits = 4)]
    pub cause: KillCause,
    /// The entity that gets the credit.
    pub killer_handle: u32,
    /// The entity that died.
    pub victim_handle: u32,
    /// The weapon that was used.
    pub weapon_id: u32,
}
