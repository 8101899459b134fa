//! Finding the packets again after a gap, a missed start or malformed bytes.

pub(crate) mod evidence;
mod guessing;
mod recovery;
