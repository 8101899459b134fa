//! The bounds on time and memory. Each holds for one direction of one connection.

use std::time::Duration;

/// The most fragments of one packet. A fragment that claims more is an error, and is not kept.
///
/// The longest dialog, or the scoreboard of a full server, takes some 20.
pub const SPLIT_COUNT: usize = 4096;

/// The most packets that wait for fragments. One more gives up the oldest, with a warning.
pub const PENDING_PACKETS: usize = 64;

/// The most bytes of fragments that wait, which also bounds a joined packet. More gives up the
/// oldest packet, with a warning.
pub const PENDING_BYTES: usize = 1 << 20;

/// How far behind the newest message number a reliable frame is still known as a resend. It is half
/// of all numbers, so one that is further behind counts as ahead.
pub const RESEND_WINDOW: usize = 1 << 15;

/// The most datagrams of a client that are tried under every key, to find the port that it dialled.
pub const PORT_SEARCH_DATAGRAMS: usize = 32;

/// How long an [end](crate::end) waits for a handshake, for the first pong after it, and for the
/// acknowledgement of any one frame, unless its `Config` has another time.
pub const TIMEOUT: Duration = Duration::from_secs(10);

/// The longest UDP payload that an end reads. A longer one is malformed.
pub const DATAGRAM_BYTES: usize = 1501;

/// The longest message that is not split, and so the longest that a client's end sends: open.mp
/// drops a client's fragments.
pub const UNSPLIT_BYTES: usize = 538;

/// The longest message that a server's end sends and a client's end joins. That end also holds this
/// many bytes of early messages; further ones are not acknowledged, and come again.
pub const SERVER_MESSAGE_BYTES: usize = 256 << 10;

/// The same for what a server's end joins and holds of a client.
pub const CLIENT_MESSAGE_BYTES: usize = 32 << 10;

/// How far an end sends reliable frames past the oldest that is not acknowledged. Each counts with
/// 64 bytes more than its body.
pub const WINDOW_BYTES: usize = 32 << 10;

/// The most frames that a client's end sends in a second. open.mp bans a client for over 500.
pub const CLIENT_FRAMES_A_SECOND: usize = 400;
