//! PPP, on a line of its own and over Ethernet.

use super::{ETHER_IPV4, ETHER_IPV6, ETHER_MPLS, Typed, cisco_hdlc};
use crate::Skipped;
use crate::packet::{Payload, Skip};

const PPPOE_HEADER_BYTES: usize = 6;

/// A frame of a serial line, where the address and control bytes are optional.
pub(super) fn serial(frame: Payload<'_>) -> Result<Typed<'_>, Skip> {
    match frame.captured {
        [0xff, 0x03, ..] => packet(frame.after(2), "PPP"),
        [0xff] => Err(frame.too_short_for("PPP")),
        [0x0f | 0x8f, ..] => cisco_hdlc(frame),
        _ => packet(frame, "PPP"),
    }
}

#[inline(always)]
pub(super) fn over_ethernet(session: Payload<'_>) -> Result<Typed<'_>, Skip> {
    match session.captured {
        // Any code but 0 is of the discovery stage.
        [_, 1..=u8::MAX, ..] => Err(Skip::Other(Skipped::NotIp)),
        _ => packet(session.after(PPPOE_HEADER_BYTES), "PPPoE"),
    }
}

#[inline(always)]
fn packet<'a>(bytes: Payload<'a>, layer: &'static str) -> Result<Typed<'a>, Skip> {
    let (protocol, rest) = match *bytes.captured {
        // A protocol's last byte is odd, and a zero before it may be left out.
        [only, ..] if only % 2 == 1 => (only.into(), bytes.after(1)),
        [high, low, ..] => (u16::from_be_bytes([high, low]), bytes.after(2)),
        _ => return Err(bytes.too_short_for(layer)),
    };
    let unread = match protocol {
        0x0021 => return Ok((ETHER_IPV4, rest)),
        0x0057 => return Ok((ETHER_IPV6, rest)),
        0x0281 | 0x0283 => return Ok((ETHER_MPLS, rest)),
        0x002d | 0x002f => Skipped::Wrapped("PPP with compressed TCP headers"),
        0x003d => Skipped::Wrapped("multilink PPP"),
        0x0053 | 0x00fd => Skipped::Wrapped("compressed or enciphered PPP"),
        _ => Skipped::NotIp,
    };
    Err(Skip::Other(unread))
}
