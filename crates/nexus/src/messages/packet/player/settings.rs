//! Key bindings, options, and what the client reports of itself.

use gamewire_core::{Vec3, message};

use crate::field::{InputSet, OptionType};

/// Asks for an [`InputKeySet`].
#[message(Lsb0)]
pub struct ClientRequestInputKeySet {
    pub character_id: u64,
}

/// The key bindings that the server keeps. It travels both ways.
#[message(Lsb0, fill)]
pub struct InputKeySet {
    #[wire(count = u32)]
    pub bindings: Vec<KeyBinding>,
    pub character_id: u64,
}

/// Up to three keys for one action.
#[message(Lsb0)]
pub struct KeyBinding {
    #[wire(bits = 14)]
    pub input_action_id: u16,
    pub devices: [u32; 3],
    pub codes: [u32; 3],
    pub meta_keys: [u32; 3],
    pub event_types: [u32; 3],
}

/// The player has switched to another set of key bindings.
#[message(Lsb0)]
pub struct ClientSetInputKeySet {
    pub input_key_set: InputSet,
}

/// The player has changed an option that the server needs to know.
#[message(Lsb0)]
pub struct ClientOptions {
    pub option: OptionType,
    pub new_value: u32,
}

/// Shows a tutorial.
#[message(Lsb0)]
pub struct ServerTutorial {
    pub tutorial_id: u32,
}

/// How the connection looks from the client.
#[message(Lsb0)]
pub struct ClientStatisticsConnection {
    #[wire(volatile)]
    pub round_trip_ms: u32,
    #[wire(volatile)]
    pub bytes_received_per_second: u32,
    #[wire(volatile)]
    pub bytes_sent_per_second: u32,
    /// Not known.
    pub unknown_3: bool,
    #[wire(bits = 31)]
    pub unit_count: u32,
}

/// How fast the client draws.
#[message(Lsb0)]
pub struct ClientStatisticsFramerate {
    /// Not known.
    pub unknown_0: bool,
    #[wire(bits = 31, volatile)]
    pub recent_frame_time: u32,
    /// Not known.
    pub unknown_2: bool,
    #[wire(bits = 31, volatile)]
    pub longest_frame_time: u32,
    pub position: Vec3,
    pub time_step: f32,
    /// Not known.
    pub unknown_6: bool,
    #[wire(bits = 31, volatile)]
    pub session_frame_time: u32,
}
