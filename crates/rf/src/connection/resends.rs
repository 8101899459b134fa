use crate::limits::REMEMBERED_SEQUENCES;

/// The sequence numbers that one direction has used lately.
///
/// A number's slot is its remainder by the table's size, and holds its quotient plus 1, or 0 if it
/// is empty. So a stray number displaces only one other, and the wrap at 65536 needs no care.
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
