use std::net::SocketAddr;
use std::time::Duration;

use gamewire_capture::Skipped;
use gamewire_core::protocol::Transport;

use crate::Game;

/// What a capture held as a whole.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// How many flows were a game's. A log or a file of records counts as one.
    pub game_flows: u64,
    /// The traffic that was no game's, by its server's port, the busiest first.
    pub other_ports: Vec<PortTraffic>,
    /// The frames that gave no UDP or TCP, by kind, the most frequent first.
    pub skipped_frames: Vec<SkippedFrames>,
    /// How many findings were [stored](crate::Source) as JSON records.
    pub stored_records: u64,
    /// How many packets of captures, and lines of logs, were read.
    pub frames: u64,
}

/// The frames of one kind that gave no UDP or TCP.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SkippedFrames {
    /// What they are.
    pub kind: Skipped,
    /// How many there were.
    pub count: u64,
}

/// The traffic on one port that was no game's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PortTraffic {
    /// What carried it.
    pub transport: Transport,
    /// The port that the connections were made to, or else the lower one of each flow.
    pub port: u16,
    /// The bytes of payload, in both directions.
    pub bytes: u64,
}

/// One flow of a game, from its first packet to its last.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FlowSummary {
    /// Its protocol.
    pub game: &'static Game,
    /// The client's end.
    pub client: SocketAddr,
    /// The server's end.
    pub server: SocketAddr,
    /// The time of its first packet, since 1970.
    pub start: Duration,
    /// The time from there to its last packet.
    pub duration: Duration,
    /// The bytes of payload, in both directions.
    pub bytes: u64,
    /// The client's version, if the traffic or an option gave it.
    pub client_version: Option<String>,
}
