//! From records to a datagram, where the frame inside one packet may lie in several.

use std::collections::HashMap;

use gamewire_core::record::{Record, even_shares};
use gamewire_core::{Direction, Error, Result};

use super::encode_frame;
use crate::fragment::Joiner;
use crate::prudp::{self, AccessKey};
use crate::{PrudpPacket, frame};

pub(super) fn encode(
    records: &[Record],
    direction: Direction,
    key: AccessKey,
    out: &mut Vec<u8>,
) -> Result<()> {
    let mut draft = Draft::default();
    for record in records.iter().filter(|record| record.data().is_none()) {
        draft.add(record, direction).map_err(|error| record.locate(error))?;
    }
    let mut packets = draft.packets.iter();
    for (index, record) in records.iter().enumerate() {
        if let Some(data) = record.data() {
            out.extend_from_slice(data);
        } else if let Some(packet) = packets.next() {
            prudp::write_packet(packet, index + 1 == records.len(), key, out)
                .map_err(|error| record.locate(error))?;
        }
    }
    Ok(())
}

/// The packets so far. It joins their pieces as decoding did, to learn where each frame came from.
#[derive(Default)]
struct Draft {
    packets: Vec<PrudpPacket>,
    joiner: Joiner,
    /// The index of the latest piece with each sequence number.
    pieces: HashMap<u16, usize>,
}

impl Draft {
    fn add(&mut self, record: &Record, direction: Direction) -> Result<()> {
        let mut packet: PrudpPacket = record.parse()?;
        let inner = match record.children() {
            [] => None,
            _ => Some(encode_frame(record.only_child()?)?),
        };
        if packet.header.is_opening() && direction == Direction::ToServer {
            self.joiner = Joiner::new();
        }
        let joined = self.join(&packet);
        if let (Some(frame), None) = (&inner, &joined) {
            put_in_one(frame, &mut packet)?;
        }
        self.packets.push(packet);
        match (inner, joined) {
            (Some(frame), Some((old, holders))) if frame != old => self.spread(&frame, &holders),
            _ => Ok(()),
        }
    }

    /// The frame of several pieces that the next packet completes, and the indices of their packets.
    fn join(&mut self, packet: &PrudpPacket) -> Option<(Vec<u8>, Vec<usize>)> {
        let piece = packet.piece()?;
        let joined = self.joiner.push(piece, |_| {});
        if joined.as_ref().is_some_and(|joined| joined.pieces == 1) {
            return None;
        }
        self.pieces.insert(piece.sequence, self.packets.len());
        let joined = joined?;
        let sequences = (0..joined.pieces).map(|index| joined.first_sequence.wrapping_add(index));
        let holders =
            sequences.filter_map(|sequence| self.pieces.get(&sequence).copied()).collect();
        Some((joined.frame.into_owned(), holders))
    }

    /// Shares an edited frame evenly among the packets that held the old one.
    fn spread(&mut self, frame: &[u8], holders: &[usize]) -> Result<()> {
        let (length, count) = (frame.len(), holders.len());
        let share = even_shares(length, count).ok_or_else(|| {
            Error::invalid(format_args!("{length} bytes cannot fill {count} pieces"))
        })?;
        for (index, &holder) in holders.iter().enumerate() {
            self.packets[holder].payload = frame[share(index)].into();
        }
        Ok(())
    }
}

/// Makes `frame` the packet's payload, unless the packet holds just a piece of that frame.
fn put_in_one(frame: &[u8], packet: &mut PrudpPacket) -> Result<()> {
    let own = packet.payload.as_slice();
    let is_piece = !own.is_empty() && !frame::is_whole(own);
    // Records from a capture may have the frame's other pieces in other datagrams.
    match packet.header.fragment {
        Some(0) if is_piece && frame.ends_with(own) => {}
        Some(1..) if is_piece && frame.windows(own.len()).any(|part| part == own) => {}
        Some(1..) if is_piece => {
            return Err(Error::invalid("the frame has changed, and its other pieces are not here"));
        }
        _ => packet.payload = frame.into(),
    }
    Ok(())
}
