//! Tunnels: what one IP packet carries of another.

use etherparse::IpNumber;

use super::link::{self, ETHER_BRIDGED, ETHER_IPV4, ETHER_PPP, LONGEST_802_3, Typed};
use super::parts::{Payload, Skip};
use super::transport::Datagram;
use crate::Skipped;

const VXLAN_PORT: u16 = 4789;
/// Linux's default, which is older than the standard.
const VXLAN_LINUX_PORT: u16 = 8472;
const TZSP_PORT: u16 = 37008;

const GRE_CHECKSUM: u16 = 0x8000;
const GRE_ROUTING: u16 = 0x4000;
const GRE_KEY: u16 = 0x2000;
const GRE_SEQUENCE: u16 = 0x1000;
/// Only in version 1, which PPTP uses.
const GRE_ACKNOWLEDGEMENT: u16 = 0x0080;
const GRE_VERSION: u16 = 0x0007;

const ERSPAN_I_OR_II: u16 = 0x88be;
const ERSPAN_III: u16 = 0x22eb;

/// What a packet of GRE or of IP in IP carries.
pub(crate) fn in_ip(protocol: IpNumber, bytes: Payload<'_>) -> Result<Typed<'_>, Skip> {
    // The IP parser goes by the packet's own version.
    if protocol == IpNumber::GRE { gre(bytes) } else { Ok((ETHER_IPV4, bytes)) }
}

/// What a datagram carries, or `None` if it is no tunnel's: a game may use a tunnel's port too.
#[inline(always)]
pub(crate) fn in_udp<'a>(datagram: &Datagram<'a>) -> Option<Result<Typed<'a>, Skip>> {
    match datagram.route.destination_port {
        VXLAN_PORT | VXLAN_LINUX_PORT => vxlan(datagram.payload).map(Ok),
        TZSP_PORT => tzsp(datagram.payload),
        _ => None,
    }
}

fn gre(bytes: Payload<'_>) -> Result<Typed<'_>, Skip> {
    let &[a, b, c, d] = bytes.captured.first_chunk().ok_or_else(|| bytes.too_short_for("GRE"))?;
    let [flags, ether_type] = [[a, b], [c, d]].map(u16::from_be_bytes);
    let optional_fields = match flags & (GRE_ROUTING | GRE_VERSION) {
        0 => GRE_CHECKSUM | GRE_KEY | GRE_SEQUENCE,
        1 if ether_type == ETHER_PPP => GRE_KEY | GRE_SEQUENCE | GRE_ACKNOWLEDGEMENT,
        _ => return Err(Skip::Other(Skipped::IpProtocol(IpNumber::GRE.0))),
    };
    let rest = after_header(bytes, "GRE", 4 + 4 * (flags & optional_fields).count_ones() as usize)?;
    match ether_type {
        // A keep-alive, or PPTP's bare acknowledgement.
        _ if ether_type <= LONGEST_802_3 || rest.length() == 0 => Err(Skip::Other(Skipped::NotIp)),
        // Type I has neither a sequence number nor a header of its own.
        ERSPAN_I_OR_II if flags & GRE_SEQUENCE == 0 => Ok((ETHER_BRIDGED, rest)),
        ERSPAN_I_OR_II => Ok((ETHER_BRIDGED, after_header(rest, "ERSPAN", 8)?)),
        ERSPAN_III => erspan_iii(rest),
        _ => Ok((ether_type, rest)),
    }
}

fn erspan_iii(bytes: Payload<'_>) -> Result<Typed<'_>, Skip> {
    let &[.., high, low] =
        bytes.captured.first_chunk::<12>().ok_or_else(|| bytes.too_short_for("ERSPAN"))?;
    let (frame_type, has_subheader) = (high >> 2 & 0x1f, low & 1 == 1);
    let rest = after_header(bytes, "ERSPAN", if has_subheader { 20 } else { 12 })?;
    match frame_type {
        0 => Ok((ETHER_BRIDGED, rest)),
        2 => Ok((ETHER_IPV4, rest)),
        _ => Err(Skip::Other(Skipped::Wrapped("an unknown frame type in ERSPAN"))),
    }
}

#[cold]
fn vxlan(bytes: Payload<'_>) -> Option<Typed<'_>> {
    let frame = bytes.after(8);
    // Flags, three bytes that only group policy uses, the network's number, and a zero.
    let has_header =
        matches!(bytes.captured.first_chunk()?, [0x08, 0, 0, 0, _, _, _, 0] | [0x88, .., 0]);
    (has_header && frame.length() >= link::ETHERNET_BYTES).then_some((ETHER_BRIDGED, frame))
}

#[cold]
fn tzsp(bytes: Payload<'_>) -> Option<Result<Typed<'_>, Skip>> {
    const ETHERNET: u8 = 1;
    /// Bare, with a Prism header, and with an AVS header.
    const WIFI: [u8; 3] = [18, 119, 127];
    const SHORTEST_WIFI_FRAME: usize = 10;

    // Version 1, a packet received or to be sent, and its link.
    let &[1, 0 | 1, 0, link] = bytes.captured.first_chunk()? else { return None };
    let mut tags = bytes.after(4);
    let frame = loop {
        tags = match *tags.captured {
            [0, ..] => tags.after(1),
            [1, ..] => break tags.after(1),
            [_, length, ..] => tags.after(2 + usize::from(length)),
            _ => return None,
        };
    };
    // Systems hand this port to any client, and so short a header is easily met by chance.
    if link == ETHERNET && link::is_usual_ethernet(frame) {
        return Some(Ok((ETHER_BRIDGED, frame)));
    }
    (WIFI.contains(&link) && frame.length() >= SHORTEST_WIFI_FRAME)
        .then_some(Err(Skip::Other(Skipped::Wrapped("Wi-Fi in TZSP"))))
}

fn after_header<'a>(
    bytes: Payload<'a>,
    layer: &'static str,
    length: usize,
) -> Result<Payload<'a>, Skip> {
    if bytes.captured.len() < length {
        Err(bytes.too_short_for(layer))
    } else {
        Ok(bytes.after(length))
    }
}
