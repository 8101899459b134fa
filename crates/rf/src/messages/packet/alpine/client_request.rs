//! What an [`AfClientRequest`](super::AfClientRequest) can ask for.

use gamewire_core::{ByteArray, Bytes, Vec3, message};

use super::UnknownMember;
use crate::field::{Switch, VoteType};

/// What a client asks for.
#[message(little, id_bits = 8, id_name = selector, id_type = u8)]
pub enum ClientRequest {
    Handicap(Handicap) = 0,
    ServerConfig(ServerConfig) = 1,
    Spray(Spray) = 2,
    Character(Character) = 3,
    Ready(Ready) = 4,
    PitQueue(PitQueue) = 5,
    VoteCall(VoteCall) = 6,
    VoteCast(VoteCast) = 7,
    VoteCancel(VoteCancel) = 8,
    VoteOptions(VoteOptions) = 9,
    Jetpack(Jetpack) = 10,
    StatsKey(StatsKey) = 11,
    Unknown(UnknownMember) = _,
}

/// Makes the player weaker, to even a match out.
#[message(little)]
pub struct Handicap {
    /// By how much.
    pub amount: u8,
}

/// Asks for the server's configuration, which comes as
/// [`ConfigText`](super::server_message::ConfigText).
#[message(little)]
pub struct ServerConfig {}

/// Sprays a picture on a surface.
#[message(little)]
pub struct Spray {
    /// The picture.
    pub texture_id: u16,
    /// Where.
    pub pos: Vec3,
    /// The normal of the surface.
    pub normal: Vec3,
}

/// Changes the player's looks.
#[message(little)]
pub struct Character {
    /// A row of the game's table of multiplayer characters.
    pub character: u8,
}

/// Says whether the player is ready for a match.
#[message(little)]
pub struct Ready {
    /// Yes, no, or the opposite of before.
    pub action: Switch,
}

/// Joins or leaves the queue for the pit.
#[message(little)]
pub struct PitQueue {
    /// In, out, or the opposite of before.
    pub action: Switch,
}

/// Starts a vote.
#[message(little)]
pub struct VoteCall {
    /// What it is about.
    pub vote_type: VoteType,
    /// Its details, whose layout is still changing.
    pub data: Bytes,
}

/// Takes part in the vote.
#[message(little)]
pub struct VoteCast {
    /// 0 to vote against.
    pub yes: u8,
}

/// Calls the vote off.
#[message(little)]
pub struct VoteCancel {}

/// Asks what can be voted for.
#[message(little)]
pub struct VoteOptions {
    /// Not known.
    pub flags: u8,
    /// The edition of the answer that the client has already.
    pub known_generation: u32,
}

/// Fires the player's jetpack, or stops it.
#[message(little)]
pub struct Jetpack {
    /// 0 to stop it.
    pub on: u8,
}

/// Proves who the player is, for the statistics.
#[message(little)]
pub struct StatsKey {
    /// The proof.
    #[wire(secret, volatile)]
    pub key: ByteArray<32>,
}
