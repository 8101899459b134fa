//! The commands that entities send each other, which a [`BitBuffer`](crate::BitBuffer) holds.
//!
//! A command is seldom whole bytes. [`BitMessage`](crate::BitMessage) gives its exact bits.

mod combat;
mod state;

use gamewire_core::message;

pub use self::combat::*;
pub use self::state::*;
use crate::field::{AllLeft, CommandId, Rest, Target};

/// One order to an entity: its id, its target and its payload.
#[message(Lsb0, id_bits = 6, id_name = id, id_type = CommandId, common(target: Target))]
pub enum Command {
    HasHitATarget(HasHitATarget) = 0x01,
    DamageGivenFeedback(DamageGivenFeedback) = 0x0a,
    PlayDead(PlayDead) = 0x0b,
    FallingDamage(FallingDamage) = 0x1c,
    UpdateHealth(UpdateHealth) = 0x1e,
    UpdateDefaultHealth(UpdateDefaultHealth) = 0x1f,
    UpdateHealthState(UpdateHealthState) = 0x20,
    Gesture(Gesture) = 0x28,
    AbstractPlayerChangeState(AbstractPlayerChangeState) = 0x33,
    Kill(Kill) = 0x39,
    Unknown(Unknown) = _,
}

/// One of the 52 commands whose payload is not known. Its record has the id's name.
#[message(Lsb0, name_by = |command: &Self| command.id.name().unwrap_or("unknown"))]
pub struct Unknown {
    /// Which command it is.
    #[wire(id, bits = 6, assert(id <= CommandId::CHEAT_COMMAND, "the last command is 61"))]
    pub id: CommandId,
    /// The copies that run it.
    #[wire(bits = 2)]
    pub target: Target,
    /// All that is left of the buffer, since a payload has no length. More commands may be in it.
    #[wire(flatten, with = AllLeft)]
    pub rest: Rest,
}

impl Command {
    /// The copies of the entity that run it.
    pub fn target(&self) -> Target {
        *self.common()
    }

    /// The same command, for other copies.
    ///
    /// A server relays a command with [`Target::ALL`]: a client fails an assertion if one for the
    /// master reaches a copy that is not.
    #[must_use]
    pub fn with_target(mut self, target: Target) -> Self {
        *self.common_mut() = target;
        self
    }

    /// Whether it takes all that is left of its buffer, so that no other can be told apart after it.
    pub(crate) fn is_open_ended(&self) -> bool {
        matches!(self, Self::HasHitATarget(_) | Self::Unknown(_))
    }
}
