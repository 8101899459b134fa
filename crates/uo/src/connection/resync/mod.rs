//! Finding the packets again after a gap, a missed start or malformed bytes.

pub(crate) mod evidence;
mod guessing;
mod lone_server;
pub(crate) mod openings;
mod recovery;
pub(crate) mod search;
