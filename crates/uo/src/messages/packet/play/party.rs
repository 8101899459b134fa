//! Groups of players.

use gamewire_core::message;

use crate::field::{Bool, Serial, Utf16BeZ};

/// Invites a player to the party.
#[message(big, trailing)]
pub struct PartyAdd {
    /// Whom, or none to pick with the cursor.
    pub serial: Serial,
}

/// Leaves the party, or expels a member.
#[message(big, trailing)]
pub struct PartyRemove {
    /// Who is to go.
    pub serial: Serial,
}

/// Carries a message to one member of the party.
#[message(big, trailing)]
pub struct PartyPrivateMessage {
    /// The receiver from a client, and the sender from a server.
    pub serial: Serial,
    /// What is said.
    #[wire(personal = Typed)]
    pub text: Utf16BeZ,
}

/// Says something to the whole party.
#[message(big, trailing)]
pub struct PartySay {
    /// What is said.
    #[wire(personal = Typed)]
    pub text: Utf16BeZ,
}

/// Sets whether the party may loot the player's corpse.
#[message(big, trailing)]
pub struct PartyLoot {
    /// Whether it may.
    pub allowed: Bool,
}

/// Accepts a [`PartyInvitation`].
#[message(big, trailing)]
pub struct PartyAccept {
    /// The party's leader.
    pub leader: Serial,
}

/// Declines a [`PartyInvitation`].
#[message(big, trailing)]
pub struct PartyDecline {
    /// The party's leader.
    pub leader: Serial,
}

/// Lists the party.
#[message(big, trailing)]
#[doc(alias = "PartyMemberList")]
pub struct PartyMembers {
    /// Its members, the leader first.
    #[wire(count = u8)]
    pub members: Vec<Serial>,
}

/// Says that a member has left the party.
#[message(big)]
#[doc(alias = "PartyRemoveMember")]
pub struct PartyMemberRemoved {
    /// How many are left. 0 ends the party.
    pub remaining: u8,
    /// Who has left.
    pub removed: Serial,
    /// Those who are left.
    #[wire(until_end)]
    pub members: Vec<Serial>,
}

/// Shows what a member said to the whole party.
#[message(big, trailing)]
#[doc(alias = "PartyTextMessage")]
pub struct PartyMessage {
    /// The sender.
    pub serial: Serial,
    /// What is said.
    #[wire(personal = Typed)]
    pub text: Utf16BeZ,
}

/// Invites the player to a party.
#[message(big, trailing)]
pub struct PartyInvitation {
    /// The party's leader.
    pub leader: Serial,
}
