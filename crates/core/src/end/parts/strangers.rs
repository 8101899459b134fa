use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::time::{Duration, Instant};

use super::{Backlog, Events};
use crate::end::{AddressKey, Peer, SendError};

const BACKLOG_BYTES: usize = 256 << 10;
const ALLOWANCE_BYTES: usize = 64 << 10;
const ALLOWANCE_PERIOD: Duration = Duration::from_secs(1);
const HOST_GROUPS: usize = 1024;

/// A server's traffic with addresses that have no connection. Nothing is kept for any one of them.
#[derive(Debug)]
pub struct Strangers<E> {
    events: Events<(Peer, E)>,
    replies: Backlog<SocketAddr>,
    key: AddressKey,
    /// The bytes that were sent in this period to each group of hosts, which a hash picks.
    spent: Box<[usize; HOST_GROUPS]>,
    period_start: Option<Instant>,
}

impl<E> Strangers<E> {
    pub(super) fn new(key: AddressKey) -> Self {
        let (events, replies) = (Events::default(), Backlog::new(BACKLOG_BYTES));
        Self { events, replies, key, spent: Box::new([0; HOST_GROUPS]), period_start: None }
    }

    /// Tells the application of a datagram of this length, unless too many events wait.
    pub fn report(&mut self, from: SocketAddr, length: usize, event: E) {
        if self.events.admits(length) {
            self.events.push((Peer { address: from, connection: None }, event));
        }
    }

    /// Sends a datagram once.
    ///
    /// # Errors
    ///
    /// If too many wait, or the host has had its bytes for this second. Its address may be forged,
    /// by someone who wants the server to flood it.
    pub fn reply(&mut self, to: SocketAddr, datagram: &[u8]) -> Result<(), SendError> {
        let spent = &mut self.spent[self.key.derive(host(to)) as usize % HOST_GROUPS];
        if *spent >= ALLOWANCE_BYTES {
            return Err(SendError::Full);
        }
        self.replies.check_room()?;
        *spent += datagram.len();
        self.replies.push(to, datagram);
        Ok(())
    }

    pub(super) fn has_event(&self) -> bool {
        !self.events.is_empty()
    }

    pub(super) fn next_event(&mut self) -> Option<(Peer, E)> {
        self.events.pop()
    }

    pub(super) fn advance(&mut self, now: Instant) {
        if now.duration_since(*self.period_start.get_or_insert(now)) >= ALLOWANCE_PERIOD {
            self.period_start = Some(now);
            self.spent.fill(0);
            self.events.trim();
            self.replies.trim();
        }
    }

    pub(super) fn poll_transmit(&mut self, datagram: &mut Vec<u8>) -> Option<SocketAddr> {
        let (to, reply) = self.replies.pop()?;
        reply.clone_into(datagram);
        Some(to)
    }
}

/// What one machine can be taken to own: an IPv4 address, or a /64 of IPv6.
pub(super) fn host(address: SocketAddr) -> IpAddr {
    match address.ip().to_canonical() {
        IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
        ip => ip,
    }
}
