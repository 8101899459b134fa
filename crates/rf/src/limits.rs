//! The bounds on time and memory. The protocol sets the others: every length has 16 bits, nothing
//! nests, and nothing is held from one datagram to the next.

/// How many sequence numbers a [`Connection`](crate::Connection) remembers in each direction, at a
/// byte each. A resend from further back is reported as new. The game has at most 75 datagrams
/// unacknowledged.
pub const REMEMBERED_SEQUENCES: usize = 1024;
