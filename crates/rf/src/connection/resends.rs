use crate::limits::REMEMBERED_SEQUENCES;

/// The datagrams that one direction has sent lately.
///
/// A sequence number's slot is its remainder by the table's size. So a stray number displaces only
/// one other, and the wrap at 65536 needs no care.
#[derive(Clone, Debug, Default)]
pub(super) struct Resends(Vec<Sent>);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Sent {
    /// The number's quotient by the table's size, plus 1; or 0 in an empty slot.
    lap: u8,
    /// Part of the checksum of its packets.
    fingerprint: [u8; 3],
}

impl Resends {
    /// Remembers a datagram, and tells whether it was remembered already.
    pub(super) fn repeats(&mut self, sequence: u16, packets: &[u8]) -> bool {
        const { assert!(u16::MAX as usize / REMEMBERED_SEQUENCES < u8::MAX as usize) };
        let sequence = usize::from(sequence);
        let [_, fingerprint @ ..] = crc32fast::hash(packets).to_le_bytes();
        let sent = Sent { lap: (sequence / REMEMBERED_SEQUENCES) as u8 + 1, fingerprint };
        self.0.resize(REMEMBERED_SEQUENCES, Sent::default());
        let slot = sequence % REMEMBERED_SEQUENCES;
        let earlier = self.0[slot];
        if earlier.lap == sent.lap && earlier != sent {
            // Other packets under the same number: the client has reconnected, and counts anew.
            self.0.fill(Sent::default());
        }
        self.0[slot] = sent;
        earlier == sent
    }

    pub(super) fn held_bytes(&self) -> usize {
        self.0.capacity() * size_of::<Sent>()
    }
}
