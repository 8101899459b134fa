//! Link layers.

mod mpls;
mod nflog;
mod ppp;

use super::parts::{Payload, Skip};
use crate::Skipped;

const NULL: u16 = 0;
const ETHERNET: u16 = 1;
const PPP: u16 = 9;
/// Old files have their system's own number for a raw link.
const RAW_MOST_SYSTEMS: u16 = 12;
const RAW_OPENBSD: u16 = 14;
const PPP_HDLC: u16 = 50;
const PPP_ETHER: u16 = 51;
const RAW: u16 = 101;
const CISCO_HDLC: u16 = 104;
const LOOP: u16 = 108;
pub(crate) const LINUX_SLL: u16 = 113;
const PPP_WITH_DIRECTION: u16 = 204;
const RAW_IPV4: u16 = 228;
const RAW_IPV6: u16 = 229;
const NFLOG: u16 = 239;
const LINUX_SLL2: u16 = 276;

pub(super) const ETHER_IPV4: u16 = 0x0800;
const ETHER_ARP: u16 = 0x0806;
/// A whole Ethernet frame follows.
pub(super) const ETHER_BRIDGED: u16 = 0x6558;
const ETHER_IPV6: u16 = 0x86dd;
const ETHER_VLAN: u16 = 0x8100;
pub(super) const ETHER_PPP: u16 = 0x880b;
const ETHER_MPLS: u16 = 0x8847;
const ETHER_MPLS_MULTICAST: u16 = 0x8848;
const ETHER_PPPOE_DISCOVERY: u16 = 0x8863;
const ETHER_PPPOE_SESSION: u16 = 0x8864;
const ETHER_QINQ: u16 = 0x88a8;
const ETHER_LLDP: u16 = 0x88cc;
const ETHER_QINQ_LEGACY: u16 = 0x9100;

pub(super) const ETHERNET_BYTES: usize = 14;

/// In place of an Ethernet type, a number up to this is a length, and an LLC header follows.
pub(super) const LONGEST_802_3: u16 = 1500;

/// The LLC header that announces an Ethernet type.
const SNAP: [u8; 6] = [0xaa, 0xaa, 3, 0, 0, 0];

/// `AF_INET`, then `AF_INET6` of Linux, Windows, NetBSD and OpenBSD, FreeBSD, and macOS.
const IP_FAMILIES: [u32; 6] = [2, 10, 23, 24, 28, 30];

/// An Ethernet type, and bytes of that type.
pub(crate) type Typed<'a> = (u16, Payload<'a>);

