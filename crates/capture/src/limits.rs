//! The bounds that keep memory independent of a capture's length and content.
//!
//! Times are capture time: they follow the packets' timestamps, never the wall clock.

use std::time::Duration;

/// The largest packet record, with its header. A larger one is
/// [`Error::Damaged`](crate::Error::Damaged). Capture tools stop at 256 KiB a packet. pcapng
/// blocks that are skipped, such as name tables, may have any size.
pub const RECORD_BYTES: usize = 4 << 20;

/// The most interfaces in one pcapng section. More is [`Error::Damaged`](crate::Error::Damaged).
pub const SECTION_INTERFACES: usize = 1 << 16;

/// The largest window that a zstd frame may ask for, which is also the `zstd` command's limit.
/// A larger one is [`Error::Damaged`](crate::Error::Damaged).
pub const ZSTD_WINDOW_BYTES: u64 = 128 << 20;

/// The most tunnels around one packet. A packet in more is skipped, with a
/// [`Warning`](crate::Warning). VLAN tags and MPLS do not count.
pub const TUNNEL_DEPTH: usize = 8;

/// The most flows tracked at once. One more evicts an eighth of them: the finished and the
/// unwanted first, then those silent for longest.
pub const TRACKED_FLOWS: usize = 1 << 18;

/// The most out-of-order bytes held for one direction of a TCP connection. Past it, the first
/// hole becomes a [`Loss`](crate::Loss).
pub const STREAM_HELD_BYTES: usize = 4 << 20;

/// What each held TCP segment counts for on top of its bytes, so that tiny ones are bounded too.
pub const HELD_SEGMENT_OVERHEAD: usize = 96;

/// The most bytes held for all flows, counting [what the handler
/// holds](crate::Handler::held_bytes). Past it, the flows that hold most are evicted until a
/// quarter is free.
pub const HELD_BYTES: usize = 256 << 20;

/// The most IP datagrams, of up to 64 KiB each, that wait for fragments at once. One more drops
/// the oldest, with a [`Warning`](crate::Warning).
pub const PARTIAL_DATAGRAMS: usize = 1024;

/// How long an IP datagram waits for its fragments.
pub const FRAGMENT_TIMEOUT: Duration = Duration::from_secs(30);

/// How long a UDP flow may be silent.
pub const UDP_IDLE_TIMEOUT: Duration = Duration::from_secs(5 * 60);

/// How long a TCP connection may be silent.
pub const TCP_IDLE_TIMEOUT: Duration = Duration::from_secs(30 * 60);

/// The most flows that [rest](crate::Handler::rest) through a longer silence. Past it, those silent
/// for longest are closed.
pub const RESTING_FLOWS: usize = 8192;

/// The most bytes that a flow may hold while it rests. One that holds more is closed.
pub const RESTING_BYTES: usize = 64 << 10;

/// How long a TCP connection is remembered after a reset or both FINs, for data still on its way.
pub const TCP_LINGER: Duration = Duration::from_secs(60);

/// How often the timeouts are checked, and so how late they may take effect.
pub const SWEEP_INTERVAL: Duration = Duration::from_secs(10);

/// How long a hole in a TCP stream stays open after the peer has acknowledged it. The bytes will
/// not be sent again, but a capture may record them after their acknowledgement.
pub const REORDER_WINDOW: Duration = Duration::from_millis(100);

/// The longest time between two copies of a packet that was captured twice.
pub const DUPLICATE_WINDOW: Duration = Duration::from_millis(1);
