//! The bounds on time and memory. Each holds for one direction of one connection.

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
