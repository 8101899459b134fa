//! What a declaration says of the wire, as data. `gamewire list` is written from it.

use super::Shape;
use crate::Version;
use crate::codec::Format;

/// One fact about a struct, a field or a field's type.
///
/// Expressions are in the notation of the command's filters, and not in Rust's.
#[derive(Clone, Copy, Debug)]
pub enum Detail {
    /// Each value takes this many bits.
    Bits(usize),
    /// A packed value stands in records as one of this shape.
    Plain(&'static Shape),
    /// The value is `offset + steps * step`, and the wire has the steps.
    Scale {
        /// What one step adds.
        step: f64,
        /// The value of no steps.
        offset: f64,
        /// Whether there can be fewer than none.
        is_signed: bool,
    },
    /// The layout of a text.
    Text(Format),
    /// It is an array of this many, and these are the details of each.
    Array(usize, &'static [Self]),
    /// A count of this many bits stands in front.
    CountBits(u32),
    /// An expression gives the count.
    Count(&'static str),
    /// This mark, of so many bits, ends the list.
    Until(u64, u32),
    /// It goes on to the end of the message.
    UntilEnd,
    /// A bit in front says whether it is there.
    PresenceBit,
    /// It is there if the message has this many bytes left.
    BytesLeft(&'static str),
    /// It is there if this holds. Each `{}` stands for the next of the versions.
    Condition(&'static str, &'static [fn() -> Version]),
    /// Code lays it out, so its type tells nothing of the wire. The words name that layout.
    Form(&'static str),
    /// The order of its bits or bytes.
    Order(&'static str),
    /// It takes no bits at this place: other parts give its value.
    Derived,
    /// It is always these bytes.
    Constant(&'static [u8]),
    /// The wire has a part that records lack, in front of the struct's field with this index.
    Unstored(usize, &'static str, &'static [Self]),
}

/// A field's type.
#[derive(Debug)]
pub struct TypeInfo {
    /// What it looks like in a record.
    pub shape: Shape,
    /// Those of one element, if it is optional or a list.
    pub details: &'static [Detail],
}

impl Detail {
    /// The shape that a packed value with these details has in records.
    pub fn plain_shape(details: &[Self]) -> Option<&'static Shape> {
        details.iter().find_map(|detail| match *detail {
            Self::Plain(shape) => Some(shape),
            Self::Array(_, element) => Self::plain_shape(element),
            _ => None,
        })
    }
}
