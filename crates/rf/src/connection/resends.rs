use crate::limits::REMEMBERED_SEQUENCES;

/// The sequence numbers that one direction has used lately.
///
/// A number has one slot, which holds the lap of the table that it is in, counted from 1. So a stray
/// number displaces only one other, and the wrap at 65536 is a lap like any.
#[derive(Clone, Debug, Default)]
pub(super) struct Resends(Vec<u8>);

impl Resends {
    /// Remembers `sequence`, and tells whether it was remembered already.
    pub(super) fn repeats(&mut self, sequence: u16) -> bool {
        const { assert!(u16::MAX as usize / REMEMBERED_SEQUENCES < u8::MAX as usize) };
        let sequence = usize::from(sequence);
        let lap = (sequence / REMEMBERED_SEQUENCES) as u8 + 1;
        self.0.resize(REMEMBERED_SEQUENCES, 0);
        std::mem::replace(&mut self.0[sequence % REMEMBERED_SEQUENCES], lap) == lap
    }

    pub(super) fn held_bytes(&self) -> usize {
        self.0.capacity()
    }
}
