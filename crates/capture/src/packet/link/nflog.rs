//! The packets that Linux's firewall logs: a short header, then attributes.

use super::{ETHER_IPV4, ETHER_IPV6, Typed};
use crate::Skipped;
use crate::packet::{Payload, Skip};

const HEADER_BYTES: usize = 4;
const ATTRIBUTE_HEADER_BYTES: usize = 4;
/// The header and the first attribute, which name the log's group and the firewall's hook. Later
/// attributes, such as the time, change with each packet.
pub(super) const STEADY_BYTES: usize = 12;

const PACKET_HEADER: u16 = 1;
const PAYLOAD: u16 = 9;
/// The top two bits of an attribute's type are flags.
const TYPE_BITS: u16 = 0x3fff;

pub(super) fn strip(frame: Payload<'_>) -> Result<Typed<'_>, Skip> {
    let Some(&[family, .., type_high_if_little]) = frame.captured.first_chunk::<8>() else {
        return Err(frame.too_short_for("NFLOG"));
    };
    // The byte order is that of the machine that captured, which need not be the file's. Every
    // type is a small number.
    let is_little = type_high_if_little & 0x3f == 0;
    let number = if is_little { u16::from_le_bytes } else { u16::from_be_bytes };
    let mut ether_type = match family {
        2 => Some(ETHER_IPV4),
        10 => Some(ETHER_IPV6),
        _ => None,
    };
    let mut rest = frame.after(HEADER_BYTES);
    while rest.length() > 0 {
        let &[a, b, c, d] =
            rest.captured.first_chunk().ok_or_else(|| rest.too_short_for("NFLOG"))?;
        let length = usize::from(number([a, b]));
        if length < ATTRIBUTE_HEADER_BYTES {
            return Err(Skip::Malformed("NFLOG"));
        }
        let value = rest.with_length(length).after(ATTRIBUTE_HEADER_BYTES);
        match (number([c, d]) & TYPE_BITS, value.captured) {
            (PAYLOAD, _) => return Ok((ether_type.ok_or(Skip::Other(Skipped::NotIp))?, value)),
            // A bridge's family does not tell the protocol.
            (PACKET_HEADER, &[high, low, ..]) if [high, low] != [0, 0] => {
                ether_type.get_or_insert(u16::from_be_bytes([high, low]));
            }
            _ => {}
        }
        rest = rest.after(length.next_multiple_of(4));
    }
    Err(Skip::Other(Skipped::Wrapped("NFLOG without the packet")))
}
