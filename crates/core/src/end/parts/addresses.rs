use std::collections::HashMap;
use std::net::{SocketAddr, SocketAddrV4, SocketAddrV6};

/// The index of each address's connection.
///
/// Every datagram is looked up here, and mostly waits for memory. So IPv4 has a table of its own,
/// whose entries are less than half as long.
#[derive(Debug, Default)]
pub(super) struct Addresses {
    v4: HashMap<SocketAddrV4, usize>,
    v6: HashMap<SocketAddrV6, usize>,
}

impl Addresses {
    #[inline]
    pub(super) fn get(&self, address: SocketAddr) -> Option<usize> {
        match address {
            SocketAddr::V4(address) => self.v4.get(&address).copied(),
            SocketAddr::V6(address) => self.v6.get(&address).copied(),
        }
    }

    pub(super) fn insert(&mut self, address: SocketAddr, index: usize) {
        match address {
            SocketAddr::V4(address) => self.v4.insert(address, index),
            SocketAddr::V6(address) => self.v6.insert(address, index),
        };
    }

    pub(super) fn remove(&mut self, address: SocketAddr) {
        match address {
            SocketAddr::V4(address) => self.v4.remove(&address),
            SocketAddr::V6(address) => self.v6.remove(&address),
        };
    }
}
