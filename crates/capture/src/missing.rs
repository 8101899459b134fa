//! What a sound capture can lack.

use std::fmt;
use std::net::{IpAddr, SocketAddr};

use crate::Skipped;
use crate::limits::TUNNEL_DEPTH;

/// Bytes that are missing from a flow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loss<'a> {
    /// How many bytes.
    pub missing: u64,
    /// Why.
    pub cause: LossCause,
    /// The start of a UDP payload whose end is missing. Empty for TCP, where every captured byte
    /// goes to [`Handler::data`](crate::Handler::data).
    pub captured: &'a [u8],
}

impl<'a> Loss<'a> {
    /// Describes a loss, for driving a [`Handler`](crate::Handler) without a capture.
    pub const fn new(missing: u64, cause: LossCause, captured: &'a [u8]) -> Self {
        Self { missing, cause, captured }
    }
}

impl fmt::Display for Loss<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let missing = self.missing;
        let (bytes, were) = if missing == 1 { ("byte", "was") } else { ("bytes", "were") };
        match self.cause {
            LossCause::NotCaptured => {
                write!(f, "{missing} {bytes} of the stream {were} not captured")
            }
            LossCause::SnapLength => {
                write!(f, "{missing} {bytes} {were} cut off by the capture's snap length")
            }
            LossCause::HoldLimit => write!(
                f,
                "{missing} {bytes} of the stream had not come by the limit on out-of-order data"
            ),
            LossCause::ShortPacket => {
                write!(f, "the packet is {missing} {bytes} shorter than its headers say")
            }
        }
    }
}

/// Why bytes are missing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LossCause {
    /// The packets that carried them are not in the capture.
    NotCaptured,
    /// The capture kept only the start of the packet.
    SnapLength,
    /// They had not come when the bytes after them reached a [limit](crate::limits).
    HoldLimit,
    /// The packet was captured whole, but its headers promise more.
    ShortPacket,
}

/// Traffic that could not be read, and that belongs to no flow.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// An interface's packets are skipped. Reported once, at the first of them.
    #[non_exhaustive]
    UnsupportedLink {
        /// The interface's number in its pcapng section; 0 in a pcap file.
        interface: u32,
        /// Its `LINKTYPE_` number.
        link_type: u16,
    },
    /// An interface's packets are not of the link that the file states, and are skipped. Reported
    /// once, at the first of them.
    #[non_exhaustive]
    MislabelledLink {
        /// The interface's number, as for [`UnsupportedLink`](Self::UnsupportedLink).
        interface: u32,
        /// What they seem to be.
        kind: Skipped,
    },
    /// The snap length cut a packet inside its headers. Reported once for each interface.
    #[non_exhaustive]
    HeadersCut {
        /// How many bytes of the packet were kept.
        captured: usize,
    },
    /// A header is too short or contradicts itself, so the packet is skipped.
    #[non_exhaustive]
    MalformedHeader {
        /// Which header, such as `"IPv4"`.
        layer: &'static str,
    },
    /// A fragmented IP datagram could not be put together. Reported with the stamp of its
    /// earliest fragment.
    #[non_exhaustive]
    IncompleteDatagram {
        /// Who sent it.
        source: IpAddr,
        /// To whom.
        destination: IpAddr,
        /// Its IP identification.
        id: u32,
        /// How many of its bytes the captured fragments cover.
        captured: usize,
        /// Why the others are missing.
        cause: LossCause,
    },
    /// TCP data came that belongs before the first byte delivered of its stream, as happens just
    /// after a capture starts in mid-connection.
    #[non_exhaustive]
    DataBeforeStart {
        /// Who sent it.
        source: SocketAddr,
        /// To whom.
        destination: SocketAddr,
        /// How many bytes are skipped.
        skipped: usize,
    },
    /// A packet is inside more than [`TUNNEL_DEPTH`] tunnels. Reported once for each interface.
    TunnelsTooDeep,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnsupportedLink { interface, link_type } => {
                write_unread_link(*interface, Skipped::Link(*link_type), f)
            }
            Self::MislabelledLink { interface, kind } => write_unread_link(*interface, *kind, f),
            Self::HeadersCut { captured } => write!(
                f,
                "the capture's snap length cut a packet inside its headers, after {captured} \
                 bytes; such packets are skipped"
            ),
            Self::MalformedHeader { layer } => {
                write!(f, "a packet with a malformed {layer} header is skipped")
            }
            Self::IncompleteDatagram { source, destination, id, captured, cause } => {
                let why = match cause {
                    LossCause::NotCaptured => "the rest was not captured",
                    LossCause::SnapLength => "the rest was cut off by the capture's snap length",
                    LossCause::HoldLimit => "too many datagrams were waiting for fragments",
                    LossCause::ShortPacket => "a fragment is shorter than its header says",
                };
                write!(
                    f,
                    "fragmented IP datagram {id} from {source} to {destination} is dropped \
                     with {captured} bytes: {why}"
                )
            }
            Self::DataBeforeStart { source, destination, skipped } => write!(
                f,
                "TCP data from {source} to {destination} lies before the start of its stream; \
                 bytes skipped: {skipped}"
            ),
            Self::TunnelsTooDeep => write!(
                f,
                "a packet passes the limit of {TUNNEL_DEPTH} nested tunnels; such packets are skipped"
            ),
        }
    }
}

fn write_unread_link(interface: u32, kind: Skipped, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    write!(f, "interface {interface} has {kind}, which is not read, so its packets are skipped")?;
    kind.advice().map_or(Ok(()), |advice| write!(f, ": {advice}"))
}
