//! What the game does with a command that is queued on its own copy of an entity.
//!
//! ```
//! use gamewire_gro::field::Target;
//! use gamewire_gro::routing::{Destination, EntityFlags, route};
//!
//! // The server's copy of a pawn whose player has authority over it.
//! let route = route(Target::MASTER, EntityFlags::SERVER);
//! assert_eq!((route.runs_here, route.sent_to), (false, Some(Destination::Player)));
//! ```

use gamewire_core::flags;

use crate::field::Target;

flags! {
    #![binrw]

    /// What one copy of an entity is. The two flags are independent.
    pub struct EntityFlags(u32) {
        /// It has authority, as a pawn does on its own player's client.
        MASTER = 0x1,
        /// It lives on the server.
        SERVER = 0x2,
    }
}

/// Where a command goes from one copy of an entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Route {
    /// Whether this copy runs it.
    pub runs_here: bool,
    /// Who it is sent to, if anybody.
    pub sent_to: Option<Destination>,
}

/// The receivers of a command. The game fills one bit buffer for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Destination {
    /// Every other station. This is inferred from the game's naming no station.
    EveryoneElse,
    /// The server's station.
    Server,
    /// The station of the entity's player.
    Player,
}

/// Where a command for `target` goes from a copy with these flags.
#[doc(alias = "ProcessCmdFromBuffer")]
pub fn route(target: Target, copy: EntityFlags) -> Route {
    let (runs_here, sent_to) = match target {
        Target::ALL => (true, Some(Destination::EveryoneElse)),
        Target::SERVER if copy.contains(EntityFlags::SERVER) => (true, None),
        Target::SERVER => (false, Some(Destination::Server)),
        Target::MASTER if copy.contains(EntityFlags::MASTER) => (true, None),
        Target::MASTER => (false, Some(Destination::Player)),
        _ => (false, None),
    };
    Route { runs_here, sent_to }
}
