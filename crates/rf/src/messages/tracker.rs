//! The tracker, or master server, which keeps the list of servers. A game server is its client too.
//!
//! ```
//! use gamewire_rf::tracker::TrackerListRequest;
//! use gamewire_rf::{Direction, Message, Tracker};
//!
//! let request = Tracker::from(TrackerListRequest::default());
//! assert_eq!(request.encode(Direction::ToServer)?, [2, 6, 5, 0, 0, 0, 0, 0, 10, 0]);
//! # Ok::<(), gamewire_rf::Error>(())
//! ```

use std::net::{Ipv4Addr, SocketAddrV4};

use gamewire_core::codec::form::NetworkOrder;
use gamewire_core::{Bytes, Error, Result, message};

use crate::layers::channel;

/// The port that a tracker listens on.
pub const PORT: u16 = 18444;

pub(crate) const PROTOCOL_ID: u8 = 6;

/// A datagram of the tracker's channel, from its channel byte on.
#[message(little, id_type = u16, frame = TrackerHeader, common(header: TrackerHeader))]
pub enum Tracker {
    TrackerAck(TrackerAck) = 0,
    TrackerClientAck(TrackerClientAck) = 1,
    TrackerServerStop(TrackerServerStop) = 3,
    TrackerHeartbeat(TrackerHeartbeat) = 4,
    TrackerListRequest(TrackerListRequest) = 5,
    TrackerList(TrackerList) = 6,
    TrackerListEnd(TrackerListEnd) = 7,
    Unknown(TrackerUnknown) = _,
}

/// What every datagram of the tracker's channel has around its body.
#[message(little, frame)]
pub struct TrackerHeader {
    #[wire(constant = channel::TRACKER)]
    channel: u8,
    /// Always 6, though the game does not check it.
    #[wire(default = PROTOCOL_ID)]
    pub protocol_id: u8,
    #[wire(id)]
    kind: u16,
    /// A number of the tracker's choice, which [`TrackerClientAck`] repeats. Else the game sends 0.
    #[wire(volatile)]
    pub sequence: u32,
    #[wire(total_length)]
    length: u16,
    /// Whatever lies beyond the stated length. The game sends one zero byte there, yet refuses a
    /// tracker's datagram that has any.
    #[wire(after_body, omit_blank)]
    pub padding: Bytes,
}

/// The tracker confirms a [`TrackerHeartbeat`] or a [`TrackerServerStop`].
#[message(little, trailing)]
pub struct TrackerAck {
    /// What its `sequence` holds is not known.
    #[wire(skip, flatten)]
    pub header: TrackerHeader,
}

/// A client confirms a [`TrackerList`] or a [`TrackerListEnd`].
#[message(little, trailing)]
#[doc(alias = "rfServerListReply")]
pub struct TrackerClientAck {
    /// Its `sequence` is that of what it confirms.
    #[wire(skip, flatten)]
    pub header: TrackerHeader,
}

/// Takes the sender off the list. A server repeats it every 5 seconds until it is confirmed.
#[message(little, trailing)]
pub struct TrackerServerStop {
    /// Its `sequence` is 0.
    #[wire(skip, flatten)]
    pub header: TrackerHeader,
}

/// Lists the sender's address and port. A server sends it every 100 seconds, and every 5 until it is
/// confirmed.
#[message(little, trailing)]
pub struct TrackerHeartbeat {
    /// Its `sequence` is 0.
    #[wire(skip, flatten)]
    pub header: TrackerHeader,
}

/// Asks for the list of servers. The game gives up after 10 seconds of silence.
#[message(little, trailing)]
pub struct TrackerListRequest {
    /// Its `sequence` is 0.
    #[wire(skip, flatten)]
    pub header: TrackerHeader,
}

/// A part of the list of servers.
#[message(little, trailing)]
#[doc(alias = "rfServerList")]
pub struct TrackerList {
    /// The client repeats its `sequence`.
    #[wire(skip, flatten)]
    pub header: TrackerHeader,
    #[br(temp)]
    #[bw(try_calc = count_of(servers))]
    count: u8,
    /// The servers in the whole list.
    pub total_count: u32,
    /// The servers in this part.
    #[br(count = count)]
    pub servers: Vec<ServerAddress>,
}

/// Where a server listens. Unlike all else in the protocol, it is big-endian.
#[message(big)]
#[derive(Copy)]
#[doc(alias = "rfServerIpPort")]
pub struct ServerAddress {
    /// The address that its heartbeats came from.
    #[wire(with = NetworkOrder, personal = Address)]
    pub ip: Ipv4Addr,
    /// The port that they came from.
    pub port: u16,
}

/// The last [`TrackerList`] has been sent.
#[message(little, trailing)]
#[doc(alias = "rfServerListReply2")]
pub struct TrackerListEnd {
    /// The client repeats its `sequence`.
    #[wire(skip, flatten)]
    pub header: TrackerHeader,
}

/// A tracker's message of a kind with no known layout.
#[message(little)]
pub struct TrackerUnknown {
    /// The fields that every kind has.
    #[wire(skip, flatten)]
    pub header: TrackerHeader,
    /// Its kind.
    #[wire(id)]
    pub r#type: u16,
    /// Its body.
    pub data: Bytes,
}

fn count_of(servers: &[ServerAddress]) -> Result<u8> {
    let length = servers.len();
    let too_long = |_| Error::out_of_range(format_args!("a length of {length}"), "at most 255");
    length.try_into().map_err(too_long).map_err(|error| error.in_field("servers"))
}

impl From<SocketAddrV4> for ServerAddress {
    fn from(address: SocketAddrV4) -> Self {
        Self { ip: *address.ip(), port: address.port() }
    }
}

impl From<ServerAddress> for SocketAddrV4 {
    fn from(address: ServerAddress) -> Self {
        Self::new(address.ip, address.port)
    }
}

impl Tracker {
    /// The fields that every kind has.
    pub fn header(&self) -> &TrackerHeader {
        self.common()
    }

    /// The fields that every kind has, to be changed.
    pub fn header_mut(&mut self) -> &mut TrackerHeader {
        self.common_mut()
    }
}
