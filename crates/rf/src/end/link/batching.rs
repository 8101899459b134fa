//! Which of the packets that wait share a datagram.

use gamewire_core::end::parts::Backlog;

use crate::limits::BATCH_BYTES;
use crate::packet::{GlassKill, PfPlayerStats};

const LAST_STOCK_TYPE: u16 = GlassKill::ID;
/// Pure Faction's stats have a type that the stock game leaves unused.
const STATS_TYPE: u16 = PfPlayerStats::ID >> 8;

/// Moves the encoded packets of one datagram to the end of `out`.
pub(super) fn take_batch(waiting: &mut Backlog<()>, out: &mut Vec<u8>) {
    let start = out.len();
    while let Some(((), packet)) = waiting.front() {
        let (taken, is_alone) = (out.len() - start, travels_alone(packet));
        if taken > 0 && (is_alone || taken + packet.len() > BATCH_BYTES) {
            return;
        }
        out.extend_from_slice(packet);
        waiting.pop();
        if is_alone {
            return;
        }
    }
}

/// Whether the packet is of a patch's type. The stock game drops the rest of a datagram at one, and
/// Pure Faction finds its own only at the start.
fn travels_alone(packet: &[u8]) -> bool {
    let r#type = packet.first().copied().map(u16::from);
    r#type.is_some_and(|r#type| r#type == STATS_TYPE || r#type > LAST_STOCK_TYPE)
}
