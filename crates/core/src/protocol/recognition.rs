use std::net::IpAddr;

use crate::Direction;

/// What carries a protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transport {
    /// Datagrams, each fed whole.
    Udp,
    /// A byte stream, cut anywhere.
    Tcp,
}

/// Bytes that one end of an unknown flow sent.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Sample<'a> {
    /// One datagram, or all that this end has sent so far on a stream.
    pub bytes: &'a [u8],
    /// The sender's port.
    pub source_port: u16,
    /// The receiver's port.
    pub destination_port: u16,
    /// The way that the bytes travel, on a stream whose opening was seen. They then start at its
    /// first byte.
    pub opening: Option<Direction>,
    /// On a stream, how many of `bytes` an earlier sample had too.
    pub seen: usize,
    /// Whether captured bytes of the stream come before `bytes`, which then cannot be its first.
    pub is_continued: bool,
    /// The sender's and the receiver's address, if they are known.
    pub hosts: Option<(IpAddr, IpAddr)>,
}

impl<'a> Sample<'a> {
    /// A datagram, or bytes from a stream whose opening was not seen.
    pub const fn new(bytes: &'a [u8], source_port: u16, destination_port: u16) -> Self {
        Self {
            bytes,
            source_port,
            destination_port,
            opening: None,
            seen: 0,
            is_continued: false,
            hosts: None,
        }
    }

    /// The same sample, from the first byte of a stream that travels this way.
    #[must_use]
    pub const fn from_start(self, direction: Direction) -> Self {
        Self { opening: Some(direction), ..self }
    }

    /// The way that the bytes travel, if exactly one end is on one of a server's `ports`.
    pub fn direction_by_port(&self, ports: &[u16]) -> Option<Direction> {
        match (ports.contains(&self.source_port), ports.contains(&self.destination_port)) {
            (true, false) => Some(Direction::ToClient),
            (false, true) => Some(Direction::ToServer),
            _ => None,
        }
    }
}

/// What a protocol makes of a [`Sample`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// The bytes cannot be this protocol's. For a stream that is final.
    Never,
    /// These bytes do not tell.
    Undecided,
    /// The bytes suit the protocol if they travel this way, but could by chance. Several such
    /// samples decide, or one on a usual port.
    Likely(Direction),
    /// The bytes are this protocol's, and travel this way.
    Sure(Direction),
    /// The bytes are this protocol's, but could travel either way. This one is the likelier.
    EitherWay(Direction),
}

/// What is known of a flow when a protocol starts to follow it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Flow {
    /// The server's port.
    pub server_port: u16,
    /// Whether it is a stream whose opening was seen.
    pub from_start: bool,
    /// The client's address, if it is known. It links the flow to a hand-off in an earlier one.
    pub client: Option<IpAddr>,
}

impl Flow {
    /// A flow to this port.
    pub const fn new(server_port: u16, from_start: bool) -> Self {
        Self { server_port, from_start, client: None }
    }

    /// The same flow, from a client at this address.
    #[must_use]
    pub const fn with_client(self, client: IpAddr) -> Self {
        Self { client: Some(client), ..self }
    }
}
