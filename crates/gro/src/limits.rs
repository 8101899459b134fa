//! The bounds on time and memory.

/// The most bytes that one packet's payload inflates to. More is an error. Senders cut a frame at
/// about 1,000 bytes.
pub const INFLATED_PACKET_BYTES: usize = 64 << 10;

/// The most bytes that all the packets of one datagram inflate to. More is an error. A stream that
/// fails counts as if it had used all of its room.
pub const INFLATED_DATAGRAM_BYTES: usize = 256 << 10;

/// The most bundles around one message. More is an error.
pub const BUNDLE_DEPTH: usize = 8;

/// The most pieces of frames that wait in each direction: two of the longest frames. Past it the
/// oldest is dropped, with a warning. As many pieces of a lobby's messages may wait beside them.
pub const WAITING_PIECES: usize = 512;

/// The most bytes of such pieces. The longest frame that senders can cut has 246,528.
pub const WAITING_BYTES: usize = 512 << 10;

/// How many data packets are remembered in each direction. A resend of an older one is taken for new.
pub const REMEMBERED_PACKETS: usize = 1024;
