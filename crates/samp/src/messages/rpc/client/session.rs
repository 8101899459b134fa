//! Joining, choosing a character and downloading models.

use gamewire_core::message;

use crate::ClientVersion;
use crate::field::Text8;

/// Asks to join the game.
#[message(Msb0, trailing)]
#[doc(alias = "RPC_ClientJoin")]
pub struct ClientJoin {
    /// The network version: 4057 for 0.3.7, 4062 for 0.3.DL.
    #[wire(default = ClientVersion::V037.network_version())]
    pub version: u32,
    /// Always 1.
    #[wire(default = 1)]
    pub modded: u8,
    /// The player's name, of up to 24 bytes.
    #[wire(personal = Name)]
    pub name: Text8,
    /// The server's challenge XOR `version`.
    #[wire(volatile)]
    pub challenge_response: u32,
    /// Hex digits that tell one installation from another.
    #[wire(personal = Machine)]
    pub serial: Text8,
    /// The client's release, such as `0.3.7-R5`.
    pub client_version: Text8,
    /// The response again, or the version of the open.mp mod.
    #[wire(tail, volatile)]
    pub challenge_response_2: Option<u32>,
}

/// Asks to join the game as a character that a script plays.
#[message(Msb0, trailing)]
#[doc(alias = "RPC_NPCJoin")]
pub struct NpcJoin {
    /// The network version: 4057 for 0.3.7, 4062 for 0.3.DL.
    #[wire(default = ClientVersion::V037.network_version())]
    pub version: u32,
    /// Always 1.
    #[wire(default = 1)]
    pub modded: u8,
    /// The character's name.
    #[wire(personal = Name)]
    pub name: Text8,
    /// The server's challenge XOR `version`.
    #[wire(volatile)]
    pub challenge_response: u32,
}

/// The player turns to a character on the selection screen.
#[message(Msb0, trailing)]
#[doc(alias = "RPC_RequestClass")]
pub struct RequestClass {
    /// Its place in the list. open.mp reads the low 16 bits only.
    pub class_id: i32,
}

/// The player presses the button to spawn.
#[message(Msb0, trailing)]
#[doc(alias = "RPC_RequestSpawn")]
pub struct RequestSpawn {}

/// The player has entered the world.
#[message(Msb0, trailing)]
#[doc(alias = "RPC_Spawn")]
pub struct Spawn {}

/// Asks for the scoreboard.
#[message(Msb0, trailing)]
#[doc(alias = "RPC_UpdateScoresPingsIPs")]
pub struct RequestScores {}

/// Asks for the server's network statistics.
#[message(Msb0, trailing)]
pub struct RequestServerStats {}

/// Answers the server's look at the client's memory or files.
#[message(Msb0, trailing)]
#[doc(alias = "OnClientCheckResponse")]
pub struct ClientCheckResponse {
    /// The kind of check that was asked for.
    pub check_type: u8,
    /// What was looked at.
    pub address: u32,
    /// A checksum of what was found.
    pub result: u8,
}

/// Asks where to download a custom model (0.3.DL).
#[message(Msb0, trailing)]
pub struct RequestDff {
    /// The file, as `model_info` named it.
    pub checksum: u32,
}

/// Asks where to download a custom model's textures (0.3.DL).
#[message(Msb0, trailing)]
pub struct RequestTxd {
    /// The file, as `model_info` named it.
    pub checksum: u32,
}

/// The client has every custom model (0.3.DL).
#[message(Msb0, trailing)]
pub struct FinishDownload {}
