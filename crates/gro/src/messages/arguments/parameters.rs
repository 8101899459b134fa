//! The two blocks of fixed size that describe a player and a match.

use gamewire_core::{ByteArray, message};

use crate::field::Handle;

/// What the stations know of a player, in 64 bytes.
#[message(Lsb0)]
#[expect(missing_docs, reason = "the emulators' names are all that is known of some fields")]
pub struct PlayerParameters {
    /// The player's account.
    #[wire(personal = Account)]
    pub pid: u32,
    pub match_id: u32,
    /// The player's duplicated object.
    pub object: Handle,
    #[wire(bits = 12)]
    pub ghost_rank: u16,
    pub level: u8,
    /// Not known.
    #[wire(bits = 12)]
    pub unknown_1: u16,
    /// Not known.
    pub unknown_2: u8,
    #[wire(bits = 5)]
    pub class: u8,
    #[wire(bits = 4)]
    pub team: u8,
    /// Not known.
    #[wire(bits = 7)]
    pub unknown_3: u8,
    pub change_state: bool,
    pub synced: bool,
    pub fetch_request: bool,
    /// Not known.
    #[wire(bits = 5)]
    pub unknown_4: u8,
    #[wire(bits = 7)]
    pub spawn_count: u8,
    pub request_spawn: bool,
    #[wire(bits = 4)]
    pub matchmaking_status: u8,
    pub server_ready: bool,
    pub client_ready: bool,
    /// Not known.
    #[wire(bits = 18)]
    pub unknown_5: u32,
    /// Not known.
    pub unknown_6: ByteArray<40>,
}

/// What is played in a session, in 256 bytes.
#[message(little)]
#[expect(missing_docs, reason = "the emulators' names are all that is known of some fields")]
pub struct MatchParameters {
    /// Emulators send the sum of `map_key` with its bytes swapped, `match_id`, `unknown_1`,
    /// `unknown_2`, `playlist_index` and `game_mode`. It is neither checked nor worked out.
    pub checksum: u32,
    /// The key of the map's asset.
    #[brw(big)]
    pub map_key: u32,
    pub match_id: u32,
    /// Not known.
    pub unknown_1: u32,
    /// Not known.
    pub unknown_2: u32,
    /// Not known.
    pub unknown_3: u32,
    pub live_log_time: u32,
    pub stat_update_time: u32,
    pub playlist_index: u32,
    pub game_mode: u8,
    /// Not known. Emulators send 1 and then 2 to start a match.
    pub unknown_4: u8,
    /// Not known.
    pub unknown_5: ByteArray<218>,
}
