use std::net::SocketAddr;
use std::time::Instant;

use gamewire_core::__private::Secret;
use gamewire_core::end::AddressKey;

/// The milliseconds of one connection's `send_time`. They start at a number that only the peer is
/// told, so whoever echoes one has seen a datagram that went to the peer's address.
#[derive(Clone, Copy, Debug)]
pub(in crate::end) struct Clock {
    start: Instant,
    origin: Secret<u32>,
}

impl Clock {
    /// The time counts too, so that an address's number is of no use for its next connection.
    pub(super) fn new(start: Instant, peer: SocketAddr, key: &AddressKey) -> Self {
        Self { start, origin: Secret(key.derive((peer, start)) as u32) }
    }

    pub(in crate::end) fn origin(&self) -> u32 {
        self.origin.0
    }

    pub(super) fn read(&self, at: Instant) -> u32 {
        self.origin().wrapping_add(at.duration_since(self.start).as_millis() as u32)
    }
}
