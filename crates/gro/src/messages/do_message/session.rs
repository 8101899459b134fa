//! Finding a match, joining it and leaving it.

use gamewire_core::{Bytes, message};

use crate::field::{Handle, Str};

/// The client asks who is in the match. It is the first message of a connection.
#[message(little, trailing = extra)]
pub struct DoGetParticipantsRequest {
    /// Where the client can be reached, as `prudp:/address=...;port=...`.
    #[wire(count = u32, volatile, personal = Address)]
    pub urls: Vec<Str>,
}

/// Answers a [`DoGetParticipantsRequest`].
#[message(little, trailing = extra)]
pub struct DoGetParticipantsResponse {
    /// 1 if the request is granted.
    pub success: u8,
    /// The stations that are in the match.
    #[wire(count = u32)]
    pub participants: Vec<Participant>,
}

/// One station in a match.
#[message(little)]
pub struct Participant {
    /// Where it can be reached.
    #[wire(count = u32, personal = Address)]
    pub urls: Vec<Str>,
}

/// The client asks to become a station of the match.
#[message(little, trailing = extra)]
pub struct DoJoinRequest {
    /// The version of this layout.
    #[wire(default = 2)]
    pub struct_version: u8,
    /// The generation of the network library.
    #[wire(default = 2)]
    pub library_version: u8,
    /// Not known. The client sends 10.
    #[wire(default = 10)]
    pub unknown_1: u8,
    /// The first part of the version that the client states.
    #[wire(default = 0x1_0004)]
    pub major_version: u32,
    /// The second part of it.
    #[wire(default = 0x1_ca2b)]
    pub minor_version: u32,
    /// Tells this game from others: the sum of the bytes of `Ghost.Recon.Online`.
    #[wire(default = 0x6bd)]
    pub title_checksum: u32,
    /// Not known. It has been seen as 0.
    pub protocol_flags: u32,
    /// What the client shows to be let in. It has been seen empty.
    #[wire(secret, volatile)]
    pub token: Str,
    /// What the joining program calls itself. It has been seen empty.
    #[wire(personal = Machine)]
    pub process_name: Str,
    /// What kind of program that is. It has been seen as 0.
    pub process_type: u32,
    /// That program's version. It has been seen as 0.
    pub product_version: u32,
}

/// Answers a [`DoJoinRequest`].
#[message(little)]
pub struct DoJoinResponse {
    /// 1 if the client is let in.
    pub success: u8,
    /// The station that the client is from now on.
    #[br(if(success == 1))]
    pub station: Option<Handle>,
    /// The station that leads the match.
    #[br(if(success == 1))]
    pub master_station: Option<Handle>,
    /// How many addresses follow. It has only been seen as 0.
    #[br(if(success == 1))]
    pub url_count: Option<u16>,
    /// Whatever follows, in a layout that is not known.
    pub data: Bytes,
}

/// Says nothing.
#[message(little)]
pub struct DoEmpty {
    /// Whatever follows the type.
    pub data: Bytes,
}

/// Ends the sender's stream of messages.
#[message(little)]
pub struct DoEos {
    /// Whatever follows the type.
    pub data: Bytes,
}
