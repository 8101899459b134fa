use super::{Field, Generator};
use crate::inspect::{MemberInfo, Shape};
use crate::{Edition, Result};

/// A union: an enum whose member an id selects.
///
/// With `id_bits` or `frame`, the declaration reads and writes the id itself. Without, the protocol's
/// framing does, and calls [`DecodeBody`] and [`EncodeBody`] for what follows.
#[doc(alias = "union")]
pub trait Choice: Field {
    /// How many members there are in all editions, the catch-all included.
    const MEMBERS: usize;

    /// The id of this member. The catch-all has none, as it holds its id in a field.
    fn member_id(&self) -> Option<u32>;

    /// The id that it travels under: its member's, or the one that the catch-all holds.
    #[inline]
    fn wire_id(&self) -> u32 {
        let held = || self.view().fields()?.opaque_id()?.try_into().ok();
        self.member_id().or_else(held).unwrap_or_default()
    }

    /// Whether a member of edition 1, other than the catch-all, has this id.
    fn has_layout(id: u32) -> bool;

    /// Whether a member of this edition, other than the catch-all, has this id.
    #[inline]
    fn has_layout_in(id: u32, edition: Edition) -> bool {
        let _ = edition;
        Self::has_layout(id)
    }

    /// The name of the member that `id` selects in this edition, or else that of the union.
    #[cold]
    fn name_of(id: u32, edition: Edition) -> &'static str {
        let Shape::Choice(union) = Self::SHAPE else { return Self::SHAPE.name() };
        let mut members = union.members().iter();
        let member = members.find(|member| member.id() == Some(id) && member.is_in(edition));
        member.map_or(union.name(), MemberInfo::name)
    }

    /// A random value of the member at `index`, in the order of declaration. In place of a member
    /// that the edition of the generator's context lacks, it is any other.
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

/// A [`Choice`] that can be read from the source `S` when its id has been read elsewhere.
pub trait DecodeBody<S>: DecodeMember<S> {
    /// Reads the member that `id` selects. The catch-all is handed the id, and reads the rest.
    ///
    /// # Errors
    ///
    /// If the member is malformed, or the id is unknown and there is no catch-all.
    fn read_body(id: u32, source: &mut S) -> Result<Self>;
}

/// A [`Choice`] that can be written to the sink `S` when its id is written elsewhere.
pub trait EncodeBody<S>: EncodeMember<S> {
    /// Writes the member's fields, but for the catch-all's id.
    ///
    /// # Errors
    ///
    /// If a value does not fit its field.
    fn write_body(&self, sink: &mut S) -> Result<()>;
}
