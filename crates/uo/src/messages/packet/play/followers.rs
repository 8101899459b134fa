//! Pets, and other mobiles that follow one.

use gamewire_core::message;

use crate::field::Serial;
use crate::version;

/// Makes one mobile follow another.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct Follow {
    pub leader: Serial,
    pub follower: Serial,
}

/// Lists a player's pets for the Enhanced client. Before 5.0.0a its id has no body.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct PetWindow {
    #[br(if(context.since(version::COMPRESSED_GUMPS)))]
    #[wire(default = Some(Serial::NONE))]
    pub owner: Option<Serial>,
    #[br(if(context.since(version::COMPRESSED_GUMPS)))]
    #[wire(count = u8, default = Some(Vec::new()))]
    pub pets: Option<Vec<ListedPet>>,
}

/// One pet of a [`PetWindow`].
#[message(big)]
pub struct ListedPet {
    /// The pet.
    pub serial: Serial,
    /// Not known.
    #[wire(default = 1)]
    pub unknown_1: u8,
}
