//! The datasets of a station: a machine in the match.

use gamewire_core::message;

use crate::field::{Handle, Participation, Str};

/// How a station is reached.
#[message(little, trailing = extra)]
#[expect(missing_docs, reason = "the units are not known")]
pub struct StationConnectionInfo {
    /// 1 once the addresses have values.
    pub urls_set: u8,
    /// Its addresses, as `prudp:/address=...;port=...`. Those that it lacks are empty.
    #[wire(volatile, personal = Address)]
    pub urls: [Str; 5],
    pub input_bandwidth: u32,
    pub input_latency: u32,
    pub output_bandwidth: u32,
    pub output_latency: u32,
}

/// What a station said of itself in its request to join.
#[message(little, trailing = extra)]
pub struct StationIdentification {
    /// What it showed to be let in.
    #[wire(secret, volatile)]
    pub token: Str,
    /// What its program calls itself.
    #[wire(personal = Machine)]
    pub process_name: Str,
    /// What kind of program that is.
    pub process_type: u32,
    /// That program's version.
    pub product_version: u32,
}

/// Tells a station's machine from others.
#[message(little, trailing = extra)]
#[expect(missing_docs, reason = "the emulators' names are all that is known")]
pub struct StationInfo {
    pub observer: Handle,
    #[wire(personal = Machine)]
    pub machine_id: u32,
}

/// How far a station is on its way into the match, or out of it.
#[message(little, trailing = extra)]
#[expect(missing_docs, reason = "the values say all")]
pub struct StationState {
    pub state: Participation,
}
