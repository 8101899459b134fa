//! Link layers.

use super::parts::{Payload, Skip};
use crate::Skipped;

const NULL: u16 = 0;
const ETHERNET: u16 = 1;
/// Old files have their system's own number for a raw link.
const RAW_MOST_SYSTEMS: u16 = 12;
const RAW_OPENBSD: u16 = 14;
const RAW: u16 = 101;
const LOOP: u16 = 108;
pub(crate) const LINUX_SLL: u16 = 113;
const RAW_IPV4: u16 = 228;
const RAW_IPV6: u16 = 229;
const LINUX_SLL2: u16 = 276;

const ETHER_IPV4: u16 = 0x0800;
const ETHER_IPV6: u16 = 0x86dd;
const ETHER_VLAN: u16 = 0x8100;
const ETHER_QINQ: u16 = 0x88a8;
const ETHER_QINQ_LEGACY: u16 = 0x9100;
const ETHER_PPPOE_SESSION: u16 = 0x8864;

/// In place of an Ethernet type, a number up to this is a length, and an LLC header follows.
const LONGEST_802_3: u16 = 1500;

/// The LLC header that announces an Ethernet type.
const SNAP: [u8; 6] = [0xaa, 0xaa, 3, 0, 0, 0];

const PPP_IPV4: u8 = 0x21;
const PPP_IPV6: u8 = 0x57;

/// `AF_INET`, then `AF_INET6` of Linux, Windows, NetBSD and OpenBSD, FreeBSD, and macOS.
const IP_FAMILIES: [u32; 6] = [2, 10, 23, 24, 28, 30];

/// The IP packet in a frame.
#[inline(always)]
pub(crate) fn strip(link_type: u16, frame: Payload<'_>) -> Result<Payload<'_>, Skip> {
    let (mut ether_type, mut rest) = match link_type {
        ETHERNET => typed_header(frame, "Ethernet", 14, 12)?,
        LINUX_SLL => typed_header(frame, "Linux cooked", 16, 14)?,
        LINUX_SLL2 => typed_header(frame, "Linux cooked", 20, 0)?,
        NULL | LOOP => return loopback(frame),
        RAW | RAW_MOST_SYSTEMS | RAW_OPENBSD | RAW_IPV4 | RAW_IPV6 => return Ok(frame),
        _ => return Err(Skip::Other(Skipped::Link(link_type))),
    };
    loop {
        (ether_type, rest) = match ether_type {
            ETHER_IPV4 | ETHER_IPV6 => return Ok(rest),
            ETHER_VLAN | ETHER_QINQ | ETHER_QINQ_LEGACY => typed_header(rest, "VLAN", 4, 2)?,
            ETHER_PPPOE_SESSION => return pppoe(rest),
            ..=LONGEST_802_3
                if rest.captured.iter().zip(SNAP).all(|(&byte, snap)| byte == snap) =>
            {
                typed_header(rest, "SNAP", 8, 6)?
            }
            _ => return Err(Skip::Other(not_ip(link_type, ether_type, frame))),
        };
    }
}

/// What a frame of this Ethernet type is. Some tools label every link as Ethernet, and then the type
/// is two bytes of something else.
#[cold]
fn not_ip(link_type: u16, ether_type: u16, frame: Payload<'_>) -> Skipped {
    let has_length =
        |high, low, header| header + usize::from(u16::from_be_bytes([high, low])) == frame.length();
    // The header of a Wi-Fi data frame grows with a fourth address, and with fields for QoS.
    let has_snap = || (24..=36).any(|header| frame.after(header).captured.starts_with(&SNAP));
    match (link_type, frame.captured) {
        (ETHERNET, &[0x45..=0x4f, _, high, low, ..]) if has_length(high, low, 0) => {
            Skipped::RawIpAsEthernet
        }
        (ETHERNET, &[0x60..=0x6f, _, _, _, high, low, ..]) if has_length(high, low, 40) => {
            Skipped::RawIpAsEthernet
        }
        (ETHERNET, [0x08 | 0x88, ..]) if has_snap() => Skipped::WiFiAsEthernet,
        _ if ether_type <= LONGEST_802_3 => Skipped::NotIp,
        _ => Skipped::EtherType(ether_type),
    }
}

/// Splits off a header of `length` bytes that has an Ethernet type at `type_at`.
#[inline(always)]
fn typed_header<'a>(
    bytes: Payload<'a>,
    layer: &'static str,
    length: usize,
    type_at: usize,
) -> Result<(u16, Payload<'a>), Skip> {
    let header = bytes.captured.get(..length).ok_or_else(|| bytes.too_short_for(layer))?;
    Ok((u16::from_be_bytes([header[type_at], header[type_at + 1]]), bytes.after(length)))
}

#[inline(always)]
fn loopback(frame: Payload<'_>) -> Result<Payload<'_>, Skip> {
    let family = *frame.captured.first_chunk().ok_or_else(|| frame.too_short_for("loopback"))?;
    // The family is in the byte order of the machine that captured, which need not be the file's.
    let family = u32::from_le_bytes(family).min(u32::from_be_bytes(family));
    if IP_FAMILIES.contains(&family) {
        Ok(frame.after(4))
    } else {
        Err(Skip::Other(Skipped::NotIp))
    }
}

#[inline(always)]
fn pppoe(session: Payload<'_>) -> Result<Payload<'_>, Skip> {
    let ppp = session.after(6);
    match ppp.captured {
        [0, PPP_IPV4 | PPP_IPV6, ..] => Ok(ppp.after(2)),
        // With protocol field compression.
        [PPP_IPV4 | PPP_IPV6, ..] => Ok(ppp.after(1)),
        [_, _, ..] => Err(Skip::Other(Skipped::NotIp)),
        _ => Err(session.too_short_for("PPPoE")),
    }
}
