//! The layers as the ends use them: within the game's sizes, and keeping what is malformed.

use gamewire_core::codec::Scope;
use gamewire_core::end::Malformed;
use gamewire_core::{Context, Error, Message, Result};

use crate::batch::Piece;
use crate::layers::channel;
use crate::layers::datagram::Opened;
use crate::limits::{BATCH_BYTES, DATAGRAM_BYTES};
use crate::reliable::{ReliableAck, ReliableData, ReliableHeader};
use crate::{Batch, Reliable};

/// Reads a datagram as far as its game packets.
pub(super) fn open(datagram: &[u8], context: Context) -> Result<Opened<'_>, Malformed> {
    let opened = if datagram.len() > DATAGRAM_BYTES {
        let what = format_args!("a length of {} bytes", datagram.len());
        Err(Error::limit(what, DATAGRAM_BYTES).at(DATAGRAM_BYTES * 8).in_message("datagram"))
    } else {
        Opened::read(datagram, Scope::new(&context))
    };
    opened.map_err(|error| Malformed::new(error, datagram))
}

pub(super) fn decode<M: Message>(bytes: &[u8], context: Context) -> Result<M, Malformed> {
    M::decode(bytes, context).map_err(|error| Malformed::new(error, bytes))
}

/// Whether this is a packet of that type, told without decoding it.
pub(super) fn has_type(piece: Piece<'_>, id: u16) -> bool {
    matches!(piece, Piece::Packet([first, ..]) if u16::from(*first) == id)
}

/// Checks that so many bytes of packets fit one datagram. The protocol cannot split them.
pub(super) fn check_batch_length(length: usize) -> Result<()> {
    if length > BATCH_BYTES {
        return Err(Error::limit(format_args!("a length of {length} bytes"), BATCH_BYTES));
    }
    Ok(())
}

/// A datagram of the unreliable channel.
pub(super) fn unreliable(batch: &Batch, context: Context) -> Result<Vec<u8>> {
    let mut datagram = vec![channel::UNRELIABLE];
    batch.encode_into(context, &mut datagram)?;
    check_batch_length(datagram.len() - 1).map_err(|error| error.in_message("datagram"))?;
    Ok(datagram)
}

/// Replaces `datagram` with a message of the reliable channel that carries no packets.
pub(super) fn write(message: impl Into<Reliable>, datagram: &mut Vec<u8>) {
    write_around(&message.into(), &[], datagram);
}

/// Replaces `datagram` with data of the reliable channel.
pub(super) fn write_data(sequence: u16, send_time: u32, packets: &[u8], datagram: &mut Vec<u8>) {
    let header = ReliableHeader { sequence, send_time, ..ReliableHeader::default() };
    write_around(&ReliableData { header, ..ReliableData::default() }.into(), packets, datagram);
}

fn write_around(message: &Reliable, packets: &[u8], datagram: &mut Vec<u8>) {
    datagram.clear();
    let written = message.write_around(datagram, |out| {
        out.extend_from_slice(packets);
        Ok(())
    });
    debug_assert!(written.is_ok(), "only packets of over 64 KiB fail, and none is queued");
}

/// The number that is acknowledged, if it is one that a datagram can have.
pub(super) fn acked_number(ack: &ReliableAck) -> Option<u16> {
    ack.acked_sequence.try_into().ok()
}
