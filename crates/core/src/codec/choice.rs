use super::{Field, Generator};
use crate::Result;

/// An enum whose member an id selects.
///
/// With `id_bits`, the declaration reads and writes the id itself. Without, the protocol's framing
/// does, and calls [`DecodeMember`] and [`EncodeMember`] for what follows.
pub trait Choice: Field {
    /// How many members there are, the catch-all included.
    const MEMBERS: usize;

    /// The id of this member. The catch-all has none, as it holds its id in a field.
    fn member_id(&self) -> Option<u32>;

    /// Whether a member other than the catch-all has this id.
    fn has_layout(id: u32) -> bool;

    /// A random value of the member at `index`, in the order of declaration.
    fn generate_member(index: usize, generator: &mut Generator<'_>) -> Self;
}

/// A [`Choice`] whose members can be read from the source `S`.
pub trait DecodeMember<S>: Choice {
    /// Reads the member that `id` selects.
    ///
    /// The catch-all reads its own id, so for it the source first goes back to `start`.
    ///
    /// # Errors
    ///
    /// If the member is malformed, or the id is unknown and there is no catch-all.
    fn read_member(id: u32, start: usize, source: &mut S) -> Result<Self>;
}

/// A [`Choice`] whose members can be written to the sink `S`.
pub trait EncodeMember<S>: Choice {
    /// Writes the member's fields.
    ///
    /// # Errors
    ///
    /// If a value does not fit its field.
    fn write_member(&self, sink: &mut S) -> Result<()>;
}
