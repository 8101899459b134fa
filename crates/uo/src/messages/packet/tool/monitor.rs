//! Clocks, delays and the load of a server.

use gamewire_core::message;

/// Asks for a [`TimeSync`]. As a connection's first packet, its id is a poll of another layout.
#[message(big, trailing)]
pub struct TimeSyncRequest {
    /// The client's clock.
    #[wire(volatile)]
    pub time: u64,
}

/// Gives the server's clock.
#[message(big, trailing)]
pub struct TimeSync {
    /// From Sphere, the milliseconds since 1970 three times. ModernUO sends its tick count.
    #[wire(volatile)]
    pub times: [u64; 3],
}

/// Measures the delay to the server, which answers in kind.
#[message(big, trailing)]
pub struct TripTime {
    /// Matches the answer to the request.
    #[wire(volatile)]
    pub sequence: u8,
    /// The sender's clock.
    #[wire(volatile)]
    pub ticks: u32,
}

/// The same as [`TripTime`], under another id.
#[message(big, trailing)]
pub struct UdpTripTime {
    /// Matches the answer to the request.
    #[wire(volatile)]
    pub sequence: u8,
    /// The sender's clock.
    #[wire(volatile)]
    pub ticks: u32,
}

/// Answers the poll of a list of servers with figures. It is never compressed.
#[message(big, trailing)]
pub struct ShardStats {
    /// How many are connected.
    pub clients: u32,
    /// How many the world holds.
    pub items: u32,
    /// How many the world holds.
    pub mobiles: u32,
    /// In seconds.
    #[wire(volatile)]
    pub uptime: u32,
    /// The bytes in use.
    pub memory: u64,
}
