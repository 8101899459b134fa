//! The lists that some servers write against their count, or against the client's version.

use gamewire_core::message;

use crate::field::{CharacterListFlags, CharacterSlots, ContainedItems, PackedList};
use crate::packet::{CharacterSlot, City, ContainedItem};

/// Lists the account's characters, and the cities where a new one can start.
///
/// Unlike [`CharacterList`](crate::packet::CharacterList), it also reads five slots after a smaller
/// count, if only that fits the packet. One shard counts the characters there.
#[message(big, trailing, verify, name = "character_list")]
pub struct RevisedCharacterList {
    /// Every slot, the empty ones too.
    #[wire(with = CharacterSlots)]
    pub characters: PackedList<CharacterSlot>,
    /// Where a new character can start.
    #[wire(count = u8)]
    pub cities: Vec<City>,
    /// What the client is to offer.
    #[wire(tail)]
    pub flags: Option<CharacterListFlags>,
    /// The slot that was played last, or -1.
    #[wire(tail)]
    pub last_slot: Option<i16>,
}

/// Lists all that a container holds.
///
/// Unlike [`ContainerContents`](crate::packet::ContainerContents), it also reads grid slots before
/// 6.0.1.7, if only that fits the packet. ServUO sends them, though such clients cannot read them.
#[message(big, trailing, name = "container_contents")]
pub struct RevisedContainerContents {
    /// The items and their places.
    #[wire(with = ContainedItems)]
    pub items: PackedList<ContainedItem>,
}
