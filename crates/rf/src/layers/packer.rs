//! Filling datagrams with packets.

use gamewire_core::{Context, Error, Message, Result};

use super::batch::{Batch, Joints, Piece};
use crate::Packet;
use crate::limits::BATCH_BYTES;

impl Batch {
    /// Shares packets out, in their order, among as few batches as the game would take: one for
    /// each datagram, of at most [`BATCH_BYTES`].
    ///
    /// ```
    /// use gamewire_rf::packet::ChatLine;
    /// use gamewire_rf::{Batch, Datagram, Direction::ToClient};
    ///
    /// let line = ChatLine { text: "x".repeat(200).into(), ..Default::default() };
    /// let batches = Batch::pack(vec![line; 5], ToClient)?;
    /// assert_eq!(batches.iter().map(|it| it.packets.len()).collect::<Vec<_>>(), [2, 2, 1]);
    /// for batch in batches {
    ///     let payload = Datagram::unreliable(batch).encode(ToClient)?;
    /// }
    /// # Ok::<(), gamewire_rf::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a packet does not encode, or is by itself too long.
    pub fn pack(
        packets: impl IntoIterator<Item = impl Into<Packet>>,
        context: impl Into<Context>,
    ) -> Result<Vec<Self>> {
        let (context, mut batches) = (context.into(), Vec::<Self>::new());
        let (mut joints, mut room) = (Joints::default(), 0);
        for packet in packets.into_iter().map(Into::into) {
            let bytes = packet.encode(context)?;
            if bytes.len() > BATCH_BYTES {
                let what = format_args!("a packet of {} bytes", bytes.len());
                return Err(Error::limit(what, BATCH_BYTES).within(&packet));
            }
            if bytes.len() > room || joints.check(&packet, Piece::Packet(&bytes)).is_err() {
                (joints, room) = (Joints::default(), BATCH_BYTES);
                joints.check(&packet, Piece::Packet(&bytes))?;
                batches.push(Self::default());
            }
            room -= bytes.len();
            if let Some(batch) = batches.last_mut() {
                batch.packets.push(packet);
            }
        }
        Ok(batches)
    }
}
