//! The first byte of a datagram.

pub(crate) const UNRELIABLE: u8 = 0;
pub(crate) const RELIABLE: u8 = 1;
pub(crate) const TRACKER: u8 = 2;
