//! The bounds on time and memory. The protocol sets the others: every length has 16 bits, nothing
//! nests, and no packet spans datagrams.

/// How many sequence numbers a [`Connection`](crate::Connection) remembers in each direction, at
/// 4 bytes each. A resend from further back is reported as new. The game has at most 75 datagrams
/// unacknowledged.
pub const REMEMBERED_SEQUENCES: usize = 1024;

/// The most bytes of packets that [`Batch::pack`](crate::Batch::pack) puts in one datagram, as the
/// game does. The channel's header comes on top.
pub const BATCH_BYTES: usize = 512;
