//! UDP and TCP headers.

use std::net::SocketAddr;

use etherparse::{TcpHeader, TcpHeaderSlice, UdpHeader, UdpHeaderSlice};

use super::ip::IpPacket;
use super::parts::{Hosts, Payload, Skip};

/// Who sent a packet to whom.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Route {
    pub(crate) hosts: Hosts,
    pub(crate) source_port: u16,
    pub(crate) destination_port: u16,
}

impl Route {
    #[inline]
    pub(crate) fn reversed(self) -> Self {
        let Hosts { source, destination, is_ipv6 } = self.hosts;
        Self {
            hosts: Hosts { source: destination, destination: source, is_ipv6 },
            source_port: self.destination_port,
            destination_port: self.source_port,
        }
    }

    /// Source, then destination.
    pub(crate) fn endpoints(self) -> [SocketAddr; 2] {
        let [source, destination] = self.hosts.addresses();
        [(source, self.source_port).into(), (destination, self.destination_port).into()]
    }
}

pub(crate) struct Datagram<'a> {
    pub(crate) route: Route,
    pub(crate) payload: Payload<'a>,
}

impl<'a> Datagram<'a> {
    #[inline(always)]
    pub(crate) fn parse(packet: &IpPacket<'a>) -> Result<Self, Skip> {
        let bytes = packet.payload;
        let header =
            UdpHeaderSlice::from_slice(bytes.captured).map_err(|_| bytes.too_short_for("UDP"))?;
        let datagram = match usize::from(header.length()) {
            0 => bytes,
            1..UdpHeader::LEN => return Err(Skip::Malformed("UDP")),
            length => bytes.with_length(length),
        };
        Ok(Self {
            route: Route {
                hosts: packet.hosts,
                source_port: header.source_port(),
                destination_port: header.destination_port(),
            },
            payload: datagram.after(UdpHeader::LEN),
        })
    }
}

pub(crate) struct Segment<'a> {
    pub(crate) route: Route,
    /// The sequence number of the first byte of data, which is one past that of a SYN.
    pub(crate) sequence: u32,
    pub(crate) ack: Option<u32>,
    pub(crate) syn: bool,
    pub(crate) fin: bool,
    pub(crate) rst: bool,
    pub(crate) payload: Payload<'a>,
}

impl<'a> Segment<'a> {
    #[inline(always)]
    pub(crate) fn parse(packet: &IpPacket<'a>) -> Result<Self, Skip> {
        let bytes = packet.payload;
        let mut padded;
        let header = match TcpHeaderSlice::from_slice(bytes.captured) {
            Ok(header) => header,
            // A short snap length often cuts only the options, which are not needed.
            Err(_) if bytes.is_snapped() => {
                let fixed = bytes.captured.get(..TcpHeader::MIN_LEN).ok_or(Skip::HeadersCut)?;
                padded = [0; TcpHeader::MAX_LEN];
                padded[..fixed.len()].copy_from_slice(fixed);
                TcpHeaderSlice::from_slice(&padded).map_err(|_| Skip::Malformed("TCP"))?
            }
            Err(_) => return Err(Skip::Malformed("TCP")),
        };
        let payload = bytes.after(header.slice().len());
        Ok(Self {
            route: Route {
                hosts: packet.hosts,
                source_port: header.source_port(),
                destination_port: header.destination_port(),
            },
            sequence: header.sequence_number().wrapping_add(header.syn().into()),
            ack: header.ack().then(|| header.acknowledgment_number()),
            syn: header.syn(),
            fin: header.fin(),
            rst: header.rst(),
            // What a reset carries is a diagnostic, not part of the stream.
            payload: if header.rst() { payload.with_length(0) } else { payload },
        })
    }

    /// Whether it is more than an acknowledgement or a farewell.
    #[inline]
    pub(crate) fn can_open_flow(&self) -> bool {
        self.syn || self.payload.length() > 0
    }
}
