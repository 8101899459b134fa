//! From records to a datagram, where the frame or the lobby's message inside one packet may lie in
//! several.

use std::collections::HashMap;

use gamewire_core::protocol::FlowEncoder;
use gamewire_core::record::{Record, even_shares};
use gamewire_core::{Direction, Error, Result};

use super::encode_frame;
use super::inner::{bytes_in, encode_rmc};
use crate::field::StreamType;
use crate::fragment::Joiner;
use crate::prudp::{self, AccessKey};
use crate::{DoMessage, PrudpPacket};

/// Encodes the datagrams of one flow.
pub(crate) struct Encoder {
    key: AccessKey,
    /// The pieces of a lobby's messages, by direction. Such a message has no checksum, so its last
    /// piece alone would not show that an earlier part has been edited.
    lobby: [Joiner; 2],
}

impl Encoder {
    pub(crate) fn new(key: AccessKey) -> Self {
        Self { key, lobby: Direction::BOTH.map(|_| Joiner::for_lobby()) }
    }

    pub(super) fn write(
        &mut self,
        records: &[Record],
        direction: Direction,
        out: &mut Vec<u8>,
    ) -> Result<()> {
        let mut draft = Draft {
            direction,
            packets: Vec::new(),
            frames: Joiner::new(),
            lobby: &mut self.lobby,
            pieces: HashMap::new(),
        };
        for record in records.iter().filter(|record| record.data().is_none()) {
            draft.add(record).map_err(|error| record.locate(error))?;
        }
        let mut packets = draft.packets.iter();
        for (index, record) in records.iter().enumerate() {
            if let Some(data) = record.data() {
                out.extend_from_slice(data);
            } else if let Some(packet) = packets.next() {
                prudp::write_packet(packet, index + 1 == records.len(), self.key, out)
                    .map_err(|error| record.locate(error))?;
            }
        }
        Ok(())
    }
}

impl FlowEncoder for Encoder {
    fn encode(
        &mut self,
        direction: Direction,
        record: &Record,
        _: &mut dyn FnMut(&str),
    ) -> Result<Vec<u8>> {
        let mut datagram = Vec::new();
        self.write(std::slice::from_ref(record), direction, &mut datagram).map(|()| datagram)
    }
}

/// A datagram's packets so far. It joins their pieces as decoding did, to learn where each frame came
/// from.
struct Draft<'a> {
    direction: Direction,
    packets: Vec<PrudpPacket>,
    frames: Joiner,
    lobby: &'a mut [Joiner; 2],
    /// The index of the latest piece with each stream type and sequence number.
    pieces: HashMap<(StreamType, u16), usize>,
}

/// A frame of several pieces as it was decoded.
struct Cut {
    frame: Vec<u8>,
    /// The indices of its pieces' packets, unless one is in another datagram.
    holders: Option<Vec<usize>>,
}

impl Draft<'_> {
    fn add(&mut self, record: &Record) -> Result<()> {
        let mut packet: PrudpPacket = record.parse()?;
        if packet.header.is_opening() && self.direction == Direction::ToServer {
            for joiner in self.lobby.iter_mut().chain([&mut self.frames]) {
                joiner.clear(|_| {});
            }
        }
        let cut = self.join(&packet);
        let is_for_lobby = packet.header.source_type == StreamType::RV_SEC
            && !record.children().iter().any(Record::is::<DoMessage>);
        let inner = match (record.children(), packet.held_handshake()) {
            ([], _) => None,
            (_, held @ Some(_)) if is_for_lobby => {
                packet.payload = bytes_in(record, held)?;
                None
            }
            _ if is_for_lobby => Some(encode_rmc(record.only_child()?)?),
            _ => Some(encode_frame(record.only_child()?)?),
        };
        if let (Some(frame), None) = (&inner, &cut) {
            let joiner = if is_for_lobby { &self.lobby[0] } else { &self.frames };
            put_in_one(frame, joiner.is_whole(&packet.payload), &mut packet)?;
        }
        self.packets.push(packet);
        match (inner, cut) {
            (Some(frame), Some(old)) if frame != old.frame => {
                self.spread(&frame, &old.holders.ok_or_else(pieces_elsewhere)?)
            }
            _ => Ok(()),
        }
    }

    /// The frame of several pieces that the next packet completes.
    fn join(&mut self, packet: &PrudpPacket) -> Option<Cut> {
        let (piece, joiner) = match packet.lobby_piece() {
            Some(piece) => (piece, &mut self.lobby[self.direction.index()]),
            None => (packet.piece()?, &mut self.frames),
        };
        let (stream, joined) = (packet.header.source_type, joiner.push(piece, |_| {}));
        if joined.as_ref().is_some_and(|joined| joined.pieces == 1) {
            return None;
        }
        self.pieces.insert((stream, piece.sequence), self.packets.len());
        let joined = joined?;
        let sequences = (0..joined.pieces).map(|index| joined.first_sequence.wrapping_add(index));
        let holders =
            sequences.map(|sequence| self.pieces.get(&(stream, sequence)).copied()).collect();
        Some(Cut { frame: joined.frame.into_owned(), holders })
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
fn put_in_one(frame: &[u8], is_whole: bool, packet: &mut PrudpPacket) -> Result<()> {
    let own = packet.payload.as_slice();
    let is_piece = !own.is_empty() && !is_whole;
    // Records from a capture may have the frame's other pieces in other datagrams.
    match packet.header.fragment {
        Some(0) if is_piece && frame.ends_with(own) => {}
        Some(1..) if is_piece && frame.windows(own.len()).any(|part| part == own) => {}
        Some(1..) if is_piece => return Err(pieces_elsewhere()),
        _ => packet.payload = frame.into(),
    }
    Ok(())
}

fn pieces_elsewhere() -> Error {
    Error::invalid("the frame has changed, and its other pieces are not here")
}
