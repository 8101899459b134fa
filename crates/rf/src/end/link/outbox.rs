use gamewire_core::end::SendError;
use gamewire_core::end::parts::Backlog;

use crate::limits::BATCH_BYTES;
use crate::packet::GlassKill;

/// The encoded packets that wait for one channel, and leave it a datagram's worth at a time.
#[derive(Debug)]
pub(super) struct Outbox(pub(super) Backlog<()>);

impl Outbox {
    pub(super) fn push(&mut self, packet: &[u8]) -> Result<(), SendError> {
        self.0.check_room()?;
        self.0.push((), packet);
        Ok(())
    }

    /// Moves the packets of one datagram to the end of `out`.
    pub(super) fn take_batch(&mut self, out: &mut Vec<u8>) {
        let start = out.len();
        while let Some(((), packet)) = self.0.front() {
            let (taken, is_alone) = (out.len() - start, travels_alone(packet));
            if taken > 0 && (is_alone || taken + packet.len() > BATCH_BYTES) {
                return;
            }
            out.extend_from_slice(packet);
            self.0.pop();
            if is_alone {
                return;
            }
        }
    }
}

/// Whether the packet is of a patch's type. The stock game drops the rest of a datagram at one, and
/// Pure Faction finds its own only at the start.
fn travels_alone(packet: &[u8]) -> bool {
    const PF_PLAYER_STATS: u8 = 0x2a;
    const LAST_STOCK_TYPE: u16 = GlassKill::ID;
    matches!(packet, [r#type, ..] if *r#type == PF_PLAYER_STATS || u16::from(*r#type) > LAST_STOCK_TYPE)
}
