//! IPv4 and IPv6.

use etherparse::err::ipv4::HeaderSliceError;
use etherparse::{
    IpAuthHeaderSlice, IpNumber, Ipv4HeaderSlice, Ipv6FragmentHeaderSlice, Ipv6HeaderSlice,
    Ipv6RawExtHeaderSlice,
};

use super::parts::{Hosts, Payload, Skip};
use crate::Skipped;

/// An IP packet that carries UDP, TCP, a tunnel, or a fragment that may be of one of them.
#[derive(Clone, Copy)]
pub(crate) struct IpPacket<'a> {
    pub(crate) hosts: Hosts,
    /// IPv6 has one only in fragments. In IPv4, senders that number nothing write 0.
    pub(crate) id: Option<u32>,
    pub(crate) hop_limit: u8,
    pub(crate) protocol: IpNumber,
    pub(crate) fragment: Option<Fragment>,
    pub(crate) payload: Payload<'a>,
}

/// A fragment's place in its datagram.
#[derive(Clone, Copy)]
pub(crate) struct Fragment {
    pub(crate) offset: u16,
    pub(crate) is_last: bool,
}

impl<'a> IpPacket<'a> {
    #[inline(always)]
    pub(crate) fn parse(bytes: Payload<'a>) -> Result<Self, Skip> {
        match bytes.captured.first().map(|byte| byte >> 4) {
            Some(4) => Self::parse_v4(bytes),
            Some(6) => Self::parse_v6(bytes),
            Some(_) => Err(Skip::Malformed("IP")),
            None => Err(bytes.too_short_for("IP")),
        }?
        .skip_extensions()
    }

    #[inline(always)]
    fn parse_v4(bytes: Payload<'a>) -> Result<Self, Skip> {
        let header = Ipv4HeaderSlice::from_slice(bytes.captured).map_err(|error| match error {
            HeaderSliceError::Len(_) => bytes.too_short_for("IPv4"),
            HeaderSliceError::Content(_) => Skip::Malformed("IPv4"),
        })?;
        let header_length = header.slice().len();
        let packet = match usize::from(header.total_len()) {
            // Segmentation offload leaves the length for the network card to fill in.
            0 => bytes,
            length if length < header_length => return Err(Skip::Malformed("IPv4")),
            length => bytes.with_length(length),
        };
        Ok(Self {
            hosts: Hosts {
                source: u32::from_be_bytes(header.source()).into(),
                destination: u32::from_be_bytes(header.destination()).into(),
                is_ipv6: false,
            },
            id: Some(header.identification().into()).filter(|&id| id != 0),
            hop_limit: header.ttl(),
            protocol: header.protocol(),
            fragment: header.is_fragmenting_payload().then(|| Fragment {
                offset: header.fragments_offset().byte_offset(),
                is_last: !header.more_fragments(),
            }),
            payload: packet.after(header_length),
        })
    }

    #[inline(always)]
    fn parse_v6(bytes: Payload<'a>) -> Result<Self, Skip> {
        let header =
            Ipv6HeaderSlice::from_slice(bytes.captured).map_err(|_| bytes.too_short_for("IPv6"))?;
        let rest = bytes.after(header.header_len());
        Ok(Self {
            hosts: Hosts {
                source: u128::from_be_bytes(header.source()),
                destination: u128::from_be_bytes(header.destination()),
                is_ipv6: true,
            },
            id: None,
            hop_limit: header.hop_limit(),
            protocol: header.next_header(),
            fragment: None,
            payload: match header.payload_length() {
                // Segmentation offload, or a jumbogram.
                0 => rest,
                length => rest.with_length(length.into()),
            },
        })
    }

    /// Moves past extension headers, up to UDP, TCP, a tunnel or the data of a fragment.
    #[inline(always)]
    pub(crate) fn skip_extensions(mut self) -> Result<Self, Skip> {
        loop {
            match self.protocol {
                IpNumber::UDP | IpNumber::TCP => return Ok(self),
                IpNumber::IPV4 | IpNumber::IPV6 | IpNumber::GRE => return Ok(self),
                IpNumber::AUTHENTICATION_HEADER => {}
                IpNumber::IPV6_HEADER_HOP_BY_HOP
                | IpNumber::IPV6_ROUTE_HEADER
                | IpNumber::IPV6_DESTINATION_OPTIONS
                | IpNumber::IPV6_FRAGMENTATION_HEADER
                    if self.hosts.is_ipv6 => {}
                other => return Err(Skip::Other(Skipped::IpProtocol(other.0))),
            }
            if self.fragment.is_some() {
                return Ok(self);
            }
            self = self.after_extension().ok_or(self.payload.too_short_for("IP extension"))?;
        }
    }

    #[inline(always)]
    fn after_extension(mut self) -> Option<Self> {
        let bytes = self.payload.captured;
        let (protocol, header) = match self.protocol {
            IpNumber::AUTHENTICATION_HEADER => {
                let header = IpAuthHeaderSlice::from_slice(bytes).ok()?;
                (header.next_header(), header.slice())
            }
            IpNumber::IPV6_FRAGMENTATION_HEADER => {
                let header = Ipv6FragmentHeaderSlice::from_slice(bytes).ok()?;
                self.id = Some(header.identification());
                self.fragment = header.is_fragmenting_payload().then(|| Fragment {
                    offset: header.fragment_offset().byte_offset(),
                    is_last: !header.more_fragments(),
                });
                (header.next_header(), header.slice())
            }
            _ => {
                let header = Ipv6RawExtHeaderSlice::from_slice(bytes).ok()?;
                (header.next_header(), header.slice())
            }
        };
        Some(Self { protocol, payload: self.payload.after(header.len()), ..self })
    }
}
