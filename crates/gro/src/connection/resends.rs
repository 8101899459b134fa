use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use crate::field::StreamType;
use crate::fragment::Piece;
use crate::limits;

/// Remembers one direction's latest data packets, in six bytes each.
///
/// A sequence number alone does not tell a resend: emulators answer some calls under the caller's
/// number, and start their own count again.
#[derive(Clone, Debug, Default)]
pub(crate) struct Resends {
    /// The packets' numbers. Most searches find none, and are quicker through a list of numbers
    /// alone than through one of pairs.
    sequences: Vec<u16>,
    hashes: Vec<u32>,
    /// The entry that is replaced next, once there are no more to be added.
    oldest: usize,
}

impl Resends {
    /// Whether this piece has been seen before. From now on it has.
    pub(crate) fn repeats(&mut self, stream: StreamType, piece: Piece<'_>) -> bool {
        let hash = FixedState::default().hash_one((stream, piece.fragment, piece.bytes)) as u32;
        let mut entries = self.sequences.iter().zip(&self.hashes);
        if self.sequences.contains(&piece.sequence)
            && entries.any(|it| it == (&piece.sequence, &hash))
        {
            return true;
        }
        if self.sequences.len() < limits::REMEMBERED_PACKETS {
            self.sequences.push(piece.sequence);
            self.hashes.push(hash);
        } else {
            (self.sequences[self.oldest], self.hashes[self.oldest]) = (piece.sequence, hash);
            self.oldest = (self.oldest + 1) % limits::REMEMBERED_PACKETS;
        }
        false
    }

    pub(crate) fn held_bytes(&self) -> usize {
        self.sequences.capacity() * size_of::<u16>() + self.hashes.capacity() * size_of::<u32>()
    }
}
