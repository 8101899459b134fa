//! Assistant programs, such as Razor, and the maps that show a party or a guild.

use gamewire_core::message;

use crate::field::{AssistantFeatures, Bool, Map, Serial, StrZ, UnlessText};

/// Asks for [`AssistVersion`], whose name it has in records.
#[message(big, trailing)]
pub struct AssistVersionRequest {
    /// The assistant that is meant. ModernUO leaves it out.
    #[wire(tail)]
    pub assistant: Option<u32>,
}

/// States the version of an assistant.
#[message(big, trailing, verify)]
#[expect(missing_docs, reason = "the names say it")]
pub struct AssistVersion {
    /// Which one it is, in 24 bits. Razor leaves it out.
    #[wire(with = UnlessText)]
    pub assistant: Option<u32>,
    pub version: StrZ,
}

/// Tells an assistant what the shard does not allow.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct AssistantHandshake {
    pub forbidden: AssistantFeatures,
}

/// Agrees to an [`AssistantHandshake`].
#[message(big, trailing)]
pub struct AssistantAcknowledge {}

/// Asks for [`PartyPositions`].
#[message(big, trailing)]
pub struct PartyPositionsRequest {}

/// Says where the party's members are.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct PartyPositions {
    #[wire(until = 0_u32)]
    pub members: Vec<PartyPosition>,
}

/// One member of [`PartyPositions`].
#[message(big)]
pub struct PartyPosition {
    /// The member.
    pub serial: Serial,
    /// The tile from the west.
    pub x: u16,
    /// The tile from the north.
    pub y: u16,
    /// The facet.
    pub map: Map,
}

/// Asks for [`GuildPositions`].
#[message(big, trailing)]
pub struct GuildPositionsRequest {
    /// Whether it asks where the members are, or only who they are.
    pub with_places: Bool,
}

/// Lists the guild's members.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct GuildPositions {
    /// Whether it also says where they are.
    pub with_places: Bool,
    #[br(args(u8::from(with_places.get())))]
    #[wire(until = 0_u32)]
    pub members: Vec<GuildPosition>,
}

/// One member of [`GuildPositions`].
#[message(big)]
#[br(import(with_places: u8))]
pub struct GuildPosition {
    /// The member.
    pub serial: Serial,
    /// The tile from the west.
    #[br(if(with_places == 1))]
    pub x: Option<u16>,
    /// The tile from the north.
    #[br(if(with_places == 1))]
    pub y: Option<u16>,
    /// The facet.
    #[br(if(with_places == 1))]
    pub map: Option<Map>,
    /// The share of its hit points that it has left.
    #[br(if(with_places == 1))]
    pub hits_percent: Option<u8>,
}