/// The IP packet in a frame.
#[inline(always)]
pub(crate) fn strip(link_type: u16, frame: Payload<'_>) -> Result<Payload<'_>, Skip> {
    let typed = match link_type {
        ETHERNET => ethernet(frame)?,
        LINUX_SLL => typed_header(frame, "Linux cooked", 16, 14)?,
        LINUX_SLL2 => typed_header(frame, "Linux cooked", 20, 0)?,
        NULL | LOOP => return loopback(frame),
        RAW | RAW_MOST_SYSTEMS | RAW_OPENBSD | RAW_IPV4 | RAW_IPV6 => return Ok(frame),
        _ => rare_link(link_type, frame)?,
    };
    strip_typed(typed).map_err(|skip| match skip {
        Skip::Other(kind) if link_type == ETHERNET => Skip::Other(real_link(frame).unwrap_or(kind)),
        _ => skip,
    })
}

/// The IP packet in bytes of an Ethernet type, under any tags and labels.
#[inline(always)]
pub(crate) fn strip_typed((mut ether_type, mut rest): Typed<'_>) -> Result<Payload<'_>, Skip> {
    while !matches!(ether_type, ETHER_IPV4 | ETHER_IPV6) {
        (ether_type, rest) = match ether_type {
            ETHER_VLAN | ETHER_QINQ | ETHER_QINQ_LEGACY => typed_header(rest, "VLAN", 4, 2)?,
            ETHER_PPPOE_SESSION => ppp::over_ethernet(rest)?,
            _ => rare_type(ether_type, rest)?,
        };
    }
    Ok(rest)
}

/// What is before the IP `packet` in a frame, as far as it is the same for a packet sent again.
#[inline(always)]
pub(crate) fn steady_header<'a>(link_type: u16, frame: &'a [u8], packet: Payload<'_>) -> &'a [u8] {
    match link_type {
        NFLOG => frame.get(..nflog::STEADY_BYTES).unwrap_or(frame),
        _ => &frame[..frame.len() - packet.captured.len()],
    }
}

/// Whether the bytes have one of the types that nearly all Ethernet frames have, where nothing
/// else says that they are one.
pub(super) fn is_usual_ethernet(bytes: Payload<'_>) -> bool {
    const USUAL: [u16; 10] = [
        ETHER_IPV4,
        ETHER_IPV6,
        ETHER_ARP,
        ETHER_VLAN,
        ETHER_QINQ,
        ETHER_QINQ_LEGACY,
        ETHER_MPLS,
        ETHER_PPPOE_DISCOVERY,
        ETHER_PPPOE_SESSION,
        ETHER_LLDP,
    ];
    ethernet(bytes).is_ok_and(|(ether_type, _)| USUAL.contains(&ether_type))
}

#[cold]
fn rare_link(link_type: u16, frame: Payload<'_>) -> Result<Typed<'_>, Skip> {
    match link_type {
        PPP | PPP_HDLC => ppp::serial(frame),
        PPP_WITH_DIRECTION => ppp::serial(frame.after(1)),
        PPP_ETHER => ppp::over_ethernet(frame),
        CISCO_HDLC => cisco_hdlc(frame),
        NFLOG => nflog::strip(frame),
        _ => Err(Skip::Other(Skipped::Link(link_type))),
    }
}

#[cold]
fn rare_type(ether_type: u16, bytes: Payload<'_>) -> Result<Typed<'_>, Skip> {
    match ether_type {
        ETHER_MPLS | ETHER_MPLS_MULTICAST => mpls::strip(bytes),
        ETHER_BRIDGED => ethernet(bytes),
        ETHER_PPP => ppp::serial(bytes),
        ..=LONGEST_802_3 if bytes.captured.iter().zip(SNAP).all(|(&byte, snap)| byte == snap) => {
            typed_header(bytes, "SNAP", 8, 6)
        }
        ..=LONGEST_802_3 => Err(Skip::Other(Skipped::NotIp)),
        _ => Err(Skip::Other(Skipped::EtherType(ether_type))),
    }
}

/// What a frame is if it is not Ethernet, as some tools label every link.
#[cold]
fn real_link(frame: Payload<'_>) -> Option<Skipped> {
    // The header of a Wi-Fi data frame grows with a fourth address, and with fields for QoS.
    let has_snap = || (24..=36).any(|header| frame.after(header).captured.starts_with(&SNAP));
    match frame.captured {
        bytes if stated_ip_length(bytes) == Some(frame.length()) => Some(Skipped::RawIpAsEthernet),
        [0x08 | 0x88, ..] if has_snap() => Some(Skipped::WiFiAsEthernet),
        _ => None,
    }
}

/// The length that the bytes state, if they start as an IP packet does.
fn stated_ip_length(bytes: &[u8]) -> Option<usize> {
    match *bytes {
        [0x45..=0x4f, _, high, low, ..] => Some(u16::from_be_bytes([high, low]).into()),
        [0x60..=0x6f, _, _, _, high, low, ..] => {
            Some(40 + usize::from(u16::from_be_bytes([high, low])))
        }
        _ => None,
    }
}

#[inline(always)]
fn ethernet(frame: Payload<'_>) -> Result<Typed<'_>, Skip> {
    typed_header(frame, "Ethernet", ETHERNET_BYTES, 12)
}

fn cisco_hdlc(frame: Payload<'_>) -> Result<Typed<'_>, Skip> {
    typed_header(frame, "Cisco HDLC", 4, 2)
}

/// Splits off a header of `length` bytes that has an Ethernet type at `type_at`.
#[inline(always)]
fn typed_header<'a>(
    bytes: Payload<'a>,
    layer: &'static str,
    length: usize,
    type_at: usize,
) -> Result<Typed<'a>, Skip> {
    let header = bytes.captured.get(..length).ok_or_else(|| bytes.too_short_for(layer))?;
    Ok((u16::from_be_bytes([header[type_at], header[type_at + 1]]), bytes.after(length)))
}

#[inline(always)]
fn loopback(frame: Payload<'_>) -> Result<Payload<'_>, Skip> {
    let header = *frame.captured.first_chunk().ok_or_else(|| frame.too_short_for("loopback"))?;
    // The family is in the byte order of the machine that captured, which need not be the file's.
    let family = u32::from_le_bytes(header).min(u32::from_be_bytes(header));
    // Some drivers put an Ethernet type there instead, as the whole field or as its second half.
    let has_type = |it: u16| family == u32::from(it) || header.ends_with(&it.to_be_bytes());
    if IP_FAMILIES.contains(&family) || has_type(ETHER_IPV4) || has_type(ETHER_IPV6) {
        Ok(frame.after(4))
    } else {
        Err(Skip::Other(Skipped::NotIp))
    }
}
