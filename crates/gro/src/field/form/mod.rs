//! The forms that several fields share.

mod in_bits;
mod slot;

pub(crate) use self::in_bits::InBits;
pub(crate) use self::slot::{Slot, read_filling};
