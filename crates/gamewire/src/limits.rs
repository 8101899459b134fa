//! The bounds on time and memory that are this crate's own. Each protocol has more, and so has
//! [`capture::limits`](crate::capture::limits).

/// The most datagrams of a UDP flow that are held back while its protocol is not known. If they do not
/// tell, the flow is taken to be no game's.
pub const PROBED_DATAGRAMS: usize = 64;

/// The same for the segments of a TCP connection.
pub const PROBED_SEGMENTS: usize = 2048;

/// The same for the bytes of either.
pub const PROBED_BYTES: usize = 128 << 10;

/// The most bytes that pasted hex may stand for. A `*` line in a dump can ask for any number.
pub const PASTED_BYTES: usize = 16 << 20;

/// The longest line of a log. A longer one is read in parts, each an error.
pub const LOG_LINE_BYTES: usize = 4 << 20;
