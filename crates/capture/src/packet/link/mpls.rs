//! MPLS, whose labels do not say what they carry.

use super::{ETHER_IPV4, ETHER_MPLS, ETHERNET_BYTES, Typed, ethernet, is_usual_ethernet};
use crate::Skipped;
use crate::packet::{Payload, Skip};

const LABEL_BYTES: usize = 4;
const CONTROL_WORD_BYTES: usize = 4;
/// The most padding and checksum that follow an IP packet in a frame.
const TRAILER_BYTES: usize = 32;

/// What follows a stack of labels: IP, or the Ethernet of a pseudowire.
pub(super) fn strip(stack: Payload<'_>) -> Result<Typed<'_>, Skip> {
    let (labels, _) = stack.captured.as_chunks::<LABEL_BYTES>();
    let bottom = labels.iter().position(|label| label[2] & 1 == 1);
    let rest = stack.after((bottom.ok_or_else(|| stack.too_short_for("MPLS"))? + 1) * LABEL_BYTES);
    if rest.is_snapped() && rest.captured.len() < CONTROL_WORD_BYTES + ETHERNET_BYTES {
        return Err(Skip::HeadersCut);
    }
    // An Ethernet address may start as IP or a control word does, so the lengths and types decide.
    let fills_frame = |length| (length..=length + TRAILER_BYTES).contains(&rest.length());
    let after_control_word = rest.after(CONTROL_WORD_BYTES);
    match (rest.captured.first().map(|byte| byte >> 4), super::stated_ip_length(rest.captured)) {
        (_, Some(length)) if fills_frame(length) || !is_usual_ethernet(rest) => {
            // The IP parser goes by the packet's own version.
            Ok((ETHER_IPV4, rest))
        }
        (Some(0), _) if is_usual_ethernet(after_control_word) => ethernet(after_control_word),
        _ if is_usual_ethernet(rest) => ethernet(rest),
        _ => Err(Skip::Other(Skipped::EtherType(ETHER_MPLS))),
    }
}
