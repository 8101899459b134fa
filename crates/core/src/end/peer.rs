use std::fmt;
use std::net::SocketAddr;

/// Whom a server's event is about.
///
/// It names one connection: once that is closed, it does not reach a later one from the same
/// address. A *stranger*, such as a server browser, has an address and no connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Peer {
    pub(super) address: SocketAddr,
    /// The connection's place in the server, and its number among all that the server has had.
    pub(super) connection: Option<(usize, u64)>,
}

impl Peer {
    /// Where its datagrams come from.
    pub fn address(self) -> SocketAddr {
        self.address
    }

    /// A number below [`Config::peers`](super::Config::peers) that no other open connection has;
    /// `None` for a stranger.
    pub fn index(self) -> Option<usize> {
        self.connection.map(|(index, _)| index)
    }
}

impl fmt::Display for Peer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.address.fmt(f)
    }
}
